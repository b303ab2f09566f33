"""Every metric of a run, from its outline and its totals."""

from collections import Counter
from functools import cached_property

from ...simcore.contract.outline import Family, Outline
from ...simcore.runs.run import Run
from ...simcore.totals.ratios import SEAT_PAIRS
from ...simcore.totals.totals import Totals
from .intervals import ALPHA, Estimate, largest_gap, mean, median, rate


def families_by_metric(outline: Outline) -> dict[str, Family]:
    """Every metric. The last two are the only ones that are not ratios of sums."""
    gap = Family(
        name="seat_gap",
        title=f"Gap between the best and worst seats' shares of {outline.of_credit('wins')}",
    )
    length = f"Median length in {outline.round_word}s"
    middle = Family(name="rounds.median", title=length, kind="mean")
    return {
        metric: family
        for family in (*outline.families, gap, middle)
        if family.name != SEAT_PAIRS
        for metric in family.metrics
    }


class Estimates:
    def __init__(self, outline: Outline, totals: Totals) -> None:
        self.outline, self.totals = outline, totals
        self.families = {family.name: family for family in outline.families}
        self.players = len(self.families["win_rate.seat"].metrics)

    @classmethod
    def of(cls, run: Run) -> "Estimates":
        return cls(run.manifest.outline, run.totals)

    def by_label(self, name: str, alpha: float = ALPHA) -> dict[str, Estimate]:
        """A family with no labels has the one label ""."""
        family = self.families[name]
        interval = rate if family.kind == "rate" else mean
        labels = [""] if family.labels is None else family.labels
        rows = zip(labels, self.totals.moments[name], strict=True)
        return {label: interval(sums, alpha) for label, sums in rows}

    def counts(self, histogram: str) -> Counter[int]:
        """How many games had each value, whatever their ending."""
        counts: Counter[int] = Counter()
        for (_, _, value), count in self.totals.histograms[histogram].items():
            counts[value] += count
        return counts

    @cached_property
    def _family_by_metric(self) -> dict[str, Family]:
        return families_by_metric(self.outline)

    @cached_property
    def _sums(self) -> dict[str, list[int]]:
        return {
            metric: sums
            for family in self.outline.families
            for metric, sums in zip(family.metrics, self.totals.moments[family.name], strict=True)
        }

    def at(self, metric: str, alpha: float = ALPHA) -> Estimate:
        """Undefined for a metric that these games do not have."""
        if metric == "seat_gap":
            return largest_gap(self.totals.moments[SEAT_PAIRS], alpha)
        if metric == "rounds.median":
            return median(self.counts("rounds"), alpha)
        if metric not in self._family_by_metric:
            return Estimate()
        interval = rate if self.family_of(metric).kind == "rate" else mean
        return interval(self._sums[metric], alpha)

    @cached_property
    def described(self) -> dict[str, tuple[Family, Estimate]]:
        return {name: (family, self.at(name)) for name, family in self._family_by_metric.items()}

    def family_of(self, metric: str) -> Family:
        return self._family_by_metric[metric]

    def label_of(self, metric: str) -> str:
        """What sets `metric` apart from the rest of its family, such as "seat 2"."""
        family = self.family_of(metric)
        label = metric[len(family.name) + 1 :]
        if family.name == "end":
            return next(ending.label for ending in self.outline.endings if ending.name == label)
        return f"seat {label}" if family.name.endswith(".seat") else family.title_of(label)

    def title_of(self, metric: str) -> str:
        family, label = self.family_of(metric), self.label_of(metric)
        if family.name == "end":
            return label
        return f"{family.title.removesuffix(', by seat')}: {label}" if label else family.title

    def __getitem__(self, metric: str) -> Estimate:
        if metric not in self._family_by_metric:
            raise KeyError(metric)
        return self.at(metric)
