"""Whether one table is in balance.

A finding is further from fair than TOLERANCE, or beyond a level that the game declares, and is
still so with its interval adjusted for the number of things that were looked at.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from ...simcore.contract.outline import Alarm, Family, Grouping
from .differences import bounded_difference, over_level
from .estimates import Estimates
from .intervals import ALPHA, Estimate
from .measured import Measured
from .significance import TOLERANCE, Direction, Finding, Verdict, is_negligible

_RARELY_WON = Alarm(side="below", level=0.25, text="Wins are rare: {value} of games are won")
_ALWAYS_WON = Alarm(side="above", level=0.95, text="The players win {value} of games")
STALLS = Alarm(side="above", level=0.01, text="{value} of games stall at the round cap")


@dataclass(frozen=True)
class BalanceTest:
    """The labels of one `family`, each set against `reference`.

    That is what would be fair among a `grouping` of seats, or else the level of an `alarm`.
    `estimates` are those that have a value, with adjusted intervals.
    """

    family: Family
    estimates: Mapping[str, Estimate]
    reference: Estimate
    grouping: Grouping | None = None
    alarm: Alarm | None = None

    @cached_property
    def findings(self) -> dict[str, Finding]:
        """By label, the furthest from the reference first."""
        tolerance, name = 0.0 if self.alarm else TOLERANCE, self.family.name
        found = {
            label: Finding(
                name if self.family.labels is None else f"{name}.{label}",
                bounded_difference(estimate, self.reference),
                tolerance,
            )
            for label, estimate in self.estimates.items()
        }
        return dict(sorted(found.items(), key=lambda each: -abs(each[1].adjusted.value)))

    @cached_property
    def beyond(self) -> list[str]:
        """The labels that are out of balance, the furthest first."""
        sides: tuple[Direction, ...] = ("higher", "lower")
        if self.alarm:
            sides = ("higher",) if self.alarm.side == "above" else ("lower",)
        return [label for label, each in self.findings.items() if any(map(each.shows, sides))]

    @property
    def worst(self) -> Finding:
        return self.findings[self.beyond[0]]

    @property
    def size(self) -> float:
        """The worst label's distance from the reference, as a share."""
        return abs(self.worst.adjusted.value)

    @property
    def level(self) -> float | None:
        return self.alarm.level if self.alarm else None

    @property
    def upper_bound(self) -> float:
        return max(each.upper_bound for each in self.findings.values())

    @property
    def half_width(self) -> float:
        return max(each.half_width for each in self.findings.values())

    @property
    def verdict(self) -> Verdict:
        if not self.estimates:
            return "undefined"
        if self.beyond:
            return "matters"
        return "small" if is_negligible(self.upper_bound, self.half_width, TOLERANCE) else "unclear"


class Balance:
    """Every test of one table. `among` is how many such tables are being judged together."""

    def __init__(self, estimates: Estimates, among: int = 1) -> None:
        compared = [
            (grouping, family)
            for grouping in estimates.outline.groupings
            if (family := fairness_family(estimates, grouping))
        ]
        alarms = list(alarms_of(estimates))
        looked_at = [family.metrics for _, family in compared] + [
            list(some) for _, some, _ in alarms
        ]
        self.comparisons = among * sum(map(len, looked_at))
        alpha = ALPHA / self.comparisons

        def defined(family: Family) -> dict[str, Estimate]:
            return {k: e for k, e in estimates.by_label(family.name, alpha).items() if e.is_defined}

        fair = estimates.by_label("win_rate", alpha)[""]
        if estimates.outline.competitive:
            fair = Estimate(*[1 / estimates.players] * 3)
        self.fairness = [BalanceTest(f, defined(f), fair, grouping) for grouping, f in compared]
        self.alarms = [
            BalanceTest(
                family,
                {label: each for label, each in defined(family).items() if label in labels},
                Estimate(*[alarm.level] * 3),
                alarm=alarm,
            )
            for family, labels, alarm in alarms
        ]

    @cached_property
    def failed(self) -> list[BalanceTest]:
        """The largest first."""
        return sorted((t for t in self.fairness + self.alarms if t.beyond), key=lambda t: -t.size)


def fairness_family(estimates: Estimates, grouping: Grouping) -> Family | None:
    """The family in which every label should come out the same, if there is anything to compare."""
    if not estimates.outline.competitive:
        metric = None if grouping.name in ("seat", "strategy") else "win_rate"
    else:
        metric = "win_share" if grouping.name == "seat" else "win_share_per_seat"
    family = estimates.families.get(f"{metric}.{grouping.name}")
    return family if family and len(family.metrics) > 1 else None


def alarms_of(estimates: Estimates) -> Iterator[tuple[Family, tuple[str, ...], Alarm]]:
    yield estimates.families["win_rate"], ("",), _RARELY_WON
    if not estimates.outline.competitive:
        yield estimates.families["win_rate"], ("",), _ALWAYS_WON
    yield estimates.families["end"], ("stalled",), STALLS
    for family in estimates.outline.families:
        for alarm in family.alarms:
            yield family, ("",) if family.labels is None else family.labels, alarm


def over(arm: Measured, metric: str, level: float | None, alpha: float = ALPHA) -> Estimate:
    """How far `metric` is above `level`, or else above what is fair."""
    if level is None and not arm.outline.competitive:
        return bounded_difference(arm.at(metric, alpha / 2), arm.at("win_rate", alpha / 2))
    return over_level(arm.at(metric, alpha), 1 / arm.players if level is None else level)


def fair_share(estimates: Estimates) -> float:
    """In a co-operative game, the average."""
    return 1 / estimates.players if estimates.outline.competitive else estimates["win_rate"].value
