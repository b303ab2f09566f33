"""Letting learned players adapt to each rule set of a comparison."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ....simcore.engine.match import Match, Player
from ....strategies.lineup import line_up
from ...runner.arms import Arm, fresh_seed
from ...runner.runner import Runner
from ...storage.players import kept_name
from ..shared.learning import Learners, games_within, seating_all
from ..shared.training.trainee import OBJECTIVE, TEAM, Trainee, settle_objective
from .adapted import FILE, RETRAINED

_SECONDS_A_TABLE, _SECONDS_A_CHECK = 5, 0.5


def is_for_learners(runner: Runner) -> bool:
    """Whether learned players do the adapting. Named heuristics adapt their weights instead."""
    setup = runner.setup
    if setup.rules.lookup.former_weights or len(setup.match.labels) > 1:
        return False
    return not setup.strategies or setup.match.players[0].learned is not None


def play_relearned(runner: Runner, learners: Learners, arms: Sequence[Arm], games: int) -> None:
    """The baseline and its variants again, once for each training, and each time on new deals."""
    found = list[Arm]()
    for training, players in enumerate(learners.under([arm.match.rules for arm in arms]), start=1):
        seed, baseline = fresh_seed(runner.setup.seed, f"retraining {training}"), None
        for number, (arm, player) in enumerate(zip(arms, players, strict=True)):
            match = replace(seating_all(arm.match, player), seed=seed)
            lesson = _lesson(runner, match, player, games)
            tags = {RETRAINED: training, "rules": number, "lessons": [lesson]}
            found.append(Arm(f"{arm.label}, after training {training}", match, baseline, tags=tags))
            baseline = baseline or found[-1]
    runner.play(found, games_within(_SECONDS_A_TABLE, found[0].match, games))


def _lesson(runner: Runner, match: Match, learner: Player, most_games: int) -> dict[str, Any]:
    """How much better `learner` does than the usual player, among usual players or as a team."""
    rules, objective = match.rules, settle_objective(match.rules, None)
    seats, usual = rules.players if objective == TEAM else 1, line_up(rules)[0]
    before = replace(match, players=[usual] * rules.players, seed=fresh_seed(match.seed, "check"))
    trainee = Trainee(before, tuple(range(seats)), objective)
    first, after = trainee.arm("the usual player", before), trainee.seating(learner)
    games = games_within(_SECONDS_A_CHECK, after, most_games)
    _, measured = runner.try_out([first, trainee.arm("the learner", after, first)], games)
    gain = measured.difference(OBJECTIVE)._asdict()
    kind = measured.family_of(OBJECTIVE).kind
    return {"start": usual.spec, FILE: kept_name(learner.checksum), "kind": kind, **gain}
