"""Choosing among the rule sets that a search found, on games that the search never saw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ....simcore.rules.goals import Bounds, read_goals
from ...statistics.measured import Measured
from ...storage.experiment import Record
from ..shared.goals import GoalResult, judge_goals


@dataclass(frozen=True)
class Tuned:
    """`finalists` has each one's goals, the current rules first.

    The search `tried` some of the `possible` rule sets, if those can be counted, at `search_games`
    each. The winner also changes the `other_modes`, beside the `mode` that was played.
    """

    finalists: list[list[GoalResult]]
    winner: Measured
    tried: int
    possible: int | None
    search_games: int
    mode: str
    other_modes: list[str]


def winner_among(arms: Sequence[Measured], goals: Mapping[str, Bounds]) -> Measured:
    """The least changed of those that meet every goal; or else the nearest."""

    def rank(arm: Measured) -> tuple[float, ...]:
        judged = judge_goals(arm, goals, len(arms))
        shortfall = sum(goal.shortfall for goal in judged)
        return shortfall, sum(goal.verdict != "met" for goal in judged), arm.tags["cost"]

    return min(arms, key=rank)


def analyse(record: Record) -> Tuned:
    arms, parameters = record.arms, record.parameters
    goals = read_goals(parameters["goals"])
    return Tuned(
        [judge_goals(arm, goals, len(arms)) for arm in arms],
        winner_among(arms, goals),
        parameters["tried"],
        parameters["possible"],
        parameters["search_games"],
        record.design.rules.mode,
        parameters.get("other_modes", []),
    )
