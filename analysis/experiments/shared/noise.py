"""Noise calibration: how much noise makes a heuristic careless, on its own scale of scores."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from ....simcore.engine.match import Match, Playthrough

_MOST_GAMES, _ENOUGH_DECISIONS = 200, 1_500
_NOISES = [float(f"{digit}e{power}") for power in range(-4, 6) for digit in (1, 2, 5)]
_DRAWS = (np.arange(16) + 0.5) / 16


def noises_for(match: Match, error_rates: Iterable[float]) -> list[float]:
    """For each rate, the round amount of noise at which the players of `match` pass over their
    best-scored action about that often, where a random player's rate is 1."""
    match.warm_up()
    decisions = list(_shortfalls(match))
    at_random = sum(float(np.mean(each > 0)) for each in decisions)
    if not at_random:
        return []
    shortfalls = np.concatenate(decisions)
    starts = np.cumsum([0, *map(len, decisions[:-1])])
    rates = np.array([_errors(shortfalls, starts, noise) for noise in _NOISES]) / at_random
    return [_NOISES[int(np.argmin(abs(rates - wanted)))] for wanted in error_rates]


def _shortfalls(match: Match) -> Iterator[NDArray[np.float64]]:
    """For each decision of some games, how far each option's score is below the best."""
    seen = 0
    for game in range(_MOST_GAMES):
        playthrough = Playthrough(match, game)
        while not playthrough.is_over:
            action, options = playthrough.choose(), playthrough.workspace.options.count
            if options > 1:
                scores = np.nan_to_num(playthrough.workspace.scores.of[:options]).clip(
                    -1e100, 1e100
                )
                seen += 1
                yield scores.max() - scores
            playthrough.apply(action)
        if seen >= _ENOUGH_DECISIONS:
            break


def _errors(shortfalls: NDArray[np.float64], starts: NDArray[np.int64], noise: float) -> float:
    """A best option that draws the part u of the noise beats another with the chance
    u + shortfall / noise. The product over options includes its own factor, u."""
    beaten = np.minimum(_DRAWS + shortfalls[:, None] / noise, 1)
    one_best_wins = (np.multiply.reduceat(beaten, starts) / _DRAWS).mean(axis=1)
    best_options = np.add.reduceat((shortfalls == 0).astype(int), starts)
    return float((1 - best_options * one_best_wins).sum())
