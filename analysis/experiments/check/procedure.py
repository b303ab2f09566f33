"""Playing the rules as they are, and setting each goal beside the result."""

from dataclasses import replace

from ....simcore.rules.goals import read_goals
from ...reports.document import Document, Section, headed
from ...runner.arms import BASELINE, Arm
from ...runner.runner import Runner
from ...storage.experiment import Record
from ..shared.goal_report import goal_exhibit, goal_method, goal_table, tally, unmet
from ..shared.goals import GoalResult, goal_options, goals_of, judge_goals, overall, stored_goals
from ..shared.procedure import Procedure
from .request import CheckRequest


def play(request: CheckRequest, runner: Runner) -> Record:
    setup = runner.setup
    goals, count = goals_of(setup, request.goals), setup.game_count(request.games)
    runner.play([Arm(BASELINE, setup.match, only=goals)], count)
    return runner.finish(
        replace(request, goals=goal_options(goals), games=count), goals=stored_goals(goals)
    )


def analyse(record: Record) -> list[GoalResult]:
    return judge_goals(record.arms[0], read_goals(record.parameters["goals"]))


def present(goals: list[GoalResult]) -> Document:
    rows = [goal.row() for goal in goals]
    return Document(
        title="do the goals hold?",
        overview=tally(goals),
        findings=unmet(goals),
        briefs=[headed(goal_table(goals))],
        sections=lambda: [Section("Goals", [goal_exhibit({"": goals})])],
        assumptions=[goal_method(len(goals))],
        tables={"goals": rows},
        json={"verdict": overall(goals), "goals": rows},
        gate=overall(goals),
    )


PROCEDURE = Procedure(CheckRequest, play, analyse, present)
