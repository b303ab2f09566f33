"""Estimates and their intervals. The game is the unit: seats in one game are not independent."""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import NamedTuple

# SciPy loads `special` when it is first used. That is slow, and a run's summary does without it.
import scipy

ALPHA = 0.05
# Beyond rounding.
_SURELY_MORE = 1 + 1e-9


class Estimate(NamedTuple):
    """NaN where undefined, or where the games are too few to give a bound."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan

    @property
    def is_defined(self) -> bool:
        return not math.isnan(self.value)


def _z(alpha: float) -> float:
    return NormalDist().inv_cdf(1 - alpha / 2)


def student_t(degrees: float, alpha: float) -> float:
    """The standard errors that an interval reaches each way, with so many degrees of freedom."""
    return float(scipy.special.stdtrit(degrees, 1 - alpha / 2))


def _ratio(sums: Sequence[int]) -> tuple[float, float, float]:
    """The ratio of sums, its variance by the delta method, and how many games it rests on."""
    y, x, yy, xy, xx = sums
    # In whole numbers, so that nothing is lost in the subtraction.
    scatter = yy * x * x - 2 * y * x * xy + y * y * xx
    return y / x, scatter / x**4, x * x / xx


def rate(sums: Sequence[int], alpha: float = ALPHA) -> Estimate:
    """Wilson's interval, with the variance between games in place of p(1 - p)/n.

    For a yes-or-no count those are the same, and this is Wilson's interval exactly.
    """
    return wilson(*_ratio(sums), alpha) if sums[1] else Estimate()


def wilson(value: float, variance: float, games: float, alpha: float = ALPHA) -> Estimate:
    """For a `value` from 0 to 1. Fewer `games` leave more room for what has not been seen."""
    z, sizes = _z(alpha), [games]
    # Several seats of a game can amount to more trials than one. Pulled towards a half as if they
    # were one, a rare event's interval would start too high.
    if variance and (trials := value * (1 - value) / variance) > games * _SURELY_MORE:
        sizes.append(trials)
    ends = [value]
    for size in sizes:
        pull = z * z / size
        centre = (value + pull / 2) / (1 + pull)
        half_width = math.sqrt(z * z * variance + pull * pull / 4) / (1 + pull)
        ends += max(centre - half_width, 0.0), min(centre + half_width, 1.0)
    return Estimate(value, min(ends), max(ends))


def mean(sums: Sequence[int], alpha: float = ALPHA) -> Estimate:
    """Student's interval, kept wide enough for an exception so rare that it has not been seen."""
    if not sums[1]:
        return Estimate()
    value, variance, games = _ratio(sums)
    if games < 2:
        return Estimate(value)
    half_width = student_t(games - 1, alpha) * math.sqrt(variance * games / (games - 1))
    half_width = max(half_width, _z(alpha) ** 2 / games)
    return Estimate(value, value - half_width, value + half_width)


def largest_gap(differences: Sequence[Sequence[int]], alpha: float = ALPHA) -> Estimate:
    """The largest of some differences between shares, from intervals that hold all at once."""
    each = [mean(sums, alpha / len(differences)) for sums in differences]
    if not each or not each[0].is_defined:
        return Estimate()
    value = max(abs(gap.value) for gap in each)
    if math.isnan(each[0].low):
        return Estimate(value, 0.0, 1.0)
    low = max(max(gap.low, -gap.high, 0.0) for gap in each)
    return Estimate(value, low, min(max(max(gap.high, -gap.low) for gap in each), 1.0))


def median(counts: Mapping[int, int], alpha: float = ALPHA) -> Estimate:
    """With the interval between two order statistics, which assumes nothing about the shape."""
    total = sum(counts.values())
    if not total:
        return Estimate()

    def ranked(rank: int) -> float:
        if not 1 <= rank <= total:
            return math.nan
        for value in sorted(counts):
            rank -= counts[value]
            if rank <= 0:
                break
        return float(value)

    rank = max(math.floor((total - _z(alpha) * math.sqrt(total)) / 2) + 1, 0)
    while total < 10**6 and rank and _chance_of_at_most(rank - 1, total) > alpha / 2:
        rank -= 1
    middle = (ranked((total + 1) // 2) + ranked(total // 2 + 1)) / 2
    return Estimate(middle, ranked(rank), ranked(total + 1 - rank))


def _chance_of_at_most(heads: int, tosses: int) -> float:
    """With a fair coin. Terms over ten standard deviations below `heads` add nothing."""
    ways = math.lgamma(tosses + 1) - math.lgamma(heads + 1) - math.lgamma(tosses - heads + 1)
    term, chance = math.exp(ways - tosses * math.log(2)), 0.0
    for count in range(heads, max(heads - 5 * math.isqrt(tosses), -1), -1):
        chance += term
        term *= count / (tosses - count + 1)
    return chance


def proportion(count: int, total: int, alpha: float = ALPHA) -> Estimate:
    return rate([count, total, count, count, total], alpha)
