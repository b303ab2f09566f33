"""Intervals for the difference between two rule sets that played the same games."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from scipy.special import stdtrit

from .intervals import ALPHA, Estimate, mean

# The part of alpha that goes on finding which seats could be the best and worst, in each arm.
_ON_FINDING_SEATS = 0.1


class PairedSums(NamedTuple):
    """One metric's moments in an arm and in its reference, and their `Pairing.products`."""

    own: Sequence[int]
    reference: Sequence[int]
    products: Sequence[int]

    def variances(self) -> tuple[float, float]:
        """Of the difference, by the delta method: as played, and had the games been independent."""
        (y, x, yy, xy, xx), (v, u, vv, uv, uu) = self.own, self.reference
        yv, yu, xv, xu = self.products
        # In whole numbers, so that games that went the same way cancel exactly.
        own = yy * x * x - 2 * y * x * xy + y * y * xx
        reference = vv * u * u - 2 * v * u * uv + v * v * uu
        shared = yv * x * u - yu * x * v - xv * y * u + xu * y * v
        apart, scale = own * u**4 + reference * x**4, (x * u) ** 4
        return (apart - 2 * shared * (x * u) ** 2) / scale, apart / scale


def paired_difference(sums: PairedSums, alpha: float = ALPHA) -> Estimate:
    """Student's interval, widened for changes so rare that few or none have been seen."""
    (y, x, _, _, xx), (v, u, _, _, uu) = sums.own, sums.reference
    if not x or not u:
        return Estimate()
    value, games = (y * u - v * x) / (x * u), min(x * x / xx, u * u / uu)
    if games < 2:
        return Estimate(value)
    t = float(stdtrit(games - 1, 1 - alpha / 2))
    half_width = t * math.sqrt(sums.variances()[0] * games / (games - 1) + (t / games) ** 2)
    return Estimate(value, value - half_width, value + half_width)


def bounded_difference(own: Estimate, reference: Estimate) -> Estimate:
    """From two intervals that hold at once. It is right however the two are related."""
    return Estimate(own.value - reference.value, own.low - reference.high, own.high - reference.low)


def gap_difference(pairs: Sequence[PairedSums], alpha: float = ALPHA) -> Estimate:
    """The change in the largest of the differences between seats.

    The gap grows by at most the change in the pair of seats that is widest afterwards, and by at
    least the change in the pair that was widest before. We do not know which those are, so each
    end allows for every pair that could be. Where seats are tied that is all of them, and the
    two gaps' own intervals say more.
    """
    finding = alpha * _ON_FINDING_SEATS / len(pairs)
    own = _both_ways([mean(pair.own, finding) for pair in pairs])
    reference = _both_ways([mean(pair.reference, finding) for pair in pairs])
    rest = alpha * (1 - 2 * _ON_FINDING_SEATS)
    changes = _both_ways([paired_difference(pair, rest) for pair in pairs])
    if not changes[0].is_defined:
        return Estimate()
    apart = bounded_difference(_widest(own), _widest(reference))
    if math.isnan(changes[0].low):
        return Estimate(apart.value)
    low = min(changes[pair].low for pair in _could_be_widest(reference))
    high = max(changes[pair].high for pair in _could_be_widest(own))
    return Estimate(apart.value, max(low, apart.low), min(high, apart.high))


def negated(estimate: Estimate) -> Estimate:
    return Estimate(0.0 - estimate.value, 0.0 - estimate.high, 0.0 - estimate.low)


def _both_ways(estimates: list[Estimate]) -> list[Estimate]:
    return estimates + [negated(each) for each in estimates]


def _widest(pairs: Sequence[Estimate]) -> Estimate:
    value, low, high = map(max, zip(*pairs, strict=True))
    return Estimate(value, max(low, 0.0), high)


def _could_be_widest(pairs: Sequence[Estimate]) -> list[int]:
    at_least = max(pair.low for pair in pairs)
    return [place for place, pair in enumerate(pairs) if pair.high >= at_least]


def over_level(estimate: Estimate, level: float) -> Estimate:
    return Estimate(*(each - level for each in estimate))
