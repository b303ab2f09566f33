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
