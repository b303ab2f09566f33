"""Playing the rules as they are, and setting each goal beside the result."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ....simcore.rules.goals import read_goals
from ...formatting import figure
from ...reports.document import Badge, Document, Point, Section, headed
from ...runner.arms import BASELINE, Arm
from ...runner.runner import Runner
from ...statistics.intervals import ALPHA
from ...storage.experiment import Record
from ..shared.goal_report import goal_exhibit, goal_method, goal_name, goal_table, tally, unmet
from ..shared.goals import GoalResult, goal_options, goals_of, judge_goals, overall, stored_goals
from ..shared.procedure import Procedure
from .request import CheckRequest

_TONES: dict[str, Any] = {"met": "good", "undecided": "poor", "missed": "bad"}
# Each look plays from the first game again, so they are far apart and stop well short of the last.
_EARLY_LOOKS, _EARLY_SHARE = (200, 1_000, 4_000, 16_000), 0.2
_EARLY_ALPHA = ALPHA / 40
_STOPPED = (
    "Play stopped as soon as every goal was decided, and the intervals are wider to allow for "
    "that. For more precise values, give a number of games with -n."
)


def play(request: CheckRequest, runner: Runner) -> Record:
    setup = runner.setup
    goals, most = goals_of(setup, request.goals), setup.game_count(request.games)
    arm = Arm(BASELINE, setup.match, only=goals)
    # An experiment that 0.2.0 began goes on to all its games.
    may_stop = request.games is None and not setup.rules.lookup.former_weights
    for games, alpha in _looks(most) if may_stop else [(most, ALPHA)]:
        (measured,) = runner.play([arm], games)
        judged = judge_goals(measured, goals, runner.among, alpha)
        if all(goal.verdict != "undecided" for goal in judged):
            break
    settled = replace(request, goals=goal_options(goals), games=None if may_stop else most)
    stopping: dict[str, Any] = {"alpha": alpha} if may_stop else {}
    return runner.finish(settled, goals=stored_goals(goals), **stopping)


def _looks(most: int) -> list[tuple[int, float]]:
    """The games after which to judge, each with its part of the chance of error (Bonferroni)."""
    early = [(games, _EARLY_ALPHA) for games in _EARLY_LOOKS if games <= _EARLY_SHARE * most]
    return [*early, (most, ALPHA - len(early) * _EARLY_ALPHA)]


def analyse(record: Record) -> list[GoalResult]:
    goals, alpha = read_goals(record.parameters["goals"]), record.parameters.get("alpha", ALPHA)
    return judge_goals(record.arms[0], goals, record.design.among, alpha)


def present(goals: list[GoalResult]) -> Document:
    rows = [goal.row() for goal in goals]
    return Document(
        title="do the goals hold?",
        overview=tally(goals),
        findings=unmet(goals),
        headlines={goal_name(goal): _headline(goal) for goal in goals},
        briefs=[headed(goal_table(goals))],
        sections=lambda: [Section("Goals", [goal_exhibit({"": goals})])],
        notes=[_STOPPED] if goals[0].alpha == _EARLY_ALPHA else [],
        assumptions=[goal_method(goals[0].tests)],
        tables={"goals": rows},
        json={"verdict": overall(goals), "goals": rows},
        gate=overall(goals),
    )


def _headline(goal: GoalResult) -> Point:
    badge = Badge(goal.verdict, _TONES[goal.verdict])
    return Point(figure(goal.estimate.value, goal.family), badges=[badge])


def sum_up(document: Document, tables: Sequence[list[GoalResult]]) -> Document:
    overview = tally([goal for goals in tables for goal in goals])
    json = document.json | {"overview": overview, "verdict": document.gate}
    return replace(document, overview=overview, json=json)


PROCEDURE = Procedure(CheckRequest, play, analyse, present, sum_up=sum_up)
