from itertools import count

import pytest

from tippingpoint.simcore.contract.chance import below, mix
from tippingpoint.simcore.games.earth_rising.rules import (
    BOTH,
    CHARACTERS,
    ECOLOGIST,
    MAJOR,
    NEITHER,
    POLITICIAN,
    SECTORS,
)
from tippingpoint.simcore.games.earth_rising.solo import roll_characters
from tippingpoint.simcore.games.earth_rising.state import BLOCKED, SUSTAINABLE, VACANT, Do, Phase
from tippingpoint.simcore.games.earth_rising.strain import minor_strain

from support.earth_rising import AGRICULTURE, CULTURE, ENERGY, INDUSTRY, POLITICS, Position


@pytest.mark.parametrize("poverty", [21, 23])
def test_seven_strain_from_poverty_goes_round_once_and_one_more(poverty):
    game = Position(POLITICIAN, people=24 + poverty)
    assert game.state.poverty == poverty
    game.run(Phase.PEOPLE_STRAIN)
    assert game.strain == [4, 4, 4, 5, 4, 4]


def test_industry_nets_its_three_practices_before_any_strain_moves():
    game = Position()
    game.practices(INDUSTRY, sustainable=[1, 2], unsustainable=[3])
    game.token("Industry 1")
    game.strain = [0, 0, 0, 0, 0, 14]
    game.run(Phase.PRACTICE_STRAIN)
    assert game.strain == [2, 2, 2, 2, 2, 12]


@pytest.mark.parametrize(
    ("character", "sector", "paid"),
    [(POLITICIAN, "Politics", 1), (ECOLOGIST, "Politics", 2), (POLITICIAN, "Agriculture", 2)],
)
def test_a_practice_costs_one_card_at_home_and_two_elsewhere(character, sector, paid):
    game = Position(character)
    first, second = f"{sector} 1", f"{sector} 2"
    game.deal(character, first, second)
    assert game.offered(Do.CREATE) == {first, second}
    game.play(Do.CREATE, first)
    if paid == 2:
        game.play(Do.DISCARD, second)
    assert (game.state.phase, len(game.discards)) == (Phase.ACT, paid)
    assert game.side(first) == SUSTAINABLE
    assert not game.is_on_board(second)


@pytest.mark.parametrize(
    ("split", "left"),
    [([(0, 1), (1, 1), (2, 1), (3, 1)], [5, 5, 5, 5, 6, 6]), ([(4, 4)], [6, 6, 6, 6, 2, 6])],
)
def test_a_clean_up_takes_one_from_four_zones_or_four_from_one(split, left):
    game = Position()
    game.strain = [6] * SECTORS
    game.play(Do.CLEAN_UP)
    for part in split:
        game.play(Do.REMOVE_STRAIN, part)
    assert (game.strain, game.state.phase, game.state.turn.actions_left) == (left, Phase.ACT, 3)


def _about_to_collapse():
    game = Position(ECOLOGIST)
    game.calm()
    game.practices(AGRICULTURE, unsustainable=[7])
    game.strain = [14, 10, 3, 3, 3, 3]
    return game


def test_the_first_collapse_takes_five_from_each_sector_and_blocks_one_circle():
    game = _about_to_collapse()
    game.stack("Politics 1")
    game.run(Phase.PRACTICE_STRAIN)
    assert game.strain == [10, 5, 3, 3, 3, 3]
    assert minor_strain(game.state.areas[AGRICULTURE], game.record) == 5
    assert game.state.areas[POLITICS].circles[:2] == [BLOCKED, VACANT]
    assert game.state.areas[POLITICS].supported == 3
    assert (game.state.temperature, game.discards) == (1, {"Politics 1"})


def test_the_second_collapse_blocks_two_more_circles_and_makes_the_heat_three():
    game = _about_to_collapse()
    game.state.collapses = game.state.temperature = 1
    game.stack("Politics 1", "Energy 1")
    game.run(Phase.PRACTICE_STRAIN)
    assert [area.blocked for area in game.state.areas] == [0, 0, 0, 1, 1, 0]
    before = sum(game.strain)
    game.run(Phase.PEOPLE_STRAIN)
    assert sum(game.strain) - before == game.state.poverty // 3 + 3


def test_a_minor_flips_only_when_both_clear_and_supported():
    game = Position(POLITICIAN)
    game.deal(POLITICIAN, "Agriculture 1", "Industry 1", "Culture 1")
    game.flipped = [MAJOR, MAJOR, NEITHER, NEITHER, NEITHER, MAJOR]
    game.strain = [1, 3, 0, 3, 3, 1]
    # Culture is offered its Major, and nobody a Minor.
    assert game.offered(Do.TRANSFORM) == {CULTURE}
    game.strain = [0, 3, 3, 3, 3, 0]
    assert game.offered(Do.TRANSFORM) == {AGRICULTURE}


def test_a_recession_in_energy_topples_both_neighbours_and_displaces_four_people():
    game = Position(people=42)
    game.flipped = [MAJOR, MAJOR, MAJOR, BOTH, MAJOR, BOTH]
    for sector in range(SECTORS):
        game.practices(sector, sustainable=[1, 2], unsustainable=[6, 7])
    game.practices(ENERGY, sustainable=[1], unsustainable=[5, 6, 7])
    game.strain = [0, 0, 0, 0, 4, 0]
    assert game.state.poverty == 4
    game.run(Phase.PRACTICE_STRAIN)
    assert game.flipped[ENERGY] == MAJOR
    game.play()
    assert game.flipped == [MAJOR, MAJOR, MAJOR, MAJOR, NEITHER, MAJOR]
    assert (game.strain[ENERGY], minor_strain(game.state.areas[ENERGY], game.record)) == (6, 3)
    assert game.state.poverty == 8


def test_solo_rolls_of_one_three_and_five_give_these_characters_and_a_repeat_is_rerolled():
    game = Position(mode="solo")
    key = next(k for k in count() if [below(mix(k, n), 6) + 1 for n in range(4)] == [1, 3, 3, 5])
    roll_characters(game.state, game.record, key)
    names = [CHARACTERS[character] for character in game.state.rolled[:3]]
    assert names == ["Ecologist", "Activist", "Climatologist"]


@pytest.mark.parametrize(("strain", "can_flip"), [(0, True), (1, True), (2, False)])
def test_a_major_flips_with_one_strain_left_on_the_minor(strain, can_flip):
    game = Position(POLITICIAN)
    game.state.areas[POLITICS].strain = strain
    assert bool(game.offered(Do.TRANSFORM)) == can_flip
    if can_flip:
        game.play(Do.TRANSFORM, POLITICS)
        assert (game.flipped[POLITICS], game.strain[POLITICS]) == (MAJOR, strain)
