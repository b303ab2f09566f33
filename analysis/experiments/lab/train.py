"""Can a strategy be found that breaks the game?"""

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
from ...statistics.lab.gain import (
    ALL_AT_ONCE,
    ALONE,
    PART,
    PUT_BACK,
    SAVED_FILE,
    TEAM,
    gain_in_words,
    is_better,
)
from ...statistics.lab.measured import Measured
from ..simulation import DEFAULT_SEED, read_game_count
from .arms import Arm
from .bench import Bench, Folder, GameCount, RulesGiven, Texts
from .calls import resumable
from .experiment import Experiment
from .habits import watched_arms
from .knobs import furthest_first
from .learning import Learner, Lesson, check_effort, training_budget
from .trainee import Trainee, Weights, has_weights, reweighted, settle_objective

START, TRAINED = "start", "trained"
_GAMES_SHARE, _FEWEST_GAMES = 0.04, 8_000
_SHARE_FOR_EXPLAINING = 0.4
_MOST_WATCHED_GAMES = 5_000
_MOST_USEFUL, _MOST_EXPLAINED = 4, 7


@resumable
def train(
    rules: RulesGiven,
    *,
    start: str | None = None,
    objective: str | None = None,
    effort: float = 1.0,
    strategies: Texts = (),
    games: GameCount = None,
    seed: int = DEFAULT_SEED,
    roles: Texts = (),
    threads: int | None = None,
    scheduler: str | None = None,
    out: Folder = None,
) -> Experiment:
    """Search for weights of the strategy `start` that do better, and save them as trained.toml.

    The `objective` is "first" or "win" for one seat among `strategies`, or "team" for all seats.
    `effort` multiplies the search's games. The result is then measured on `games` fresh ones.
    """
    bench = Bench(rules, strategies, roles, seed, threads, scheduler)
    trainee = _trainee(bench, start, settle_objective(bench.rules, objective))
    check_effort(effort)
    count = None if games is None else read_game_count(games)
    with bench.working("train", out) as folder:
        budget = training_budget(bench, trainee.match, effort)
        count = count or max(int(round(_GAMES_SHARE * budget, -3)), _FEWEST_GAMES)
        fewer = math.ceil(_SHARE_FOR_EXPLAINING * count)
        watched = min(fewer, _MOST_WATCHED_GAMES)
        with bench.progress(budget + 2 * (count + (2 + _MOST_EXPLAINED) * fewer + watched)):
            lesson = Learner(bench, trainee, budget, seed).learn()
            matches = {
                "the starting player": trainee.match_with({}, seed, START),
                "the trained player": trainee.match_with(lesson.weights, seed, TRAINED),
            }
            arms = list[Arm]()
            for label, match in matches.items():
                arms.append(trainee.arm(label, match, arms[0] if arms else None))
            _, trained = bench.play(arms, count)
            watching = {f"{label}, watched": match for label, match in matches.items()}
            bench.play(watched_arms(watching, trainee.places, watched), watched)
            if is_better(trained):
                bench.play([*_one_by_one(trainee, lesson), *_all_at_once(trainee, lesson)], fewer)
        _save(folder / SAVED_FILE, trainee, lesson.weights, trained)
        options = {"--start": [start] if start else [], "--objective": [trainee.objective]}
        return bench.finish(
            {**options, "--effort": [f"{effort:g}"], "-n": [count]}, **_as_stored(trainee, lesson)
        )


def _trainee(bench: Bench, asked: str | None, objective: str) -> Trainee:
    rules, table, named = bench.rules, bench.match.players, len(bench.strategies)
    if objective == TEAM and (len(set(bench.strategies)) > 1 or (named and asked)):
        other = " To train one seat beside others, add --objective win." * (rules.players > 1)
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
    return Trainee(replace(bench.match, players=players), tuple(range(seats)), objective)


def _apart(opponent: Player) -> Player:
    """Players with one label are pooled, and an opponent must not be with the trained player."""
    is_taken = opponent.label in (START, TRAINED)
    return replace(opponent, label=f"{opponent.label} (opponent)") if is_taken else opponent


def _one_by_one(trainee: Trainee, lesson: Lesson) -> Iterator[Arm]:
    """The weights that seemed most useful, and that went furthest: moved alone, and put back."""
    seed, weights = trainee.match.seed, lesson.weights
    furthest = furthest_first(lesson.knobs, weights)
    yield (none := trainee.arm("no weight moved", trainee.match_with({}, seed, TRAINED)))
    yield (every := trainee.arm("every weight moved", trainee.match_with(weights, seed, TRAINED)))
    for name in list(dict.fromkeys([*islice(weights, _MOST_USEFUL), *furthest]))[:_MOST_EXPLAINED]:
        others = {key: value for key, value in weights.items() if key != name}
        for part, some, against in (ALONE, {name: weights[name]}, none), (PUT_BACK, others, every):
            match = trainee.match_with(some, seed, TRAINED)
            yield trainee.arm(f"{name} {part}", match, against, (), **{PART: part, "weight": name})


def _all_at_once(trainee: Trainee, lesson: Lesson) -> Iterator[Arm]:
    if trainee.objective != TEAM:
        trained = replace(reweighted(trainee.start, lesson.weights), label=TRAINED)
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


def _as_stored(trainee: Trainee, lesson: Lesson) -> dict[str, Any]:
    knobs = {knob.name: knob for knob in lesson.knobs}
    return {
        "objective": trainee.objective,
        "start": trainee.start.spec,
        "weights": [
            {
                "weight": name,
                "start": knobs[name].start,
                "trained": value,
                "at_limit": value in (knobs[name].low, knobs[name].high),
                "description": knobs[name].description,
            }
            for name, value in lesson.weights.items()
        ],
        "searched": list(knobs),
        "idle": lesson.idle,
        "curve": lesson.curve,
        "generations": lesson.generations,
        "training_games": lesson.games,
    }
