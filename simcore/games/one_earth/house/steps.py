"""Following a game of One Earth for its house rules: the moments, the order and the endings."""

from ....compiled.kernels import kernel
from ....compiled.pointers import call
from ....contract.actions import NO_CARD, card_of, card_row, kind_of, target_of
from ....contract.decks import all_drawn, fill, take_out
from ....contract.records import NOBODY, PLAYING, Outcome
from ....house.records import Moment, join_order, next_in_order, reach, wants
from .. import view
from ..aid import judge_promises
from ..endings import check_endings, end_in_collapse, survivors
from ..flow import is_about_resolution
from ..income import pause_for_power
from ..rules import Play, Rules
from ..scoring import generals_points
from ..setup import shuffle_decks
from ..state import NO_EVENT, Do, End, Hidden, Phase, Standing
from ..table import begin_turn, go_on_to
from ..turn import end_round
from .records import Own, State, Table


@kernel
def is_next(state: State, step: Do) -> bool:
    return state.phase == Phase.AUTOMATIC and state.next_step == step


@kernel
def is_about_to_earn(state: State) -> bool:
    return is_next(state, Do.EARN) or state.phase == Phase.BEFORE_INCOME


@kernel
def _open_round(state: State, rules: Rules) -> None:
    house = state.house
    reach(house, Moment.START_OF_ROUND, NOBODY, NO_CARD)
    if wants(house, Moment.TURN_ORDER):
        house.order_size = 0
        for place in range(rules.players):
            join_order(house, (state.round - 1 + place) % rules.players)
        reach(house, Moment.TURN_ORDER, NOBODY, NO_CARD)


def begin(state: State, rules: Rules) -> None:
    _open_round(state, rules)
    reach(state.house, Moment.START_OF_TURN, NOBODY, NO_CARD)


def reorder(state: State, rules: Rules) -> None:
    state.seat = state.active = state.first_player = next_in_order(state.house)
    if is_about_to_earn(state):
        begin_turn(state, state.active)
        pause_for_power(state, rules)


@kernel
def _end_turn_in_order(state: State, rules: Rules) -> None:
    judge_promises(state)
    following = next_in_order(state.house)
    if following == NOBODY:
        end_round(state, rules)
    else:
        begin_turn(state, following)
        pause_for_power(state, rules)


@kernel
def _follow_meeting(state: State, rules: Rules, phase: int, kind: int, was_open: bool) -> None:
    house, resolution = state.house, state.motion.resolution
    if kind == Do.CHECK_EMISSIONS or phase == Phase.IMMUNITY:
        if state.phase != Phase.IMMUNITY and state.event != NO_EVENT:
            is_critical = phase == Phase.IMMUNITY or state.meeting.level >= rules.critical_from
            card = (
                rules.criticals[state.event].id if is_critical else rules.warnings[state.event].id
            )
            reach(house, Own.AFTER_EVENT, NOBODY, card)
    elif phase == Phase.SANCTION_VOTE:
        if state.phase != phase and state.sanctioned != NOBODY:
            reach(house, Own.AFTER_SANCTION, state.sanctioned, NO_CARD)
    elif was_open and state.standing[resolution] != Standing.IN_DECK:
        reach(house, Own.AFTER_RESOLUTION, state.first_player, rules.resolutions[resolution].id)


def step(state: State, hidden: Hidden, rules: Rules, chosen: int, apply_at: int) -> None:
    house, phase, kind, seat = state.house, state.phase, kind_of(chosen), state.seat
    is_critical = state.global_emissions >= rules.critical_from
    if kind == Do.END_TURN and house.order_size:
        _end_turn_in_order(state, rules)
    elif kind == Do.CHECK_EMISSIONS and is_critical and _is_out_of_criticals(state, rules):
        # A rule has raised Global Emissions since the new round made this test.
        end_in_collapse(state, rules, End.CRITICAL_EVENTS, NOBODY)
        return
    else:
        call(apply_at, (state, hidden, rules, chosen))

    if phase == Phase.SPEND or kind == Do.USE_POWER:
        reach(house, Moment.AFTER_ACTION, seat, card_of(chosen) or target_of(chosen))
        if kind == Do.FUND_POLICY:
            state.policies_held[seat][card_row(chosen)] += 1
        elif kind == Do.END_TURN:
            reach(house, Moment.END_OF_TURN, seat, NO_CARD)
            if not is_about_to_earn(state) and not rules.has_general:
                reach(house, Moment.END_OF_ROUND, seat, NO_CARD)
    elif kind == Do.EARN:
        reach(house, Own.AFTER_INCOME, state.active, NO_CARD)
    elif kind == Do.GENERALS_TURN:
        reach(house, Moment.END_OF_ROUND, NOBODY, NO_CARD)
    elif kind == Do.NEW_ROUND:
        if state.end == PLAYING:
            _open_round(state, rules)
    elif phase == Phase.AID_ANSWER:
        if kind == Do.YES:
            reach(house, Own.AFTER_AID, seat, NO_CARD)
    elif phase == Phase.DISCARD_DIRTIEST:
        reach(house, Own.AFTER_AUDIT, seat, target_of(chosen))
    else:
        is_passed_over = phase == Phase.PROPOSE and kind == Do.NO
        was_open = (is_about_resolution(phase) and not is_passed_over) or kind == Do.REVEAL_BIDS
        _follow_meeting(state, rules, phase, kind, was_open)
    if is_about_to_earn(state) and phase != Phase.BEFORE_INCOME:
        reach(house, Moment.START_OF_TURN, NOBODY, NO_CARD)


