"""Judging a difference: it matters, it is shown to be small, or the games cannot tell."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from ....simcore.contract.outline import Family, Outline
from ..findings import rounded_up
from ..intervals import ALPHA, Estimate
from ..wording import UNDEFINED, figure
from .measured import SEAT_GAP, Measured

SHARE_TOLERANCE = 0.01
# For an average: this part of its value under the current rules, but at least SMALLEST_MEAN.
MEAN_TOLERANCE = 0.02
SMALLEST_MEAN = 0.05
# A handful of games says too little about the spread to advise another handful.
_FEWEST_GAMES_ADVISED = 1_000

Verdict = Literal["matters", "small", "unclear", "undefined"]


def headline_metrics(outline: Outline) -> list[str]:
    return ["win_rate", "rounds.mean", *[SEAT_GAP] * outline.competitive]


def tolerance_of(arm: Measured, metric: str) -> float:
    if arm.family_of(metric).kind == "rate":
        return SHARE_TOLERANCE
    return max(SMALLEST_MEAN, MEAN_TOLERANCE * abs(arm[metric].value))


@dataclass(frozen=True)
class Effect:
    """What `arm` does to `metric`, as one of `tests` things that were looked at."""

    arm: Measured
    metric: str
    tests: int

    @cached_property
    def plain(self) -> Estimate:
        return self.arm.difference(self.metric)

    @cached_property
    def widened(self) -> Estimate:
        return self.arm.difference(self.metric, ALPHA / self.tests)

    @property
    def family(self) -> Family:
        return self.arm.reference.family_of(self.metric)

    @property
    def title(self) -> str:
        return self.arm.reference.title_of(self.metric)

    @property
    def tolerance(self) -> float:
        return tolerance_of(self.arm.reference, self.metric)

    @property
    def size(self) -> float:
        """In tolerances, so that different metrics can be ranked."""
        return abs(self.plain.value) / self.tolerance if self.plain.is_defined else 0.0

    @property
    def reach(self) -> float:
        """The largest that it could be, either way."""
        return max(self.widened.high, -self.widened.low)

    @property
    def _blur(self) -> float:
        return (self.widened.high - self.widened.low) / 2

    @cached_property
    def verdict(self) -> Verdict:
        if not self.widened.is_defined:
            return "undefined"
        if self.size > 1 and (self.widened.low > 0 or self.widened.high < 0):
            return "matters"
        is_small = self.reach <= self.tolerance or self._blur <= self.tolerance / 2
        return "small" if is_small else "unclear"

    @property
    def games_needed(self) -> int:
        """To be sure of a verdict other than "unclear"."""
        blur = self._blur
        if math.isnan(blur) or self.family.kind == "rate":
            blur = min(1.0, blur)
        return games_advised(self.arm.games * (blur / (self.tolerance / 2)) ** 2)

    @property
    def told(self) -> str:
        """As in "down 3.2 points (-3.9 to -2.5), from 61.2% to 58.0%"."""
        before, after = (figure(each[self.metric].value, self.family) for each in self._arms)
        return (
            f"{'up' if self.plain.value > 0 else 'down'} {amount(self.plain.value, self.family)} "
            f"({signed_span(self.widened, self.family)}), from {before} to {after}"
        )

    @property
    def _arms(self) -> tuple[Measured, Measured]:
        return self.arm.reference, self.arm

    def row(self) -> dict[str, Any]:
        before, after = (each.at(self.metric).value for each in self._arms)
        return {
            "metric": self.metric,
            "before": before,
            "after": after,
            "difference": self.plain.value,
            "low": self.plain.low,
            "high": self.plain.high,
            "corrected_low": self.widened.low,
            "corrected_high": self.widened.high,
            "verdict": self.verdict,
        }


def games_advised(games: float) -> int:
    return rounded_up(max(games, _FEWEST_GAMES_ADVISED))


def the_rest(effects: Sequence[Effect], subject: str, title: str = "") -> Iterator[str]:
    """What can be said of those `effects`, all on one metric, that are not findings."""
    small = [effect for effect in effects if effect.verdict == "small"]
    unclear = [effect for effect in effects if effect.verdict == "unclear"]
    for some in filter(None, (small, unclear)):
        title, count = title or some[0].title, f"{len(some)} of the {len(effects)} {subject}"
        if some is small:
            yield f"{title}: no effect larger than {bound(some)} for {count}."
        else:
            yield f"{title}: too noisy to tell for {count}{advice(some)}"


def bound(effects: Sequence[Effect]) -> str:
    """Rounded up, since it is a promise."""
    family, reach = effects[0].family, max(effect.reach for effect in effects)
    unit = 1000 if family.kind == "rate" else 100
    return amount(math.ceil(reach * unit) / unit, family)


def advice(unclear: Sequence[Effect]) -> str:
    games = max(effect.games_needed for effect in unclear)
    known = all(
        effect.reach < (1 if effect.family.kind == "rate" else math.inf) for effect in unclear
    )
    limit = f" (at most {bound(unclear)})" if known else ""
    return f"{limit}. Play about {games:,} games."


def _digits(number: float, family: Family) -> str:
    size, decimals = (100 * abs(number), 1) if family.kind == "rate" else (abs(number), 2)
    return f"{size:,.{decimals + (0 < size < 10**-decimals / 2)}f}"


def amount(number: float, family: Family) -> str:
    return _digits(number, family) + " points" * (family.kind == "rate")


def signed(number: float, family: Family) -> str:
    """A share's change is in percentage points."""
    if math.isnan(number):
        return UNDEFINED
    return f"{'+' if number > 0 else '-'}{_digits(number, family)}" if number else "0"


def signed_span(estimate: Estimate, family: Family) -> str:
    if math.isnan(estimate.low):
        return UNDEFINED
    return f"{signed(estimate.low, family)} to {signed(estimate.high, family)}"


def method(tests: int) -> str:
    return (
        f"A finding is a change of more than {100 * SHARE_TOLERANCE:g} percentage point in a "
        f"share, or {MEAN_TOLERANCE:.0%} (and at least {SMALLEST_MEAN:g}) in an average, that "
        f"luck does not explain. Its interval is corrected for the {tests:,} things that were "
        "checked, so picking the largest does not make it wrong."
    )
