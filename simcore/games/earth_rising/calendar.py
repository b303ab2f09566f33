"""The Calendar, and how the game is won or lost."""

from ...compiled.kernels import kernel
from ...contract.records import Outcome
from .board import clockwise, is_in_play
from .rules import SECTORS, Rules, Timing, Variant
from .solo import hold_election
from .state import End, Hidden, State
from .turn import begin_turn


@kernel
def burdens_flipped(state: State) -> int:
    flipped = 0
    for sector in range(SECTORS):
        flipped += state.areas[sector].flipped
    return flipped


@kernel
def is_goal_met(state: State, rules: Rules) -> bool:
    for sector in range(SECTORS):
        if state.areas[sector].flipped < rules.goal:
            return False
    return state.poverty == 0 or not rules.goal_needs_no_poverty


@kernel
def next_character(state: State, character: int) -> int:
    character = clockwise(character, 1)
    while not is_in_play(state, character):
        character = clockwise(character, 1)
    return character


@kernel
def advance_calendar(state: State, hidden: Hidden, rules: Rules) -> None:
    is_last = state.round >= rules.turns
    if (is_last or rules.goal_checked != Timing.AT_GAME_END) and is_goal_met(state, rules):
        state.end = End.TRANSFORMED
    elif is_last:
        state.end = End.CALENDAR
    else:
        next_turn(state, hidden, rules)


@kernel
def next_turn(state: State, hidden: Hidden, rules: Rules) -> None:
    if rules.mode == Variant.SOLO and state.round % rules.election_every == 0:
        hold_election(state, hidden, rules)
    state.round += 1
    state.active = next_character(state, state.active)
    begin_turn(state, rules)


def result(state: State, rules: Rules, outcome: Outcome) -> None:
    for seat in range(rules.players):
        outcome.score[seat] = burdens_flipped(state)
        outcome.win[seat] = outcome.first[seat] = state.end == End.TRANSFORMED
