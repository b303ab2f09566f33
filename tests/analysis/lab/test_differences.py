"""The intervals, on made-up games whose truth is known."""

from itertools import combinations

import numpy as np
import pytest

from tippingpoint.analysis.statistics.differences import (
    PairedSums,
    gap_difference,
    paired_difference,
)

REPEATS = 1_000


def sums_of(y, x, v, u):
    def own(y, x):
        return [int(each) for each in (y.sum(), x.sum(), y @ y, x @ y, x @ x)]

    return PairedSums(own(y, x), own(v, u), [int(each) for each in (y @ v, y @ u, x @ v, x @ u)])


def covered(estimates, truth):
    return np.mean([each.low <= truth <= each.high for each in estimates])


def test_the_variance_is_that_of_the_per_game_differences():
    after, before = np.random.default_rng(1).integers(0, 9, (2, 500))
    once = np.ones(500, int)
    paired, apart = sums_of(after, once, before, once).variances()
    assert paired == pytest.approx(np.var(after - before) / 500)
    assert apart == pytest.approx((np.var(after) + np.var(before)) / 500)


def test_a_difference_of_shares_with_uneven_bases_is_covered_95_times_in_100():
    chance, found = np.random.default_rng(2), []
    for _ in range(REPEATS):
        luck, counts = chance.random((2, 800))
        x, u = (counts < 0.7).astype(int), (counts < 0.6).astype(int)
        found.append(paired_difference(sums_of((luck < 0.4) * x, x, (luck < 0.3) * u, u)))
    assert 0.93 <= covered(found, 0.1) <= 0.97


@pytest.mark.parametrize("rate", [0.001, 0.003, 0.006, 0.012])
def test_a_change_that_is_seldom_seen_is_still_covered(rate):
    chance, once = np.random.default_rng(3), np.ones(1_000, int)
    found = [
        paired_difference(sums_of((chance.random(1_000) < rate) * once, once, 0 * once, once))
        for _ in range(REPEATS)
    ]
    assert covered(found, rate) >= 0.93


@pytest.mark.parametrize(
    "after", [(0.25, 0.25, 0.25, 0.25), (0.28, 0.25, 0.25, 0.22), (0.1, 0.25, 0.25, 0.4)]
)
def test_the_change_in_the_seat_gap_is_covered_even_from_a_tie(after):
    chance, once, found = np.random.default_rng(4), np.ones(1_500, int), []
    for _ in range(200):
        luck = chance.random(1_500)
        new, old = (
            np.eye(4, dtype=int)[np.searchsorted(np.cumsum(shares)[:3], luck)]
            for shares in (after, [0.25] * 4)
        )
        pairs = [
            sums_of(new[:, a] - new[:, b], once, old[:, a] - old[:, b], once)
            for a, b in combinations(range(4), 2)
        ]
        found.append(gap_difference(pairs))
    truth = max(after) - min(after)
    assert covered(found, truth) >= 0.95
    assert truth < 0.2 or all(each.low > 0 for each in found)
