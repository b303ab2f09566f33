"""The learner, on games whose best play is known, and the player that it leaves."""

import io
import json
import logging
import math
import pickle
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from tippingpoint.simcore.compiled.records import copy_of
from tippingpoint.simcore.contract.game import Objective
from tippingpoint.simcore.contract.meanings import Meanings
from tippingpoint.simcore.engine.executor import in_chunks
from tippingpoint.simcore.engine.match import Match, Player, Playthrough
from tippingpoint.simcore.errors import InputError
from tippingpoint.simcore.registry import find_game, game_names
from tippingpoint.simcore.rules.book import built_in
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.simcore.rules.ruleset import tweaked
from tippingpoint.simcore.totals.choices import count_choices
from tippingpoint.strategies.learned import cache as player_cache
from tippingpoint.strategies.learned.choosing import Mind
from tippingpoint.strategies.learned.fields import numbers_of
from tippingpoint.strategies.learned.layers import MOVERS, VALUES
from tippingpoint.strategies.learned.network import from_content, read_network
from tippingpoint.strategies.learned.survey import refitted
from tippingpoint.strategies.learned.training import Training
from tippingpoint.strategies.lineup import guide_for, learned_player, line_up, read_player

from support import dice_game
from support.dice_game import KEEP, REROLL, dice_match
from support.game_files import EXAMPLES, edited

SAMPLE = Path(__file__).parents[1] / "samples" / "player-format-1.npz"
RANDOM = Player("random", "random")


def seated(network):
    return Player("learned", "learned", learned=network)


@cache
def briefly_taught(game):
    rules = load_rules(game)
    return learned_player(rules, Training(rules, guide_for(rules), effort=0.01).finished())


def credit_of_the_first(match, games):
    outcomes, seats = match.play(range(games)).outcomes, match.rules.players
    first = outcomes["first"][:, :seats]
    return (first & (outcomes["player"][:, :seats] == 0)).sum(axis=1) / first.sum(axis=1).clip(1)


def choices_at_dice(match, seat):
    """For each pair of the mover's die and the other's, how often each choice was made."""
    choices, playthrough = Counter(), Playthrough(match, 0)
    for game in range(720):
        playthrough.workspace.round_key[seat] = game
        playthrough.hidden.key, playthrough.state.seat = game, seat
        dice = game % 6, game // 6 % 6
        playthrough.state.total[seat], playthrough.state.total[1 - seat] = dice
        choices[*dice, playthrough.choose() & 1] += 1
    return choices


def test_it_keeps_a_winning_die_and_rolls_a_losing_one_without_peeking_at_the_roll():
    rules = dice_match(players=2).rules
    network = Training(rules, RANDOM, effort=0.05).finished()
    assert "total" in network.header.encoding.luck[REROLL]
    assert KEEP not in network.header.encoding.luck
    choices = choices_at_dice(Match(rules, [seated(network)] * 2, 0), seat=1)
    assert {choice for own, rival, choice in choices if own > rival + 1 and rival > 1} == {KEEP}
    assert {choice for own, rival, choice in choices if own < rival < 5} == {REROLL}


def test_playing_for_score_it_keeps_a_high_die_even_when_behind():
    game = replace(dice_game.GAME, objective=Objective.SCORE)
    rules = tweaked(built_in(game), "plain", 2, "dice", ["bonus=500"])
    match = Match(rules, [seated(Training(rules, RANDOM, effort=0.05).finished())] * 2, 0)
    # The best play keeps a 3, 4 or 5 of the faces 0 to 5, and so averages 3.25.
    scores = match.play(range(4000)).outcomes["score"][:, :2] - 500
    assert scores.mean() == pytest.approx(3.25, abs=4 * scores.std() / math.sqrt(scores.size))


def test_it_beats_a_heuristic_that_it_was_not_shown_and_follows_a_planted_bargain_and_trap():
    rules = load_rules(EXAMPLES / "village.py", players=2)
    usual = Training(rules, guide_for(rules, False), effort=0.08).finished()
    credit = credit_of_the_first(Match(rules, [seated(usual), guide_for(rules)], 1), 2000)
    assert credit.mean() > 0.5 + 3 * credit.std() / math.sqrt(len(credit))

    def uptake(rules, network):
        match = Match(rules, [seated(network)] * 2, 1)
        offered, taken = count_choices(match, range(500), [0, 1], list(rules.card_ids), 1)
        return dict(zip(rules.names("buildings"), taken[0] / offered[0].clip(1), strict=True))

    before = uptake(rules, usual)
    bargain, trap = min(before, key=before.get), max(before, key=before.get)
    planted = rules.changed(
        [
            f"buildings.{bargain}.points=12",
            *(f"buildings.{trap}.{x}=0" for x in ("points", "income")),
        ]
    )
    adapted = Training(planted, guide_for(rules, False), effort=0.04, start=usual).finished()
    after = uptake(planted, adapted)
    assert after[bargain] > before[bargain] + 0.2
    assert after[trap] < before[trap] - 0.2


