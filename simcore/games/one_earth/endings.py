"""Game End: the four ways it comes, who wins, and who is blamed."""

from ...compiled.kernels import kernel
from ...contract import NOBODY, Outcome
from .rules import Precedence, Rules
from .state import End, State
from .table import emitters

_OUT_OF_THE_RUNNING = -(2**31)


@kernel
def end_with_highest_emitters_blamed(state: State, rules: Rules, end: End) -> None:
    state.end = end
    highest, _ = emitters(state, rules)
    for seat in range(rules.players):
        state.blamed[seat] = highest >> seat & 1 != 0


@kernel
def note_arrivals(state: State, rules: Rules) -> bool:
    """Record who has just reached the target, and say whether anyone stands on it."""
    place, anyone = state.arrivals + 1, False
    for seat in range(rules.players):
        if state.prosperity[seat] >= rules.target:
            anyone = True
            if not state.arrival[seat]:
                state.arrival[seat] = state.arrivals = place
    return anyone


@kernel
def claim(state: State, rules: Rules, seat: int) -> int:
    """The strength of a seat's claim to a game that has ended in a win."""
    if state.end == End.DECK or rules.several_at_target == Precedence.HIGHEST_PROSPERITY:
        return state.prosperity[seat]
    qualifies = state.prosperity[seat] >= rules.target
    if qualifies or (rules.several_at_target == Precedence.EARLIEST_EVER and state.arrival[seat]):
        return -state.arrival[seat]
    return _OUT_OF_THE_RUNNING


@kernel
def end_in_a_win(state: State, rules: Rules, end: End) -> None:
    state.end = end
    best = _OUT_OF_THE_RUNNING
    for seat in range(rules.players):
        best = max(best, claim(state, rules, seat))
    for seat in range(rules.players):
        state.won[seat] = claim(state, rules, seat) == best


@kernel
def check_endings(state: State, rules: Rules, mover: int) -> None:
    """Called after each whole card or event. `mover` is the player who played it, if any."""
    someone_at_target = note_arrivals(state, rules)
    is_liveable = state.global_emissions < rules.win_below
    if state.global_emissions >= rules.collapse_at:
        if mover == NOBODY:
            end_with_highest_emitters_blamed(state, rules, End.EMISSIONS)
        else:
            state.end = End.EMISSIONS
            state.blamed[mover] = True
    elif someone_at_target and is_liveable:
        end_in_a_win(state, rules, End.PROSPERITY)
    elif state.deck_size == 0:
        if is_liveable:
            end_in_a_win(state, rules, End.DECK)
        else:
            end_with_highest_emitters_blamed(state, rules, End.DECK)


def result(state: State, rules: Rules, outcome: Outcome) -> None:
    for seat in range(rules.players):
        outcome.score[seat] = state.prosperity[seat]
        outcome.win[seat] = outcome.first[seat] = state.won[seat]
