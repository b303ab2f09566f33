"""The two passes over a chunk that are too slow in NumPy."""

from typing import Annotated

import numpy as np
from numba import types
from numpy.typing import NDArray

from ..compiled.kernels import Entry
from ..contract import NOBODY

Grid = Annotated[NDArray[np.int32], types.Array(types.int32, 2, "A", readonly=True)]
Sums = Annotated[NDArray[np.int64], types.Array(types.int64, 2, "C")]

# The columns of a family's moments. Each game adds one count `y` and one base `x`.
Y, X, YY, XY, XX = range(5)
# So that a chunk's sums of squares fit in 64 bits.
LARGEST_COUNT = 2**23
CHANGES, MIDGAME_LEADER = range(2)


def _add_moments(counts: Grid, bases: Grid, sums: Sums) -> None:
    for label in range(counts.shape[1]):
        y = x = yy = xy = xx = 0
        for game in range(counts.shape[0]):
            count, base = int(counts[game, label]), int(bases[game, label])
            y, x = y + count, x + base
            yy, xy, xx = yy + count * count, xy + count * base, xx + base * base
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


ADD_MOMENTS = Entry(_add_moments, "the statistics")
FOLLOW_LEADS = Entry(_follow_leads, "the statistics")


def moments(counts: NDArray[np.generic], bases: NDArray[np.generic]) -> NDArray[np.int64]:
    """From [games, labels] whole numbers to [labels, 5] sums. `bases` may have one column."""
    for numbers in counts, bases:
        if numbers.itemsize > 2 and np.abs(numbers).max(initial=0) > LARGEST_COUNT:
            raise OverflowError(f"a measured count is above {LARGEST_COUNT}")
    sums = np.zeros((counts.shape[1], 5), np.int64)
    by_label = [numbers.astype(np.int32, order="F") for numbers in (counts, bases)]
    ADD_MOMENTS(by_label[0], np.broadcast_to(by_label[1], counts.shape), sums)
    return sums


def follow_leads(standings: NDArray[np.generic], rounds: NDArray[np.int32]) -> NDArray[np.int64]:
    """For each game, how often the sole lead changed hands, and who held it halfway through.

    `standings` is [points, seats], the games' rounds one after another.
    """
    leads = np.zeros((len(rounds), 2), np.int64)
    FOLLOW_LEADS(standings.astype(np.int32), rounds[:, None], leads)
    return leads
