"""Playing every table of a tournament or a ladder."""

from collections import defaultdict
from dataclasses import replace

from ....simcore.contract.game import Objective
from ....simcore.totals.ratios import AIMS
from ....strategies import learned
from ....strategies.lineup import default_strategy, presets_of
from ...reports.document import Document
from ...runner.arms import Arm
from ...runner.request import as_list, read_game_count
from ...runner.runner import Runner
from ...runner.setup import SetUp
from ...storage.experiment import Record
from ..shared.procedure import Procedure
from .aims import Aims
from .aims_report import aims_document, aims_overview
from .contest import Contest
from .contest_report import contest_document, contest_overview
from .ladder import Ladder
from .ladder_report import ladder_document
from .learned_rung import play_learned_rung
from .request import TournamentRequest
from .round_robin import round_robin_arms
from .rungs import ladder_arms
from .teams import Teams
from .teams_report import teams_document, teams_overview


def play(request: TournamentRequest, runner: Runner) -> Record:
    rules = runner.seatings[0].rules_from(runner.load_rules(request.rules))
    runner.setup = SetUp(rules, (), request.roles, request.seed)
    count = None if request.games is None else read_game_count(request.games)
    plan = ladder_arms if request.ladder else round_robin_arms
    named = as_list(request.strategies)
    # On a ladder, `learned` stands for several trainings, which make one rung together.
    is_named = (
        request.ladder and learned.NAME in named and learned.NAME not in presets_of(rules.game)
    )
    others = [each for each in named if each != learned.NAME] or [default_strategy(rules.game)]
    usual_games, parameters = plan(runner.setup.match, others if is_named else named)
    batches: dict[int, list[Arm]] = defaultdict(list)
    for arm, usual in usual_games.items():
        batches[count or usual].append(arm)
    with runner.progress(sum(size * len(arms) for size, arms in batches.items())):
        for size, arms in batches.items():
            runner.play(arms, size)
    if is_named or (request.ladder and not named):
        play_learned_rung(runner, count, is_named)
    return runner.finish(replace(request, games=count), ladder=bool(request.ladder), **parameters)


def analyse(record: Record) -> Aims | Contest | Teams | Ladder:
    arms, parameters = record.arms, record.parameters
    if parameters["ladder"]:
        return Ladder(arms, parameters["rungs"])
    for objective, aim in AIMS.items():
        if parameters.get("objective") == objective:
            is_more_better = objective == Objective.SCORE
            return Aims(arms, parameters["strategies"], f"{aim}.strategy", is_more_better)
    if arms[0].outline.competitive:
        return Contest(arms, parameters["strategies"], parameters["commons"])
    return Teams(arms, parameters["strategies"])


def present(result: Aims | Contest | Teams | Ladder) -> Document:
    if isinstance(result, Ladder):
        return ladder_document(result)
    if isinstance(result, Aims):
        return aims_document(result)
    return contest_document(result) if isinstance(result, Contest) else teams_document(result)


def verdict_in_words(result: Aims | Contest | Teams) -> str:
    """Whether a strategy dominates, without the advice on how many games to play."""
    if isinstance(result, Aims):
        return aims_overview(result, with_advice=False)
    if isinstance(result, Contest):
        return contest_overview(result, with_advice=False)
    return teams_overview(result, with_advice=False)


PROCEDURE = Procedure(TournamentRequest, play, analyse, present)
