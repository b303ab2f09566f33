"""Whether one rate is above another, level with it, or too noisy to place."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Protocol

import numpy as np

from ....experiments.lab.totals import BY_GAME
from ...intervals import ALPHA, Estimate
from ...wording import points_at_most
from ..answer import columns
from ..effects import games_advised
from ..measured import Measured

Verdict = Literal["higher", "lower", "even", "unclear"]


@dataclass(frozen=True)
class Rate:
    """Something measured over `games` games. `at` gives its interval at any alpha."""

    at: Callable[[float], Estimate]
    games: float

    @classmethod
    def exactly(cls, value: float) -> "Rate":
        return cls(lambda alpha: Estimate(value, value, value), math.inf)

    @cached_property
    def plain(self) -> Estimate:
        return self.at(ALPHA)


@dataclass(frozen=True)
class Contrast:
    """`own` less `other`, as one of `tests` looked at. `correlation` is between their errors."""

    own: Rate
    other: Rate
    tests: int
    tolerance: float
    correlation: float = 0.0

    def _at(self, alpha: float) -> Estimate:
        """Newcombe's interval, which stays honest for rates near 0 or 1 and for few games."""
        own, other = self.own.at(alpha), self.other.at(alpha)

        def reach(one: float, two: float) -> float:
            return math.sqrt(max(one * one + two * two - 2 * self.correlation * one * two, 0))

        value = own.value - other.value
        if math.isnan(value):
            return Estimate()
        down = reach(own.value - own.low, other.high - other.value)
        up = reach(own.high - own.value, other.value - other.low)
        return Estimate(value, value - down, value + up)

    @cached_property
    def plain(self) -> Estimate:
        return self._at(ALPHA)

    @cached_property
    def widened(self) -> Estimate:
        return self._at(ALPHA / self.tests)

    @property
    def reach(self) -> float:
        """The largest that it could be, either way."""
        return max(self.widened.high, -self.widened.low) if self.widened.is_defined else 1.0

    @property
    def _blur(self) -> float:
        return (self.widened.high - self.widened.low) / 2 if self.widened.is_defined else 1.0

    @cached_property
    def verdict(self) -> Verdict:
        value, low, high = self.widened
        if abs(value) > self.tolerance and (low > 0 or high < 0):
            return "higher" if value > 0 else "lower"
        is_even = self.reach <= self.tolerance or self._blur <= self.tolerance / 2
        return "even" if is_even else "unclear"

    @property
    def games_needed(self) -> int:
        """For a verdict, if the difference is about what it now seems."""
        seems = abs(self.widened.value) if self.widened.is_defined else 0.0
        wanted = (seems if seems > self.tolerance else self.tolerance) / 2
        return games_advised(min(self.own.games, self.other.games) * (self._blur / wanted) ** 2)

    def row(self) -> dict[str, Any]:
        return {
            **columns("difference", self.plain),
            "corrected_low": self.widened.low,
            "corrected_high": self.widened.high,
            "verdict": self.verdict,
        }


def at_most(contrasts: Iterable[Contrast]) -> str:
    return points_at_most(max(each.reach for each in contrasts))


class Doubt(Protocol):
    @property
    def games_needed(self) -> int: ...


def advice(unclear: Iterable[Doubt]) -> str:
    return f"Play about {max(each.games_needed for each in unclear):,} games a table (-n)."


def correlation(one: Measured, other: Measured) -> float:
    """Between the errors of two arms' `by_game` metrics, where both began with the same deals.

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
