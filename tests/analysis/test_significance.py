import pytest

from tippingpoint.analysis.statistics.intervals import Estimate
from tippingpoint.analysis.statistics.significance import Finding


@pytest.mark.parametrize(
    ("difference", "verdict", "shown"),
    [
        ((0.05, 0.03, 0.07), "matters", "higher"),
        ((-0.05, -0.07, -0.03), "matters", "lower"),
        ((0.01, 0.005, 0.015), "small", None),
        ((0.019, 0.012, 0.026), "small", None),
        ((0.05, -0.01, 0.11), "unclear", None),
        ((), "undefined", None),
    ],
)
def test_a_difference_matters_is_small_or_is_unclear(difference, verdict, shown):
    finding = Finding("win_rate", Estimate(*difference), tolerance=0.02)
    assert finding.verdict == verdict
    assert next(filter(finding.shows, ("higher", "lower")), None) == shown


@pytest.mark.parametrize(
    ("adjusted", "least"),
    [((0.03, 0.004, 0.056), 0.004), ((-0.03, -0.056, -0.004), 0.004), ((0.03, -0.01, 0.07), 0)],
)
def test_only_the_near_end_of_the_interval_is_said_to_be_shown(adjusted, least):
    assert Finding("", Estimate(*adjusted), 0.02).lower_bound == least
