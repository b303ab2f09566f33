"""One arm of an experiment: any metric at any confidence, and its difference from a reference."""

import math
import statistics
from collections.abc import Iterable, Mapping
from typing import Any

from ...simcore.contract.outline import Outline
from ...simcore.totals.counting import X
from ...simcore.totals.ratios import SEAT_PAIRS
from .arm_totals import ArmTotals
from .differences import PairedSums, bounded_difference, paired_difference
from .estimates import Estimates
from .intervals import ALPHA, Estimate
from .seat_gap import gap_difference

SEAT_GAP, MEDIAN_LENGTH = "seat_gap", "rounds.median"


class Measured(Estimates):
    """`number` is what `replay --variant` takes. An `identical` arm has its reference's rules."""

    def __init__(
        self,
        number: int,
        label: str,
        tags: Mapping[str, Any],
        outline: Outline,
        totals: ArmTotals,
        reference: "Measured | None",
        identical: bool,
    ) -> None:
        super().__init__(outline, totals.own)
        self.number, self.label, self.tags = number, label, tags
        self.games, self.pairing = totals.own.games, totals.pairing
        self._reference, self.identical = reference, identical

    @property
    def reference(self) -> "Measured":
        assert self._reference is not None, "only a paired arm has differences"
        return self._reference

    def base_of(self, metric: str) -> int:
        """How much `metric` is measured over, such as the games that held a vote."""
        return self._sums[metric][X] if metric in self._sums else 0

    def difference(self, metric: str, alpha: float = ALPHA) -> Estimate:
        """This arm less its reference."""
        if self.identical and metric in self.reference.described:
            return Estimate(0.0, 0.0, 0.0) if self.at(metric).is_defined else Estimate()
        if metric == SEAT_GAP and self.players == self.reference.players > 1:
            pairs = self.families[SEAT_PAIRS].metrics
            return gap_difference([self._paired(pair) for pair in pairs], alpha)
        if metric in (SEAT_GAP, MEDIAN_LENGTH):
            own, reference = (each.at(metric, alpha / 2) for each in (self, self.reference))
            return bounded_difference(own, reference)
        if metric not in self.pairing.products:
            return Estimate()
        value, low, high = paired_difference(self._paired(metric), alpha)
        if self.family_of(metric).kind == "rate":
            low, high = max(low, -1.0), min(high, 1.0)
        return Estimate(value, low, high)

    def saving(self, metric: str) -> float:
        """How many times more games independent runs would need for the same interval."""
        if metric not in self.pairing.products or not self.difference(metric).is_defined:
            return math.nan
        paired, apart = self._paired(metric).variances()
        return apart / paired if paired else math.nan

    def _paired(self, metric: str) -> PairedSums:
        products = self.pairing.products[metric]
        return PairedSums(self._sums[metric], self.reference._sums[metric], products)


def typical_saving(arms: Iterable[Measured]) -> float:
    """The median, over these arms and their seats, of the saving on a seat's win rate."""
    savings = [
        saving
        for arm in arms
        for metric in arm.families["win_rate.seat"].metrics
        if not math.isnan(saving := arm.saving(metric))
    ]
    return statistics.median(savings) if savings else math.nan
