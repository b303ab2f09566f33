"""The experiment inside a `run --robust`. The run's own report tests its findings against it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from .....simcore.engine.match import Player
from .....simcore.rules.ruleset import RuleSet
from .....simcore.runs.manifest import StoredRules
from ....formatting import A_SHARE, percent, span
from ....reports.document import Document, Exhibit, Section, Table
from ....runner.request import ROBUSTNESS, Request
from ....runner.runner import Runner
from ....runner.setup import SetUp
from ....statistics.measured import Measured
from ....storage.experiment import Record
from ..procedure import Procedure
from .analyse import ROBUST, Robustness
from .play import RobustnessCheck
from .present import robust_method, robustness_notes


@dataclass(frozen=True, kw_only=True)
class RobustRequest(Request):
    """The check of one run. `players` are the run's own, since their files may have changed."""

    command: ClassVar[str] = ROBUST

    players: Sequence[Player] = ()

    def command_line(self, rules: RuleSet | StoredRules) -> str:
        return super().command_line(rules).replace(ROBUST, "run", 1) + f" {ROBUSTNESS.flag}"


class NothingToTestError(Exception):
    """Raised before any folder is made, if neither the cards nor the players can be varied."""


@dataclass(frozen=True)
class Checks:
    robustness: Robustness
    arms: Sequence[Measured]


def play(request: RobustRequest, runner: Runner) -> Record:
    rules = runner.load_rules(request.rules)
    runner.setup = SetUp(rules, request.strategies, request.roles, request.seed, request.players)
    games = runner.setup.game_count(request.games)
    check = RobustnessCheck(runner.setup, games)
    if not check.has_tests(games):
        raise NothingToTestError
    runner.play(check.arms, check.games)
    check.play_with_learners(runner, games)
    return runner.finish(request, robust=check.parameters)


def analyse(record: Record) -> Checks:
    return Checks(Robustness(record.parameters[ROBUST], record.arms), record.arms)


def present(checks: Checks) -> Document:
    rows = [
        {"variant": arm.number, "with": arm.label, "metric": metric, **estimate._asdict()}
        for arm in checks.arms
        for metric, (_, estimate) in arm.described.items()
    ]
    wins = [
        (arm.label, percent(arm["win_rate"].value), span(arm["win_rate"], A_SHARE))
        for arm in checks.arms
    ]
    exhibit = Exhibit(
        "checks", "How often the game is won", Table(("With", "Games won", "95% interval"), wins)
    )
    return Document(
        title="other cards and players",
        overview="The findings that these games test are in the report of the run, one folder up.",
        notes=robustness_notes(checks.robustness),
        sections=lambda: [Section("Each check", [exhibit])],
        assumptions=[robust_method(checks.arms[0].games)],
        tables={"metrics": rows},
    )


PROCEDURE = Procedure(RobustRequest, play, analyse, present)