def test_a_training_that_loses_its_way_goes_back_to_its_strongest_stage(monkeypatch):
    rules = load_rules(EXAMPLES / "village.py", players=2)
    training = Training(rules, guide_for(rules, False), effort=0.02)
    *stages, sound = training.stages([], print)
    ruined = sound.changed(games=20_000)
    ruined.weights[VALUES:MOVERS] *= -1
    monkeypatch.setattr(Training, "_practised", lambda *_: ruined)
    (kept,) = training.stages(stages, print)
    assert (kept.header.stage, kept.header.games) == (10, 20_000)
    match = Match(rules, [seated(kept), seated(ruined)], 1)
    assert credit_of_the_first(match, 200).mean() > 0.8


def test_a_seed_gives_one_player_on_any_threads_and_after_a_stop_at_any_stage(
    tmp_path, monkeypatch
):
    rules = dice_match(players=3).rules
    trainings = [Training(rules, RANDOM, effort=0.01, seed=seed) for seed in (0, 1)]
    stages = list(trainings[0].stages([], print))
    *_, resumed = trainings[0].stages([from_content(s.content, "saved") for s in stages[:3]], print)
    monkeypatch.setattr(player_cache.cache, "folder", lambda: tmp_path)
    together = player_cache.taught(trainings, threads=2)
    assert stages[-1].content == resumed.content == together[0].content != together[1].content
    monkeypatch.setattr(Training, "finished", None)
    assert player_cache.taught(trainings[1:])[0].content == together[1].content


def test_fitting_the_inputs_afresh_keeps_what_was_learned():
    rules = dice_match(players=2).rules
    network = Training(rules, RANDOM, effort=0.02).finished()
    wider = dice_match("sides=12", players=2, lineup=[seated(network)] * 2)
    fitted = refitted(network, wider, 2, 2000)
    before, after = (each.header.encoding.features["total[0]"] for each in (network, fitted))
    assert (before.origin, before.scale) != (after.origin, after.scale)

    def worth(network):
        playthrough = Playthrough(Match(rules, [seated(network)] * 2, 0), 5)
        playthrough.choose()
        return Mind.from_address(playthrough.workspace.rooms[0]).candidates[0].worth

    assert worth(fitted) == pytest.approx(worth(network), abs=0.005)


@pytest.mark.parametrize("game", game_names())
def test_it_learns_nothing_from_what_is_hidden(game):
    rules, tested = load_rules(game), 0
    match = Match(rules, [briefly_taught(game)] * rules.players, 2)
    playthrough, asked = Playthrough(match, 0), Playthrough(match, 0)
    mind = Mind.from_address(asked.workspace.rooms[0])

    def thoughts(hidden):
        asked.state, asked.hidden = copy_of(playthrough.state), hidden
        asked.workspace.choices_made[:] = [0] * len(asked.workspace.choices_made)
        return asked.choose(), [each.worth for each in mind.candidates[: mind.count]]

    while not playthrough.is_over:
        guess = copy_of(playthrough.hidden)
        rules.game.entries["redeal"](playthrough.state, guess, rules.record, 9)
        tested += bytes(guess) != bytes(playthrough.hidden)
        assert thoughts(guess) == thoughts(copy_of(playthrough.hidden))
        playthrough.step()
    assert tested > 50


@pytest.mark.parametrize("game", game_names())
def test_each_games_meanings_name_its_own_fields(game):
    declared = find_game(game)
    seats = max(mode.players[-1] for mode in declared.modes)
    assert not list(declared.meanings.faults(declared.state, seats))


def test_meanings_that_do_not_fit_are_named():
    state = find_game("one-earth").state
    wrong = Meanings(per_seat=["turn.donor"], seats=["turn.doner"], bit_sets="levies")
    assert list(wrong.faults(state, 5)) == [
        "To be per_seat, turn.donor must be a list of at least 5 items.",
        "The State has no field 'turn.doner' for seats. Did you mean 'turn.donor'?",
        "In the meanings, bit_sets must be a list of field names.",
    ]


