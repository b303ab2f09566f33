from types import SimpleNamespace

import pytest

from tippingpoint.simcore.games.climatic_crisis.state import Perk, Punishment

from referee.climatic_crisis.choosers import TASTES, chooser
from referee.climatic_crisis.follower import Follower
from referee.climatic_crisis.rare_rules import RARE_RULES
from referee.climatic_crisis.rulebook.board import Layout
from referee.climatic_crisis.rulebook.chance import Deck, Die
from referee.climatic_crisis.trials import (
    MIXED,
    NEIGHBOURHOODS,
    PLAYER_COUNTS,
    match_of,
    rules_of,
    run_trial,
)
from referee.climatic_crisis.variants import VARIANTS
from referee.climatic_crisis.views import ENDINGS
from referee.following import MismatchError, words
from referee.protocol import FoulError
from referee.reaching import MOST_GAMES, rules_never_reached

GAMES_PER_VARIANT = 2

FAULTS = [
    ("printed", "neighbours=hexagonal"),
    ("printed", "starting_money.seat.3=350"),
    ("printed", "income=250"),
    ("printed", "first_turn_income=50"),
    ("printed", "tile_price_rise=50"),
    ("printed", "sale_price=100"),
    ("printed", "new_tiles_extend_reach=false"),
    ("printed", "token_phase=buy-sell"),
    ("printed", "red_token_money=450"),
    ("printed", "crisis_at=4"),
    ("printed", "spread_distance=2"),
    ("printed", "player_events.Windfall.copies=5"),
    ("printed", "boss_events.Hurricane.money=250"),
    ("other prices", "tiles_per_turn=4"),
    ("other prices", "purify_price=100"),
    ("other prices", "tile_worth=40"),
    ("other readings", "purifications_per_turn=2"),
    ("other readings", "spread_takes_owned=true"),
    ("other readings", "count_after_boss=false"),
    ("perks", "green_token_limit=4"),
    ("perks", "tokens_per_turn=2"),
    ("perks and hearings", "perk_tokens=2"),
    ("perks and hearings", "tree_perk_rotations=3"),
    ("perks and hearings", "die_sides=6"),
    ("fast crises", "convert_perk_above=3"),
    ("fast crises", "convert_perk_tiles=3"),
    ("hearings", "automatic_punishment=true"),
    ("hearings", "punishment_tokens=2"),
    ("hearings", "tax=200"),
    ("hearings", "forfeited_tiles=2"),
    ("hearings", "money_ban_turns=2"),
    ("hearings", "blackened_tiles=3"),
    ("hearings", "skipped_turns=1"),
    ("debts", "red_token_limit=2"),
    ("debts in a row", "rescue_money=200"),
    ("debts in a row", "outnumbered_every_rotation=true"),
    ("timed", "agreed_rotations=2"),
]


@pytest.mark.parametrize("variant", VARIANTS)
def test_kernel_and_referee_agree_through_the_rare_rules(variant):
    wanted = RARE_RULES.get(variant, ())
    assert rules_never_reached(run_trial, variant, wanted, GAMES_PER_VARIANT) == set()


def test_every_perk_punishment_effect_and_ending_is_looked_for_in_a_variant_that_is_played():
    wanted = {rule for variant in VARIANTS for rule in RARE_RULES.get(variant, ())}
    columns = rules_of("printed", 4).game.columns
    effects = [words(effect) for effect in columns["player_events"]["first_effect"].among]
    bosses = [words(effect) for effect in columns["boss_events"]["effect"].among]
    assert set(RARE_RULES) <= set(VARIANTS)
    assert {f"perk: {words(perk)}" for perk in Perk} <= wanted
    assert {f"punishment: {words(punishment)}" for punishment in Punishment} <= wanted
    assert {f"option: {effect.replace(' ', '-')}" for effect in effects} <= wanted
    assert {f"boss: {effect.replace(' ', '-')}" for effect in bosses} <= wanted
    assert {f"ending: {ending}" for ending in ENDINGS.values() if ending} <= wanted


@pytest.mark.parametrize("neighbours", NEIGHBOURHOODS)
@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_kernel_and_referee_agree_at_every_table(players, neighbours):
    Follower(match_of(rules_of("printed", players, neighbours), MIXED)).follow(0)


@pytest.mark.parametrize("neighbours", NEIGHBOURHOODS)
def test_kernel_and_referee_agree_on_the_largest_map(neighbours):
    follower = Follower(match_of(rules_of("largest", 4, neighbours)))
    assert follower.follow(0, chooser("settler", 0))["a crisis takes a green tile"]


@pytest.mark.parametrize(("variant", "fault"), FAULTS)
def test_referee_catches_a_kernel_that_plays_by_another_value(variant, fault):
    rules = rules_of(variant, 4)
    follower = Follower(match_of(rules.changed([fault])), rules)
    with pytest.raises(MismatchError, match=r"game \d+, after step \d+"):
        follow_many(follower)


def test_referee_objects_to_a_card_drawn_twice_before_a_reshuffle():
    faces = {"boss_events": {"Flood": {"copies": 1}, "Fire": {"copies": 1}}}
    stuck_dealer = SimpleNamespace(card_from=lambda deck: "Flood")
    deck = Deck("boss_events", faces, stuck_dealer, note=lambda rule: None)
    deck.draw()
    with pytest.raises(FoulError, match="Flood was drawn"):
        deck.draw()


@pytest.mark.parametrize("face", [0, 7])
def test_referee_objects_to_a_face_that_the_die_lacks(face):
    with pytest.raises(FoulError, match="cannot show"):
        Die(6, SimpleNamespace(roll=lambda: face)).roll()


def test_referees_second_row_of_hexagons_sits_to_the_right():
    layout = Layout("1 . .\n . # .\n. . 2\n", "hexagonal")
    assert layout.touching({(1, 1)}) == {(0, 1), (0, 2), (1, 0), (1, 2), (2, 1), (2, 2)}


def follow_many(follower):
    tastes = list(TASTES)
    for game in range(MOST_GAMES):
        follower.follow(game, chooser(tastes[game % len(tastes)], game))
