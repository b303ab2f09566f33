"""Game End: the ways it comes, who wins, and who is blamed."""

from ...compiled.kernels import kernel
from ...contract.records import NOBODY, PLAYING, Outcome
from .rules import Play, Precedence, Rules
from .scoring import generals_points, victory_points
from .state import End, State
from .table import emitters

_OUT_OF_THE_RUNNING = -(2**31)


@kernel
def blame_highest_emitters(state: State, rules: Rules) -> None:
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
def best_scorers(state: State, rules: Rules, seats: int) -> int:
    """Those of `seats`, a bit for each, with the most victory points."""
    best, most = 0, _OUT_OF_THE_RUNNING
    for seat in range(rules.players):
        points = victory_points(state, rules, seat)
        if seats >> seat & 1 and points >= most:
            best, most = 1 << seat | best * (points == most), points
    return best


@kernel
def end_with_scoring(state: State, rules: Rules, end: int) -> None:
    state.end = end
    winners = best_scorers(state, rules, (1 << rules.players) - 1)
    if rules.mode == Play.SOLO and victory_points(state, rules, 0) <= generals_points(state, rules):
        winners = 0
    for seat in range(rules.players):
        state.won[seat] = winners >> seat & 1 != 0


@kernel
def survivors(state: State, rules: Rules) -> int:
    """A bit for each of the lowest emitters and the colonists."""
    _, seats = emitters(state, rules)
    for row in range(rules.resolution_stock.rows):
        seats |= state.backers[row] * (state.colonies >> row & 1)
    return seats


@kernel
def end_in_collapse(state: State, rules: Rules, end: End, mover: int) -> None:
    """With victory points, the lowest emitters and any colonists still score.

    The rulebook calls that a Pyrrhic victory with three or more players, but a win with two.
    """
    state.end = end
    if mover != NOBODY:
        state.blamed[mover] = True
    elif not rules.has_general:
        blame_highest_emitters(state, rules)
    if rules.mode == Play.ADVANCED or rules.mode == Play.TWO_PLAYER:
        best = best_scorers(state, rules, survivors(state, rules))
        for seat in range(rules.players):
            state.won[seat] = best >> seat & 1 != 0 and rules.has_general
            state.pyrrhic[seat] = best >> seat & 1 != 0 and not rules.has_general


@kernel
def is_collapse_forgiven(state: State, rules: Rules) -> bool:
    return state.final_round != PLAYING and not rules.has_general


@kernel
def check_endings(state: State, rules: Rules, mover: int) -> None:
    """Called after each whole card or event. `mover` is the player who played it, if any."""
    is_collapse = state.global_emissions >= rules.collapse_at
    if is_collapse and not is_collapse_forgiven(state, rules):
        end_in_collapse(state, rules, End.EMISSIONS, mover)
        return
    someone_at_target = note_arrivals(state, rules)
    is_liveable = state.global_emissions < rules.win_below
    if rules.scores_points:
        if state.final_round == PLAYING and (someone_at_target or state.deck_size == 0):
            state.final_round = End.PROSPERITY if someone_at_target else End.DECK
    elif someone_at_target and is_liveable:
        end_in_a_win(state, rules, End.PROSPERITY)
    elif state.deck_size == 0:
        if is_liveable:
            end_in_a_win(state, rules, End.DECK)
        else:
            state.end = End.DECK
            blame_highest_emitters(state, rules)


def result(state: State, rules: Rules, outcome: Outcome) -> None:
    for seat in range(rules.players):
        score = (
            victory_points(state, rules, seat) if rules.scores_points else state.prosperity[seat]
        )
        outcome.score[seat] = score
        outcome.win[seat] = outcome.first[seat] = state.won[seat]
