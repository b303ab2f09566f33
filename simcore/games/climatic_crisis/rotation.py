"""Steps 4 to 6: passing the turn, the Boss Event, the counter and the Climate Crisis."""

from ...compiled.kernels import kernel
from ...compiled.records import Record, array
from ...compiled.scratch import scratch
from ...contract.records import PLAYING
from .board import MAX_SIDE
from .cards import BossEffect
from .debts import charge
from .endings import check_board, compare_tiles
from .picks import ask_for_picks
from .punishments import open_hearing
from .rules import Rules
from .state import NO_EVENT, Do, Hidden, Phase, State
from .table import clockwise, draw_event, each_gains, everyone, go_on_to, opponents
from .tiles import blacken, threatened


class Front(Record):
    rows: list[int] = array(MAX_SIDE)


@kernel
def move_on(state: State, rules: Rules) -> None:
    seat = state.active
    if state.hearing.left and not state.eliminated[seat] and opponents(state, rules):
        open_hearing(state, rules)
        return
    state.hearing.left = 0
    state.active = clockwise(state, rules, seat)
    if state.active > seat:
        go_on_to(state, Do.START_TURN)
    else:
        end_rotation(state, rules)


@kernel
def end_rotation(state: State, rules: Rules) -> None:
    go_on_to(state, Do.BOSS_EVENT if rules.count_after_boss else Do.COUNT_TILES)


@kernel
def end_turn(state: State, rules: Rules) -> None:
    seat = state.active
    state.banned_turns[seat] = max(state.banned_turns[seat] - 1, 0)
    if not rules.new_tiles_extend_reach:
        for row in range(rules.board.height):
            state.rows[row].fresh = 0
    state.hearing.left = state.red_tokens[seat] // rules.punishment_tokens
    move_on(state, rules)


@kernel
def next_rotation(state: State, rules: Rules) -> None:
    state.round += 1
    state.active = clockwise(state, rules, rules.players - 1)
    go_on_to(state, Do.START_TURN)


@kernel
def count_tiles(state: State, rules: Rules) -> None:
    compare_tiles(state, rules)
    if state.end == PLAYING:
        go_on_from_count(state, rules)


@kernel
def go_on_from_count(state: State, rules: Rules) -> None:
    if rules.count_after_boss:
        next_rotation(state, rules)
    else:
        go_on_to(state, Do.BOSS_EVENT)


@kernel
def boss_event(state: State, hidden: Hidden, rules: Rules) -> None:
    go_on_to(state, Do.ADVANCE_COUNTER)
    if state.boss_is_skipped:
        state.boss_is_skipped = False
        return
    draw_event(state.boss_pile, hidden.boss_deck, rules.boss_stock)
    if state.boss_pile.row == NO_EVENT:
        return
    card = rules.boss_events[state.boss_pile.row]
    if card.effect == BossEffect.EVERYONE_GAINS:
        each_gains(state, rules, everyone(state, rules), card.money)
    elif card.effect == BossEffect.EVERYONE_PAYS:
        charge(state, rules, everyone(state, rules), card.money, False)
    elif card.effect == BossEffect.BLACKEN:
        ask_for_picks(state, rules, Phase.BOSS_BLACKEN.value, state.active, card.tiles)
    elif card.effect == BossEffect.RAISE_COUNTER:
        state.counter += card.steps
    else:
        state.counter = max(state.counter - card.steps, 0)


@kernel
def spread(state: State, rules: Rules) -> None:
    front = scratch(Front)
    for _ in range(rules.spread_distance):
        for row in range(rules.board.height):
            front.rows[row] = threatened(state, rules, row)
        for row in range(rules.board.height):
            blacken(state, row, front.rows[row])


@kernel
def is_crisis_due(state: State, rules: Rules) -> bool:
    """Whether the counter's next rise brings a crisis, prevented or not."""
    return state.counter + rules.counter_per_rotation >= rules.crisis_at


@kernel
def advance_counter(state: State, rules: Rules) -> None:
    if is_crisis_due(state, rules):
        if not state.crisis_prevented:
            spread(state, rules)
        state.counter, state.crisis_prevented = 0, False
    else:
        state.counter += rules.counter_per_rotation
    check_board(state, rules)
    if state.end == PLAYING:
        go_on_from_counter(state, rules)


@kernel
def go_on_from_counter(state: State, rules: Rules) -> None:
    if rules.count_after_boss:
        go_on_to(state, Do.COUNT_TILES)
    else:
        next_rotation(state, rules)
