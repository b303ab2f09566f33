"""What a check must show for each outcome, on tables whose results are laid down by hand."""

from types import SimpleNamespace

import pytest

from tippingpoint.analysis.experiments.study.probes import Probe
from tippingpoint.analysis.experiments.study.survival import Survival
from tippingpoint.analysis.statistics.intervals import Estimate

PROBE = Probe(mode="", players=2, metric="win_rate", side="above", level=0.5)
RATES = {
    "+": Estimate(0.6, 0.58, 0.62),
    "-": Estimate(0.5, 0.49, 0.51),
    "?": Estimate(0.53, 0.45, 0.61),
    " ": Estimate(),
}


class Planted:
    """+ is found again, - ruled out, ? too noisy, and a space has no value."""

    def __init__(self, label, kind, result):
        self.label, self.tags, self.families, self._rate = (
            label,
            {"robust": kind},
            {},
            RATES[result],
        )

    def at(self, *_):
        return self._rate

    def __getitem__(self, metric):
        return Estimate(0, 0, 0)


def survival(kind, results):
    arms = [Planted(f"table {n}", kind, result) for n, result in enumerate(results)]
    return Survival(arms, SimpleNamespace(arms=range(len(arms)), robust={"refused": 0}), PROBE)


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
    assert survival("card set", results).of_stand_ins == outcome


@pytest.mark.parametrize(
    ("results", "outcome"),
    [("+++", "survives"), ("+?-", "depends"), ("++?", "unclear"), ("", "untested")],
)
def test_other_players(results, outcome):
    assert survival("table", results).of_players == outcome
