"""Whether a rule set meets its goals. A goal is met only if its whole interval is inside."""

import logging
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from ....simcore.contract.outline import Family
from ....simcore.errors import InputError, find, fold
from ....simcore.rules.book import RuleBook
from ....simcore.rules.goals import AroundFair, Bounds, GoalsGiven, read_goals, table_and_metric
from ....simcore.rules.named_tables import tables_in
from ...runner.setup import SetUp
from ...statistics.effects import tolerance_of
from ...statistics.intervals import ALPHA, Estimate
from ...statistics.measured import Measured

log = logging.getLogger(__name__)

GoalVerdict = Literal["met", "missed", "undecided"]
NO_GOALS = (
    "There are no goals. Give some, as in --goal win_rate=0.5..0.7, or put a [goals] table in "
    'rules.toml, with lines such as win_rate = "0.5..0.7".'
)
_HOPELESS = 1e3
_FAIR_SHARES = "win_share.seat.", "win_share_per_seat."


def goals_given(book: RuleBook, given: GoalsGiven) -> dict[str, Bounds]:
    """The rules file's goals with `given` laid over them, as they were written."""
    goals = {**book.goals, **read_goals(given)}
    for name, bounds in goals.items():
        table, _ = table_and_metric(name)
        if table and not table.isdecimal():
            with _blaming(name, bounds):
                find(table, book.tables, "table in the rules file")
    return goals


def goals_of(setup: SetUp, given: GoalsGiven, is_required: bool = True) -> dict[str, Bounds]:
    """The goals that hold at this table, by metric. One for this table alone overrides the rest."""
    rules, goals = setup.rules, dict[str, Bounds]()
    own = tables_in(rules.book)[rules.book.table].goals if rules.book.table else {}
    written = [*goals_given(rules.book, ()).items(), *own.items()]
    written += goals_given(replace(rules.book, goals={}), given).items()
    for name, bounds in sorted(written, key=lambda goal: bool(table_and_metric(goal[0])[0])):
        table, metrics = table_and_metric(name)
        if fold(table) in ("", fold(rules.book.table), str(rules.players)):
            with _blaming(name, bounds):
                goals |= {m: _settled(setup, m, bounds) for m in _metrics_here(setup, metrics)}
    if is_required and not goals:
        raise InputError(NO_GOALS)
    return goals


@contextmanager
def _blaming(name: str, bounds: Bounds) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"The goal {name}={bounds}: {error}") from None


def _metrics_here(setup: SetUp, name: str) -> list[str]:
    """The metrics that `name` means here, if any: a table of three has no fifth seat."""
    try:
        return setup.metrics(name)
    except InputError:
        rules = setup.rules
        for count in rules.declared_mode.players:
            with suppress(InputError):
                SetUp(rules.changed(players=count), (), (), 0).metrics(name)
                log.warning("The goal for %s does not apply with %d players.", name, rules.players)
                return []
        raise


def _settled(setup: SetUp, metric: str, bounds: Bounds) -> Bounds:
    if isinstance(bounds, AroundFair):
        if not setup.rules.is_competitive or not metric.startswith(_FAIR_SHARES):
            raise InputError(
                "Only a player's share of the wins in a competitive game has a fair value: "
                "win_share.seat.N, or win_share_per_seat.role.NAME and its like."
            )
        return bounds.at(setup.rules.players)
    is_share = setup.families[metric].kind == "rate"
    if is_share and any(not 0 <= end <= 1 for end in bounds if math.isfinite(end)):
        raise InputError(
            f"{metric} is a share from 0 to 1, so write its range as 0.5..0.7 or as 50%..70%."
        )
    return bounds


def goal_options(goals: dict[str, Bounds]) -> list[str]:
    return [f"{metric}={bounds}" for metric, bounds in goals.items()]


def stored_goals(goals: dict[str, Bounds]) -> dict[str, Any]:
    return {metric: str(bounds) for metric, bounds in goals.items()}


@dataclass(frozen=True)
class GoalResult:
    """One goal under one rule set, as one of `tests` that share the chance of error `alpha`."""

    arm: Measured
    metric: str
    bounds: Bounds
    tests: int
    alpha: float = ALPHA

    @cached_property
    def estimate(self) -> Estimate:
        return self.arm.at(self.metric, self.alpha / self.tests)

    @property
    def table(self) -> str:
        """Its table's label, if there are several."""
        return str(self.arm.tags.get("table", ""))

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
        where = {"table": self.table} if self.table else {}
        return {**where, **goal, **self.estimate._asdict(), "verdict": self.verdict}


def judge_goals(
    arm: Measured, goals: Mapping[str, Bounds], rule_sets: int = 1, alpha: float = ALPHA
) -> list[GoalResult]:
    return [
        GoalResult(arm, metric, bounds, len(goals) * rule_sets, alpha)
        for metric, bounds in goals.items()
    ]


def overall(goals: Sequence[GoalResult]) -> GoalVerdict:
    verdicts = {goal.verdict for goal in goals}
    return "missed" if "missed" in verdicts else "undecided" if "undecided" in verdicts else "met"
