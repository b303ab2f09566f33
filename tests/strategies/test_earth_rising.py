import math

import pytest

from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.games.earth_rising.rules import (
    ACTIVIST,
    BOTH,
    CHARACTERS,
    CLIMATOLOGIST,
    ECOLOGIST,
    INNOVATOR,
    INVESTOR,
    MAJOR,
    NEITHER,
    POLITICIAN,
    SECTORS,
)
from tippingpoint.simcore.games.earth_rising.state import Do
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.strategies.lineup import line_up

from support.earth_rising import AGRICULTURE, Position

GAMES = 1500


def _play(strategy, mode="standard", roles=(), **changes):
    rules = load_rules("earth-rising", mode=mode, changes=changes)
    return Match(rules, line_up(rules, strategy), seed=11, roles=roles).play(range(GAMES))


def _win_rate(games):
    return games.outcomes["win"][:, 0].mean()


def _share(games, *kinds):
    actions = games.tallies["actions"]
    return actions[:, kinds].sum() / actions.sum()


@pytest.mark.parametrize("mode", ["standard", "solo", "quickplay"])
def test_balanced_wins_most_games_and_random_almost_none(mode):
    most_error = 4 * math.sqrt(0.25 / GAMES)
    assert _win_rate(_play("balanced", mode)) > 0.6 + most_error
    assert _win_rate(_play("random", mode)) < 0.02


@pytest.mark.parametrize("mode", ["standard", "quickplay"])
def test_the_builder_builds_more_and_the_cleaner_cleans_more(mode):
    games = [_play(name, mode) for name in ("builder", "balanced", "cleaner")]
    building = [_share(played, Do.CREATE, Do.DISBAND, Do.FLIP) for played in games]
    cleaning = [_share(played, Do.CLEAN_UP) for played in games]
    assert building[0] > building[1] > building[2]
    assert cleaning[0] < cleaning[1] < cleaning[2]


@pytest.mark.parametrize("character", CHARACTERS)
def test_every_ability_is_used_in_most_games(character):
    partner = "Climatologist" if character == "Eco Investor" else "Eco Investor"
    rules = load_rules("earth-rising", players=2)
    tallies = (
        Match(rules, line_up(rules), seed=11, roles=[character, partner]).play(range(200)).tallies
    )
    free = {"Eco Investor": tallies["cards_invested"], "Climatologist": tallies["strain_moved"]}
    assert (free.get(character, tallies["actions"][:, Do.ABILITY]) > 0).mean() > 0.8


def test_the_eco_investor_hands_cards_on_in_quickplay():
    tallies = _play("balanced", "quickplay").tallies
    assert tallies["abilities"][:, INVESTOR].sum() > 0.8 * tallies["team"][:, INVESTOR].sum()


def test_a_refresh_that_changes_nothing_is_not_used_to_fill_the_turn():
    game = Position(CLIMATOLOGIST)
    game.strain, game.flipped = [0] * SECTORS, [BOTH] * SECTORS
    game.play(Do.REFRESH)
    game.state.turn.actions_left = 1
    assert game.favourite() == (Do.DONE, None)


def test_the_winning_flip_is_made_although_it_would_not_survive_the_turn():
    game = Position(POLITICIAN, ACTIVIST, mode="quickplay")
    game.strain, game.state.temperature = [0] * SECTORS, 60
    game.flipped = [NEITHER if sector == POLITICIAN else MAJOR for sector in range(SECTORS)]
    assert game.favourite() == (Do.TRANSFORM, POLITICIAN)


def test_a_spare_card_goes_to_the_character_who_can_play_it():
    game = Position(POLITICIAN, INNOVATOR, ECOLOGIST)
    game.deal(POLITICIAN, "Agriculture 1")
    game.play(Do.GIVE, "Agriculture 1")
    assert game.favourite() == (Do.HAND_TO, ECOLOGIST)


def test_the_politician_puts_a_strike_last():
    game = Position(POLITICIAN, ACTIVIST)
    game.stack("Mass Deregulation", "Energy 1")
    game.play(Do.ABILITY)
    assert game.favourite() == (Do.PUT_NEXT, "Energy 1")


@pytest.mark.parametrize("is_seen", [True, False])
def test_a_strike_on_top_is_shuffled_away_only_if_it_has_been_seen(is_seen):
    game = Position(ECOLOGIST, ACTIVIST)
    game.strain = [0] * SECTORS
    game.flipped = [MAJOR, *[NEITHER] * 5]
    game.stack("Mass Deregulation")
    if is_seen:
        game.state.known[47] = game.number["Mass Deregulation"]
    assert (game.favourite() == (Do.REFRESH, None)) == is_seen


def test_the_climatologist_is_called_to_clear_a_sector_for_its_flip():
    game = Position(POLITICIAN, CLIMATOLOGIST)
    game.calm()
    game.state.round = 15
    game.strain = [2, 2, 2, 2, 2, 2]
    for expected in Do.CALL_CLIMATOLOGIST, Do.MOVE_STRAIN, Do.TRANSFORM:
        kind, what = game.favourite()
        assert kind == expected
        game.play(kind, what)


def test_a_sector_about_to_collapse_is_cleaned_first():
    game = Position(POLITICIAN)
    game.strain = [14, 9, 4, 4, 4, 4]
    game.play(*game.favourite())
    kind, (sector, _) = game.favourite()
    assert (kind, sector) == (Do.REMOVE_STRAIN, AGRICULTURE)
