from collections import Counter
from functools import partial

import pytest

from tippingpoint.simcore.rules.loading import load_rules

from referee.following import MismatchError
from referee.one_earth.choosers import chooser
from referee.one_earth.faults import FAULTS
from referee.one_earth.follower import Follower
from referee.one_earth.rare_rules import RARE_RULES
from referee.one_earth.rulebook.game import Referee
from referee.one_earth.translation import plain_rules
from referee.one_earth.trials import PLAYERS, match_of, rules_of, run_trial
from referee.one_earth.variants import VARIANTS
from referee.protocol import FoulError
from referee.reaching import MOST_GAMES, rules_never_reached

PRINTED_GAMES = {"standard": 15, "advanced": 12, "two-player": 8, "solo": 8}
GAMES_PER_VARIANT = 1

EVERY_VARIANT = [(mode, variant) for mode in VARIANTS for variant in VARIANTS[mode]]
EVERY_FAULT = [
    (mode, variant, fault)
    for mode in FAULTS
    for variant, faults in FAULTS[mode].items()
    for fault in faults
]


@pytest.mark.parametrize(("mode", "variant"), EVERY_VARIANT)
def test_kernel_and_referee_agree_through_the_rare_rules(mode, variant):
    wanted, fewest = list(RARE_RULES[mode].get(variant, ())), GAMES_PER_VARIANT
    if variant == "printed":
        wanted += [f"players: {players}" for players in PLAYERS[mode]]
        fewest = PRINTED_GAMES[mode]
    assert rules_never_reached(partial(run_trial, mode), variant, wanted, fewest) == set()


@pytest.mark.parametrize("mode", VARIANTS)
def test_every_ending_and_table_size_of_a_mode_is_looked_for(mode):
    declared = rules_of(mode, "printed", PLAYERS[mode][0]).declared_mode
    endings = {f"ending: {name.replace('_', ' ')}" for name in (*declared.endings, "stalled")}
    assert set(RARE_RULES[mode]) <= set(VARIANTS[mode])
    assert endings <= looked_for(mode)
    assert PLAYERS[mode] == tuple(declared.players)


def test_every_leader_and_resolution_is_looked_for():
    decks = rules_of("advanced", "printed", 4).book.decks
    wanted = set()
    for name, leader in decks["leaders"].items():
        power = f"action of the {name}" if leader["power"] == "action" else leader["power"]
        wanted |= {f"power: {power}", f"points: bonus of the {name}"}
    for name, resolution in decks["resolutions"].items():
        wanted.add(f"passed: {name}")
        if resolution["kind"] != "mandatory-aid":
            wanted.add(f"failed: {name}")
    assert wanted <= looked_for("advanced")


def test_starting_prosperity_stops_at_zero():
    changes = ["starting_projects=2", "projects_per_turn=0", "max_rounds=1"]
    rules = rules_of("advanced", "welcome audits", 4).changed(changes)
    assert follow_many(Follower(match_of(rules)), games=1)["deal: Prosperity held at 0"]


def test_global_emissions_start_at_the_sum_of_the_players_markers():
    rules = load_rules("one-earth", changes=["projects.*.emissions-=2", "max_rounds=1"])
    assert follow_many(Follower(match_of(rules)), games=8)["deal: Emissions held at 0"]


@pytest.mark.parametrize(("mode", "variant", "fault"), EVERY_FAULT)
def test_referee_catches_a_kernel_that_plays_by_another_value(mode, variant, fault):
    rules = rules_of(mode, variant, min(4, PLAYERS[mode][-1]))
    follower = Follower(match_of(rules.changed([fault])), rules)
    with pytest.raises(MismatchError, match=r"game \d+, after step \d+"):
        follow_many(follower, MOST_GAMES)


def test_referee_objects_to_a_card_dealt_twice():
    class StuckDealer:
        def project_in(self, slot):
            return "Hospital", 0

    rules = rules_of("standard", "printed", 4)
    with pytest.raises(FoulError, match="not in the Project deck"):
        Referee(plain_rules(rules), rules.book.decks, StuckDealer())


def looked_for(mode):
    return {rule for rules in RARE_RULES[mode].values() for rule in rules}


def follow_many(follower, games):
    seen = (follower.follow(game, chooser("brinkman", game)) for game in range(games))
    return sum(seen, Counter())