@kernel
def _is_out_of_criticals(state: State, rules: Rules) -> bool:
    return all_drawn(state.criticals_drawn, rules.critical_stock.size)


def check(state: State, rules: Rules) -> None:
    check_endings(state, rules, state.seat if state.phase == Phase.SPEND else NOBODY)


def resume(state: State, hidden: Hidden, rules: Rules) -> None:
    if state.end == End.CRITICAL_EVENTS:
        if not rules.critical_stock.size:
            raise ValueError("with no Critical Events at all, running out of them cannot wait")
        state.criticals_drawn = 0
    if state.phase == Phase.SPEND and state.house.reached >> Moment.END_OF_ROUND.value & 1:
        go_on_to(state, Do.AUDIT)
    state.end = PLAYING
    for seat in range(rules.players):
        state.won[seat] = state.pyrrhic[seat] = state.blamed[seat] = False


@kernel
def _contenders(state: State, rules: Rules, outcome: Outcome) -> int:
    """A bit for each seat that the highest score would make a winner."""
    named, everyone = 0, (1 << rules.players) - 1
    for seat in range(rules.players):
        named |= outcome.win[seat] << seat
    if state.end == End.EMISSIONS or state.end == End.CRITICAL_EVENTS:
        has_survivors = rules.mode == Play.ADVANCED or rules.mode == Play.TWO_PLAYER
        return survivors(state, rules) if has_survivors else 0
    if state.end > End.AUTOMA.value:
        return named
    is_open = rules.scores_points or (
        named and (state.end == End.DECK or state.house.has_new_scores)
    )
    return everyone if is_open else named


def rank(state: State, rules: Rules, outcome: Outcome) -> None:
    seats, best = _contenders(state, rules, outcome), -(2**31)
    for seat in range(rules.players):
        best = max(best, outcome.score[seat]) if seats >> seat & 1 else best
    is_by_arrival = state.end == End.PROSPERITY and not rules.scores_points
    is_collapse = state.end == End.EMISSIONS or state.end == End.CRITICAL_EVENTS
    is_beaten = rules.mode == Play.SOLO and best <= generals_points(state, rules)
    for seat in range(rules.players):
        is_best = outcome.score[seat] == best or (is_by_arrival and not state.house.has_new_scores)
        is_best &= seats >> seat & 1 != 0 and not (is_beaten and not state.house.qualified)
        state.pyrrhic[seat] = is_best and is_collapse and not rules.has_general
        state.won[seat] = is_best and not state.pyrrhic[seat]
        outcome.win[seat] = outcome.first[seat] = state.won[seat]


def imagine(state: State, hidden: Hidden, rules: Rules) -> None:
    stock = rules.project_stock
    fill(hidden.projects, stock)
    for card in range(stock.size):
        if stock.copy[card] >= state.holdings[stock.row[card]].in_deck:
            take_out(hidden.projects, card)
    shuffle_decks(hidden, rules, state.round)


def show(table: Table, state: State, rules: Rules, me: int) -> None:
    view.show(table, state, rules, me)
    # The game wipes these only as the next player earns.
    turn, has_begun = state.turn, not is_about_to_earn(state) or table.me.seat != state.active
    table.first_player, table.is_final_round = state.first_player, state.final_round != PLAYING
    table.projects_funded, table.refreshes = turn.projects * has_begun, turn.refreshes * has_begun
    table.technologies_funded = turn.technologies * has_begun
    table.policies_funded = turn.policies * has_begun
