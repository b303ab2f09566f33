"""Whether a rule set meets its goals. A goal is met only if its whole interval is inside."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from ....simcore.contract.outline import Family
from ....simcore.errors import InputError
from ....simcore.rules.goals import Bounds, GoalsGiven, read_goals
from ...runner.setup import SetUp
from ...statistics.effects import tolerance_of
from ...statistics.intervals import ALPHA, Estimate
from ...statistics.measured import Measured

GoalVerdict = Literal["met", "missed", "undecided"]
_HOPELESS = 1e3


def goals_of(setup: SetUp, given: GoalsGiven) -> dict[str, Bounds]:
    goals = {}
    for name, bounds in [*setup.rules.book.goals.items(), *read_goals(given).items()]:
        try:
            metrics = setup.metrics(name)
        except InputError as error:
            raise InputError(f"The goal {name}={bounds}: {error}") from None
        for metric in metrics:
            is_share = setup.families[metric].kind == "rate"
            if is_share and any(not 0 <= end <= 1 for end in bounds if math.isfinite(end)):
                raise InputError(
                    f"The goal {name}={bounds}: {metric} is a share from 0 to 1, so write its "
                    "range as 0.5..0.7 or as 50%..70%."
                )
            goals[metric] = bounds
    if not goals:
        raise InputError(
            "There are no goals. Give some, as in --goal win_rate=0.5..0.7, or put a [goals] "
            'table in rules.toml, with lines such as win_rate = "0.5..0.7".'
        )
    return goals


def goal_options(goals: dict[str, Bounds]) -> list[str]:
    return [f"{metric}={bounds}" for metric, bounds in goals.items()]


def stored_goals(goals: dict[str, Bounds]) -> dict[str, Any]:
    return {metric: str(bounds) for metric, bounds in goals.items()}


@dataclass(frozen=True)
class GoalResult:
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
    def verdict(self) -> GoalVerdict:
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

    def row(self) -> dict[str, Any]:
        low, high = (end if math.isfinite(end) else math.nan for end in self.bounds)
        goal = {"metric": self.metric, "goal_low": low, "goal_high": high}
        return {**goal, **self.estimate._asdict(), "verdict": self.verdict}


def judge_goals(arm: Measured, goals: Mapping[str, Bounds], rule_sets: int = 1) -> list[GoalResult]:
    return [
        GoalResult(arm, metric, bounds, len(goals) * rule_sets) for metric, bounds in goals.items()
    ]


def overall(goals: Sequence[GoalResult]) -> GoalVerdict:
    verdicts = {goal.verdict for goal in goals}
    return "missed" if "missed" in verdicts else "undecided" if "undecided" in verdicts else "met"