def test_lists_by_seat_are_guessed_in_a_game_file_that_does_not_say(tmp_path):
    path = edited(
        "village.py",
        tmp_path,
        ("    sales: int", "    road: list[int] = kit.array(5)\n    sales: int"),
    )
    numbers = numbers_of(load_rules(path).game, 3)
    assert len(numbers["coins[seat]"].offsets) == 3
    assert "road[0]" in numbers


def test_a_format_1_player_plays_as_it_did_on_any_threads_and_in_another_process():
    rules = load_rules("one-earth")
    player = read_player(rules, str(SAMPLE))
    travelled = replace(player, learned=pickle.loads(pickle.dumps(player.learned)))
    for each, threads in (player, 1), (travelled, 3):
        chunks = in_chunks(Match(rules, [each] * 4, 0).play, range(60), threads, 7)
        outcomes = np.concatenate([chunk.outcomes for chunk in chunks])
        assert [outcomes[field].sum() for field in ("decisions", "rounds", "score")] == [
            5413,
            430,
            3406,
        ]


def test_it_can_sit_beside_a_search_and_noise_weakens_it():
    rules = load_rules("one-earth")
    table = line_up(rules, ["search:budget=4", str(SAMPLE), "balanced"])
    assert Match(rules, table, 0).play(range(4)).outcomes["rounds"].all()
    sober, tipsy = (
        credit_of_the_first(Match(rules, line_up(rules, [spec, *["balanced"] * 3]), 0), 600)
        for spec in (str(SAMPLE), f"{SAMPLE}:noise=0.5")
    )
    assert (sober - tipsy).mean() > 3 * (sober - tipsy).std() / math.sqrt(600)


@pytest.mark.parametrize("players", [3, 5])
def test_at_a_table_of_another_size_it_plays_with_a_warning(players, caplog):
    rules = load_rules("one-earth", players=players)
    with caplog.at_level(logging.WARNING):
        table = line_up(rules, [str(SAMPLE)])
    assert "at a table of 4" in caplog.text
    assert Match(rules, table, 0).play(range(50)).outcomes["win"].any()


def _with(header=(), weights=None):
    network, file = read_network(SAMPLE), io.BytesIO()
    written = json.dumps(network.header.model_dump(mode="json") | dict(header)).encode()
    weights = network.weights if weights is None else weights(network.weights)
    np.savez(file, header=np.frombuffer(written, np.uint8), weights=weights)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"", "is damaged"),
        (lambda: SAMPLE.read_bytes()[:-40], "is damaged"),
        (lambda: SAMPLE.read_bytes()[:9000] + b"?" + SAMPLE.read_bytes()[9001:], "is damaged"),
        (lambda: _with(weights=lambda weights: weights[:-1]), "is damaged"),
        (lambda: _with(weights=lambda weights: weights * np.nan), "is damaged"),
        (lambda: _with(weights=lambda weights: weights.astype(object)), "is damaged"),
        (lambda: _with({"format": 2}), "Upgrade tippingpoint"),
        (lambda: _with({"game": "pig"}), "learned to play pig, not one-earth"),
    ],
)
def test_a_damaged_file_or_one_for_another_game_is_refused(tmp_path, content, message):
    (path := tmp_path / "player.npz").write_bytes(content())
    with pytest.raises(InputError, match=message):
        read_player(load_rules("one-earth"), str(path))


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("learned:effort=0", "from 0.01 to 1,000"),
        ("learned:seed=0.5", "whole number"),
        ("learned:guided=2", "without the heuristic"),
        ("learned:nois=1", "Did you mean 'noise'"),
        ("missing.npz", "Cannot read missing.npz"),
    ],
)
def test_bad_settings_are_refused_before_any_training(spec, message, monkeypatch):
    monkeypatch.setattr(Training, "finished", None)
    with pytest.raises(InputError, match=message):
        read_player(load_rules("one-earth"), spec)


def test_a_games_own_strategy_may_be_called_learned(tmp_path):
    path = edited("pig.py", tmp_path, ("def hold", "def learned"), ("[hold]", "[learned]"))
    player = read_player(load_rules(path), "learned:at=9")
    assert (player.learned, player.weights.at) == (None, 9)
