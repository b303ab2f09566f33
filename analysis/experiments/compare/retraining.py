"""Letting the players adapt to each rule set of a comparison."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ....simcore.engine.match import Match
from ....simcore.errors import InputError
from ...runner.arms import Arm, fresh_seed
from ...runner.runner import Runner
from ..shared.training.search import WeightSearch, check_effort, training_budget
from ..shared.training.trainee import (
    OBJECTIVE,
    TEAM,
    Trainee,
    has_weights,
    is_better,
    reweighted,
    settle_objective,
)
from .adapted import RETRAINED, TRAININGS

# Of what `train` spends, for each rule set and each of the two trainings.
_SHARE_OF_EFFORT = 0.4
_CHECKING_SHARE, _FEWEST_CHECKING_GAMES = 0.05, 500
Lessons = list[dict[str, Any]]


class Retraining:
    """Trains the weights of the named strategies under each rule set.

    One training gives every rule set the same seed, so that equal rules get equal players.
    """

    def __init__(self, runner: Runner, effort: float) -> None:
        check_effort(effort)
        if not any(map(has_weights, runner.setup.match.players)):
            raise InputError("--retrain needs a strategy with weights, and this table has none.")
        self._runner, self._effort = runner, effort

    def adapted(self, arms: Sequence[Arm]) -> list[Arm]:
        """The baseline and its variants again, once for each training."""
        runner, found = self._runner, list[Arm]()
        budget = training_budget(runner, runner.setup.match, _SHARE_OF_EFFORT * self._effort)
        different = sum(not arm.is_identical for arm in arms)
        with runner.progress(round(len(TRAININGS) * different * budget * (1 + _CHECKING_SHARE))):
            for training in TRAININGS:
                seed, baseline = fresh_seed(runner.setup.seed, f"retraining {training}"), None
                first = self._adapt(arms[0].match, budget, seed)
                for number, arm in enumerate(arms):
                    is_same = not number or arm.is_identical
                    match, lessons = first if is_same else self._adapt(arm.match, budget, seed)
                    tags = {RETRAINED: training, "rules": number, "lessons": lessons}
                    label = f"{arm.label}, after training {training}"
                    match = replace(arm.match, players=match.players)
                    found.append(Arm(label, match, baseline, tags=tags))
                    baseline = baseline or found[-1]
        return found

    def _adapt(self, match: Match, budget: int, seed: int) -> tuple[Match, Lessons]:
        """Each strategy trains against the table as it was, and all its seats keep a real gain."""
        players, lessons, objective = list(match.players), [], settle_objective(match.rules, None)
        strategies = list(_strategies(match))
        budget //= max(len(strategies), 1)
        for places in strategies:
            trainee = Trainee(match, places if objective == TEAM else places[:1], objective)
            learnt = (
                WeightSearch(self._runner, trainee, budget, seed).learn(with_curve=False).weights
            )
            check = fresh_seed(seed, "check")
            before = trainee.arm("the starting player", trainee.match_with({}, check))
            after = trainee.arm("the trained player", trainee.match_with(learnt, check), before)
            games = max(round(_CHECKING_SHARE * budget), _FEWEST_CHECKING_GAMES)
            _, trained = self._runner.try_out([before, after], games)
            kept = dict(learnt) if is_better(trained) else {}
            for place in places:
                players[place] = reweighted(players[place], kept)
            gain = trained.difference(OBJECTIVE)._asdict()
            gain["kind"] = trained.family_of(OBJECTIVE).kind
            lessons.append({"start": trainee.start.spec, "weights": kept, **gain})
        return replace(match, players=players), lessons


def _strategies(match: Match) -> Iterator[tuple[int, ...]]:
    """The places of each that can be trained."""
    places = defaultdict[tuple[str, str], list[int]](list)
    for place, player in enumerate(match.players):
        if has_weights(player):
            places[player.label, player.spec].append(place)
    return map(tuple, places.values())
