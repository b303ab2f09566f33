import pytest

from tippingpoint.simcore.rules.loading import load_rules

from referee.following import MismatchError
from referee.one_earth.choosers import chooser
from referee.one_earth.follower import Follower
from referee.one_earth.rare_rules import RARE_RULES
from referee.one_earth.rulebook.game import Referee
from referee.one_earth.translation import plain_rules
from referee.one_earth.trials import match_of, rules_of, run_trial
from referee.one_earth.variants import VARIANTS
from referee.one_earth.views import ENDINGS
from referee.protocol import FoulError
from referee.reaching import MOST_GAMES, rules_never_reached

PRINTED_GAMES = 60
GAMES_PER_VARIANT = 6

FAULTS = [
    ("printed", "starting_currency.seat.3=6"),
    ("printed", "starting_projects=2"),
    ("printed", "projects_per_turn=3"),
    ("printed", "technologies_per_turn=2"),
    ("printed", "policies_per_turn=2"),
    ("printed", "refresh_cost=3"),
    ("printed", "refreshes_per_turn=1"),
    ("printed", "foreign_aid=false"),
    ("printed", "warning_from=12"),
    ("printed", "critical_from=22"),
    ("printed", "meeting_from=22"),
    ("printed", "sanctioned_income=5"),
    ("printed", "prosperity_target=21"),
    ("printed", "difficulty=easy"),
    ("printed", "win_below=26"),
    ("printed", "projects.Hospital.cost=6"),
    ("printed", "projects.Farm.copies=4"),
    ("printed", "projects.Oil Industry.emissions=4"),
    ("printed", "technologies.Carbon Capture.amount=2"),
    ("printed", "policies.Reforestation.cut=2"),
    ("printed", "warnings.Heat Wave.everyone=-2"),
    ("printed", "criticals.Mass Migration.lowest=2"),
    ("wildfires", "collapse_at=25"),
    ("short", "max_rounds=4"),
    ("separate floors", "zero_floors=linked"),
    ("separate floors", "zero_floors=none"),
    ("separate floors", "reshuffle_warnings=false"),
    ("seesaw", "criticals_reset=false"),
    ("ties spare", "audit_spares_ties=false"),
    ("ties spare", "sanctioned_income_is_flat=false"),
    ("one technology", "compensation_shortfall=0"),
    ("earliest qualifying", "several_at_target=highest-prosperity"),
    ("toppled leaders", "several_at_target=earliest-ever"),
]


@pytest.mark.parametrize("variant", VARIANTS)
def test_kernel_and_referee_agree_through_the_rare_rules(variant):
    fewest = PRINTED_GAMES if variant == "printed" else GAMES_PER_VARIANT
    assert rules_never_reached(run_trial, variant, RARE_RULES.get(variant, ()), fewest) == set()


def test_every_ending_is_looked_for_in_a_variant_that_is_played():
    wanted = {rule for variant in VARIANTS for rule in RARE_RULES.get(variant, ())}
    endings = {f"ending: {ending}" for ending in ENDINGS.values() if ending}
    assert set(RARE_RULES) <= set(VARIANTS)
    assert endings <= wanted


def test_global_emissions_start_at_the_sum_of_the_players_markers():
    rules = load_rules("one-earth", changes=["projects.*.emissions-=2", "max_rounds=1"])
    follow_many(Follower(match_of(rules)), games=20)


@pytest.mark.parametrize(("variant", "fault"), FAULTS)
def test_referee_catches_a_kernel_that_plays_by_another_value(variant, fault):
    rules = rules_of(variant, 4)
    follower = Follower(match_of(rules.changed([fault])), rules)
    with pytest.raises(MismatchError, match=r"game \d+, after step \d+"):
        follow_many(follower, MOST_GAMES)


def test_referee_objects_to_a_card_dealt_twice():
    class StuckDealer:
        def project_in(self, slot):
            return "Hospital", 0

    rules = rules_of("printed", 4)
    with pytest.raises(FoulError, match="not in the Project deck"):
        Referee(plain_rules(rules), rules.book.decks, StuckDealer())


def follow_many(follower, games):
    for game in range(games):
        follower.follow(game, chooser("brinkman", game))
