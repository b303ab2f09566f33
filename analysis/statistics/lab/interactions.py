"""Morris and Sobol indices, with what luck alone could have added to each."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....simcore.contract.outline import Family
from ....simcore.errors import listed
from ...experiments.lab.stored import Design
from ..findings import Finding
from ..intervals import ALPHA, Estimate
from ..wording import counted, percent
from .answer import Answer
from .effects import amount, tolerance_of
from .measured import Measured

METHODS = MORRIS, SOBOL = "morris", "sobol"
LEVELS = 4
SMALLEST_SHARE = 0.05
_JUMP = LEVELS / (2 * (LEVELS - 1))
_RESAMPLES = 400
_SHARE = Family(name="share", title="Share of the variation")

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

    def written(self, number: float) -> str:
        return percent(number, 0) if self.family is _SHARE else amount(number, self.family)

    def is_small(self, index: Index) -> bool:
        return index.total.high <= self.tolerance

    def is_swamped(self, index: Index) -> bool:
        return not index.total.low > 0 and not self.is_small(index)

    def cells(self, index: Index) -> list[str]:
        low, high = self.written(index.total.low), self.written(index.total.high)
        return [
            index.path,
            "lost in noise" if self.is_swamped(index) else self.written(index.total.value),
            f"{low.removesuffix(' points')} to {high}",
            "yes" if index.entangled else "not seen",
        ]


@dataclass(kw_only=True)
class Interactions(Answer):
    is_morris: bool
    columns: list[str]
    indices: list[Indices]


def problem_of(values: int) -> dict[str, Any]:
    """The last factor is luck."""
    factors = values + 1
    return {"num_vars": factors, "names": [*map(str, range(factors))], "bounds": [[0, 1]] * factors}


def _less_luck(value: float, blur: float, luck: float, top: float = math.inf) -> Estimate:
    """Noise can only add to an index, and by no more than its own."""
    return Estimate(
        min(value, top), min(max(value - blur - luck, 0.0), top), min(value + blur, top)
    )


def morris_indices(
    paths: Sequence[str], factors: Numbers, results: Numbers, alpha: float
) -> tuple[float, list[Index]]:
    from SALib.analyze import morris

    found = morris.analyze(
        problem_of(len(paths)), factors, results, _RESAMPLES, 1 - alpha, num_levels=LEVELS, seed=1
    )
    mu, size, blur, sigma = (
        _JUMP * np.asarray(found[key]) for key in ("mu", "mu_star", "mu_star_conf", "sigma")
    )
    # The relative error of a standard deviation, over this many trajectories.
    slack = NormalDist().inv_cdf(1 - alpha / 2) / math.sqrt(2 * len(results) / len(mu) - 2)
    indices = []
    for at, path in enumerate(paths):
        total = _less_luck(size[at], blur[at], size[-1] + blur[-1])
        varies = sigma[at] * (1 - slack) > max(sigma[-1] * (1 + slack), SMALLEST_SHARE * size[at])
        indices.append(Index(path, total, abs(mu[at]), bool(varies and total.low > 0)))
    return float(size[-1]), indices


def sobol_indices(
    paths: Sequence[str], factors: Numbers, results: Numbers, alpha: float
) -> tuple[float, list[Index]]:
    from SALib.analyze import sobol

    found = sobol.analyze(
        problem_of(len(paths)), results, False, _RESAMPLES, 1 - alpha, keep_resamples=True, seed=1
    )
    size, blur, first = found["ST"], found["ST_conf"], found["S1"]
    luck = size[-1] + blur[-1]
    spread = np.std(found["ST_conf_all"] - found["S1_conf_all"], axis=0, ddof=1)
    rest_blur = NormalDist().inv_cdf(1 - alpha / 2) * spread
    indices = []
    for at, path in enumerate(paths):
        total, rest = _less_luck(size[at], blur[at], luck, 1.0), size[at] - first[at]
        entangled = total.low > 0 and rest > max(SMALLEST_SHARE, rest_blur[at] + luck)
        indices.append(Index(path, total, float(np.clip(first[at], 0, 1)), bool(entangled)))
    return min(float(size[-1]), 1.0), indices


def interactions(design: Design, arms: Sequence[Measured]) -> Interactions:
    baseline, *points = arms
    is_morris, metrics = design.asked["method"] == MORRIS, design.asked["metrics"]
    paths, factors = [d["name"] for d in design.asked["dials"]], np.array(design.asked["factors"])
    tests, measured, findings, notes = len(metrics) * (len(paths) + 1), [], list[Finding](), []
    for metric in metrics:
        title, results = baseline.title_of(metric), np.array([p.at(metric).value for p in points])
        if np.isnan(results).any() or not np.ptp(results):
            why = "has no value at some" if np.isnan(results).any() else "is the same at all"
            notes.append(f"{title}: not ranked, since it {why} of the settings.")
            continue
        analyse = morris_indices if is_morris else sobol_indices
        luck, indices = analyse(paths, factors, results, ALPHA / tests)
        family = baseline.family_of(metric) if is_morris else _SHARE
        indices.sort(key=lambda index: -index.total.value)
        tolerance = tolerance_of(baseline, metric)
        smallest = tolerance if is_morris else SMALLEST_SHARE
        measured.append(Indices(metric, title, family, luck, smallest, indices))
        # A large share of a variation that is itself tiny is nothing to act on.
        sizes = [
            (index.total.value if is_morris else math.sqrt(index.total.value) * 2 * results.std())
            / tolerance
            for index in indices
        ]
        findings += _findings(measured[-1], sizes, is_morris)
        notes += _notes(measured[-1])
    rows = [
        {"metric": each.metric, "path": index.path, "index": float(index.total.value)}
        | {"low": float(index.total.low), "high": float(index.total.high)}
        | {"alone": float(index.alone), "luck": each.luck}
        | {"swamped": each.is_swamped(index), "interacts": index.entangled}
        for each in measured
        for index in each.ranked
    ]
    columns = ["Value", "Typical change" if is_morris else "Share", "Interval"]
    columns.append("Interacts or curves" if is_morris else "Interacts")
    return Interactions(
        title="which values matter together",
        overview=f"{counted(len(paths), 'value')} moved together over {len(points):,} rule sets, "
        f"by the {design.asked['method'].capitalize()} method.",
        findings=sorted(findings, key=lambda finding: -finding.size),
        notes=notes,
        method=[
            "The seed is varied as one more value, called luck. The lower end of each interval "
            f"allows for all that luck could have added, and for the {tests} indices worked out. "
            "Intervals come from resampling, and are rough with few samples."
        ],
        brief=[
            [*columns, "Metric"],
            *([*each.cells(index), each.metric] for each in measured for index in each.ranked),
        ],
        tables={"indices": rows},
        json={"method": design.asked["method"], "indices": rows},
        is_morris=is_morris,
        columns=columns,
        indices=measured,
    )


def _notes(each: Indices) -> Iterator[str]:
    if small := [index.path for index in each.ranked if each.is_small(index)]:
        limit = each.written(each.tolerance)
        yield f"{each.title}: no index larger than {limit} for {listed(small)}."
    if swamped := [index for index in each.ranked if each.is_swamped(index)]:
        blur = max(index.total.high - index.total.value for index in swamped)
        yield (
            f"{each.title}: too noisy to tell for {listed(index.path for index in swamped)}; luck "
            f"alone scores {each.written(each.luck)}. Try four times the "
            f"{'--games' if each.luck > blur else '--samples'}."
        )


def _findings(each: Indices, sizes: Sequence[float], is_morris: bool) -> Iterator[Finding]:
    clear = [i for i, size in zip(each.ranked, sizes, strict=True) if size > 1 and i.total.low > 0]
    if not clear:
        return
    top = clear[0]
    verb = "typically moves it by {}" if is_morris else "has a hand in {} of the variation"
    text = f"{each.title}: {top.path} {verb.format(each.written(top.total.value))}"
    text += f" ({each.cells(top)[2]})."
    if entangled := [index.path for index in clear if index.entangled]:
        own = ", or on where in its own range it is" * is_morris
        text += f" The effect of {listed(entangled)} depends on the other values{own}."
    yield Finding(each.metric, text, float(max(sizes)))
