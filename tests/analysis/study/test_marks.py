"""What a retest must show for each mark, on tables whose results are laid down by hand."""

from types import SimpleNamespace

import pytest

from tippingpoint.analysis.statistics.intervals import Estimate
from tippingpoint.analysis.statistics.study import marks
from tippingpoint.analysis.statistics.study.probes import Probe

PROBE = Probe(mode="", players=2, metric="win_rate", side="above", level=0.5)
RATES = {
    "+": Estimate(0.6, 0.58, 0.62),
    "-": Estimate(0.5, 0.49, 0.51),
    "?": Estimate(0.53, 0.45, 0.61),
    " ": Estimate(),
}


def tables(results):
    """+ is found again, - ruled out, ? too noisy, and a space has no value."""
    return [
        SimpleNamespace(label=f"table {n}", families={}, at=lambda *_, r=r: RATES[r])
        for n, r in enumerate(results)
    ]


@pytest.mark.parametrize(
    ("results", "outcome"),
    [
        ("++++-", "survives"),
        ("+++--", "depends"),
        ("+++-?", "unclear"),
        ("?????", "unclear"),
        ("???--", "depends"),
        ("+++  ", "survives"),
        ("++   ", "unclear"),
        ("     ", "untested"),
    ],
)
def test_stand_in_values(results, outcome):
    retest = SimpleNamespace(draws=tables(results), blamed=lambda claim: [])
    assert marks._for_stand_ins(retest, PROBE, were_redrawn=True).outcome == outcome


@pytest.mark.parametrize(
    ("results", "outcome"),
    [("+++", "survives"), ("+?-", "depends"), ("++?", "unclear"), ("", "untested")],
)
def test_other_players(results, outcome):
    assert marks._for_players(SimpleNamespace(tables=tables(results)), PROBE).outcome == outcome
