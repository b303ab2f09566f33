from collections import Counter

import numpy as np
import pytest

from tippingpoint.simcore.contract.records import NOBODY
from tippingpoint.simcore.totals.counting import follow_leads, moments
from tippingpoint.simcore.totals.histograms import Histogram, _count


@pytest.mark.parametrize("spread", [1, 10**5, 10**12], ids=["dense", "sparse", "beyond 32 bits"])
def test_histograms_agree_with_counting_one_by_one(spread):
    chance = np.random.default_rng(0)
    lengths, groups = chance.integers(0, 6, (50, 1)), chance.integers(0, 3, (50, 2))
    values = chance.integers(-4, 5, (lengths.sum(), 2)) * spread
    points = [(game, passed + 1) for game in range(50) for passed in range(lengths[game, 0])]
    expected = Counter(
        (groups[game, seat], round_, value)
        for (game, round_), row in zip(points, values, strict=True)
        for seat, value in enumerate(row)
    )
    assert _count(groups, values, lengths, first_round=1) == expected


def test_histograms_add_cell_by_cell_and_stay_sorted():
    chance = np.random.default_rng(1)
    one, other = (Counter(map(tuple, chance.integers(-2, 3, (90, 3)).tolist())) for _ in range(2))
    both = Histogram() + Histogram() + Histogram.of(one) + Histogram.of(other)
    assert list(both.items()) == sorted((one + other).items())


def test_a_tie_neither_takes_nor_ends_a_lead():
    one_game = [[1, 0, 0], [2, 2, 0], [3, 2, 2], [3, 3, 4]]
    another = [[0, 0, 0], [1, 1, 2], [5, 1, 2], [5, 6, 6]]
    leads = follow_leads(np.array(one_game + another), np.array([[4], [4]], np.int32))
    assert leads.tolist() == [[1, NOBODY], [1, 2]]


@pytest.mark.parametrize("count", [9_000_000, -9_000_000, 2**31 - 1, 2**32, -(2**40)])
def test_a_count_too_large_to_square_in_64_bits_is_still_exact(count):
    sums = moments(np.array([[1, 2], [count, 3]]), np.array([[True], [True]]))
    assert sums.tolist() == [[count + 1, 2, count**2 + 1, count + 1, 2], [5, 2, 13, 5, 2]]
