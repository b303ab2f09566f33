"""What each variant does to every metric."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from ....simcore.rules.titles import Titles
from ...reports.house_rules import is_heuristic
from ...statistics.balance import Balance, BalanceTest, fairness_family
from ...statistics.effects import Effect, main_metrics
from ...statistics.measured import MEDIAN_LENGTH, Measured
from ...statistics.rows import Rows
from ...storage.experiment import Record
from ..shared.robustness.analyse import ROBUST, Robustness
from ..shared.variants import read_differences
from .adapted import RETRAINED, Adapted
from .touched import touched_by

_MOST_MINOR_FINDINGS = 3
_MOST_EXAMPLES = 5


@dataclass(frozen=True)
class Compared:
    """One variant, with its `effects` on every metric.

    `moved` are the effects that matter, and `touched` those that the change bears on.
    """

    arm: Measured
    effects: dict[str, Effect]
    moved: list[Effect]
    name: str = ""
    touched: list[Effect] = field(default_factory=list)
    robustness: Robustness | None = None
    adapted: Adapted | None = None

    @property
    def headlines(self) -> list[Effect]:
        return [self.effects[metric] for metric in main_metrics(self.arm.reference)]

    @cached_property
    def findings(self) -> dict[Effect, list[Effect]]:
        """The effects to report, each with the rest that matter in its family."""
        touched = [effect for effect in self.touched if effect in self.moved]
        major = _largest_first(effect for effect in self.headlines if effect in self.moved)
        minor = self.minor_findings([effect.metric for effect in touched])
        return {effect: [] for effect in touched + major} | minor

    def minor_findings(self, told: Collection[str]) -> dict[Effect, list[Effect]]:
        """The largest few that are neither headlines nor `told`."""
        main = main_metrics(self.arm.reference)
        others = (each for each in self.moved if each.metric not in (*main, *told))
        families = (_largest_first(kin) for _, kin in groupby(others, lambda e: e.family.name))
        related = {largest: rest for largest, *rest in families}
        return {each: related[each] for each in _largest_first(related)[:_MOST_MINOR_FINDINGS]}

    @property
    def endings(self) -> list[Effect]:
        """The endings that move, apart from those that only mirror the win rate."""
        wins = self.effects["win_rate"]
        return [
            effect
            for effect in self.moved
            if effect.family.name == "end"
            and not (wins in self.moved and abs(effect.size - wins.size) < 1)
        ]

    @property
    def seats(self) -> list[Effect]:
        """The shares of wins that move. At a table of another size all do, however fair it is."""
        if not self.arm.outline.competitive or self.arm.players != self.arm.reference.players:
            return []
        return _largest_first(each for each in self.moved if each.family.name == "win_share.seat")

    @cached_property
    def differs(self) -> dict[str, Sequence[Any]]:
        return read_differences(self.arm.tags["differs"])

    @property
    def examples(self) -> Rows:
        endings, pairing = self.arm.outline.endings, self.arm.pairing
        return [
            {"game": game, "before": endings[before].name, "after": endings[after].name}
            for game, before, after in pairing.other_endings + pairing.other_winners
        ][:_MOST_EXAMPLES]


@dataclass(frozen=True)
class Comparison:
    """All the variants of one comparison.

    `precision` is what was asked for, and `check_games` those of each robustness check.
    """

    variants: list[Compared]
    precision: float | None
    check_games: int
    titles: Titles
    has_heuristics: bool
    # How many tables are being judged together.
    among: int = 1

    @cached_property
    def uneven(self) -> dict[str, dict[Measured, BalanceTest]]:
        """By grouping, each rule set's test of fairness, if any of them fails it.

        Seats are left out, since the seat gap is a headline of its own.
        """
        arms = [self.variants[0].arm.reference, *(each.arm for each in self.variants)]
        found: dict[str, dict[Measured, BalanceTest]] = {}
        for arm in arms:
            for test in Balance(arm, self.among * len(arms)).fairness:
                if test.grouping and test.grouping.name != "seat" and test.references:
                    found.setdefault(test.grouping.name, {})[arm] = test
        return {
            name: tests for name, tests in found.items() if any(t.beyond for t in tests.values())
        }

    def previous(self, variant: Compared) -> Compared | None:
        """The variant that it was measured against, if not the current rules."""
        return next((each for each in self.variants if each.arm is variant.arm.reference), None)


def analyse(record: Record) -> Comparison:
    arms, checked, variants = record.arms, record.parameters.get(ROBUST), []
    main, watched = main_metrics(arms[0]), watched_metrics(arms[0])
    own = record.design.rules.titles
    titles = replace(own, known={**record.parameters.get("titles", {}), **own.known})
    for variant in judge_variants(
        [arm for arm in arms if "differs" in arm.tags], record.design.among
    ):
        number = variant.arm.number
        retrained = [arm for arm in arms if RETRAINED in arm.tags and arm.tags["rules"] == number]
        minor = [m for m in watched_metrics(variant.arm.reference) if m not in main]
        variants.append(
            replace(
                variant,
                name=variant.arm.tags.get("name", f"Variant {number}"),
                touched=touched_by(variant.differs, [variant.effects[m] for m in minor], titles),
                robustness=Robustness(checked, arms, number) if checked else None,
                adapted=Adapted(variant.effects, retrained, main, watched) if retrained else None,
            )
        )
    games = next((arm.games for arm in arms if ROBUST in arm.tags), 0)
    has_heuristics = any(map(is_heuristic, record.design.lineups[record.design.arms[0].lineup]))
    precision, among = record.parameters["precision"], record.design.among
    return Comparison(variants, precision, games, titles, has_heuristics, among)


def watched_metrics(baseline: Measured) -> list[str]:
    """The metrics to test. Those that repeat others, as win rates by seat do, are left out."""
    repeats = {
        f"{name}.{grouping.name}"
        for grouping in baseline.outline.groupings
        for name in ("win_rate", "win_share", "win_share_per_seat")
    }
    for grouping in baseline.outline.groupings:
        if family := fairness_family(baseline, grouping):
            repeats.discard(family.name)
        if len(baseline.families[f"win_rate.{grouping.name}"].metrics) == 1:
            repeats.add(f"blame_rate.{grouping.name}")
    return [
        metric
        for metric, (family, _) in baseline.described.items()
        if family.name not in repeats and metric != MEDIAN_LENGTH
    ]


def least_precise(arm: Measured) -> float:
    """Half the widest 95% interval among the changes in wins and endings."""
    families = (arm.reference.families[name] for name in ("win_rate", "end", "win_rate.seat"))
    changes = (arm.difference(metric) for family in families for metric in family.metrics)
    return max((each.high - each.low) / 2 for each in changes if each.is_defined)


def judge_variants(arms: Sequence[Measured], among: int = 1) -> list[Compared]:
    watched = {arm: watched_metrics(arm.reference) for arm in arms}
    tests, compared = sum(map(len, watched.values())) * among, []
    for arm in arms:
        effects = {metric: Effect(arm, metric, tests) for metric in arm.reference.described}
        moved = [effects[metric] for metric in watched[arm] if effects[metric].verdict == "matters"]
        compared.append(Compared(arm, effects, moved))
    return compared


def _largest_first(effects: Iterable[Effect]) -> list[Effect]:
    return sorted(effects, key=lambda effect: -effect.size)
