"""How a strategy does over all seatings, from tables that each stand for some of them."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import NormalDist

from ....simcore.totals.counting import X, Y
from ...statistics.intervals import ALPHA, Estimate, student_t, wilson
from ...statistics.measured import Measured

Moments = Callable[[Measured, str], list[int]]


def standing(
    arms: Sequence[Measured],
    label: str,
    moments: Moments,
    alpha: float = ALPHA,
    is_rate: bool = True,
) -> Estimate:
    """A seat's result with `label`, when every other seat is equally likely to hold any strategy.

    The tables are independent, so their variances add. Where they are a sample, the variance is
    taken between the draws instead, which covers both the luck of the games and of the sample.
    """
    tables = [
        (arm.tags["share"] / arm.games, moments(arm, label), arm)
        for arm in arms
        if arm.tags["share"] and label in arm.tags["seats"]
    ]
    base = sum(weight * sums[X] for weight, sums, _ in tables)
    if not base:
        return Estimate()
    value = sum(weight * sums[Y] for weight, sums, _ in tables) / base
    variance = squares = 0.0
    draws: dict[int, float] = defaultdict(float)
    for weight, (y, x, yy, xy, xx), arm in tables:
        squares += weight**2 * xx
        if (draw := arm.tags["draw"]) is None:
            scatter = yy - 2 * value * xy + value**2 * xx - (y - value * x) ** 2 / arm.games
            variance += weight**2 * max(scatter, 0.0)
        else:
            draws[draw] += weight * (y - value * x)
    z = NormalDist().inv_cdf(1 - alpha / 2)
    if (count := len(draws)) > 1:
        middle = sum(draws.values()) / count
        between = sum((each - middle) ** 2 for each in draws.values()) * count / (count - 1)
        variance += between * (student_t(count - 1, alpha) / z) ** 2
    if not is_rate:
        half_width = z * math.sqrt(variance) / base
        return Estimate(value, value - half_width, value + half_width)
    return wilson(value, variance / base**2, base**2 / squares, alpha)


def standings(
    arms: Sequence[Measured], labels: Sequence[str], moments: Moments
) -> dict[str, Estimate]:
    """Best first."""
    found = {label: standing(arms, label, moments) for label in labels}
    return dict(sorted(found.items(), key=lambda each: -_or_nothing(each[1].value)))


def _or_nothing(value: float) -> float:
    return 0.0 if math.isnan(value) else value
