"""What each variant does to every metric."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ...statistics.balance import fairness_family
from ...statistics.effects import Effect, main_metrics
from ...statistics.measured import MEDIAN_LENGTH, Measured
from ...statistics.rows import Rows
from ...storage.experiment import Record
from ..shared.robustness.analyse import ROBUST, Robustness
from .adapted import RETRAINED, Adapted

_MOST_MINOR_FINDINGS = 3
_MOST_EXAMPLES = 5


@dataclass(frozen=True)
class Compared:
    """`findings` are the effects to report, and `related` the rest that matter in each family."""

    arm: Measured
    effects: dict[str, Effect]
    findings: list[Effect]
    related: dict[Effect, list[Effect]]
    robustness: Robustness | None = None
    adapted: Adapted | None = None

    @property
    def headlines(self) -> list[Effect]:
        return [self.effects[metric] for metric in main_metrics(self.arm.reference)]

    @property
    def examples(self) -> Rows:
        endings, pairing = self.arm.outline.endings, self.arm.pairing
        return [
            {"game": game, "before": endings[before].name, "after": endings[after].name}
            for game, before, after in pairing.other_endings + pairing.other_winners
        ][:_MOST_EXAMPLES]


@dataclass(frozen=True)
class Comparison:
    """`precision` is what was asked for, and `check_games` those of each robustness check."""

    variants: list[Compared]
    precision: float | None
    check_games: int
    command: str


def analyse(record: Record) -> Comparison:
    arms, checked, variants = record.arms, record.parameters.get(ROBUST), []
    main, watched = main_metrics(arms[0]), watched_metrics(arms[0])
    for variant in judge_variants(
        [arm for arm in arms if "differs" in arm.tags], record.design.among
    ):
        number = variant.arm.number
        retrained = [arm for arm in arms if RETRAINED in arm.tags and arm.tags["rules"] == number]
        robustness = Robustness(checked, arms, number) if checked else None
        adapted = Adapted(variant.effects, retrained, main, watched) if retrained else None
        variants.append(replace(variant, robustness=robustness, adapted=adapted))
    games = next((arm.games for arm in arms if ROBUST in arm.tags), 0)
    return Comparison(variants, record.parameters["precision"], games, record.design.command_line)


def watched_metrics(baseline: Measured) -> list[str]:
    """All but those that say the same thing again, as win rates by seat do of win shares."""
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
    baseline = arms[0].reference
    watched, main = watched_metrics(baseline), main_metrics(baseline)
    tests, compared = len(watched) * len(arms) * among, []
    for arm in arms:
        effects = {metric: Effect(arm, metric, tests) for metric in baseline.described}
        found = [effects[metric] for metric in watched if effects[metric].verdict == "matters"]
        major = _largest_first(effect for effect in found if effect.metric in main)
        others = (effect for effect in found if effect.metric not in main)
        families = (
            _largest_first(kin) for _, kin in groupby(others, lambda each: each.family.name)
        )
        related = {largest: rest for largest, *rest in families}
        minor = _largest_first(related)[:_MOST_MINOR_FINDINGS]
        compared.append(Compared(arm, effects, major + minor, related))
    return compared


def _largest_first(effects: Iterable[Effect]) -> list[Effect]:
    return sorted(effects, key=lambda effect: -effect.size)
