"""Teaching a player, and measuring it on fresh games."""

import math
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice

from ....simcore.contract.game import Objective
from ....simcore.engine.match import Match, Player
from ....simcore.errors import InputError
from ....simcore.files import write_whole
from ....strategies.learned.network import SUFFIX, Network, read_network
from ....strategies.learned.training import STAGES, Training
from ....strategies.lineup import guide_for, learned_player, line_up, read_learned
from ...runner.arms import Arm, fresh_seed
from ...runner.events import Progress, Stage
from ...runner.request import read_game_count
from ...runner.runner import Runner
from ...runner.setup import SetUp
from ...storage.experiment import Record
from ..shared.learning import STEPS, games_within
from ..shared.procedure import Procedure
from ..shared.training.trainee import OBJECTIVE, OWN, TEAM, WIN, Trainee, settle_objective
from ..shared.training.watching import ALL_AT_ONCE, PART, watched_arms
from .analyse import LEARNER, OUTNUMBERED, SHARE, USUAL, analyse
from .present import PLAYER_FILE, present
from .request import LearnRequest

_SECONDS_OF_GAMES, _MOST_GAMES = 4, 20_000
_SHARE_FOR_EXPLAINING, _SHARE_FOR_A_STAGE = 0.4, 0.2
_MOST_WATCHED_GAMES = 5_000


def play(request: LearnRequest, runner: Runner) -> Record:
    setup, rules = runner.setup, runner.setup.rules
    count = None if request.games is None else read_game_count(request.games)
    training = _training(request, setup)
    usual = training.rivals[0] if training.rivals else line_up(rules)[0]
    stages = _stages(training, runner)
    learner = learned_player(rules, stages[-1], LEARNER)
    write_whole(runner.folder / PLAYER_FILE, stages[-1].content)

    trainee = _trainee(setup.match, usual, training)
    before, after = trainee.match, trainee.seating(learner)
    count = count or games_within(_SECONDS_OF_GAMES, after, _MOST_GAMES)
    fewer, few = (math.ceil(each * count) for each in (_SHARE_FOR_EXPLAINING, _SHARE_FOR_A_STAGE))
    runner.announce("fresh games")
    first = trainee.arm("the usual player", before, None, [f"{SHARE}.{USUAL}"])
    runner.play([first, trainee.arm("the learner", after, first, [f"{SHARE}.{LEARNER}"])], count)
    watched = min(fewer, _MOST_WATCHED_GAMES)
    watching = {"the usual player, watched": before, "the learner, watched": after}
    runner.play(watched_arms(watching, trainee.places, watched), watched)
    if tables := _whole_tables(trainee, learner, is_self_taught=not training.rivals):
        runner.play(tables, fewer)
    curve = _curve(runner, trainee, stages[:-1], few)

    runner.setup = SetUp(rules, (), setup.roles, setup.seed, after.players)
    header = stages[-1].header
    return runner.finish(
        replace(request, games=count),
        objective=trainee.objective,
        usual=usual.label,
        rivals=list(dict.fromkeys(each.label for each in training.rivals)),
        guided=header.guide is not None,
        training_games=header.games,
        impatience=header.impatience,
        trust=header.trust,
        curve=curve,
    )


def _training(request: LearnRequest, setup: SetUp) -> Training:
    rules, named, start = setup.rules, len(setup.strategies), None
    if named == rules.players:
        most = f"name at most {rules.players - 1} with" if rules.players > 1 else "leave out"
        raise InputError(f"One seat of the {rules.players} is the learner's, so {most} -s.")
    guide = guide_for(rules, not request.unguided)
    if request.start is not None:
        start = read_learned(rules.lookup.folder / request.start, rules, warns=False)
        guide = learned_player(rules, start)
        if request.unguided and guide.rate:
            raise InputError(f"{request.start} leans on the heuristic, so leave out --unguided.")
    return Training(rules, guide, setup.match.players[:named], request.effort, setup.seed, start)


def _stages(training: Training, runner: Runner) -> list[Network]:
    """The network after each stage. Those that a stopped command finished are only read."""
    training.warm_up()
    paths = [runner.scratch / f"stage-{stage + 1}{SUFFIX}" for stage in range(STAGES)]
    stages = list[Network]()
    with suppress(InputError):
        for path in paths:
            stages.append(read_network(path))

    def report(share: float) -> None:
        runner.monitor.emit(Progress(int(STEPS * share), STEPS, "steps"))

    runner.monitor.emit(Stage("Teaching a player these rules..."))
    for network in training.stages(tuple(stages), report):
        write_whole(paths[len(stages)], network.content)
        stages.append(network)
    return stages


def _trainee(match: Match, usual: Player, training: Training) -> Trainee:
    """The usual player, in the seats that the learner will take."""
    rules, objective = match.rules, settle_objective(match.rules, None)
    if objective == TEAM and training.rivals:
        objective = WIN if rules.game.objective == Objective.WINNING else OWN
    seats = rules.players if objective == TEAM else 1
    others = islice(cycle(training.rivals or [usual]), rules.players - seats)
    players = [replace(usual, label=USUAL)] * seats + list(others)
    return Trainee(replace(match, players=players), tuple(range(seats)), objective)


def _whole_tables(trainee: Trainee, learner: Player, is_self_taught: bool) -> list[Arm]:
    if trainee.objective == TEAM:
        return []
    match, usual, seats = trainee.match, trainee.start, trainee.match.rules.players
    before = Arm("a table of usual players", replace(match, players=[usual] * seats), only=())
    everyone = replace(match, players=[learner] * seats)
    arms = [before, Arm("a table of learners", everyone, before, (), {PART: ALL_AT_ONCE})]
    if is_self_taught:
        one = replace(match, players=[usual, *[learner] * (seats - 1)])
        kept, tags = [f"{SHARE}.{USUAL}"], {PART: OUTNUMBERED}
        arms.append(Arm("the usual player among learners", one, None, kept, tags))
    return arms


def _curve(
    runner: Runner, trainee: Trainee, stages: list[Network], games: int
) -> list[dict[str, float]]:
    rules, seed = trainee.match.rules, fresh_seed(trainee.match.seed, "learning curve")
    arms = [trainee.arm("before training", replace(trainee.match, seed=seed))]
    for network in stages:
        match = replace(trainee.seating(learned_player(rules, network, LEARNER)), seed=seed)
        arms.append(trainee.arm(f"after stage {network.header.stage}", match, arms[0]))
    _, *measured = runner.try_out(arms, games)
    return [
        {"stage": network.header.stage, "games": network.header.games}
        | dict(zip(("gain", "low", "high"), arm.difference(OBJECTIVE), strict=True))
        for network, arm in zip(stages, measured, strict=True)
    ]


PROCEDURE = Procedure(LearnRequest, play, analyse, present)
