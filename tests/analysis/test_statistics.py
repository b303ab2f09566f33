"""The statistics, on cases with known answers."""

import re
from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy.stats import binom, binomtest

import tippingpoint as tp
from tippingpoint.analysis.experiments.run.sentences import fairness_notes, statement_of
from tippingpoint.analysis.formatting import percent, signed_span, with_span
from tippingpoint.analysis.statistics import intervals
from tippingpoint.analysis.statistics.balance import Balance
from tippingpoint.analysis.statistics.curves import spread_by_round
from tippingpoint.analysis.statistics.estimates import Estimates
from tippingpoint.simcore.contract.outline import Family
from tippingpoint.simcore.engine.match import Match, Player
from tippingpoint.simcore.totals.counting import moments
from tippingpoint.simcore.totals.histograms import Histogram
from tippingpoint.simcore.totals.played import Played
from tippingpoint.simcore.totals.ratios import outline_of, ratios_of
from tippingpoint.simcore.totals.totals import Totals
from tippingpoint.strategies.lineup import line_up

from support.dice_game import dice_match

REPEATS = 600
# Three standard errors of a 95% coverage over that many repeats.
SLACK = 3 * (0.95 * 0.05 / REPEATS) ** 0.5


def samples(match, games, repeats):
    outline, ratios = outline_of(match), ratios_of(match)
    for start in range(0, games * repeats, games):
        chunk = match.play(range(start, start + games))
        yield Estimates(outline, Totals.of(Played(match, chunk), ratios))


@pytest.fixture(scope="module")
def fair_samples():
    """Two-sided dice tie often, so wins are split and seats are far from independent."""
    lineup = [Player(label, "random") for label in "aaab"]
    return list(samples(dice_match("sides=2", lineup=lineup), 400, REPEATS))


@pytest.mark.parametrize(("count", "total"), [(0, 10), (3, 10), (10, 10), (17, 1000), (1, 1)])
def test_a_yes_or_no_rate_gets_wilsons_interval(count, total):
    wilson = binomtest(count, total).proportion_ci(method="wilson")
    assert intervals.proportion(count, total) == pytest.approx((count / total, *wilson))


@pytest.mark.parametrize(
    ("metric", "truth"),
    [
        ("win_rate.seat.1", 9 / 16),
        ("win_rate.strategy.a", 9 / 16),
        ("win_share.seat.3", 1 / 4),
        ("win_share.strategy.a", 3 / 4),
        ("win_share_per_seat.strategy.a", 1 / 4),
        ("margin.mean", 1 / 4),
    ],
)
def test_intervals_cover_the_truth_95_times_in_100(fair_samples, metric, truth):
    covered = np.mean([each[metric].low <= truth <= each[metric].high for each in fair_samples])
    assert covered == pytest.approx(0.95, abs=SLACK)


@pytest.mark.parametrize("expected_wins", [0.5, 1, 2, 5, 10])
def test_a_rare_win_pooled_over_three_seats_is_covered(expected_wins):
    games, covered = 5_000, 0.0
    for wins in range(60):
        _, low, high = intervals.rate([wins, 3 * games, wins, 3 * wins, 9 * games])
        if low <= expected_wins / (3 * games) <= high:
            covered += binom.pmf(wins, games, expected_wins / games)
    # With so few wins, Wilson's own interval dips to this.
    assert covered > 0.9


def test_the_seat_gap_of_a_fair_game_includes_zero(fair_samples):
    assert np.mean([each["seat_gap"].low == 0 for each in fair_samples]) > 0.95 - SLACK


def test_a_fair_game_rarely_raises_a_finding(fair_samples):
    assert np.mean([bool(Balance(each).failed) for each in fair_samples]) < 0.05 + SLACK


def test_a_planted_advantage_is_the_first_finding():
    (estimates,) = samples(dice_match("bonus.seat.3=1"), 4000, 1)
    assert Balance(estimates).failed[0].worst.subject == "win_share.seat.3"


def test_a_real_but_tiny_effect_is_no_finding_and_a_small_sample_is_no_reassurance():
    match = dice_match("sides=100;bonus.seat.1=1")
    (many,), (few,) = samples(match, 200_000, 1), samples(match, 200, 1)
    assert many["win_share.seat.1"].low > 0.25
    (reassurance,), (doubt,) = (fairness_notes(Balance(each), each) for each in (many, few))
    assert not Balance(many).failed
    assert "No seat is more than" in reassurance
    assert "Too noisy" in doubt


