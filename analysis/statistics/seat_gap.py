"""The interval for a change in the gap between the best and worst seats.

It is a paired parametric bootstrap. Where seats are equal, luck alone opens a gap between them, and
a plain bootstrap then holds the truth as seldom as half the time. So each end also allows for the
bias that the estimate would have if the seats that look alike, before or after, were exactly equal.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .differences import PairedSums, paired_interval
from .intervals import ALPHA, Estimate

Numbers = NDArray[np.float64]
_RESAMPLES = 512
# Neighbouring seats look alike if they are within this many standard errors of each other.
_ALIKE = 2.0
# Luck inflates the seats' changes. This part of its expected share is taken off their squares.
_SHRINKAGE = 0.5


def gap_difference(pairs: Sequence[PairedSums], alpha: float = ALPHA) -> Estimate:
    """`pairs` are the differences between two seats' shares, in the order of `combinations`."""
    if not (games := pairs[0].games):
        return Estimate()
    after, before = (
        _by_seat([sums[0] / sums[1] for sums in side], sign=-1).mean(axis=1)
        for side in ([pair.own for pair in pairs], [pair.reference for pair in pairs])
    )
    own, reference, shared = map(
        _covariance, zip(*(pair.covariances() for pair in pairs), strict=True)
    )
    sizes, axes = np.linalg.eigh(np.block([[own, shared], [shared, reference]]))
    root = axes * np.sqrt(sizes.clip(0)) @ axes.T
    new_errors, old_errors = np.hsplit(_normal_draws(len(root)) @ root, 2)

    def errors(new: Numbers, old: Numbers) -> Numbers:
        """Of the estimate, were these the true shares."""
        found = np.ptp(new + new_errors, axis=1) - np.ptp(old + old_errors, axis=1)
        return np.asarray(found - (np.ptp(new) - np.ptp(old)))

    change = after - before
    if size := change @ change:
        luck = np.trace(own + reference - 2 * shared)
        change *= math.sqrt(max(1 - _SHRINKAGE * luck / size, 0))
    new, old = _levelled(after, own), _levelled(before, reference)
    cases = errors(after, before), errors(new, new - change), errors(old + change, old)
    biases = 0.0, float(cases[1].mean()), float(cases[2].mean())
    variance = max(float(each.var()) for each in cases)
    value = (np.ptp(after) - np.ptp(before)).item()
    _, low, high = paired_interval(value, variance, games, alpha)
    return Estimate(value, max(low - max(biases), -1.0), min(high - min(biases), 1.0))


def _by_seat(by_pair: Sequence[float], sign: int) -> Numbers:
    """A square table. Swapping the two seats multiplies a number by `sign`."""
    seats = math.isqrt(2 * len(by_pair)) + 1
    table = np.zeros((seats, seats))
    table[np.triu_indices(seats, 1)] = by_pair
    return table + sign * table.T


def _covariance(of_differences: Sequence[Fraction]) -> Numbers:
    """Between the seats' shares, which have a fixed sum. Across two arms, its symmetric part."""
    table = _by_seat([*map(float, of_differences)], sign=1)
    centring = np.eye(len(table)) - 1 / len(table)
    return -centring @ table @ centring / 2


@cache
def _normal_draws(dimensions: int) -> Numbers:
    """Always the same, so that one set of totals gives one interval.

    They are adjusted to have a mean of exactly 0, a variance of 1 and no correlation.
    """
    draws = np.random.default_rng(0).normal(size=(_RESAMPLES // 2, dimensions))
    orthonormal, _ = np.linalg.qr(np.concatenate([draws, -draws]))
    return np.asarray(orthonormal * math.sqrt(_RESAMPLES))


def _levelled(shares: Numbers, covariance: Numbers) -> Numbers:
    """With each run of seats that look alike set to its mean."""
    order = np.argsort(shares)
    steps = np.diff(np.eye(len(shares))[order], axis=0)
    is_apart = (steps @ shares) ** 2 > _ALIKE**2 * np.diag(steps @ covariance @ steps.T)
    levelled = shares.copy()
    for alike in np.split(order, np.flatnonzero(is_apart) + 1):
        levelled[alike] = shares[alike].mean()
    return levelled
