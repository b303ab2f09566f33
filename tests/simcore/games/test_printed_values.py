"""The built-in values are the rulebooks'. The referees read the same values, so cannot tell."""

import pytest

from tippingpoint.simcore.registry import game_names
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.simcore.rules.values import Source

# By game, mode and player count. Each value is listed at one table, and again where it differs.
PRINTED = {
    ("one-earth", "standard", 4): """
        starting_currency=5 starting_projects=1 starting_global_emissions=0 market_size=6
        projects_per_turn=2 technologies_per_turn=1 technology_uses=1 policies_per_turn=1
        refresh_cost=2 foreign_aid=True warning_from=11 critical_from=21 meeting_from=21
        sanctioned_income=4 compensation_shortfall=1 prosperity_target=20 difficulty=medium
        easy_prosperity_target=17 win_below=25 collapse_at=30""",
    ("one-earth", "standard", 3): "prosperity_target=20",
    ("one-earth", "standard", 5): "prosperity_target=17",
    ("one-earth", "advanced", 4): """
        starting_currency=7 starting_projects=0 technology_uses=2 voting_tokens=4
        failure_payment=2 prosperity_target=20 trigger_points=3 emissions_allowance=7
        emissions_penalty=1 technology_points=1 policy_points=1 diplomacy_points=1
        currency_per_point=2 livability_1=0 livability_2=1 livability_3=2 livability_4=4
        livability_5=6 livability_6=8 livability_7=11 livability_8=15""",
    ("one-earth", "advanced", 3): "prosperity_target=25",
    ("one-earth", "advanced", 5): "prosperity_target=20",
    ("one-earth", "two-player", 2): """
        starting_currency=7 starting_projects=0 technology_uses=2 starting_global_emissions=5
        prosperity_target=30""",
    ("one-earth", "solo", 1): """
        starting_currency=7 starting_projects=0 technology_uses=2 starting_global_emissions=0
        prosperity_target=30 easy_emissions=0 medium_emissions=3 hard_emissions=5
        solo_penalty_above=5 solo_penalty=1 solo_heavy_penalty_above=7 solo_heavy_penalty=2
        general_sector=manufacturing general_sector_points=3""",
    ("earth-rising", "standard", 4): """
        people=42 people_per_practice=2 starting_strain=3 starting_practices=2 starting_hand=2
        stacked_strikes=3 cards_drawn=2 hand_limit=5 actions=4 clean_up=4 home_extra_cards=0
        away_extra_cards=1 transform_cards=1 poverty_per_strain=3 unsustainable_strain=1
        sustainable_relief=1 regeneration_relief=1 empty_sector_strain=4 minor_tolerance=5
        major_tolerance=9 strike_cards=1 strike_cards_per_practice=1 strike_strain=2
        collapse_relief=5 collapse_tokens=1 collapse_temperature=1 collapses_to_lose=4
        regenerations=1 regenerations_per_practice=1 investor_cards=1
        investor_cards_per_practice=1 protests=1 protests_per_practice=1 politician_cards=2
        politician_cards_per_practice=1 climatologist_moves=1 climatologist_moves_per_practice=1
        start_ups=1 start_ups_per_practice=1 turns=21""",
    ("earth-rising", "solo", 1): "advisors=3 election_every=5 turns=21",
    ("earth-rising", "quickplay", 5): """
        turns=10 cards_drawn=4 politician_cards=4 politician_cards_per_practice=2
        goal=major-burdens goal_checked=at-once""",
    ("earth-rising", "quickplay", 6): "turns=12",
    ("climatic-crisis", "standard", 4): """
        starting_money=300 income=200 first_turn_income=0 tiles_per_turn=3 tile_price=100
        tile_price_rise=100 sale_price=50 purify_price=200 green_token_price=500
        green_token_limit=6 perk_tokens=3 tree_perk_rotations=4 convert_perk_tiles=10
        convert_perk_above=40 red_token_money=500 rescue_money=500 punishment_tokens=3
        automatic_punishment=False tax=600 forfeited_tiles=2 money_ban_turns=3 blackened_tiles=5
        skipped_turns=2 counter_per_rotation=1 crisis_at=3 spread_distance=1
        outnumbered_every_rotation=True tile_worth=150""",
}
ONE_EARTH_CARDS = {
    ("projects", "Hospital"): "cost=5 prosperity=2 emissions=1",
    ("projects", "Coal Power Plant"): "cost=3 prosperity=3 emissions=6",
    ("projects", "Oil Industry"): "cost=4 prosperity=3 emissions=5 sector=fossil-fuel",
    ("projects", "Farm"): "prosperity=1 technology=Agritech",
    ("projects", "High-Speed Rail"): "prosperity=2",
    ("technologies", "Agritech"): "cost=3 effect=multiply-prosperity amount=2",
    ("policies", "Reforestation"): "cost=3 cut=1",
    ("criticals", "Global Drought"): "effect=prosperity highest=-2",
    ("automa", "Arms Works"): "solo_emissions=2 solo_prosperity=4",
    ("leaders", "Diplomat"): "power=veto uses=1 bonus_points=2 small_games=False",
    ("leaders", "Energy Tycoon"): "prosperity=1 sector=fossil-fuel bonus_points=5",
    ("leaders", "Scientist"): "income=1 income_cap=2 bonus_points=2",
    ("leaders", "Environmentalist"): "uses=1 global_emissions=-2 bonus_points=6 bonus_level=5",
    ("leaders", "Entertainer"): "uses=1 prosperity=2 emissions=2 bonus_points=2",
    ("leaders", "Military General"): "power=immunity uses=1 bonus_points=3 small_games=False",
    ("resolutions", "Cap and Trade Emissions"): "amount=1 threshold=5",
    ("resolutions", "Colonize Mars"): "amount=8 threshold=3 reward=1",
    ("resolutions", "Curb Transport Emissions"): "amount=1",
    ("resolutions", "Introduce Edu-Tech Schools"): "amount=1 reward=1",
    ("resolutions", "Introduce Personalized Medicine"): "amount=1 reward=1",
    ("resolutions", "Mandatory Foreign Aid"): "amount=5 threshold=14",
}
DECK_SIZES = {
    "one-earth": """
        projects=40 technologies=8 policies=6 warnings=4 criticals=3 leaders=6 resolutions=9
        automa=10""",
    "earth-rising": "practices=42 strikes=6",
}


