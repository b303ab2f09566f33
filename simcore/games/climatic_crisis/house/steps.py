"""Following a game of Climatic Crisis for its house rules."""

from ....compiled.kernels import kernel
from ....compiled.pointers import address_of, call
from ....compiled.records import offset_of
from ....contract.actions import NO_CARD, action, kind_of, number_of, target_of
from ....contract.records import NOBODY, PLAYING, Outcome
from ....contract.views import NOTHING
from ....house.records import Cells, Moment, join_order, list_cell, next_in_order, reach, wants
from .. import view
from ..board import ROW_STRIDE
from ..cards import OPTIONS, BossEvent, Option
from ..endings import check_board
from ..rotation import end_rotation, go_on_from_count, go_on_from_counter, is_crisis_due
from ..rules import Rules
from ..setup import shuffle_decks
from ..state import NO_EVENT, PARDONED, Do, Hidden, Phase
from ..table import go_on_to
from .records import Action, Amount, Own, State, Table

_OPTION = offset_of(Option, "amount")
_BOSS_COLUMNS = tuple(offset_of(BossEvent, name) for name in ("money", "tiles", "steps"))


@kernel
def _is_next(state: State, step: Do) -> bool:
    return state.phase == Phase.AUTOMATIC and state.next_step == step


@kernel
def _open_rotation(state: State, rules: Rules) -> None:
    house = state.house
    reach(house, Moment.START_OF_ROUND, NOBODY, NO_CARD)
    reach(house, Moment.START_OF_TURN, NOBODY, NO_CARD)
    if wants(house, Moment.TURN_ORDER):
        house.order_size = 0
        for seat in range(rules.players):
            if not state.eliminated[seat]:
                join_order(house, seat)
        reach(house, Moment.TURN_ORDER, NOBODY, NO_CARD)


def begin(state: State, rules: Rules) -> None:
    _open_rotation(state, rules)


@kernel
def _pass_turn_in_order(state: State, rules: Rules) -> None:
    """After the last turn, the first of the order who is still in draws the Boss Event."""
    house = state.house
    seat = next_in_order(house)
    while seat != NOBODY and state.eliminated[seat]:
        seat = next_in_order(house)
    if seat != NOBODY:
        state.active = seat
        go_on_to(state, Do.START_TURN)
        return
    for place in range(house.order_size - 1, -1, -1):
        if not state.eliminated[house.order[place]]:
            state.active = house.order[place]
    end_rotation(state, rules)


def reorder(state: State, rules: Rules) -> None:
    _pass_turn_in_order(state, rules)


def step(state: State, hidden: Hidden, rules: Rules, chosen: int, apply_at: int) -> None:
    house, phase, kind, active = state.house, state.phase, kind_of(chosen), state.active
    this_round, is_boss_skipped = state.round, state.boss_is_skipped
    is_crisis = is_crisis_due(state, rules) and not state.crisis_prevented
    call(apply_at, (state, hidden, rules, chosen))
    is_last = kind == Do.COUNT_TILES or kind == Do.ADVANCE_COUNTER
    state.has_stopped = is_last and state.next_step == kind

    if phase == Phase.BUY_SELL or (phase == Phase.END and kind != Do.DRAW_EVENT):
        reach(house, Moment.AFTER_ACTION, active, NO_CARD)
    elif kind == Do.OPTION:
        reach(house, Own.AFTER_EVENT, active, target_of(chosen))
    elif kind == Do.START_TURN and state.phase != Phase.AUTOMATIC:
        reach(house, Own.AFTER_INCOME, active, NO_CARD)
    elif kind == Do.SENTENCE and state.hearing.punishment != PARDONED:
        reach(house, Own.AFTER_PUNISHMENT, active, NO_CARD)
    elif kind == Do.BOSS_EVENT and not is_boss_skipped and state.boss_pile.row != NO_EVENT:
        reach(house, Own.AFTER_BOSS_EVENT, active, rules.boss_events[state.boss_pile.row].id)
    elif kind == Do.ADVANCE_COUNTER and is_crisis:
        reach(house, Own.AFTER_CRISIS, NOBODY, NO_CARD)
    elif (kind == Do.END_TURN or kind == Do.MOVE_ON) and state.phase == Phase.AUTOMATIC:
        if house.order_size:
            _pass_turn_in_order(state, rules)
        if _is_next(state, Do.START_TURN):
            reach(house, Moment.START_OF_TURN, NOBODY, NO_CARD)
        else:
            reach(house, Moment.END_OF_ROUND, NOBODY, NO_CARD)
    if _is_next(state, Do.END_TURN):
        reach(house, Moment.END_OF_TURN, active, NO_CARD)
    elif state.round != this_round:
        _open_rotation(state, rules)


def check(state: State, rules: Rules) -> None:
    check_board(state, rules)


def resume(state: State, hidden: Hidden, rules: Rules) -> None:
    has_stopped, this_round = state.has_stopped, state.round
    state.end, state.has_stopped = PLAYING, False
    if has_stopped and state.next_step == Do.COUNT_TILES:
        go_on_from_count(state, rules)
    elif has_stopped:
        go_on_from_counter(state, rules)
    if state.round != this_round:
        _open_rotation(state, rules)


def rank(state: State, rules: Rules, outcome: Outcome) -> None:
    richest = -(2**31)
    for seat in range(rules.players):
        outcome.win[seat] &= not state.eliminated[seat]
        richest = max(richest, outcome.score[seat]) if outcome.win[seat] else richest
    for seat in range(rules.players):
        outcome.first[seat] = outcome.win[seat] and outcome.score[seat] == richest


def list_cells(state: State, rules: Rules, cells: Cells) -> None:
    house, row = state.house, state.player_pile.row
    if state.phase == Phase.EVENT and row != NO_EVENT and wants(house, Amount.EVENT_EFFECT):
        event = rules.player_events[row]
        for side in range(OPTIONS):
            option, choosing = event.options[side], action(Do.OPTION, 0, event.id, side)
            at = address_of(option) + _OPTION
            list_cell(cells, Amount.EVENT_EFFECT, choosing, event.id, option.amount, at, 0)
    elif _is_next(state, Do.BOSS_EVENT) and wants(house, Amount.BOSS_EFFECT):
        for row in range(rules.boss_stock.rows):
            card = rules.boss_events[row]
            printed = card.money, card.tiles, card.steps
            for column in range(len(printed)):
                if printed[column]:
                    at = address_of(card) + _BOSS_COLUMNS[column]
                    list_cell(cells, Amount.BOSS_EFFECT, 0, card.id, printed[column], at, 0)


def imagine(state: State, hidden: Hidden, rules: Rules) -> None:
    shuffle_decks(hidden, state.round)


def show(table: Table, state: State, rules: Rules, me: int) -> None:
    view.show(table, state, rules, me)
    has_begun = not _is_next(state, Do.START_TURN)
    table.tiles_bought = state.turn.bought * has_begun
    table.tiles_purified = state.turn.purified * has_begun
    table.counter, table.board_width = state.counter, rules.board.width
    table.board_size = rules.board.height * rules.board.width


def describe(seen: Action, state: State, rules: Rules, chosen: int) -> None:
    view.describe(seen, state, rules, chosen)
    row, column = divmod(number_of(chosen), ROW_STRIDE)
    seen.place = NOTHING if seen.tile == NOTHING else row * rules.board.width + column
