"""Comparing like with like: how much an outcome differs with a flag, within strata."""

import math
from statistics import NormalDist

import numpy as np

from .....simcore.totals.played import Numbers
from ....statistics.intervals import Estimate


def strata_of(*labels: Numbers) -> Numbers:
    """One small number for each combination of some labels, which are whole numbers from 0."""
    combined = np.zeros(np.broadcast_shapes(*(each.shape for each in labels)), np.int64)
    for each in labels:
        combined = combined * (int(each.max(initial=0)) + 1) + each
    return np.unique(combined, return_inverse=True)[1].reshape(combined.shape)


def binned(values: Numbers, bins: int) -> Numbers:
    return np.searchsorted(np.unique(np.quantile(values, np.arange(1, bins) / bins)), values)


def centred(values: Numbers, strata: Numbers) -> Numbers:
    """Each value less the mean of its stratum."""
    flat = strata.ravel()
    means = np.bincount(flat, values.ravel()) / np.bincount(flat).clip(1)
    residuals: Numbers = values - means[strata]
    return residuals


def contrast(flags: Numbers, outcomes: Numbers, strata: Numbers, alpha: float) -> Estimate:
    """The slope of `outcomes` on `flags` within strata. Each has a row for each game.

    The variance is the larger of two. One allows for the seats of a game hanging together, and the
    other does not shrink when a small group happens to show no spread.
    """
    flags, outcomes = centred(flags, strata), centred(outcomes, strata)
    spread, free = float(np.square(flags).sum()), flags.size - len(np.unique(strata)) - 1
    if spread < 1e-9 or free < 1:
        return Estimate()
    slope = float((flags * outcomes).sum()) / spread
    by_game = (flags * (outcomes - slope * flags)).sum(axis=1)
    clustered = float(np.square(by_game).sum()) * flags.size / free
    pooled = spread * float(np.square(outcomes).sum()) / free
    half_width = NormalDist().inv_cdf(1 - alpha / 2) * math.sqrt(max(clustered, pooled)) / spread
    return Estimate(slope, slope - half_width, slope + half_width)