def read(text):
    return dict(pair.split("=") for pair in text.split())


@pytest.mark.parametrize(("game", "mode", "players"), PRINTED)
def test_each_default_is_as_printed(game, mode, players):
    values = load_rules(game, mode=mode, players=players).values
    printed = read(PRINTED[game, mode, players])
    assert {name: str(values[name].value) for name in printed} == printed


@pytest.mark.parametrize("game", game_names())
def test_every_value_that_claims_the_rulebook_is_checked(game):
    declared = load_rules(game).game.values
    checked = {name for table, text in PRINTED.items() if table[0] == game for name in read(text)}
    assert {name for name in declared if declared[name].source == Source.RULEBOOK} <= checked


def test_each_card_that_the_rulebook_shows_is_as_printed():
    decks = load_rules("one-earth").book.decks
    for (deck, name), text in ONE_EARTH_CARDS.items():
        assert {column: str(decks[deck][name][column]) for column in read(text)} == read(text), name


@pytest.mark.parametrize("game", DECK_SIZES)
def test_each_deck_has_as_many_cards_as_the_box(game):
    decks = load_rules(game).book.decks
    sizes = {deck: str(sum(card["copies"] for card in decks[deck].values())) for deck in decks}
    assert sizes == read(DECK_SIZES[game])


@pytest.mark.parametrize("game", game_names())
def test_every_value_column_and_action_has_a_title_of_its_own(game):
    game = load_rules(game).game
    for declared in game.values, *game.columns.values():
        titles = [value.title for value in declared.values()]
        assert len(set(titles)) == len(titles)
        assert not any("_" in title or title.startswith("the ") for title in titles)
    assert len({game.action_title(kind) for kind in game.actions}) == len(game.actions)


@pytest.mark.parametrize("name", ["goal", "goal_checked", "goal_needs_no_poverty"])
def test_earth_risings_goal_is_a_guess_except_in_quickplay(name):
    guessed, printed = (
        load_rules("earth-rising", mode=mode).values[name] for mode in ("standard", "quickplay")
    )
    assert (guessed.source, guessed.declared.ruling) == (Source.ASSUMED, True)
    assert (printed.source, printed.declared.ruling) == (Source.RULEBOOK, False)
