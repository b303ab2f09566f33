"""How often each value occurred: lengths, margins, lead changes, and every curve in every round."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from .counting import CHANGES
from .played import Numbers, Played

# Counts by (group, round, value). A curve's group is its ending or, for a per-seat curve, one of
# the three below. The other histograms are grouped by ending, and their round is 0.
Histogram = Counter[tuple[int, int, int]]
OTHERS, WINNERS, NO_WINNER = range(3)
_MOST_DENSE_CELLS = 1_000_000


def histograms_of(games: Played) -> Iterator[tuple[str, Histogram]]:
    no_round = np.zeros((1, 1), np.int64)
    yield "rounds", _count(games.ending, no_round, games.rounds)
    decided = games.is_decided[:, 0]
    yield "margin", _count(games.ending[decided], no_round, games.margin[decided])
    if games.readings.lead:
        yield "lead_changes", _count(games.ending, no_round, games.leads[:, [CHANGES]])
    for curve in games.readings.curves:
        values = games.chunk.points[curve.name]
        if curve.per_seat:
            values = values[:, : games.players]
            groups = np.where(games.is_decided, games.first, NO_WINNER)
        else:
            values, groups = values[:, None], games.ending
        yield f"curve.{curve.name}", _count(games.at_each_point(groups), games.point_round, values)


def _count(groups: Numbers, rounds: Numbers, values: Numbers) -> Histogram:
    if not values.size:
        return Counter()
    values = values.astype(np.int64)
    lowest = values.min()
    shape = int(groups.max()) + 1, int(rounds.max()) + 1, int(values.max() - lowest) + 1
    keys = ((groups.astype(np.int64) * shape[1] + rounds) * shape[2] + (values - lowest)).ravel()
    if np.prod(shape) <= _MOST_DENSE_CELLS:
        counts = np.bincount(keys)
        seen = np.flatnonzero(counts)
        counts = counts[seen]
    else:
        seen, counts = np.unique(keys, return_counts=True)
    group, round_, value = np.unravel_index(seen, shape)
    cells = zip(group.tolist(), round_.tolist(), (value + lowest).tolist(), strict=True)
    return Counter(dict(zip(cells, counts.tolist(), strict=True)))
