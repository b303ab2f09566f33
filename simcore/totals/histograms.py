"""How often each value occurred: lengths, margins, lead changes, and every curve in every round."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .counting import CHANGES, count_cells
from .played import Numbers, Played

Cell = tuple[int, int, int]
OTHERS, WINNERS, NO_WINNER = range(3)
_MOST_DENSE_CELLS = 1_000_000


class Histogram(Mapping[Cell, int]):
    """Counts by (group, round, value). `table` has those four columns, and is sorted by the three.

    A curve's group is its ending or, for a per-seat curve, OTHERS, WINNERS or NO_WINNER. The other
    histograms are grouped by ending, and their round is 0.
    """

    def __init__(self, table: ArrayLike = ()) -> None:
        self.table = np.asarray(table, np.int64).reshape(-1, 4)

    @classmethod
    def of(cls, counts: Mapping[Cell, int]) -> Self:
        return cls([(*cell, count) for cell, count in sorted(counts.items())])

    def __add__(self, more: "Histogram") -> "Histogram":
        columns = np.concatenate([self.table.T, more.table.T], axis=1)
        if not columns.size:
            return self
        columns = columns.take(np.lexsort(columns[2::-1]), axis=1)
        is_new = (columns[:3, 1:] != columns[:3, :-1]).any(axis=0)
        firsts = np.flatnonzero(np.concatenate([[True], is_new]))
        merged = columns.take(firsts, axis=1)
        merged[3] = np.add.reduceat(columns[3], firsts)
        return Histogram(merged.T)

    @cached_property
    def _counts(self) -> dict[Cell, int]:
        return {(group, round_, value): n for group, round_, value, n in self.table.tolist()}

    def __getitem__(self, cell: Cell) -> int:
        return self._counts[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self.table)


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
        return Histogram()
    lowest, highest = int(values.min()), int(values.max())
    shape = int(groups.max()) + 1, int(lengths.max()), highest - lowest + 1
    if math.prod(shape) <= _MOST_DENSE_CELLS and max(-lowest, highest) < 2**31:
        table = count_cells(groups, values, lengths, lowest, shape)
        seen = np.flatnonzero(table != 0)
        counts: Numbers = table.take(seen)
    else:
        game = np.repeat(np.arange(len(lengths)), lengths[:, 0])
        passed = np.arange(len(game)) - np.searchsorted(game, game)
        cells = groups[game], passed[:, None], values.astype(np.int64) - lowest
        seen, counts = np.unique(np.ravel_multi_index(cells, shape), return_counts=True)
    group, passed, value = np.unravel_index(seen, shape)
    return Histogram(np.array([group, passed + first_round, value + lowest, counts]).T)
