"""Choosing among the rule sets that a search found, on games that the search never saw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ....simcore.rules.goals import Bounds, read_goals
from ....simcore.rules.titles import Titles
from ...statistics.measured import Measured
from ...statistics.rows import Rows
from ...storage.experiment import Record
from ..shared.goals import GoalResult


@dataclass(frozen=True, eq=False)
class Finalist:
    """A rule set that played the final games: an arm at each table, and the goals of them all.

    `differs` has each changed value, before and after.
    """

    label: str
    cost: float
    differs: Mapping[str, Sequence[Any]]
    arms: list[Measured]
    goals: list[GoalResult]


@dataclass(frozen=True)
class Tuned:
    """A finished tuning.

    The first of the `finalists` is the current rules. `tables` say where they played. The search
    `tried` some of the `possible` rule sets, if those can be counted, at `search_games` each. The
    winner also changes the `other_modes`, beside the `mode` that was played. If it changes weights
    that no named table can hold, `strategies` are its players.
    """

    finalists: list[Finalist]
    winner: Finalist
    tables: Rows
    tried: int
    possible: int | None
    search_games: int
    mode: str
    other_modes: list[str]
    strategies: list[str]
    titles: Titles


def judge_finalists(
    arms: Sequence[Measured], stored: Rows, goals: Sequence[Mapping[str, Bounds]]
) -> list[Finalist]:
    """Each finalist beside the `goals` of each table."""
    tests, finalists = len(stored) * sum(map(len, goals)), []
    for each in stored:
        own = [arms[number] for number in each["arms"]]
        judged = [
            GoalResult(arm, metric, bounds, tests)
            for arm, wanted in zip(own, goals, strict=True)
            for metric, bounds in wanted.items()
        ]
        finalists.append(Finalist(each["label"], each["cost"], each["differs"], own, judged))
    return finalists


def winner_among(finalists: Sequence[Finalist]) -> Finalist:
    """The least changed of those that meet every goal; or else the nearest."""

    def rank(finalist: Finalist) -> tuple[float, ...]:
        shortfall = sum(goal.shortfall for goal in finalist.goals)
        return shortfall, sum(goal.verdict != "met" for goal in finalist.goals), finalist.cost

    return min(finalists, key=rank)


def analyse(record: Record) -> Tuned:
    arms, parameters = record.arms, record.parameters
    # Experiment format 1 has one table, and keeps a finalist's cost and changes in its arm's tags.
    tables = parameters.get("tables") or [{"goals": parameters["goals"]}]
    stored = parameters.get("finalists") or [
        {"label": arm.label, "arms": [arm.number], **arm.tags} for arm in arms
    ]
    finalists = judge_finalists(arms, stored, [read_goals(table["goals"]) for table in tables])
    return Tuned(
        finalists,
        winner_among(finalists),
        tables,
        parameters["tried"],
        parameters["possible"],
        parameters["search_games"],
        record.design.rules.mode,
        parameters.get("other_modes", []),
        parameters.get("strategies", []),
        record.design.rules.titles,
    )
