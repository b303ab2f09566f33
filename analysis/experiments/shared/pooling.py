"""One estimate from several trainings of a learned player, with the luck of training in it."""

import math
import statistics
from collections.abc import Sequence

from ...statistics.intervals import ALPHA, Estimate, student_t


def pooled(estimates: Sequence[Estimate], alpha: float = ALPHA) -> Estimate:
    """The mean of `estimates`, each from a training and from games of its own.

    Their spread holds the luck of both, and gives Student's interval. So few may agree by chance,
    so it is never narrower than their own intervals allow.
    """
    count = len(estimates)
    if not all(each.is_defined for each in estimates):
        return Estimate()
    values = [each.value for each in estimates]
    mean, error = statistics.fmean(values), statistics.stdev(values) / math.sqrt(count)
    between = student_t(count - 1, alpha) * error
    below = math.hypot(*(each.value - each.low for each in estimates)) / count
    above = math.hypot(*(each.high - each.value for each in estimates)) / count
    return Estimate(mean, mean - max(below, between), mean + max(above, between))
