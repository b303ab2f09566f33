"""Morris and Sobol indices, with what luck alone could have added to each."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....simcore.contract.outline import Family
from ....simcore.rules.titles import Titles
from ...statistics.effects import tolerance_of
from ...statistics.intervals import ALPHA, Estimate, student_t
from ...storage.experiment import Record

METHODS = MORRIS, SOBOL = "morris", "sobol"
SMALLEST_SHARE = 0.05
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
    """`by_metric` has each metric's indices, or else why it has none.

    An older Morris design `is_coarse`: it compared only settings that lie far apart.
    """

    method: str
    values: int
    rule_sets: int
    by_metric: dict[str, "Indices | Unranked"]
    is_coarse: bool
    titles: Titles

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


def _lines(positions: Numbers, centres: int | None) -> Iterator[tuple[int, list[int]]]:
    """Each set of points that differ in one factor only, after that factor's number.

    Without `centres`, the points are Morris's trajectories, which move one factor at each step.
    """
    size = len(positions) // centres if centres else positions.shape[1] + 1
    for first in range(0, len(positions), size):
        lines: dict[int, list[int]] = {}
        for point in range(first + 1, first + size):
            origin = first if centres else point - 1
            factor = int(np.argmax(positions[point] != positions[origin]))
            lines.setdefault(factor, [origin]).append(point)
        yield from lines.items()


def morris_indices(
    paths: Sequence[str],
    positions: Numbers,
    results: Numbers,
    alpha: float,
    centres: int | None = None,
) -> tuple[float, list[Index]]:
    """An effect is the range of the results along one line, with the sign of its slope."""
    effects: list[list[float]] = [[] for _ in positions.T]
    for factor, points in _lines(positions, centres):
        along = results[points][np.argsort(positions[points, factor])]
        effects[factor].append(math.copysign(np.ptp(along), along.argmax() - along.argmin()))
    samples, sizes = len(effects[0]), np.abs(effects)
    mu, size, sigma = np.mean(effects, axis=1), sizes.mean(axis=1), np.std(effects, axis=1, ddof=1)
    half_width = student_t(samples - 1, alpha) * sizes.std(axis=1, ddof=1) / math.sqrt(samples)
    # Noise can only add to an index, and by no more than its own.
    low = (size - half_width - size[-1] - half_width[-1]).clip(0)
    # The relative error of a standard deviation, over this many samples.
    slack = NormalDist().inv_cdf(1 - alpha / 2) / math.sqrt(2 * samples - 2)
    indices = []
    for at, path in enumerate(paths):
        total = Estimate(size[at], low[at], size[at] + half_width[at])
        varies = sigma[at] * (1 - slack) > max(sigma[-1] * (1 + slack), SMALLEST_SHARE * size[at])
        indices.append(Index(path, total, abs(mu[at]), bool(varies and total.low > 0)))
    return float(size[-1]), indices


def sobol_indices(
    paths: Sequence[str], positions: Numbers, results: Numbers, alpha: float
) -> tuple[float, list[Index]]:
    """Shares of the variation that the values make. Luck's own part is left out of the whole."""
    from SALib.analyze import sobol

    found = sobol.analyze(
        problem_of(len(paths)), results, False, _RESAMPLES, 1 - alpha, keep_resamples=True, seed=1
    )
    size, half_width, first = found["ST"], found["ST_conf"], found["S1"]
    luck = size[-1] + half_width[-1]
    spread = np.std(found["ST_conf_all"] - found["S1_conf_all"], axis=0, ddof=1)
    rest_half_width = NormalDist().inv_cdf(1 - alpha / 2) * spread

    def share(part: float, noise: float) -> float:
        """Of what `noise` leaves of the whole."""
        return float(part / max(1 - max(noise, 0), part)) if part > 0 else 0.0

    indices = []
    for at, path in enumerate(paths):
        # Noise can only add to an index, and by no more than its own.
        total = Estimate(
            share(size[at], size[-1]),
            share(size[at] - half_width[at] - luck, size[-1] - half_width[-1]),
            share(size[at] + half_width[at], luck),
        )
        rest = size[at] - first[at]
        entangled = total.low > 0 and rest > max(SMALLEST_SHARE, rest_half_width[at] + luck)
        indices.append(Index(path, total, share(first[at], size[-1]), bool(entangled)))
    return min(float(size[-1]), 1.0), indices


def analyse(record: Record) -> Interactions:
    (baseline, *points), parameters = record.arms, record.parameters
    is_morris, metrics = parameters["method"] == MORRIS, parameters["metrics"]
    paths, positions = (
        [each["name"] for each in parameters["dials"]],
        np.array(parameters["factors"]),
    )
    centres = parameters.get("centres")
    alpha, by_metric = ALPHA / (len(metrics) * (len(paths) + 1)), dict[str, Indices | Unranked]()
    for metric in metrics:
        title, results = baseline.title_of(metric), np.array([p.at(metric).value for p in points])
        if np.isnan(results).any() or not np.ptp(results):
            by_metric[metric] = Unranked(title, bool(np.isnan(results).any()))
            continue
        if is_morris:
            luck, ranked = morris_indices(paths, positions, results, alpha, centres)
        else:
            luck, ranked = sobol_indices(paths, positions, results, alpha)
        ranked.sort(key=lambda index: -index.total.value)
        tolerance = tolerance_of(baseline, metric)
        # A large share of a variation that is itself tiny is nothing to act on.
        sizes = [
            (
                index.total.value
                if is_morris
                else math.sqrt(index.total.value * (1 - luck)) * 2 * results.std()
            )
            / tolerance
            for index in ranked
        ]
        family, smallest = (
            (baseline.family_of(metric), tolerance) if is_morris else (VARIATION, SMALLEST_SHARE)
        )
        by_metric[metric] = Indices(metric, title, family, luck, smallest, ranked, sizes)
    return Interactions(
        parameters["method"],
        len(paths),
        len(points),
        by_metric,
        is_morris and not centres,
        record.design.rules.titles,
    )
