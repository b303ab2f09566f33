"""How far a finding carries: to other plausible cards, and to other kinds of player."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import scipy

from ....statistics.differences import negated
from ....statistics.effects import Effect
from ....statistics.intervals import ALPHA, Estimate
from ....statistics.measured import Measured
from ....statistics.rows import Rows
from ....statistics.significance import Finding
from ..pooling import pooled

ROBUST = "robust"
DRAW, TABLE, LEARNED = "card set", "table", "learned"
_MOST_STALLS = 0.5
FEWEST_SETS = 10
_MOST_BLAMED = 2
Standing = Literal["holds", "fails", "unclear", "undefined"]


@dataclass(frozen=True)
class Claim:
    """A finding, put so that it can be tested again: `excess` is more than `tolerance`."""

    metric: str
    excess: Callable[[Measured], Estimate]
    tolerance: float

    def standing(self, arm: Measured) -> Standing:
        return self._standing(self.excess(arm))

    def standing_with_learners(self, trainings: Sequence[Measured]) -> Standing:
        return self._standing(pooled([self.excess(arm) for arm in trainings]))

    def _standing(self, excess: Estimate) -> Standing:
        finding = Finding(self.metric, excess, self.tolerance)
        if finding.verdict == "undefined":
            return "undefined"
        if finding.shows("higher"):
            return "holds"
        return "fails" if finding.adjusted.high <= self.tolerance else "unclear"


def same_way(effect: Effect) -> Claim:
    def excess(arm: Measured) -> Estimate:
        change = arm.difference(effect.metric)
        return change if effect.unadjusted.value > 0 else negated(change)

    return Claim(effect.metric, excess, effect.tolerance)


class Robustness:
    """The checks of one `variant`, or of the rules alone. `parameters` say what was redrawn."""

    def __init__(
        self, parameters: Mapping[str, Any], arms: Sequence[Measured], variant: int | None = None
    ) -> None:
        self.parameters = parameters
        own = [arm for arm in arms if ROBUST in arm.tags and arm.tags.get("variant") == variant]
        self.sides = {arm: arm if variant is None else arm.reference for arm in own}
        drawn = [arm for arm in own if arm.tags[ROBUST] == DRAW]
        self.draws = [a for a in drawn if self.sides[a]["end.stalled"].value <= _MOST_STALLS]
        self.tables = [arm for arm in own if arm.tags[ROBUST] == TABLE]
        self.learned = [arm for arm in own if arm.tags[ROBUST] == LEARNED]
        self.set_aside = self.parameters["refused"] + len(drawn) - len(self.draws)

    def blamed(self, claim: Claim) -> list[str]:
        """The assumed values whose redrawing moves the finding's size by more than luck would."""
        known = [arm for arm in self.draws if claim.excess(arm).is_defined]
        if len(known) < FEWEST_SETS:
            return []
        sizes = _ranks([claim.excess(arm).value for arm in known])
        guesses = zip(*(self.sides[arm].tags["values"] for arm in known), strict=True)
        contrasts = [
            (path, contrast)
            for path, values in zip(self.parameters["redrawn"], guesses, strict=True)
            for contrast in _contrasts(values)
        ]
        chances: dict[str, float] = {}
        for path, contrast in contrasts:
            chance = _chance_of(sizes, contrast) * len(contrasts)
            if chance < ALPHA:
                chances[path] = min(chance, chances.get(path, 1.0))
        return sorted(chances, key=lambda path: chances[path])[:_MOST_BLAMED]

    @property
    def card_sets(self) -> list[Measured]:
        """The rules under each set, without any variant's change."""
        return [self.sides[arm] for arm in self.draws]

    def across(self, metric: str) -> list[float]:
        return sorted(each[metric].value for each in self.card_sets)

    def rows(self, claim: Claim) -> Rows:
        return [
            {"metric": claim.metric, "variant": arm.number, "with": self.sides[arm].label}
            | dict(zip(("size", "low", "high"), claim.excess(arm), strict=True))
            | {"standing": claim.standing(arm)}
            for arm in (*self.draws, *self.tables, *self.learned)
        ]


def _ranks(values: Sequence[float]) -> list[float]:
    ordered = np.sort(values)
    ends = np.searchsorted(ordered, values), np.searchsorted(ordered, values, "right")
    return [float(rank) for rank in np.mean(ends, axis=0)]


def _contrasts(values: Sequence[Any]) -> list[list[float]]:
    if all(isinstance(value, int) for value in values):
        return [[float(value) for value in values]]
    return [[float(value == choice) for value in values] for choice in dict.fromkeys(values)]


def _chance_of(left: Sequence[float], right: Sequence[float]) -> float:
    """The chance of so strong a correlation between unrelated things."""
    if len(set(left)) < 2 or len(set(right)) < 2:
        return 1.0
    r, freedom = abs(float(np.corrcoef(left, right)[0, 1])), len(left) - 2
    return 2 * float(scipy.special.stdtr(freedom, -r * math.sqrt(freedom / max(1 - r * r, 1e-12))))
