"""How often each value occurred: lengths, margins, lead changes, and every curve in every round."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from .counting import CHANGES, count_cells
from .played import Numbers, Played

# Counts by (group, round, value). A curve's group is its ending or, for a per-seat curve, one of
# the three below. The other histograms are grouped by ending, and their round is 0.
Histogram = Counter[tuple[int, int, int]]
OTHERS, WINNERS, NO_WINNER = range(3)
_MOST_DENSE_CELLS = 1_000_000


def histograms_of(games: Played) -> Iterator[tuple[str, Histogram]]:
    yield "rounds", _count(games.ending, games.rounds, games.once)
    decided = np.flatnonzero(games.is_decided)
    yield "margin", _count(games.ending, games.margin.take(decided, axis=0), games.is_decided)
    if games.readings.lead:
        yield "lead_changes", _count(games.ending, games.leads[:, CHANGES, None], games.once)
    for curve in games.readings.curves:
        groups = games.first + NO_WINNER * ~games.is_decided if curve.per_seat else games.ending
        yield f"curve.{curve.name}", _count(groups, games.curve(curve.name), games.rounds, 1)


def _count(groups: Numbers, values: Numbers, lengths: Numbers, first_round: int = 0) -> Histogram:
    """Each game has a row of `groups`, and as many rows of `values` as its length."""
    if not values.size:
        return Counter()
    lowest, highest = int(values.min()), int(values.max())
    shape = int(groups.max()) + 1, int(lengths.max()), highest - lowest + 1
    if math.prod(shape) <= _MOST_DENSE_CELLS and max(-lowest, highest) < 2**31:
        table = count_cells(groups, values, lengths, lowest, shape)
        seen = np.flatnonzero(table != 0)
        counts = table.take(seen)
    else:
        game = np.repeat(np.arange(len(lengths)), lengths[:, 0])
        passed = np.arange(len(game)) - np.searchsorted(game, game)
        cells = groups[game], passed[:, None], values.astype(np.int64) - lowest
        seen, counts = np.unique(np.ravel_multi_index(cells, shape), return_counts=True)
    group, passed, value = np.unravel_index(seen, shape)
    columns = group.tolist(), (passed + first_round).tolist(), (value + lowest).tolist()
    return Counter(dict(zip(zip(*columns, strict=True), counts.tolist(), strict=True)))
