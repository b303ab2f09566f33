"""The intervals, on made-up games whose truth is known."""

from itertools import combinations

import numpy as np
import pytest

from tippingpoint.analysis.statistics.differences import PairedSums, paired_difference
from tippingpoint.analysis.statistics.seat_gap import gap_difference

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


EQUAL, NEARLY = (0.25, 0.25, 0.25, 0.25), (0.27, 0.255, 0.245, 0.23)
GAP_REPEATS = 300
# Three standard errors of a 95% coverage.
GAP_SLACK = 3 * (0.95 * 0.05 / GAP_REPEATS) ** 0.5


def gap_changes(before, after, redealt=0.0, alpha=0.05):
    """A share `redealt` of the games have other luck under the new rules."""
    chance, once, seats = np.random.default_rng(4), np.ones(1_500, int), len(before)
    for _ in range(GAP_REPEATS):
        luck, other, which = chance.random((3, 1_500))
        new, old = (
            np.eye(seats, dtype=int)[np.searchsorted(np.cumsum(shares)[:-1], draws)]
            for shares, draws in ((after, np.where(which < redealt, other, luck)), (before, luck))
        )
        pairs = [
            sums_of(new[:, a] - new[:, b], once, old[:, a] - old[:, b], once)
            for a, b in combinations(range(seats), 2)
        ]
        yield gap_difference(pairs, alpha)


@pytest.mark.parametrize("after", [EQUAL, (0.28, 0.25, 0.25, 0.22), (0.1, 0.25, 0.25, 0.4)])
def test_the_change_in_the_seat_gap_is_covered_even_from_a_tie(after):
    found, truth = list(gap_changes(EQUAL, after)), max(after) - min(after)
    assert covered(found, truth) >= 0.95
    assert truth < 0.2 or all(each.low > 0 for each in found)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (EQUAL, EQUAL),
        (NEARLY, NEARLY),
        (NEARLY, EQUAL),
        ((0.31, 0.23, 0.23, 0.23), EQUAL),
        ((0.53, 0.47), (0.5, 0.5)),
    ],
)
def test_the_change_in_the_seat_gap_is_covered_by_an_interval_near_its_own_scatter(before, after):
    found = list(gap_changes(before, after, redealt=0.3))
    value, low, high = np.array(found).T
    assert covered(found, np.ptp(after) - np.ptp(before)) >= 0.95 - GAP_SLACK
    assert np.mean(high - low) < 1.7 * 2 * 1.96 * value.std()


def test_equal_seats_raise_no_false_alarm_among_many_tests():
    assert covered(gap_changes(EQUAL, EQUAL, redealt=0.05, alpha=0.001), 0) == 1
