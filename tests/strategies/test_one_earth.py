"""The players have the characters that their names promise, and the stand-ins give a game."""

import numpy as np
import pytest

from tippingpoint.simcore.contract.records import STALLED
from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.games.one_earth.preview import resolution_effect
from tippingpoint.simcore.games.one_earth.state import Do, End, Phase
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


@pytest.mark.parametrize(
    "name", ["Ban Coal Usage", "Cap and Trade Emissions", "Share Technologies"]
)
def test_a_resolutions_preview_counts_the_reward_that_its_backers_get(name):
    game = Position("resolutions.*.reward=3", mode="advanced")
    row = game.row(name, "resolutions")
    foreseen = [
        resolution_effect(game.state, game.record, row, 0, seat, seat < 3)[0] for seat in game.seats
    ]
    game.propose(name)
    if game.phase == Phase.NAME_TECHNOLOGY:
        game.do(Do.NAME, "Agritech")
    assert foreseen == game.carry(True, True, True, False).prosperity == [3, 3, 3, 0]


def test_a_reward_wins_a_vote_that_it_did_not_formerly():
    game = Position("resolutions.*.reward=20", mode="advanced")
    game.give(0, "Nuclear Power Plant", "Hydroelectric Power Plant").set(prosperity=[8] * 4)
    game.propose("Ban Nuclear and Hydroelectric Energy")
    assert game.choice_of("balanced") == (Do.YES, 0)
    assert game.choice_of("balanced:rewards=0") == (Do.NO, 0)


def test_a_proposer_hardly_ever_votes_against_their_own_resolution():
    rules = load_rules("one-earth", mode="advanced")
    mended, former = (
        Match(rules, line_up(rules, spec), seed=1).play(range(300)).tallies
        for spec in ("balanced", "balanced:sincerity=0")
    )
    assert mended["proposers_noes"].sum() < 0.02 * mended["proposers_votes"].sum()
    assert former["proposers_noes"].sum() > 0.3 * former["proposers_votes"].sum()


@pytest.mark.parametrize(
    ("currency", "kind"), [([5] * 4, Do.PROPOSE), ([0, 5, 5, 5], Do.NO), ([5, 5, 0, 0], Do.NO)]
)
def test_mars_is_proposed_only_if_the_proposer_and_enough_others_can_pay(currency, kind):
    only_mars = "resolutions.*.copies=0", "resolutions.Colonize Mars.copies=1"
    game = Position(*only_mars, mode="advanced").set(currency=currency, phase=Phase.PROPOSE)
    assert game.choice_of("green")[0] == kind


@pytest.mark.parametrize(
    ("strategy", "currency", "kind"),
    [("balanced", 9, Do.NO), ("balanced", 1, Do.ASK), ("free-rider", 9, Do.ASK)],
)
def test_only_a_free_rider_asks_for_aid_that_it_does_not_need(strategy, currency, kind):
    game = Position().set(currency=[currency, 5], global_emissions=22, phase=Phase.ASK_AID)
    assert game.choice_of(strategy)[0] == kind


@pytest.mark.parametrize(("currency", "answer"), [(1, Do.YES), (9, Do.NO)])
def test_aid_goes_only_to_a_player_who_lacks_the_price_of_a_policy(currency, answer):
    game = Position().set(currency=[currency, 5], global_emissions=26, phase=Phase.ASK_AID)
    game.do(Do.ASK, 1).do(Do.AMOUNT, 2).do(Do.PROMISE, 1)
    assert game.choice_of("green")[0] == answer


def test_a_backer_bids_to_break_a_tie():
    game = Position(mode="advanced").set(currency=[5] * 4, prosperity=[18] * 4)
    game.propose("Ban Coal Usage").vote(True, True, False, False)
    assert game.choice_of("balanced") == (Do.YES, 0)
    assert game.choice_of("balanced:nerve=0") == (Do.ABSTAIN, 0)


def test_the_diplomat_vetoes_a_resolution_that_favours_the_others():
    leaders = "Diplomat", "Scientist", "Entertainer", "Environmentalist"
    game = Position(mode="advanced", leaders=leaders).propose("Introduce Edu-Tech Schools")
    game.carry(False, True, True, True)
    assert game.choice_of("balanced") == (Do.YES, 0)
    assert game.choice_of("balanced:vigilance=0") == (Do.NO, 0)


def test_green_players_share_technologies():
    rules = load_rules("one-earth", mode="advanced")
    tallies = Match(rules, line_up(rules, "green"), seed=1).play(range(200)).tallies
    assert tallies["shares"].sum() > 0.2 * tallies["chances_to_share"].sum()
