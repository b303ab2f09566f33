"""Whether one rate is above another, level with it, or too noisy to place."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...statistics.arm_totals import BY_GAME
from ...statistics.differences import combined_difference
from ...statistics.intervals import ALPHA, Estimate
from ...statistics.measured import Measured
from ...statistics.rows import columns
from ...statistics.significance import Finding, games_advised


@dataclass(frozen=True)
class Rate:
    """A `subject` measured over `games` games. `at` gives its interval at any alpha."""

    subject: str
    at: Callable[[float], Estimate]
    games: float

    @classmethod
    def exactly(cls, value: float) -> "Rate":
        return cls("fair", lambda alpha: Estimate(value, value, value), math.inf)

    @cached_property
    def unadjusted(self) -> Estimate:
        return self.at(ALPHA)


class Contrast(Finding):
    """`own` less `other`, as one of `tests` looked at. `correlation` is between their errors."""

    def __init__(
        self, own: Rate, other: Rate, tests: int, tolerance: float, correlation: float = 0.0
    ) -> None:
        self.own, self.other, self.correlation = own, other, correlation
        super().__init__(own.subject, self._at(ALPHA / tests), tolerance)

    def _at(self, alpha: float) -> Estimate:
        return combined_difference(self.own.at(alpha), self.other.at(alpha), self.correlation)

    @cached_property
    def unadjusted(self) -> Estimate:
        return self._at(ALPHA)

    @property
    def upper_bound(self) -> float:
        return super().upper_bound if self.adjusted.is_defined else 1.0

    @property
    def half_width(self) -> float:
        return super().half_width if self.adjusted.is_defined else 1.0

    @property
    def order(self) -> str:
        """The verdict as a tournament names it: "higher", "lower", "even" or "unclear"."""
        return {"matters": self.direction, "small": "even"}.get(self.verdict, "unclear")

    @property
    def games_needed(self) -> int:
        """How many games would give a verdict, if the difference is about what it now seems."""
        seems = abs(self.adjusted.value) if self.adjusted.is_defined else 0.0
        wanted = (seems if seems > self.tolerance else self.tolerance) / 2
        return games_advised(
            min(self.own.games, self.other.games) * (self.half_width / wanted) ** 2
        )

    def row(self) -> dict[str, Any]:
        return {
            **columns("difference", self.unadjusted),
            "corrected_low": self.adjusted.low,
            "corrected_high": self.adjusted.high,
            "verdict": self.order,
        }


def correlation(one: Measured, other: Measured) -> float:
    """The correlation between two arms' `by_game` metrics, where both began with the same deals.

    Deals that only the longer arm played dilute it.
    """
    kept = [sorted(arm.totals.histograms.get(BY_GAME, ())) for arm in (one, other)]
    shared = min(map(len, kept))
    if shared < 3:
        return 0.0
    counts, bases = np.array([cells[:shared] for cells in kept], float).transpose(2, 0, 1)[1:]
    if not bases.any(axis=1).all():
        return 0.0
    left, right = counts - bases * (counts.sum(axis=1) / bases.sum(axis=1))[:, None]
    spread = math.sqrt((left @ left) * (right @ right))
    if spread < 1e-6:
        return 0.0
    found = float(left @ right) / spread
    # Leaves room for a disagreement so rare that these games did not show it.
    found *= 1 - 2 / shared if found > 0 else 1
    return found * math.sqrt(min(one.games, other.games) / max(one.games, other.games))
