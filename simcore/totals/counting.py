"""The passes over a chunk that are too slow in NumPy."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from ..compiled.kernels import Entry, array_type
from ..contract.records import NOBODY

# Indexed [column, game], so that each pass runs along memory and can use vector registers.
Columns = Annotated[NDArray[np.int32], array_type("int32", 2, writable=False)]
Cells = Annotated[NDArray[np.int32], array_type("int32", 2)]
Cube = Annotated[NDArray[np.int32], array_type("int32", 3)]
Sums = Annotated[NDArray[np.int64], array_type("int64", 2)]

# The columns of a family's moments. Each game adds one count `y` and one base `x`.
Y, X, YY, XY, XX = range(5)
# So that a chunk's sums of squares fit in 64 bits.
LARGEST_COUNT = 2**23
CHANGES, MIDGAME_LEADER = range(2)


def _add_moments(counts: Columns, bases: Columns, sums: Sums) -> None:
    for label in range(len(counts)):
        own_bases = min(label, len(bases) - 1)
        y = x = yy = xy = xx = size = 0
        for game in range(counts.shape[1]):
            count, base = int(counts[label, game]), int(bases[own_bases, game])
            y, x = y + count, x + base
            yy, xy, xx = yy + count * count, xy + count * base, xx + base * base
            size |= count + LARGEST_COUNT | base + LARGEST_COUNT
        if not 0 <= size < 2 * LARGEST_COUNT:
            raise OverflowError("a measured count is above eight million")
        sums[label, Y], sums[label, X] = y, x
        sums[label, YY], sums[label, XY], sums[label, XX] = yy, xy, xx


def _follow_leads(standings: Columns, rounds: Columns, leads: Cells) -> None:
    first = 0
    for game in range(rounds.shape[1]):
        length, changes, last_leader, midgame_leader = rounds[0, game], 0, NOBODY, NOBODY
        for passed in range(length):
            leader, best = 0, standings[0, first + passed]
            for seat in range(1, len(standings)):
                standing = standings[seat, first + passed]
                # NOBODY has every bit set. Who leads is too hard to predict for a branch.
                leader += (seat - leader) * (standing > best)
                leader, best = leader | NOBODY * (standing == best), max(best, standing)
            midgame_leader = leader if passed + 1 == length // 2 else midgame_leader
            changes += (min(leader, last_leader) != NOBODY) & (leader != last_leader)
            last_leader += (leader - last_leader) * (leader != NOBODY)
        leads[CHANGES, game], leads[MIDGAME_LEADER, game] = changes, midgame_leader
        first += length


def _add_by_label(labels: Columns, numbers: Columns, sums: Cells) -> None:
    for seat in range(len(labels)):
        own_numbers = min(seat, len(numbers) - 1)
        for game in range(labels.shape[1]):
            if labels[seat, game] >= 0:
                sums[labels[seat, game], game] += numbers[own_numbers, game]


def _count_cells(
    groups: Columns, values: Columns, lengths: Columns, lowest: int, table: Cube
) -> None:
    first = 0
    for game in range(lengths.shape[1]):
        for column in range(len(values)):
            group = np.uint32(groups[column, game])
            for passed in range(lengths[0, game]):
                # Unsigned, or numba would test each index for counting from the end.
                value = np.uint32(values[column, np.uint64(first + passed)] - lowest)
                table[group, passed, value] += 1
        first += lengths[0, game]


ADD_BY_LABEL = Entry(_add_by_label, "the statistics")
ADD_MOMENTS = Entry(_add_moments, "the statistics")
COUNT_CELLS = Entry(_count_cells, "the statistics")
FOLLOW_LEADS = Entry(_follow_leads, "the statistics")
ENTRIES = ADD_BY_LABEL, ADD_MOMENTS, COUNT_CELLS, FOLLOW_LEADS


def moments(counts: NDArray[np.generic], bases: NDArray[np.generic]) -> NDArray[Any]:
    """From [games, labels] whole numbers to [labels, 5] sums. `bases` may have one column."""
    sums = np.zeros((counts.shape[1], 5), np.int64)
    try:
        ADD_MOMENTS(_columns(counts), _columns_to_match(bases, counts), sums)
    except OverflowError:
        # Python's own integers are slow, but have no limit.
        y, x = np.broadcast_arrays(counts.astype(object), bases.astype(object))
        return np.array([each.sum(axis=0) for each in (y + 0, x + 0, y * y, x * y, x * x)]).T
    return sums


def _columns(numbers: NDArray[np.generic]) -> NDArray[np.int32]:
    if numbers.itemsize > 4:
        numbers = numbers.clip(-2 * LARGEST_COUNT, 2 * LARGEST_COUNT)
    return np.ascontiguousarray(numbers.T, np.int32)


def _columns_to_match(
    numbers: NDArray[np.generic], other: NDArray[np.generic]
) -> NDArray[np.int32]:
    if numbers.shape not in (other.shape, (len(other), 1)):
        raise ValueError(f"numbers of shape {numbers.shape} cannot go with {other.shape}")
    return _columns(numbers)


def by_label(labels: NDArray[np.generic], count: int, numbers: NDArray[np.generic]) -> Cells:
    """Sum each game's seats by their label, from 0 to `count` - 1. A label of -1 counts nowhere."""
    if labels.max() >= count:
        raise IndexError("a seat's label is out of range")
    sums = np.zeros((count, len(labels)), np.int32)
    ADD_BY_LABEL(_columns(labels), _columns_to_match(numbers, labels), sums)
    return sums.T


def count_cells(
    groups: NDArray[np.generic],
    values: NDArray[np.generic],
    lengths: NDArray[np.generic],
    lowest: int,
    shape: tuple[int, int, int],
) -> Cube:
    """How many `values` fall in each [group, place in its game, value above `lowest`]."""
    if groups.shape[1] != values.shape[1] or lengths.sum() != len(values):
        raise ValueError(f"values of shape {values.shape} do not fit these games")
    table, columns = np.zeros(shape, np.int32), np.ascontiguousarray(values.T, np.int32)
    COUNT_CELLS(_columns(groups), columns, _columns(lengths), lowest, table)
    return table


def follow_leads(standings: NDArray[np.generic], rounds: NDArray[np.int32]) -> Cells:
    """For each game, how often the sole lead changed hands, and who held it halfway through.

    `standings` is [points, seats], the games' rounds one after another, and `rounds` [games, 1].
    """
    leads = np.empty((2, len(rounds)), np.int32)
    FOLLOW_LEADS(np.ascontiguousarray(standings.T, np.int32), _columns(rounds), leads)
    return leads.T