@cache
def team_outline():
    """Five seats and six roles, with nothing but their win rates and the stalls."""
    rules = tp.load_rules("earth-rising", players=5)
    whole = outline_of(Match(rules, line_up(rules, "random"), 0))
    kept = "win_rate", "win_rate.seat", "win_rate.role"
    stalls = Family(name="end", title="", labels=("stalled",))
    families = stalls, *(each for each in whole.families if each.name in kept)
    return whole.model_copy(update={"families": families})


def team(games, roles=6, edge=0.0, seed=0):
    """A team wins 77% of its games, and `edge` more with the first role."""
    chance, once = np.random.default_rng(seed), np.ones((games, 1), int)
    dealt = np.argsort(chance.random((games, roles)))[:, :5]
    held = (dealt[:, :, None] == np.arange(6)).any(axis=1)
    won = chance.random((games, 1)) < 0.77 + edge * held[:, :1]
    ratios = {
        "end": (0 * once, once),
        "win_rate": (won, once),
        "win_rate.seat": (won.repeat(5, axis=1), once),
        "win_rate.role": (won & held, held),
    }
    sums = {name: moments(*ratio).tolist() for name, ratio in ratios.items()}
    return Estimates(team_outline(), Totals(games, 0, sums))


def test_a_role_in_a_team_is_set_against_the_games_without_it():
    # It is in five games of six, so it lies under 2 points from the average.
    estimates = team(12_000, edge=0.11)
    (test,) = Balance(estimates).failed
    assert test.beyond[0] == test.family.labels[0]
    assert test.worst.adjusted.low < 0.11 < test.worst.adjusted.high
    assert re.search(
        r"wins 8[78].* against 7[678]\.\d% without", statement_of(test, estimates).text
    )


def test_equal_roles_in_a_team_rarely_raise_a_finding():
    found = [Balance(team(600, seed=n)).failed for n in range(100)]
    assert np.mean([bool(each) for each in found]) <= 0.05 + 3 * (0.05 * 0.95 / 100) ** 0.5


def test_roles_that_always_play_are_not_called_equal():
    estimates = team(50_000, roles=5)
    (note,) = fairness_notes(Balance(estimates), estimates)
    assert "in every game" in note
    assert "cannot be measured" in note


def test_metrics_are_undefined_where_nobody_wins():
    (estimates,) = samples(dice_match("endless=on"), 200, 1)
    assert not any(
        estimates[name].is_defined for name in ("seat_gap", "margin.mean", "win_share.seat.1")
    )
    assert "end.stalled" in [test.worst.subject for test in Balance(estimates).failed]


def test_a_range_never_has_the_same_rounded_figure_at_both_ends():
    assert with_span(intervals.Estimate(0.9998, 0.9997, 0.9999)) == ">99.9%"
    a_mean = Family(name="length", title="Length", kind="mean")
    assert signed_span(intervals.Estimate(0, -4e-5, 4e-5), a_mean) == "-0.001 to +0.001"


def test_the_medians_interval_runs_between_the_right_order_statistics():
    assert intervals.median(Counter(range(1, 101))) == (50.5, 40, 61)
    assert np.isnan(intervals.median(Counter([4, 5])).low)


@pytest.mark.parametrize("tosses", [1, 2, 6, 17, 100, 4_001, 999_999])
def test_the_binomial_tail_behind_it_is_scipys(tosses):
    for heads in binom.ppf([1e-6, 0.001, 0.025, 0.5], tosses, 0.5).astype(int).tolist():
        expected = binom.cdf(heads, tosses, 0.5)
        assert intervals._chance_of_at_most(heads, tosses) == pytest.approx(expected, rel=1e-7)


def test_a_curves_quantiles_are_those_of_the_counted_values():
    values = np.random.default_rng(0).integers(0, 40, 999)
    cells = Counter((int(value) % 2, 1, int(value)) for value in values)
    row = spread_by_round(Histogram.of(cells)).row(0, named=True)
    expected = np.quantile(values, [0.05, 0.5, 0.95], method="inverted_cdf")
    assert [row["p05"], row["median"], row["p95"], row["mean"]] == pytest.approx(
        [*expected, values.mean()]
    )


@pytest.mark.parametrize(
    ("share", "text"),
    [(0, "0%"), (1e-6, "<0.1%"), (0.3141, "31.4%"), (1 - 1e-6, ">99.9%"), (1, "100%")],
)
def test_rounding_never_hides_that_something_happened(share, text):
    assert percent(share) == text
