"""Following a game of Earth Rising for its house rules."""

from ....compiled.kernels import kernel
from ....compiled.pointers import call
from ....contract.actions import NO_CARD, kind_of, target_of
from ....contract.records import NOBODY, PLAYING, Outcome
from ....contract.views import NOTHING
from ....house.records import Cells, Moment, join_order, next_in_order, reach, wants
from .. import view
from ..board import clockwise, is_in_play
from ..calendar import is_goal_met, next_turn
from ..characters import collect_owed_tokens
from ..flow import decider
from ..rules import SECTORS, Rules, Timing, Variant
from ..setup import shuffle_unseen
from ..state import Do, End, Hidden, Phase
from .records import Own, Player, State, Table


@kernel
def _pass_turn_in_order(state: State, rules: Rules, is_new_team: bool) -> None:
    """The order is settled anew for each lap of the table."""
    house = state.house
    following = NOBODY if is_new_team else next_in_order(house)
    if following != NOBODY:
        state.active, state.seat = following, state.seat_of[following]
        return
    house.order_size = 0
    first = state.first_character = state.active if is_new_team else state.first_character
    for steps in range(SECTORS):
        if is_in_play(state, clockwise(first, steps)):
            join_order(house, clockwise(first, steps))
    reach(house, Moment.TURN_ORDER, NOBODY, NO_CARD)


@kernel
def _open_turn(state: State, rules: Rules) -> None:
    is_elected = rules.mode == Variant.SOLO and (state.round - 1) % rules.election_every == 0
    state.phases_begun, state.actions_given, state.unused_actions = 0, rules.actions, 0
    if is_elected and state.round > 1:
        reach(state.house, Own.AFTER_ELECTION, NOBODY, NO_CARD)
    if wants(state.house, Moment.TURN_ORDER):
        _pass_turn_in_order(state, rules, is_elected or state.round == 1)
    reach(state.house, Moment.START_OF_TURN, NOBODY, NO_CARD)


def begin(state: State, rules: Rules) -> None:
    _open_turn(state, rules)


def reorder(state: State, rules: Rules) -> None:
    state.active = next_in_order(state.house)
    state.seat = state.seat_of[decider(state)]


@kernel
def _is_first_time(state: State, phase: Phase) -> bool:
    is_first = state.phase == phase and not state.phases_begun >> phase.value & 1
    state.phases_begun |= is_first << phase.value
    return is_first


def step(state: State, hidden: Hidden, rules: Rules, chosen: int, apply_at: int) -> None:
    house, phase, turn, this_round = state.house, state.phase, state.turn, state.round
    collapses, recessions = state.collapses, state.history.recessions
    strike = state.face_up.cards[0]
    if _is_first_time(state, Phase.DRAW):
        turn.actions_left = max(turn.actions_left + rules.actions - state.actions_given, 0)
        turn.draws_left = rules.cards_drawn
    if phase == Phase.ACT and kind_of(chosen) == Do.DONE:
        state.unused_actions = turn.actions_left
    call(apply_at, (state, hidden, rules, chosen))
    state.has_stopped = phase == Phase.CALENDAR and state.round == this_round

    if phase == Phase.ACT or (phase == Phase.LATE_TRANSFORM and kind_of(chosen) != Do.DONE):
        reach(house, Moment.AFTER_ACTION, state.active, target_of(chosen))
    elif phase == Phase.END_STRIKE:
        reach(house, Own.AFTER_STRIKE, state.active, rules.id_of[strike])
    if state.collapses != collapses:
        reach(house, Own.AFTER_COLLAPSE, state.active, NO_CARD)
    if state.history.recessions != recessions:
        reach(house, Own.AFTER_RECESSION, state.active, NO_CARD)
    if state.round != this_round:
        _open_turn(state, rules)
    elif _is_first_time(state, Phase.ACT):
        reach(house, Own.AFTER_DRAW, state.active, NO_CARD)
    elif _is_first_time(state, Phase.PEOPLE_STRAIN):
        reach(house, Own.BEFORE_STRAIN, state.active, NO_CARD)
    elif _is_first_time(state, Phase.CALENDAR) or state.has_stopped:
        if not state.has_stopped:
            reach(house, Moment.END_OF_TURN, state.active, NO_CARD)
        house.reached |= 1 << Moment.END_OF_TURN.value | 1 << Moment.END_OF_ROUND.value


def check(state: State, rules: Rules) -> None:
    if state.phase != Phase.LOSE_TOKEN:
        collect_owed_tokens(state)
    if rules.goal_checked == Timing.AT_ONCE and is_goal_met(state, rules):
        state.end = End.TRANSFORMED
    state.seat = state.seat_of[decider(state)]


def resume(state: State, hidden: Hidden, rules: Rules) -> None:
    if state.has_stopped and state.end == End.TRANSFORMED and state.round >= rules.turns:
        state.end = End.CALENDAR
        return
    state.end = PLAYING
    if state.has_stopped:
        state.has_stopped, state.house.reached = False, 0
        next_turn(state, hidden, rules)
        state.seat = state.seat_of[state.active]
        _open_turn(state, rules)


def rank(state: State, rules: Rules, outcome: Outcome) -> None:
    is_won = False
    for seat in range(rules.players):
        is_won |= outcome.win[seat]
    for seat in range(rules.players):
        outcome.win[seat] = outcome.first[seat] = is_won


def list_cells(state: State, rules: Rules, cells: Cells) -> None:
    """All of this game's amounts are rule values."""


def imagine(state: State, hidden: Hidden, rules: Rules) -> None:
    shuffle_unseen(state, hidden, rules, state.round)


@kernel
def _show_player(player: Player, state: State, character: int) -> None:
    player._who = player.character = player.home = character
    player.seat, player.hand_size = state.seat_of[character], state.hands[character].size
    player.tokens = state.tokens[character]


def show(table: Table, state: State, rules: Rules, me: int) -> None:
    view.show(table, state, rules, me)
    table.unused_actions, table.deck_size = state.unused_actions, state.deck_size
    table.last_collapse = state.collapsed[state.collapses - 1] if state.collapses else NOTHING
    _show_player(table.me, state, table.home)
    players, rivals = table.players, table.rivals
    players.count = rivals.count = 0
    first = 0 if rules.mode == Variant.SOLO else state.role[0]
    for steps in range(SECTORS):
        if is_in_play(state, clockwise(first, steps)):
            _show_player(players.items[players.count], state, clockwise(first, steps))
            players.count += 1
        if steps and is_in_play(state, clockwise(table.home, steps)):
            _show_player(rivals.items[rivals.count], state, clockwise(table.home, steps))
            rivals.count += 1
