"""The ladder's verdicts and the deal's share, where the truth is known."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.shared.noise import _errors
from tippingpoint.analysis.experiments.tournament.ladder import Ladder, Rung
from tippingpoint.analysis.experiments.tournament.luck import deal_share
from tippingpoint.analysis.experiments.tournament.procedure import present
from tippingpoint.analysis.experiments.tournament.rungs import measuring
from tippingpoint.simcore.engine.match import Match
from tippingpoint.strategies.lineup import line_up

from support.planted import played_by


def rungs_for(labels):
    rules, arms = tp.load_rules("earth-rising", players=2), []
    for label in labels:
        match = Match(rules, line_up(rules, f"{label}=random"), 0)
        arms.append(measuring(match, match.players[0], match.players[0]))
        arms[-1].tags.update(rung=label, budget=label == "deep")
    arms[0].tags["standard"] = labels[0]
    return arms


def ladder(chances, games):
    played = played_by(lambda labels: [chances[labels[0]]], rungs_for(list(chances)), games)
    return present(Ladder(played, list(chances)))


def test_a_rising_ladder_never_falls_and_says_that_search_is_ahead():
    answer = ladder({"plain": 0.5, "better": 0.6, "deep": 0.8}, 1_000)
    assert answer.json["falls"] == []
    assert "rises at 2 of its 2 steps" in answer.overview
    assert "deep beats plain beyond the interval" in answer.findings[0].text


def test_a_fall_too_slow_to_see_in_one_step_is_found():
    answer = ladder({"plain": 0.5, "next": 0.493, "deep": 0.486}, 40_000)
    assert [(fall["from"], fall["to"]) for fall in answer.json["falls"]] == [("plain", "deep")]
    assert "The ladder falls" in answer.overview


def test_a_few_games_of_search_claim_nothing():
    answer = ladder({"plain": 0.8, "deep": 0.85}, lambda arm: 24 if arm.tags["budget"] else 5_000)
    assert not answer.findings
    assert any("Too noisy to tell whether deep beats plain" in note for note in answer.notes)
    assert any("could miss a fall" in note for note in answer.notes)


def test_where_nobody_wins_the_ladder_advises_no_more_games(rules):
    stalling, rungs = rules.changed("max_rounds=1"), ["random", "balanced"]
    answer = tp.tournament(stalling, ladder=True, strategies=rungs, games=30, threads=1).document
    assert "nobody won a game with random or balanced" in answer.overview
    assert "Play about" not in " ".join([answer.overview, *answer.notes])


@pytest.mark.parametrize(("games", "widest"), [((400, 400), 0.07), ((2_000, 100), 0.19)])
def test_differences_on_shared_deals_are_covered_and_gain_from_the_pairing(games, widest):
    arms, chances = rungs_for(["plain", "deep"]), {"plain": 0.6, "deep": 0.65}
    found = []
    for trial in range(150):
        played = played_by(
            lambda labels: [chances[labels[0]]], arms, lambda arm: games[arm is arms[1]], trial
        )
        found.append(Rung(played[1]).over(Rung(played[0]), tests=1).unadjusted)
    _, low, high = np.array(found).T
    assert np.mean((low < 0.05) & (high > 0.05)) > 0.95 - 3 * 0.018
    # Unpaired, 400 games each would give 0.13.
    assert np.mean(high - low) < widest


def replays(rng, deals, kept, chances):
    """Each play keeps the deal's winner with the chance `kept`, so the deal's share is kept²."""
    draws = rng.choice([0, 1, 2, 4][: len(chances)], (3, deals), p=chances)
    plays = np.where(rng.random((2, deals)) < kept, draws[0], draws[1:])
    return Counter(zip(*plays.tolist(), strict=True))


@pytest.mark.parametrize("kept", [0, 0.6, 0.95])
@pytest.mark.parametrize("chances", [[0.1, 0.6, 0.2, 0.1], [0.9, 0.1]])
def test_the_deals_share_is_unbiased_and_covered_however_unfair_the_seats(kept, chances):
    rng = np.random.default_rng(1)
    value, low, high = np.array(
        [deal_share(replays(rng, 200, kept, chances)) for _ in range(300)]
    ).T
    assert abs(value.mean() - kept**2) < 3.5 * value.std() / np.sqrt(300)
    assert np.mean((low <= kept**2) & (kept**2 <= high)) > 0.95 - 3 * 0.0126
    assert np.mean(high - low) < 5.5 * value.std() + 0.06


def test_replays_that_all_agree_still_leave_room_for_doubt():
    value, low, high = deal_share({(1, 1): 50, (2, 2): 50})
    assert (value, high) == pytest.approx((1, 1))
    assert 0.9 < low < 0.97


def test_every_tie_among_eight_players_fits_in_memory():
    # A matrix with a row and a column for each of these would take 34 GB.
    unrelated = dict.fromkeys(product(range(256), repeat=2), 1)
    assert deal_share(unrelated).value == pytest.approx(0, abs=0.001)


def test_a_result_that_hardly_varies_has_no_share():
    assert not deal_share({(0, 0): 5_000, (0, 1): 2}).is_defined


def test_slips_are_as_frequent_as_noise_really_makes_them():
    shortfalls, rng = np.array([0, 0, 0.3, 0.8, 5]), np.random.default_rng(0)
    chosen = np.argmax(rng.random((100_000, 5)) - shortfalls, axis=1)
    assert _errors(shortfalls, np.array([0]), 1.0) == pytest.approx(np.mean(chosen > 1), abs=0.005)
