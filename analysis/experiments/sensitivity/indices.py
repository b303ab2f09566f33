"""Morris and Sobol indices, with what luck alone could have added to each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....simcore.contract.outline import Family
from ...statistics.effects import tolerance_of
from ...statistics.intervals import ALPHA, Estimate
from ...storage.experiment import Record

METHODS = MORRIS, SOBOL = "morris", "sobol"
LEVELS = 4
SMALLEST_SHARE = 0.05
_JUMP = LEVELS / (2 * (LEVELS - 1))
_RESAMPLES = 400
VARIATION = Family(name="share", title="Share of the variation")
Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Index:
    """How much a value moves a metric. `alone` is the part that needs no other value to move:
    Sobol's first-order index, or the size of Morris's mean effect.

    `entangled` says that the rest is more than luck: an interaction or, for Morris, a curve.
    """

    path: str
    total: Estimate
    alone: float
    entangled: bool


@dataclass(frozen=True)
class Indices:
    metric: str
    title: str
    family: Family
    luck: float
    tolerance: float
    ranked: list[Index]
    # How far each moves the metric, in tolerances.
    sizes: list[float]

    @property
    def clear(self) -> list[Index]:
        both = zip(self.ranked, self.sizes, strict=True)
        return [index for index, size in both if size > 1 and index.total.low > 0]

    def is_small(self, index: Index) -> bool:
        return index.total.high <= self.tolerance

    def is_swamped(self, index: Index) -> bool:
        return not index.total.low > 0 and not self.is_small(index)


@dataclass(frozen=True)
class Interactions:
    """`by_metric` has each metric's indices, or else why it has none."""

    method: str
    values: int
    rule_sets: int
    by_metric: dict[str, "Indices | Unranked"]

    @property
    def indices(self) -> list[Indices]:
        return [each for each in self.by_metric.values() if isinstance(each, Indices)]


class Unranked(NamedTuple):
    """A metric that is undefined at some of the settings, or else is the same at all."""

    title: str
    is_undefined: bool


def problem_of(values: int) -> dict[str, Any]:
    """The last factor is luck."""
    positions = values + 1
    return {
        "num_vars": positions,
        "names": [*map(str, range(positions))],
        "bounds": [[0, 1]] * positions,
    }


def _less_luck(value: float, half_width: float, luck: float, top: float = math.inf) -> Estimate:
    """Noise can only add to an index, and by no more than its own."""
    return Estimate(
        min(value, top), min(max(value - half_width - luck, 0.0), top), min(value + half_width, top)
    )


def morris_indices(
    paths: Sequence[str], positions: Numbers, results: Numbers, alpha: float
) -> tuple[float, list[Index]]:
    from SALib.analyze import morris

    found = morris.analyze(
        problem_of(len(paths)), positions, results, _RESAMPLES, 1 - alpha, num_levels=LEVELS, seed=1
    )
    mu, size, half_width, sigma = (
        _JUMP * np.asarray(found[key]) for key in ("mu", "mu_star", "mu_star_conf", "sigma")
    )
    # The relative error of a standard deviation, over this many trajectories.
    slack = NormalDist().inv_cdf(1 - alpha / 2) / math.sqrt(2 * len(results) / len(mu) - 2)
    indices = []
    for at, path in enumerate(paths):
        total = _less_luck(size[at], half_width[at], size[-1] + half_width[-1])
        varies = sigma[at] * (1 - slack) > max(sigma[-1] * (1 + slack), SMALLEST_SHARE * size[at])
        indices.append(Index(path, total, abs(mu[at]), bool(varies and total.low > 0)))
    return float(size[-1]), indices


def sobol_indices(
    paths: Sequence[str], positions: Numbers, results: Numbers, alpha: float
) -> tuple[float, list[Index]]:
    from SALib.analyze import sobol

    found = sobol.analyze(
        problem_of(len(paths)), results, False, _RESAMPLES, 1 - alpha, keep_resamples=True, seed=1
    )
    size, half_width, first = found["ST"], found["ST_conf"], found["S1"]
    luck = size[-1] + half_width[-1]
    spread = np.std(found["ST_conf_all"] - found["S1_conf_all"], axis=0, ddof=1)
    rest_half_width = NormalDist().inv_cdf(1 - alpha / 2) * spread
    indices = []
    for at, path in enumerate(paths):
        total, rest = _less_luck(size[at], half_width[at], luck, 1.0), size[at] - first[at]
        entangled = total.low > 0 and rest > max(SMALLEST_SHARE, rest_half_width[at] + luck)
        indices.append(Index(path, total, float(np.clip(first[at], 0, 1)), bool(entangled)))
    return min(float(size[-1]), 1.0), indices


def analyse(record: Record) -> Interactions:
    (baseline, *points), parameters = record.arms, record.parameters
    is_morris, metrics = parameters["method"] == MORRIS, parameters["metrics"]
    paths, positions = (
        [each["name"] for each in parameters["dials"]],
        np.array(parameters["factors"]),
    )
    alpha, by_metric = ALPHA / (len(metrics) * (len(paths) + 1)), dict[str, Indices | Unranked]()
    for metric in metrics:
        title, results = baseline.title_of(metric), np.array([p.at(metric).value for p in points])
        if np.isnan(results).any() or not np.ptp(results):
            by_metric[metric] = Unranked(title, bool(np.isnan(results).any()))
            continue
        luck, ranked = (morris_indices if is_morris else sobol_indices)(
            paths, positions, results, alpha
        )
        ranked.sort(key=lambda index: -index.total.value)
        tolerance = tolerance_of(baseline, metric)
        # A large share of a variation that is itself tiny is nothing to act on.
        sizes = [
            (index.total.value if is_morris else math.sqrt(index.total.value) * 2 * results.std())
            / tolerance
            for index in ranked
        ]
        family, smallest = (
            (baseline.family_of(metric), tolerance) if is_morris else (VARIATION, SMALLEST_SHARE)
        )
        by_metric[metric] = Indices(metric, title, family, luck, smallest, ranked, sizes)
    return Interactions(parameters["method"], len(paths), len(points), by_metric)
