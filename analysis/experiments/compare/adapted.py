"""What a variant does once the players have adapted to it, going by separate trainings."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...runner.weights import spec_with
from ...statistics.effects import Effect
from ...statistics.intervals import ALPHA, Estimate, student_t
from ...statistics.measured import Measured
from ...statistics.rows import Rows
from ...statistics.significance import Finding
from ..shared.pooling import pooled

RETRAINED = "retrained"
# Named strategies are trained twice. Learned players have more trainings, and each has a FILE.
TRAININGS = 1, 2
FILE = "file"
_MOST_MINOR_FINDINGS = 2


@dataclass(frozen=True)
class Adapted:
    """One variant after several trainings.

    `unadapted` are a variant's effects before any training, and `arms` its trainings.
    """

    unadapted: Mapping[str, Effect]
    arms: Sequence[Measured]
    main: Sequence[str]
    watched: Sequence[str]

    @property
    def arm(self) -> Measured:
        return self.unadapted["win_rate"].arm

    @cached_property
    def effects(self) -> dict[str, list[Effect]]:
        return {
            metric: [Effect(arm, metric, unadapted.tests) for arm in self.arms]
            for metric, unadapted in self.unadapted.items()
        }

    @property
    def is_learned(self) -> bool:
        return FILE in self.arms[0].tags["lessons"][0]

    def pooled(self, metric: str) -> Estimate:
        return pooled([effect.unadjusted for effect in self.effects[metric]])

    def with_unadapted(self, metric: str) -> list[Effect]:
        return [self.unadapted[metric], *self.effects[metric]]

    def verdict(self, metric: str) -> str:
        if self.is_learned:
            # What was a finding before adapting is only being tested again, not searched for.
            unadapted = self.unadapted[metric]
            tests = len(self.main) if metric in self.main else len(self.watched)
            alpha = ALPHA if unadapted.verdict == "matters" else ALPHA / tests
            change = pooled([effect.adjusted for effect in self.effects[metric]], alpha)
            return Finding(metric, change, unadapted.tolerance).verdict
        first, second = self.effects[metric]
        if first.verdict != second.verdict:
            return "unclear"
        if first.verdict != "matters":
            return first.verdict
        before = [arm.reference[metric].value for arm in self.arms]
        is_real = outlasts_training_luck(before, [arm[metric].value for arm in self.arms])
        return "matters" if is_real else "unclear"

    def size(self, metric: str) -> float:
        return min(effect.size for effect in self.effects[metric])

    @cached_property
    def findings(self) -> list[str]:
        """The metrics that move after training, the main ones first."""
        found = [metric for metric in self.watched if self.verdict(metric) == "matters"]
        found.sort(key=lambda metric: -self.size(metric))
        minor = [metric for metric in found if metric not in self.main][:_MOST_MINOR_FINDINGS]
        return [metric for metric in found if metric in self.main] + minor

    @cached_property
    def lessons(self) -> Rows:
        sides = (self.arm.reference, [a.reference for a in self.arms]), (self.arm, self.arms)
        return [
            {
                "variant": side.number,
                "label": side.label,
                "training": arm.tags[RETRAINED],
                "replay_variant": arm.number,
                "strategy": lesson.get(FILE) or spec_with(lesson["start"], lesson["weights"]),
                "adopted": FILE in lesson or bool(lesson["weights"]),
                "kind": lesson.get("kind", "rate"),
                "gain": lesson["value"],
                "low": lesson["low"],
                "high": lesson["high"],
            }
            for side, arms in sides
            for arm in arms
            for lesson in arm.tags["lessons"]
        ]


def outlasts_training_luck(before: Sequence[float], after: Sequence[float]) -> bool:
    """Student's test, on one metric after each of two trainings under each rule set.

    That both changes go the same way is not enough: by luck alone they do half the time.
    """
    error = math.hypot(before[0] - before[1], after[0] - after[1]) / 2
    return abs(sum(after) - sum(before)) / 2 > student_t(2, ALPHA) * error
