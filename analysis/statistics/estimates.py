"""Every metric of a run, from its outline and its totals."""

from collections import Counter
from functools import cached_property

from ...simcore.contract.outline import Family, Outline
from ...simcore.runs.run import Run
from ...simcore.totals.ratios import SEAT_PAIRS
from ...simcore.totals.totals import Totals
from .intervals import ALPHA, Estimate, largest_gap, mean, median, rate


def derived_families(outline: Outline) -> tuple[Family, Family]:
    """The two metrics that are not ratios of sums."""
    gap = Family(
        name="seat_gap",
        title=f"Gap between the best and worst seats' shares of {outline.of_credit('wins')}",
    )
    length = f"Median length in {outline.round_word}s"
    middle = Family(name="rounds.median", title=length, kind="mean")
    return gap, middle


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
    def described(self) -> dict[str, tuple[Family, Estimate]]:
        found = {
            metric: (family, estimate)
            for family in self.outline.families
            if family.name != SEAT_PAIRS
            for metric, estimate in zip(
                family.metrics, self.by_label(family.name).values(), strict=True
            )
        }
        gap, middle = derived_families(self.outline)
        found[gap.name] = gap, largest_gap(self.totals.moments[SEAT_PAIRS])
        found[middle.name] = middle, median(self.counts("rounds"))
        return found

    def family_of(self, metric: str) -> Family:
        return self.described[metric][0]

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
        return self.described[metric][1]
