"""What a variant does once the players have adapted to it, going by two separate trainings."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scipy.special import stdtrit

from ....simcore.contract.outline import Family
from ....simcore.errors import listed
from ..findings import Finding
from ..intervals import ALPHA, Estimate
from .answer import Rows, metrics_of
from .effects import Effect, signed, signed_span
from .measured import Measured

RETRAINED = "retrained"
TRAININGS = 1, 2
ADAPTED_CAUTION = (
    "The adapted changes come from two separate trainings. Their intervals cover the luck of the "
    "games but not the luck of training: the gap between the two gives a rough idea of that."
)
ADAPTED_METHOD = (
    "To adapt, each strategy was trained under each rule set against the untrained table (or as a "
    "team), and all its seats then took the new weights if those did better on fresh games. That "
    "is one round of adapting; players who went on answering each other might end up elsewhere. "
    "An adapted change is a finding only if it is one after both trainings, and is well beyond "
    "what the two differ by under one rule set."
)
_MOST_MINOR_FINDINGS = 2
_SHARE = Family(name="gain", title="Gain")


@dataclass(frozen=True)
class Adapted:
    """`plain` are a variant's effects with the players as they are, and `arms` its trainings."""

    plain: Mapping[str, Effect]
    arms: Sequence[Measured]
    main: Sequence[str]
    watched: Sequence[str]

    @property
    def arm(self) -> Measured:
        return self.plain["win_rate"].arm

    @cached_property
    def _effects(self) -> dict[str, list[Effect]]:
        return {
            metric: [Effect(arm, metric, plain.tests) for arm in self.arms]
            for metric, plain in self.plain.items()
        }

    def all_three(self, metric: str) -> list[Effect]:
        return [self.plain[metric], *self._effects[metric]]

    def both(self, metric: str) -> str:
        return ", ".join(signed(each.plain.value, each.family) for each in self._effects[metric])

    def verdict(self, metric: str) -> str:
        first, second = self._effects[metric]
        if first.verdict != second.verdict:
            return "unclear"
        if first.verdict != "matters":
            return first.verdict
        before = [arm.reference[metric].value for arm in self.arms]
        is_real = outlasts_training_luck(before, [arm[metric].value for arm in self.arms])
        return "matters" if is_real else "unclear"

    def _size(self, metric: str) -> float:
        return min(effect.size for effect in self._effects[metric])

    def _told(self, metric: str) -> str:
        plain, *trained = (signed(e.plain.value, e.family) for e in self.all_three(metric))
        unit = " points" * (self.plain[metric].family.kind == "rate")
        return f"{listed(trained)}{unit} in two trainings, against {plain} without adapting"

    @cached_property
    def findings(self) -> list[Finding]:
        found = [metric for metric in self.watched if self.verdict(metric) == "matters"]
        found.sort(key=lambda metric: -self._size(metric))
        minor = [metric for metric in found if metric not in self.main][:_MOST_MINOR_FINDINGS]
        return [
            Finding(
                m, f"After players adapt: {self.plain[m].title}: {self._told(m)}.", self._size(m)
            )
            for m in [metric for metric in found if metric in self.main] + minor
        ]

    @property
    def notes(self) -> Iterator[str]:
        if self.arm.identical:
            return
        if not any(row["adopted"] for row in self.lessons):
            yield "Training found nothing better under either rule set, so nobody adapted."
            return
        for metric in self.main:
            verdicts = [effect.verdict for effect in self.all_three(metric)]
            if "matters" in verdicts and self.verdict(metric) != "matters":
                is_small = self.verdict(metric) == "small"
                fate = "the change fades" if is_small else "no change is confirmed"
                title = self.plain[metric].title
                yield f"After players adapt, {fate}: {title}: {self._told(metric)}."
        before, after = (
            listed(in_points(row) for row in self.lessons if row["variant"] == number)
            for number in (0, self.arm.number)
        )
        yield f"Training gained {before} under the current rules, and {after} under the variant."

    @cached_property
    def lessons(self) -> Rows:
        sides = (self.arm.reference, [a.reference for a in self.arms]), (self.arm, self.arms)
        return [
            {
                "variant": side.number,
                "label": side.label,
                "training": arm.tags[RETRAINED],
                "replay_variant": arm.number,
                "strategy": _as_typed(lesson["start"], lesson["weights"]),
                "adopted": bool(lesson["weights"]),
                "gain": lesson["value"],
                "low": lesson["low"],
                "high": lesson["high"],
            }
            for side, arms in sides
            for arm in arms
            for lesson in arm.tags["lessons"]
        ]

    @property
    def tables(self) -> dict[str, Rows]:
        which = {"variant": self.arm.number, "label": self.arm.label}
        return {
            "adapted_differences": [
                which | {"training": training} | effect.row() | {"both": self.verdict(metric)}
                for metric, effects in self._effects.items()
                for training, effect in zip(TRAININGS, effects, strict=True)
            ],
            # The baseline's players are listed once, with the first variant.
            "adapted_players": [r for r in self.lessons if r["variant"] or self.arm.number == 1],
        }

    def as_json(self) -> dict[str, Any]:
        return {
            "findings": [vars(finding) for finding in self.findings],
            "players": self.lessons,
            "trainings": [
                {
                    "baseline": {"metrics": metrics_of(arm.reference)},
                    "metrics": metrics_of(arm),
                    "differences": {m: arm.difference(m)._asdict() for m in self.plain},
                }
                for arm in self.arms
            ],
        }


def outlasts_training_luck(before: Sequence[float], after: Sequence[float]) -> bool:
    """Student's test, on one metric after each of two trainings under each rule set.

    That both changes go the same way is not enough: by luck alone they do half the time.
    """
    error = math.hypot(before[0] - before[1], after[0] - after[1]) / 2
    return abs(sum(after) - sum(before)) / 2 > float(stdtrit(2, 1 - ALPHA / 2)) * error


def in_points(lesson: Mapping[str, Any]) -> str:
    if not lesson["adopted"]:
        return "nothing"
    gain = Estimate(lesson["gain"], lesson["low"], lesson["high"])
    return f"{signed(gain.value, _SHARE)} points ({signed_span(gain, _SHARE)})"


def _as_typed(spec: str, weights: Mapping[str, float]) -> str:
    """As `-s` takes it."""
    if not weights:
        return spec
    name, _, given = spec.rpartition(":") if "=" in spec.rpartition(":")[2] else (spec, "", "")
    kept = [pair for pair in given.split(",") if pair and pair.partition("=")[0] not in weights]
    return f"{name}:{','.join(kept + [f'{key}={value:g}' for key, value in weights.items()])}"
