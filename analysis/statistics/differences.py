"""Intervals for the difference between two estimates."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from .intervals import ALPHA, Estimate, student_t


class PairedSums(NamedTuple):
    """One metric's moments in an arm and in its reference, and their `Pairing.products`."""

    own: Sequence[int]
    reference: Sequence[int]
    products: Sequence[int]

    @property
    def games(self) -> float:
        """How many the difference rests on, or 0 if either side has no value."""
        (_, x, _, _, xx), (_, u, _, _, uu) = self.own, self.reference
        return min(x * x / xx, u * u / uu) if x and u else 0.0

    def covariances(self) -> tuple[Fraction, Fraction, Fraction]:
        """By the delta method: the arm's variance, the reference's, and their covariance.

        They are exact, so that games that went the same way cancel.
        """
        (y, x, yy, xy, xx), (v, u, vv, uv, uu) = self.own, self.reference
        yv, yu, xv, xu = self.products
        return (
            Fraction(yy * x * x - 2 * y * x * xy + y * y * xx, x**4),
            Fraction(vv * u * u - 2 * v * u * uv + v * v * uu, u**4),
            Fraction(yv * x * u - yu * x * v - xv * y * u + xu * y * v, (x * u) ** 2),
        )

    def variances(self) -> tuple[float, float]:
        """Of the difference: as played, and had the games been independent."""
        own, reference, shared = self.covariances()
        return float(own + reference - 2 * shared), float(own + reference)


def paired_difference(sums: PairedSums, alpha: float = ALPHA) -> Estimate:
    """Between two rule sets that played the same games."""
    if not sums.games:
        return Estimate()
    (y, x, *_), (v, u, *_) = sums.own, sums.reference
    return paired_interval((y * u - v * x) / (x * u), sums.variances()[0], sums.games, alpha)


def paired_interval(value: float, variance: float, games: float, alpha: float) -> Estimate:
    """Student's interval, widened for changes so rare that few or none have been seen."""
    if games < 2:
        return Estimate(value)
    t = student_t(games - 1, alpha)
    half_width = t * math.sqrt(variance * games / (games - 1) + (t / games) ** 2)
    return Estimate(value, value - half_width, value + half_width)


def combined_difference(own: Estimate, other: Estimate, correlation: float = 0.0) -> Estimate:
    """Newcombe's interval, which stays honest for rates near 0 or 1 and for few games."""

    def combined(one: float, two: float) -> float:
        return math.sqrt(max(one * one + two * two - 2 * correlation * one * two, 0))

    value = own.value - other.value
    if math.isnan(value):
        return Estimate()
    down = combined(own.value - own.low, other.high - other.value)
    up = combined(own.high - own.value, other.value - other.low)
    return Estimate(value, value - down, value + up)


def bounded_difference(own: Estimate, reference: Estimate) -> Estimate:
    """From two intervals that hold at once. It is right however the two are related."""
    return Estimate(own.value - reference.value, own.low - reference.high, own.high - reference.low)


def negated(estimate: Estimate) -> Estimate:
    return Estimate(0.0 - estimate.value, 0.0 - estimate.high, 0.0 - estimate.low)


def over_level(estimate: Estimate, level: float) -> Estimate:
    return Estimate(*(each - level for each in estimate))
