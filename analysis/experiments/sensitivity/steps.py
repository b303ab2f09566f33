"""Which single changes move each metric most."""

from collections.abc import Sequence
from dataclasses import dataclass

from ....simcore.rules.titles import Titles
from ...statistics.effects import Effect
from ...statistics.measured import Measured
from ...storage.experiment import Record


@dataclass(frozen=True)
class Sensitivity:
    """`ranked` has each metric's effects: those that matter first, then by size."""

    baseline: Measured
    changed: Sequence[Measured]
    ranked: dict[str, list[Effect]]
    titles: Titles


def analyse(record: Record) -> Sensitivity:
    baseline, *changed = record.arms
    metrics = record.parameters["metrics"]
    tests = len(metrics) * len(changed)
    ranked = {
        metric: sorted(
            (Effect(arm, metric, tests) for arm in changed),
            key=lambda effect: (effect.verdict != "matters", -effect.size),
        )
        for metric in metrics
    }
    return Sensitivity(baseline, changed, ranked, record.design.rules.titles)


def by_path(effects: Sequence[Effect]) -> dict[str, list[Effect]]:
    grouped: dict[str, list[Effect]] = {}
    for effect in effects:
        grouped.setdefault(effect.arm.tags["path"], []).append(effect)
    return grouped
