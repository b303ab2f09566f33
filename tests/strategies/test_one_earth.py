"""The players have the characters that their names promise, and the stand-ins give a game."""

import numpy as np
import pytest

from tippingpoint.simcore.contract.records import STALLED
from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.games.one_earth.state import Do, End
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.strategies.lineup import line_up

from support.one_earth import Position


def play(*strategies, games=1000, **table):
    rules = load_rules("one-earth", **table)
    return Match(rules, line_up(rules, strategies), seed=1).play(range(games)).outcomes


def test_four_balanced_players_have_a_game_worth_playing():
    outcomes = play("balanced", games=3000)
    assert 5 <= np.median(outcomes["rounds"]) <= 11
    assert 0.4 <= outcomes["win"].any(axis=1).mean() <= 0.9


def test_four_greedy_players_wreck_the_planet():
    assert np.isin(play("greedy")["end"], (End.EMISSIONS, End.CRITICAL_EVENTS)).mean() > 0.75


@pytest.mark.parametrize("mode", ["standard", "advanced", "two-player", "solo"])
def test_balanced_players_seldom_stall(mode):
    assert (play("balanced", mode=mode, games=500)["end"] == STALLED).mean() < 0.01


@pytest.mark.parametrize("mode", ["standard", "advanced", "two-player"])
@pytest.mark.parametrize("rival", ["random", "greedy", "green", "free-rider"])
def test_no_other_preset_does_better_at_a_table_of_balanced_players(mode, rival):
    others = ["balanced"] * (load_rules("one-earth", mode=mode).players - 1)
    theirs, ours = (
        (outcomes["win"] & (outcomes["player"] == 0)).sum()
        for outcomes in (
            play(first, *others, mode=mode, games=600) for first in (rival, "balanced")
        )
    )
    assert ours - theirs > 2 * np.sqrt(ours + theirs)


def test_each_solo_level_is_clearly_harder_and_none_is_certain():
    easy, medium, hard = (
        play("balanced", mode="solo", changes={"difficulty": level})["win"][:, 0].mean()
        for level in ("easy", "medium", "hard")
    )
    assert 0.99 > easy > medium + 0.1 > hard + 0.2 > 0.22


def test_balanced_cuts_first_when_only_that_makes_a_win():
    game = Position(
        "projects.*.cost=50",
        "projects.Hospital.cost=5",
        "policies.*.cost=50",
        "policies.Reforestation.cost=3",
    )
    game.show("Hospital").set(currency=[8], prosperity=[18], global_emissions=24)
    assert game.choice_of("balanced") == (Do.FUND_POLICY, "Reforestation")
    game.do(Do.FUND_POLICY, "Reforestation")
    assert game.choice_of("balanced") == (Do.FUND_PROJECT, "Hospital")


def test_only_greedy_funds_the_card_that_ends_the_world():
    game = Position("projects.*.cost=50", "projects.Coal Power Plant.cost=3")
    game.show("Coal Power Plant").set(currency=[3], global_emissions=25)
    assert game.choice_of("greedy") == (Do.FUND_PROJECT, "Coal Power Plant")
    assert game.choice_of("free-rider")[0] != Do.FUND_PROJECT


def test_a_player_votes_against_a_ban_on_their_own_projects():
    game = Position(mode="advanced").give(0, "Nuclear Power Plant", "Hydroelectric Power Plant")
    game.set(prosperity=[8, 8, 8, 8]).propose("Ban Nuclear and Hydroelectric Energy")
    assert game.choice_of("balanced") == (Do.NO, 0)


def test_a_leader_prefers_the_sector_of_their_bonus():
    twins = [f"projects.*.{column}" for column in ("cost=50", "prosperity=2", "emissions=1")]
    twins += ["projects.Cinema.cost=3", "projects.Farm.cost=3"]
    game = Position(*twins, mode="solo", leaders=["Entertainer"]).show("Farm", "Cinema")
    game.set(currency=[3], power_uses=[0])
    assert game.choice_of("balanced") == (Do.FUND_PROJECT, "Cinema")
