"""The passes over a chunk that are too slow in NumPy."""

from typing import Annotated

import numpy as np
from numba import types
from numpy.typing import NDArray

from ..compiled.kernels import Entry
from ..contract import NOBODY

Grid = Annotated[NDArray[np.int32], types.Array(types.int32, 2, "A", readonly=True)]
Cells = Annotated[NDArray[np.int32], types.Array(types.int32, 2, "C")]
Sums = Annotated[NDArray[np.int64], types.Array(types.int64, 2, "C")]

# The columns of a family's moments. Each game adds one count `y` and one base `x`.
Y, X, YY, XY, XX = range(5)
# So that a chunk's sums of squares fit in 64 bits.
LARGEST_COUNT = 2**23
CHANGES, MIDGAME_LEADER = range(2)


def _add_moments(counts: Grid, bases: Grid, sums: Sums) -> None:
    for label in range(counts.shape[1]):
        y = x = yy = xy = xx = size = 0
        for game in range(counts.shape[0]):
            count, base = int(counts[game, label]), int(bases[game, label])
            y, x = y + count, x + base
            yy, xy, xx = yy + count * count, xy + count * base, xx + base * base
            size |= abs(count) | abs(base)
        if size >= LARGEST_COUNT:
            raise OverflowError("a measured count is above eight million")
        sums[label, Y], sums[label, X] = y, x
        sums[label, YY], sums[label, XY], sums[label, XX] = yy, xy, xx


def _follow_leads(standings: Grid, rounds: Grid, leads: Sums) -> None:
    first = 0
    for game in range(rounds.shape[0]):
        length, last_leader = rounds[game, 0], NOBODY
        leads[game, MIDGAME_LEADER] = NOBODY
        for passed in range(length):
            leader, best = 0, standings[first + passed, 0]
            for seat in range(1, standings.shape[1]):
                standing = standings[first + passed, seat]
                if standing >= best:
                    leader, best = seat if standing > best else NOBODY, standing
            if passed + 1 == length // 2:
                leads[game, MIDGAME_LEADER] = leader
            if leader != NOBODY:
                leads[game, CHANGES] += last_leader != NOBODY and leader != last_leader
                last_leader = leader
        first += length


def _add_by_label(labels: Grid, numbers: Grid, sums: Cells) -> None:
    for game in range(labels.shape[0]):
        for seat in range(labels.shape[1]):
            if labels[game, seat] >= 0:
                sums[labels[game, seat], game] += numbers[game, seat]


ADD_BY_LABEL = Entry(_add_by_label, "the statistics")
ADD_MOMENTS = Entry(_add_moments, "the statistics")
FOLLOW_LEADS = Entry(_follow_leads, "the statistics")
ENTRIES = ADD_BY_LABEL, ADD_MOMENTS, FOLLOW_LEADS


def moments(counts: NDArray[np.generic], bases: NDArray[np.generic]) -> NDArray[np.int64]:
    """From [games, labels] whole numbers to [labels, 5] sums. `bases` may have one column."""
    sums = np.zeros((counts.shape[1], 5), np.int64)
    ADD_MOMENTS(_as_grid(counts, counts.shape), _as_grid(bases, counts.shape), sums)
    return sums


def _as_grid(numbers: NDArray[np.generic], shape: tuple[int, ...]) -> NDArray[np.int32]:
    if numbers.itemsize > 4:
        numbers = numbers.clip(-LARGEST_COUNT, LARGEST_COUNT)
    grid = numbers.astype(np.int32, copy=False)
    return grid if grid.shape == shape else np.broadcast_to(grid, shape)


def by_label(labels: NDArray[np.generic], count: int, numbers: NDArray[np.generic]) -> Cells:
    """Sum each game's seats by their label, from 0 to `count` - 1. A label of -1 counts nowhere."""
    if labels.max() >= count:
        raise IndexError("a seat's label is out of range")
    sums = np.zeros((count, len(labels)), np.int32)
    ADD_BY_LABEL(_as_grid(labels, labels.shape), _as_grid(numbers, labels.shape), sums)
    return sums.T


def follow_leads(standings: NDArray[np.generic], rounds: NDArray[np.int32]) -> NDArray[np.int64]:
    """For each game, how often the sole lead changed hands, and who held it halfway through.

    `standings` is [points, seats], the games' rounds one after another.
    """
    leads = np.zeros((len(rounds), 2), np.int64)
    FOLLOW_LEADS(standings.astype(np.int32), rounds[:, None], leads)
    return leads
