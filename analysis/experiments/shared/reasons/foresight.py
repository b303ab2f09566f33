"""In which round games are decided: how often the state after a round tells the outcome."""

import numpy as np

from .....simcore.totals.played import Numbers
from ....statistics.intervals import ALPHA, Estimate, proportion
from .patterns import Inquiry

_FEWEST_GOING_ON = 0.05
_RIDGE = 10.0


def foreseen(inquiry: Inquiry) -> dict[int, Estimate]:
    """How often the state after each round foretells the outcome.

    A ridge regression is fitted on the games that suggest patterns, and scored on the others. A
    game that is over counts as foretold. Where the outcome is the table's, the games with it and
    those without weigh the same, so that a guess is right half of the time.
    """
    amounts = [each for each in inquiry.quantities if each.subject.kind != "action"]
    outcomes, checking, found = inquiry.outcomes, inquiry.checking, {}
    for after in inquiry.rounds(_FEWEST_GOING_ON) if amounts else ():
        columns = [inquiry.values(each, after) for each in amounts]
        columns += _who_is_who(inquiry)
        going_on = inquiry.sample.rounds > after
        is_right = _is_foretold(np.stack(columns, axis=2), outcomes, inquiry.suggesting & going_on)
        is_right |= ~going_on
        kinds = (
            [checking]
            if inquiry.is_by_seat
            else [checking & ~outcomes[:, 0], checking & outcomes[:, 0]]
        )
        shares = [
            proportion(int(is_right[games].sum()), int(games.sum()), ALPHA / len(kinds))
            for games in kinds
        ]
        found[after] = Estimate(*np.mean(shares, axis=0).tolist())
    return found


def _who_is_who(inquiry: Inquiry) -> list[Numbers]:
    """A flag for each seat and each role, where the question is which player wins."""
    played = inquiry.sample.played
    seats = np.broadcast_to(np.arange(played.players), played.win.shape)
    flags = [seats == seat for seat in range(played.players)]
    flags += [played.role == role for role in range(len(played.match.rules.roles))]
    return flags if inquiry.is_by_seat else []


def _is_foretold(amounts: Numbers, outcomes: Numbers, fitting: Numbers) -> Numbers:
    """For each game, whether the forecast is right. `amounts` is [games, seats or 1, amounts]."""
    games, seats = outcomes.shape
    if not fitting.any():
        return np.zeros(games, bool)
    if seats > 1:
        amounts = amounts - amounts.mean(axis=1, keepdims=True)
    spread = amounts[fitting].std(axis=(0, 1))
    inputs = (amounts - amounts[fitting].mean(axis=(0, 1))) / np.where(spread > 0, spread, 1)
    known, wanted = inputs[fitting].reshape(-1, len(spread)), outcomes[fitting].ravel()
    weights = np.linalg.solve(known.T @ known + _RIDGE * np.eye(len(spread)), known.T @ wanted)
    scores = inputs @ weights
    if seats > 1:
        is_right: Numbers = outcomes[np.arange(games), scores.argmax(axis=1)]
    elif wanted.all() or not wanted.any():
        is_right = outcomes[:, 0] == wanted[0]
    else:
        fitted = scores[fitting, 0]
        middle = (fitted[wanted].mean() + fitted[~wanted].mean()) / 2
        is_right = (scores[:, 0] > middle) == outcomes[:, 0]
    return is_right
