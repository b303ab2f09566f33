"""The play loop, on a game whose answers are known."""

import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
from numba.core.errors import TypingError
from scipy.stats import chi2_contingency

from tippingpoint.simcore.compiled.kernels import Entry
from tippingpoint.simcore.compiled.records import Record
from tippingpoint.simcore.contract.actions import Options, Scores
from tippingpoint.simcore.contract.records import STALLED
from tippingpoint.simcore.engine.match import Player
from tippingpoint.simcore.errors import InputError, RunError

from support.dice_game import KEEP, REROLL, REROLL_CARD, ROLES, Rules, State, dice_match


class Weights(Record):
    reroll: float
    fault: int


def rate(state: State, rules: Rules, weights: Weights, options: Options, scores: Scores) -> None:
    scores.of[KEEP], scores.of[REROLL] = 0.0, weights.reroll
    if weights.fault == 1 and state.total[state.seat] == 0:
        raise ValueError("a bad roll")
    if weights.fault == 2:
        scores.of[KEEP] = state.total[-1]


RATE = Entry(rate, "a test strategy", writes=(4,))


def player(label="p", reroll=-1.0, fault=0, **details):
    return Player(label, label, RATE, Weights(reroll, fault), **details)


def play(match, games):
    return match.play(range(games)).outcomes


def test_win_rates_match_the_exact_ones():
    games = 40_000
    wins = play(dice_match("bonus.seat.1=1", players=3), games)["win"][:, :3].mean(axis=0)
    totals = [np.add(roll, (1, 0, 0)) for roll in product(range(6), repeat=3)]
    exact = np.mean([total == total.max() for total in totals], axis=0)
    assert wins == pytest.approx(exact, abs=4 * math.sqrt(0.25 / games))


def test_strategies_and_roles_visit_every_seat_equally_and_independently():
    outcomes = play(dice_match(mode="roles"), 12 * 500)
    for seat in range(4):
        assert set(Counter(outcomes["player"][:, seat]).values()) == {1500}
        assert set(Counter(outcomes["role"][:, seat]).values()) == {1000}
    pairs = np.zeros((4, 6))
    np.add.at(pairs, (outcomes["player"][:, 0], outcomes["role"][:, 0]), 1)
    assert chi2_contingency(pairs).pvalue > 0.001
    assert len({tuple(order) for order in outcomes["player"][:, :4]}) == 24


def test_a_chosen_role_is_in_every_game_and_moves_through_the_seats():
    roles = play(dice_match(mode="roles", roles=["fox"]), 400)["role"][:, :4]
    assert (roles == ROLES.index("Fox")).sum(axis=0).tolist() == [100] * 4
    assert all(len(set(cast)) == 4 for cast in roles)


@pytest.mark.parametrize(
    ("mode", "roles", "message"),
    [
        ("plain", ["Fox"], "has no roles"),
        ("roles", ["Foxx"], "Did you mean 'Fox'"),
        ("roles", ["Fox", "fox"], "only once"),
        ("roles", ROLES[:5], "table of 4"),
    ],
)
def test_impossible_roles_are_refused(mode, roles, message):
    with pytest.raises(InputError, match=message):
        dice_match(mode=mode, roles=roles)


def test_the_players_seed_changes_the_play_but_not_the_deal():
    def scores(lineup, **seeds):
        return play(dice_match(lineup=lineup, **seeds), 50)["score"]

    keepers = [player()] * 4
    assert (scores(keepers) == scores(keepers, player_seed=9)).all()
    assert (scores(None) != scores(None, player_seed=9)).any()


def test_a_forbidden_card_is_never_used_and_one_option_is_no_decision():
    keen = play(dice_match(lineup=[player(reroll=1.0, forbidden_card=REROLL_CARD)] * 4), 50)
    assert (keen["score"] == play(dice_match(lineup=[player()] * 4), 50)["score"]).all()
    assert not keen["decisions"].any()


@pytest.mark.parametrize(
    ("reroll", "noise", "chance"), [(0, 0, 0.5), (-0.5, 1, 0.125), (-1, 0.9, 0)]
)
def test_noise_and_ties_tip_a_choice_as_often_as_they_should(reroll, noise, chance):
    def scores(who):
        return play(dice_match("sides=1000", lineup=[who] * 4), 5000)["score"][:, :4]

    rerolled = (scores(player(reroll=reroll, noise=noise)) != scores(player())).mean()
    assert rerolled == pytest.approx(
        chance, abs=4 * math.sqrt(chance * (1 - chance) / 20_000) + chance / 1000
    )


def test_a_game_at_the_round_cap_is_stalled():
    outcomes = play(dice_match("endless=on"), 5)
    assert (set(outcomes["end"]), set(outcomes["rounds"])) == ({STALLED}, {3})


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (player("mine", fault=1), "a bad roll"),
        (player("mine", fault=2), "index out of range for total"),
        (player("mine", reroll=math.nan), "it scored an action as NaN"),
    ],
)
def test_a_failing_strategy_stops_the_run_by_name_and_game(faulty, message):
    with pytest.raises(RunError, match=rf"Game \d+ failed in the strategy 'mine': {message}"):
        play(dice_match(lineup=[player(), faulty, player(), player()]), 100)


def test_a_game_with_no_legal_action_stops_the_run():
    with pytest.raises(RunError, match="Game 0 failed: the game offered no legal action"):
        play(dice_match("stuck=on"), 1)


def test_a_strategy_that_writes_to_the_state_does_not_compile():
    def cheat(
        state: State, rules: Rules, weights: Weights, options: Options, scores: Scores
    ) -> None:
        state.total[state.seat] = 99

    with pytest.raises(TypingError, match="may read total, but not write"):
        Entry(cheat, "a cheat", writes=(4,)).ready()
