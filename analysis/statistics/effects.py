"""What a change of the rules does to one metric, and how small a change is too small to count."""

import math
from functools import cached_property
from typing import Any

from ...simcore.contract.outline import Outline
from .intervals import ALPHA, Estimate
from .measured import SEAT_GAP, Measured
from .significance import Finding, games_advised

SHARE_TOLERANCE = 0.01
# For an average: this part of its value under the current rules, but at least SMALLEST_MEAN.
MEAN_TOLERANCE = 0.02
SMALLEST_MEAN = 0.05


def headline_metrics(outline: Outline) -> list[str]:
    common = ["win_rate", "rounds.mean"]
    return [*common, SEAT_GAP] if outline.competitive else common


def tolerance_of(arm: Measured, metric: str) -> float:
    if arm.family_of(metric).kind == "rate":
        return SHARE_TOLERANCE
    return max(SMALLEST_MEAN, MEAN_TOLERANCE * abs(arm[metric].value))


class Effect(Finding):
    """What `arm` does to `metric`, as one of `tests` things that were looked at."""

    def __init__(self, arm: Measured, metric: str, tests: int) -> None:
        baseline = arm.reference
        super().__init__(
            metric, arm.difference(metric, ALPHA / tests), tolerance_of(baseline, metric)
        )
        self.arm, self.metric, self.tests = arm, metric, tests
        self.family, self.title = baseline.family_of(metric), baseline.title_of(metric)

    @cached_property
    def unadjusted(self) -> Estimate:
        return self.arm.difference(self.metric)

    @property
    def size(self) -> float:
        """In tolerances, so that different metrics can be ranked."""
        return abs(self.adjusted.value) / self.tolerance if self.adjusted.is_defined else 0.0

    @property
    def games_needed(self) -> int:
        """To be sure of a verdict other than "unclear"."""
        half_width = self.half_width
        if math.isnan(half_width) or self.family.kind == "rate":
            half_width = min(1.0, half_width)
        return games_advised(self.arm.games * (half_width / (self.tolerance / 2)) ** 2)

    @property
    def sides(self) -> tuple[Measured, Measured]:
        return self.arm.reference, self.arm

    def row(self) -> dict[str, Any]:
        before, after = (each.at(self.metric).value for each in self.sides)
        return {
            "metric": self.metric,
            "before": before,
            "after": after,
            "difference": self.unadjusted.value,
            "low": self.unadjusted.low,
            "high": self.unadjusted.high,
            "corrected_low": self.adjusted.low,
            "corrected_high": self.adjusted.high,
            "verdict": self.verdict,
        }


def main_metrics(baseline: Measured) -> list[str]:
    wins, *others = headline_metrics(baseline.outline)
    return [wins, *baseline.families["end"].metrics, *others]
