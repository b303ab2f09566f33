import pytest

from tippingpoint.simcore.engine.match import Playthrough
from tippingpoint.simcore.rules.loading import load_rules

from referee.earth_rising.choosers import chooser
from referee.earth_rising.follower import Follower
from referee.earth_rising.rare_rules import RARE_RULES
from referee.earth_rising.rulebook.game import Referee
from referee.earth_rising.translation import Dealer, Glossary, every_card, plain_rules
from referee.earth_rising.trials import TABLES, match_of, rules_of, run_trial
from referee.earth_rising.variants import VARIANTS
from referee.earth_rising.views import ENDINGS
from referee.following import MismatchError
from referee.protocol import FoulError
from referee.reaching import MOST_GAMES, rules_never_reached

SOLO, FULL_TABLE = ("solo", 1), ("standard", 6)
FAULTS = [
    ("printed", "starting_strain=2"),
    ("printed", "starting_practices=3"),
    ("printed", "starting_hand=3"),
    ("printed", "stacked_strikes=4"),
    ("printed", "practices.Energy 3.copies=2"),
    ("printed", "cards_drawn=3"),
    ("printed", "hand_limit=4"),
    ("printed", "clean_up=5"),
    ("printed", "away_extra_cards=2"),
    ("printed", "poverty_per_strain=4"),
    ("printed", "sustainable_relief=2"),
    ("printed", "regeneration_relief=2"),
    ("printed", "climatologist_moves=2"),
    ("printed", "politician_cards=3"),
    ("printed", "protest_flip_needs_cards=false"),
    ("printed", "strike_cards=2"),
    ("bare", "empty_sector_strain=3"),
    ("bare", "major_tolerance=10"),
    ("bare", "collapse_relief=4"),
    ("bare", "collapse_temperature=2"),
    ("bare", "collapse_tokens=1"),
    ("bare", "collapses_to_lose=5"),
    ("cramped", "strike_strain=3"),
    ("cramped", "reshuffle_empty_deck=false"),
    ("overreach", "minor_circles=2"),
    ("overreach", "home_transform_takes_action=true"),
    ("overreach", "free_transform_any_turn=true"),
    ("instant win", "goal_checked=after-strain"),
    ("instant win", "goal=major-burdens"),
    ("no poverty at once", "goal_needs_no_poverty=false"),
    ("one token an action", "token_action_fills_allowance=true"),
    ("solo, restless", "election_every=2"),
]


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_kernel_and_referee_agree_at_every_table(mode, players):
    assert run_trial("printed", 0, (mode, players))["games"] == 1


@pytest.mark.parametrize("variant", VARIANTS)
def test_kernel_and_referee_agree_through_the_rare_rules(variant):
    assert rules_never_reached(run_trial, variant, RARE_RULES.get(variant, ()), 1) == set()


def test_every_ending_is_looked_for_in_a_variant_that_is_played():
    wanted = {rule for variant in VARIANTS for rule in RARE_RULES.get(variant, ())}
    assert set(RARE_RULES) <= set(VARIANTS)
    assert {f"ending: {ending}" for ending in ENDINGS.values() if ending} <= wanted


def test_every_rule_value_is_changed_in_some_variant():
    changed = {change.partition("=")[0] for changes in VARIANTS.values() for change in changes}
    declared = {path for path in rules_of("printed", *SOLO).values if "." not in path}
    assert declared - changed == set()


@pytest.mark.parametrize(("variant", "fault"), FAULTS)
def test_referee_catches_a_kernel_that_plays_by_another_value(variant, fault):
    rules = rules_of(variant, *(SOLO if variant.startswith("solo") else FULL_TABLE))
    follower = Follower(match_of(rules.changed([fault])), rules)
    with pytest.raises(MismatchError, match=r"game \d+, after step \d+"):
        follow_many(follower, MOST_GAMES)


def test_referee_objects_to_a_shuffle_that_loses_a_card():
    rules = rules_of("printed", *FULL_TABLE)
    values = plain_rules(rules)
    dealer = Dealer(Glossary(rules), Playthrough(match_of(rules), 0), values)
    referee = Referee(values, every_card(rules), dealer)
    deck = referee.table.deck
    deck.shuffle_discards_in()
    dealer.deck = lambda: deck.cards[1:]
    with pytest.raises(FoulError, match="the shuffled deck"):
        deck.settle()


def test_draw_step_ends_when_only_strikes_are_left():
    changes = ["reshuffle_empty_deck=false", "starting_hand=7"]
    playthrough = Playthrough(match_of(load_rules("earth-rising", players=6, changes=changes)), 0)
    for _ in range(200):
        playthrough.step()
        if playthrough.is_over or playthrough.state.round > 1:
            return
    pytest.fail("The first turn never ended.")


def follow_many(follower, games):
    for game in range(games):
        follower.follow(game, chooser("reformer", game))
