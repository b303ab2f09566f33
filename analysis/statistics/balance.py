"""Whether one table is in balance.

A finding is further from fair than TOLERANCE, or beyond a level that the game declares, and is
still so with its interval adjusted for the number of things that were looked at.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...simcore.contract.outline import Alarm, Family, Grouping
from ...simcore.totals.counting import XX, X, Y
from .differences import combined_difference, over_level
from .estimates import Estimates
from .intervals import ALPHA, Estimate, proportion
from .measured import Measured
from .significance import TOLERANCE, Direction, Finding, Verdict, is_negligible

_RARELY_WON = Alarm(side="below", level=0.25, text="Wins are rare: {value} of games are won")
_ALWAYS_WON = Alarm(side="above", level=0.95, text="The players win {value} of games")
STALLS = Alarm(side="above", level=0.01, text="{value} of games stall at the round cap")


@dataclass(frozen=True)
class BalanceTest:
    """The labels of one `family`, each set against its own one of the `references`.

    That is what would be fair among a `grouping` of seats, or else the level of an `alarm`.
    `estimates` are those that have a value, with adjusted intervals. A role in a team is set
    against the games without it, so one that is in every game has no reference.
    """

    family: Family
    estimates: Mapping[str, Estimate]
    references: Mapping[str, Estimate]
    grouping: Grouping | None = None
    alarm: Alarm | None = None

    @cached_property
    def findings(self) -> dict[str, Finding]:
        """By label, the furthest from the reference first."""
        tolerance, name = 0.0 if self.alarm else TOLERANCE, self.family.name
        found = {
            label: Finding(
                name if self.family.labels is None else f"{name}.{label}",
                combined_difference(self.estimates[label], reference),
                tolerance,
            )
            for label, reference in self.references.items()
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
        if not self.references:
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

        def test_of(family: Family, labels: Collection[str], **kind: Any) -> BalanceTest:
            every = estimates.by_label(family.name, alpha).items()
            defined = {label: e for label, e in every if e.is_defined and label in labels}
            level = alarm.level if (alarm := kind.get("alarm")) else None
            each = {
                label: reference_for(estimates, family, label, level, alpha) for label in defined
            }
            return BalanceTest(
                family, defined, {k: e for k, e in each.items() if e.is_defined}, **kind
            )

        self.fairness = [test_of(f, f.labels or (), grouping=grouping) for grouping, f in compared]
        self.alarms = [test_of(family, labels, alarm=alarm) for family, labels, alarm in alarms]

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


def reference_for(
    estimates: Estimates, family: Family, label: str, level: float | None, alpha: float = ALPHA
) -> Estimate:
    """What a label is set against: `level`, or a fair share, or a team's wins without it."""
    if level is not None or estimates.outline.competitive:
        return Estimate(*[1 / estimates.players if level is None else level] * 3)
    totals = estimates.totals
    (overall,), seats = totals.moments["win_rate"], totals.moments["win_rate.seat"]
    own = totals.moments[family.name][(family.labels or ()).index(label)]
    # These totals tell the games apart only if a team wins as one, and holds a label at most once.
    if own[XX] != own[X] or any(seat[Y] != overall[Y] for seat in seats):
        return Estimate()
    return proportion(overall[Y] - own[Y], overall[X] - own[X], alpha)


def over(arm: Measured, metric: str, level: float | None, alpha: float = ALPHA) -> Estimate:
    """How far `metric` is above `level`, or else above what is fair."""
    if level is not None:
        return over_level(arm.at(metric, alpha), level)
    if metric not in arm.described:
        return Estimate()
    family = arm.family_of(metric)
    reference = reference_for(arm, family, metric[len(family.name) + 1 :], level, alpha)
    return combined_difference(arm.at(metric, alpha), reference)


def fair_share(estimates: Estimates) -> float:
    """In a co-operative game, the average."""
    return 1 / estimates.players if estimates.outline.competitive else estimates["win_rate"].value
