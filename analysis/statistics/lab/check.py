"""Whether a rule set meets its goals. A goal is met only if its whole interval is inside."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from ....simcore.contract.outline import Family
from ....simcore.errors import listed
from ....simcore.rules.goals import Bounds, read_goals
from ...experiments.lab.stored import Design
from ..findings import Finding
from ..intervals import ALPHA, Estimate
from ..wording import counted, figure, span
from .answer import Answer
from .effects import games_advised, tolerance_of
from .measured import MEDIAN_LENGTH, Measured

Verdict = Literal["met", "missed", "undecided"]
# In tolerances.
_NEAR_THE_EDGE = 0.2
_HOPELESS = 1e3


@dataclass(frozen=True)
class Judged:
    """One goal under one rule set, as one of `tests` that were looked at."""

    arm: Measured
    metric: str
    bounds: Bounds
    tests: int

    @cached_property
    def estimate(self) -> Estimate:
        return self.arm.at(self.metric, ALPHA / self.tests)

    @property
    def family(self) -> Family:
        known = self.metric in self.arm.described
        return self.arm.family_of(self.metric) if known else Family(name=self.metric, title="")

    @property
    def verdict(self) -> Verdict:
        (_, low, high), bounds = self.estimate, self.bounds
        if bounds.low <= low and high <= bounds.high:
            return "met"
        return "missed" if high < bounds.low or low > bounds.high else "undecided"

    def _beyond(self, low: float, high: float) -> float:
        if math.isnan(low + high):
            return _HOPELESS
        distance = max(self.bounds.low - low, high - self.bounds.high, 0.0)
        return distance / tolerance_of(self.arm, self.metric)

    @property
    def shortfall(self) -> float:
        """How far outside the goal the value is, in tolerances."""
        return self._beyond(self.estimate.value, self.estimate.value)

    @property
    def overhang(self) -> float:
        """How far outside the goal the interval reaches, in tolerances."""
        return self._beyond(self.estimate.low, self.estimate.high)

    @property
    def wanted(self) -> str:
        low, high = (figure(end, self.family) if math.isfinite(end) else "" for end in self.bounds)
        return (
            f"{low} to {high}" if low and high else f"at least {low}" if low else f"at most {high}"
        )

    @property
    def told(self) -> str:
        if not self.estimate.is_defined:
            return f"Undecided: {self.metric} had no value in these games."
        value = f"{figure(self.estimate.value, self.family)} ({span(self.estimate, self.family)})"
        text = f"{self.verdict.capitalize()}: {self.metric} is {value}; the goal is {self.wanted}."
        return f"{text} {self._advice}" if self.verdict == "undecided" else text

    @property
    def _advice(self) -> str:
        value, low, high = self.estimate
        if math.isnan(low + high) or self.metric == MEDIAN_LENGTH:
            return "Play more games."
        is_share = self.family.kind == "rate"
        ends = [
            end
            for end, limit in zip(self.bounds, (0, 1), strict=True)
            if not (is_share and end == limit)
        ]
        room, blur = min(abs(value - end) for end in ends), max(high - value, value - low)
        near = tolerance_of(self.arm, self.metric) * _NEAR_THE_EDGE
        if max(room, blur) < near:
            return "It lies so near the edge that more games may not decide it. Widen the goal."
        games = 2 * self.arm.games * max(blur / max(room, near), 1) ** 2
        return f"Play about {games_advised(games):,} games."

    def row(self) -> dict[str, Any]:
        low, high = (end if math.isfinite(end) else math.nan for end in self.bounds)
        goal = {"metric": self.metric, "goal_low": low, "goal_high": high}
        return {**goal, **self.estimate._asdict(), "verdict": self.verdict}


@dataclass(kw_only=True)
class Checked(Answer):
    goals: list[Judged]


def judge_goals(arm: Measured, goals: Mapping[str, Bounds], rule_sets: int = 1) -> list[Judged]:
    return [Judged(arm, metric, bounds, len(goals) * rule_sets) for metric, bounds in goals.items()]


def overall(goals: Sequence[Judged]) -> Verdict:
    verdicts = {goal.verdict for goal in goals}
    return "missed" if "missed" in verdicts else "undecided" if "undecided" in verdicts else "met"


def tally(goals: Sequence[Judged]) -> str:
    counts = Counter(goal.verdict for goal in goals)
    return f"Of {counted(len(goals), 'goal')}: {listed(f'{n} {v}' for v, n in counts.items())}."


def unmet(goals: Sequence[Judged]) -> list[Finding]:
    some = [goal for goal in goals if goal.verdict != "met"]
    some.sort(key=lambda goal: (goal.verdict != "missed", -goal.shortfall))
    return [
        Finding(goal.metric, goal.told, goal.shortfall if goal.estimate.is_defined else 0.0)
        for goal in some
    ]


def goal_table(goals: Sequence[Judged]) -> Iterator[list[str]]:
    yield ["Metric", "Goal", "Value", "Interval", "Verdict"]
    for goal in goals:
        value = figure(goal.estimate.value, goal.family)
        yield [goal.metric, goal.wanted, value, span(goal.estimate, goal.family), goal.verdict]


def goal_method(tests: int) -> str:
    return (
        "A goal is met when its whole interval lies inside it, missed when all of it lies outside, "
        f"and otherwise undecided. The {counted(tests, 'interval')} hold together, 95 times in 100."
    )


def answer(design: Design, arms: Sequence[Measured]) -> Checked:
    goals = judge_goals(arms[0], read_goals(design.asked["goals"]))
    rows = [goal.row() for goal in goals]
    return Checked(
        title="do the goals hold?",
        overview=tally(goals),
        findings=unmet(goals),
        notes=[],
        method=[goal_method(len(goals))],
        brief=list(goal_table(goals)),
        tables={"goals": rows},
        json={"verdict": overall(goals), "goals": rows},
        goals=goals,
    )
