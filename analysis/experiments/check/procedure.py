"""Playing the rules as they are, and setting each goal beside the result."""

from dataclasses import replace
from typing import Any

from ....simcore.rules.goals import read_goals
from ...formatting import figure
from ...reports.document import Badge, Document, Point, Section, headed
from ...runner.arms import BASELINE, Arm
from ...runner.runner import Runner
from ...storage.experiment import Record
from ..shared.goal_report import goal_exhibit, goal_method, goal_name, goal_table, tally, unmet
from ..shared.goals import GoalResult, goal_options, goals_of, judge_goals, overall, stored_goals
from ..shared.procedure import Procedure
from .request import CheckRequest

_TONES: dict[str, Any] = {"met": "good", "undecided": "poor", "missed": "bad"}


def play(request: CheckRequest, runner: Runner) -> Record:
    setup = runner.setup
    goals, count = goals_of(setup, request.goals), setup.game_count(request.games)
    runner.play([Arm(BASELINE, setup.match, only=goals)], count)
    return runner.finish(
        replace(request, goals=goal_options(goals), games=count), goals=stored_goals(goals)
    )


def analyse(record: Record) -> list[GoalResult]:
    return judge_goals(record.arms[0], read_goals(record.parameters["goals"]), record.design.among)


def present(goals: list[GoalResult]) -> Document:
    rows = [goal.row() for goal in goals]
    return Document(
        title="do the goals hold?",
        overview=tally(goals),
        findings=unmet(goals),
        headlines={goal_name(goal): _headline(goal) for goal in goals},
        briefs=[headed(goal_table(goals))],
        sections=lambda: [Section("Goals", [goal_exhibit({"": goals})])],
        assumptions=[goal_method(goals[0].tests)],
        tables={"goals": rows},
        json={"verdict": overall(goals), "goals": rows},
        gate=overall(goals),
    )


def _headline(goal: GoalResult) -> Point:
    badge = Badge(goal.verdict, _TONES[goal.verdict])
    return Point(figure(goal.estimate.value, goal.family), badges=[badge])


PROCEDURE = Procedure(CheckRequest, play, analyse, present)
