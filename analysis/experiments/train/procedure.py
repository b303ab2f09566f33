"""Training a player, and measuring it and what it changed on fresh games."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from ....simcore.engine.match import Player
from ....simcore.errors import InputError
from ....strategies.lineup import default_strategy, playing_by, read_player
from ....strategies.saved import Saved, write_saved
from ...runner.arms import Arm
from ...runner.request import read_game_count
from ...runner.runner import Runner
from ...runner.setup import SetUp
from ...statistics.measured import Measured
from ...storage.experiment import Record
from ..shared.procedure import Procedure
from ..shared.training.search import Trained, WeightSearch, check_effort, training_budget
from ..shared.training.trainee import (
    TEAM,
    Trainee,
    Weights,
    has_weights,
    is_better,
    reweighted,
    settle_objective,
)
from ..shared.training.watching import ALL_AT_ONCE, PART, watched_arms
from ..shared.training.weights import furthest_first
from .analyse import ALONE, PUT_BACK, analyse
from .present import SAVED_FILE, gain_in_words, present
from .request import TrainRequest

START, TRAINED = "start", "trained"
_GAMES_SHARE, _FEWEST_GAMES = 0.04, 8_000
_SHARE_FOR_EXPLAINING = 0.4
_MOST_WATCHED_GAMES = 5_000
_MOST_USEFUL, _MOST_EXPLAINED = 4, 7


def play(request: TrainRequest, runner: Runner) -> Record:
    setup, effort, seed = runner.setup, request.effort, request.seed
    trainee = _trainee(setup, request.start, settle_objective(setup.rules, request.objective))
    check_effort(effort)
    count = None if request.games is None else read_game_count(request.games)
    budget = training_budget(runner, trainee.match, effort)
    count = count or max(int(round(_GAMES_SHARE * budget, -3)), _FEWEST_GAMES)
    fewer = math.ceil(_SHARE_FOR_EXPLAINING * count)
    watched = min(fewer, _MOST_WATCHED_GAMES)
    with runner.progress(budget + 2 * (count + (2 + _MOST_EXPLAINED) * fewer + watched)):
        found = WeightSearch(runner, trainee, budget, seed).learn()
        matches = {
            "the starting player": trainee.match_with({}, seed, START),
            "the trained player": trainee.match_with(found.weights, seed, TRAINED),
        }
        arms = list[Arm]()
        for label, match in matches.items():
            arms.append(trainee.arm(label, match, arms[0] if arms else None))
        _, trained = runner.play(arms, count)
        watching = {f"{label}, watched": match for label, match in matches.items()}
        runner.play(watched_arms(watching, trainee.places, watched), watched)
        if is_better(trained):
            runner.play([*_one_by_one(trainee, found), *_all_at_once(trainee, found)], fewer)
    _save(runner.folder / SAVED_FILE, trainee, found.weights, trained)
    settled = replace(request, objective=trainee.objective, games=count)
    return runner.finish(settled, **_as_stored(trainee, found))


def _trainee(setup: SetUp, asked: str | None, objective: str) -> Trainee:
    rules, table, named = setup.rules, setup.match.players, len(setup.strategies)
    if objective == TEAM and (len(set(setup.strategies)) > 1 or (named and asked)):
        other = (
            " To train one seat beside others, add --objective win." if rules.players > 1 else ""
        )
        raise InputError(
            f"Every seat is trained here, from one strategy, so name just one, with --start.{other}"
        )
    if objective != TEAM and named == rules.players:
        raise InputError(
            f"One of the {rules.players} seats is the trained player's, so name at most "
            f"{rules.players - 1} with -s."
        )
    if objective == TEAM and named:
        start = table[0]
    else:
        start = read_player(rules, asked or default_strategy(rules.game))
    if not has_weights(start):
        raise InputError(
            f"{start.spec} has no weights to train. Use --start to name a preset, a .toml, or a "
            "FILE.py:function whose keyword defaults are its weights."
        )
    seats = rules.players if objective == TEAM else 1
    others = islice(cycle(table[: named or 1]), rules.players - seats)
    players = [replace(start, label=START)] * seats + [_apart(player) for player in others]
    return Trainee(replace(setup.match, players=players), tuple(range(seats)), objective)


def _apart(opponent: Player) -> Player:
    """Players with one label are pooled, and an opponent must not be with the trained player."""
    is_taken = opponent.label in (START, TRAINED)
    return replace(opponent, label=f"{opponent.label} (opponent)") if is_taken else opponent


def _one_by_one(trainee: Trainee, found: Trained) -> Iterator[Arm]:
    """The weights that seemed most useful, and that went furthest: moved alone, and put back."""
    seed, weights = trainee.match.seed, found.weights
    furthest = furthest_first(found.trainables, weights)
    yield (none := trainee.arm("no weight moved", trainee.match_with({}, seed, TRAINED)))
    yield (every := trainee.arm("every weight moved", trainee.match_with(weights, seed, TRAINED)))
    for name in list(dict.fromkeys([*islice(weights, _MOST_USEFUL), *furthest]))[:_MOST_EXPLAINED]:
        others = {key: value for key, value in weights.items() if key != name}
        for part, some, against in (ALONE, {name: weights[name]}, none), (PUT_BACK, others, every):
            match = trainee.match_with(some, seed, TRAINED)
            yield trainee.arm(f"{name} {part}", match, against, (), **{PART: part, "weight": name})


def _all_at_once(trainee: Trainee, found: Trained) -> Iterator[Arm]:
    if trainee.objective != TEAM:
        trained = replace(reweighted(trainee.start, found.weights), label=TRAINED)
        before, after = (
            replace(trainee.match, players=[player] * len(trainee.match.players))
            for player in (trainee.start, trained)
        )
        yield (reference := Arm("a table of starting players", before, only=()))
        yield Arm("a table of trained players", after, reference, (), {PART: ALL_AT_ONCE})


def _save(path: Path, trainee: Trainee, weights: Weights, trained: Measured) -> None:
    rules, start = trainee.match.rules, trainee.start
    player = reweighted(start, weights if is_better(trained) else {})
    found = playing_by(rules.game, start)
    assert found is not None, "only a player with weights is trained"
    heuristic, preset = found
    usual, settings = heuristic.settings(preset, rules.mode), player.settings
    changed = [name for name in {**weights, **settings} if settings[name] != usual[name]]
    base = f"{start.plugin.path}:{start.base}" if start.plugin else start.base
    write_saved(
        path,
        rules,
        Saved(base, {name: settings[name] for name in changed}),
        gain_in_words(trained, trainee.objective, start.spec),
        {name: weight.description for name, weight in heuristic.declared.items()},
    )


def _as_stored(trainee: Trainee, found: Trained) -> dict[str, Any]:
    trainables = {trainable.name: trainable for trainable in found.trainables}
    return {
        "objective": trainee.objective,
        "start": trainee.start.spec,
        "weights": [
            {
                "weight": name,
                "start": trainables[name].start,
                "trained": value,
                "at_limit": value in (trainables[name].low, trainables[name].high),
                "description": trainables[name].description,
            }
            for name, value in found.weights.items()
        ],
        "searched": list(trainables),
        "idle": found.idle,
        "curve": found.curve,
        "generations": found.generations,
        "training_games": found.games,
    }


PROCEDURE = Procedure(TrainRequest, play, analyse, present)
