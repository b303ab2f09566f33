from types import SimpleNamespace

import pytest

from tippingpoint.analysis.experiments.study import tweak
from tippingpoint.analysis.statistics.intervals import Estimate


@pytest.mark.parametrize(
    ("left", "standing", "result"),
    [
        (0.00, "fails", "cures"),
        (0.50, "holds", "helps"),
        (0.70, "holds", "barely helps"),
        (0.72, "holds", "none"),
    ],
)
def test_a_real_but_tiny_gain_is_not_sold_as_help(left, standing, result, monkeypatch):
    for harm in "only_removes", "new_findings", "heavy_costs", "remains_with":
        monkeypatch.setattr(tweak.TestedTweak, harm, ())
    probe = SimpleNamespace(
        is_paired=True,
        excess=lambda size: Estimate(size, size - 0.001, size + 0.001),
        claim=SimpleNamespace(standing=lambda after: standing),
    )
    stored = SimpleNamespace(probe=probe, probed=(0, 1))
    assert tweak.TestedTweak(stored, None, [0.72, left]).result == result


@pytest.mark.parametrize(
    ("change", "is_heavy"),
    [((0.04, 0.01, 0.07), True), ((0.04, -0.01, 0.09), False), ((-0.04, -0.07, -0.01), False)],
)
def test_a_clearly_wider_seat_gap_is_too_heavy_a_cost(change, is_heavy, monkeypatch):
    effect = SimpleNamespace(adjusted=Estimate(*change))
    monkeypatch.setattr(tweak.TestedTweak, "moved", {"seat_gap": [effect]})
    stored = SimpleNamespace(probe=SimpleNamespace(family="", forbidden=None))
    assert bool(tweak.TestedTweak(stored, None, []).heavy_costs) == is_heavy
