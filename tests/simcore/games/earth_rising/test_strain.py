import pytest

from tippingpoint.simcore.contract.records import PLAYING
from tippingpoint.simcore.games.earth_rising.preview import (
    flipped_after_recession,
    share_of_people_strain,
)
from tippingpoint.simcore.games.earth_rising.rules import BOTH, ECOLOGIST, MAJOR, NEITHER, SECTORS
from tippingpoint.simcore.games.earth_rising.state import BLOCKED, VACANT, End, Phase
from tippingpoint.simcore.games.earth_rising.strain import minor_strain

from support.earth_rising import AGRICULTURE, CULTURE, ENERGY, Position


def _one_more_on_agriculture(strain, **changes):
    game = Position(ECOLOGIST, **changes)
    game.calm()
    game.practices(AGRICULTURE, unsustainable=[7])
    game.strain = strain
    return game


def test_the_minor_leads_until_it_holds_five():
    game = Position()
    area, shares = game.state.areas[0], []
    for area.strain in range(15):
        shares.append(minor_strain(area, game.record))
    assert shares == [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5, 5, 5]


def test_an_empty_sector_adds_four_and_relief_stops_at_zero():
    game = Position()
    game.practices(AGRICULTURE)
    game.practices(CULTURE, sustainable=[1, 2, 3, 4])
    game.run(Phase.PRACTICE_STRAIN)
    assert game.strain == [7, 5, 0, 5, 5, 5]


@pytest.mark.parametrize(
    ("flipped", "strain", "overflows"),
    [(NEITHER, 8, True), (NEITHER, 9, False), (MAJOR, 4, True), (MAJOR, 5, False)],
)
def test_overflow_needs_room_on_the_next_minor(flipped, strain, overflows):
    game = _one_more_on_agriculture([14, strain, 0, 0, 0, 0])
    game.flipped = [NEITHER, flipped, *[NEITHER] * 4]
    game.run(Phase.PRACTICE_STRAIN)
    assert game.strain[:3] == ([14, strain + 1, 0] if overflows else [10, strain - 5, 0])
    assert (game.state.history.overflows, game.state.collapses) == (overflows, not overflows)


def test_a_collapse_does_not_wait_for_relief_that_is_about_to_come():
    game = Position(ECOLOGIST)
    game.practices(AGRICULTURE, sustainable=[1, 2])
    game.strain = [14, 9, 0, 0, 0, 0]
    game.run(Phase.PEOPLE_STRAIN)
    assert game.state.collapses == 1
    # The rest of the six tokens are still dealt, and the new Temperature adds none yet.
    assert game.strain == [10, 5, 1, 1, 1, 1]


def test_the_third_collapse_blocks_three_circles_and_replaces_the_left_most_practice():
    game = _one_more_on_agriculture([14, 9, 0, 0, 0, 0])
    game.state.collapses, game.state.temperature = 2, 3
    game.stack("Energy 1", "Energy 2", "Energy 3")
    game.run(Phase.PRACTICE_STRAIN)
    assert game.state.areas[ENERGY].circles[:4] == [*[BLOCKED] * 3, game.number["Energy 6"]]
    assert not game.is_on_board("Energy 7")
    assert (game.state.temperature, game.state.end) == (6, PLAYING)


def test_the_fourth_collapse_loses_at_once():
    game = _one_more_on_agriculture([14, 9, 3, 3, 3, 3])
    game.practices(CULTURE, sustainable=[1])
    game.state.collapses = 3
    game.run(Phase.PRACTICE_STRAIN)
    assert (game.state.end, game.strain) == (End.COLLAPSE, [14, 9, 3, 3, 3, 3])


def test_a_collapse_draws_again_for_a_strike_or_a_blocked_sector_and_spares_expansions():
    game = _one_more_on_agriculture([14, 9, 0, 0, 0, 0], collapse_tokens=3)
    game.state.collapses = 1
    game.flipped = [NEITHER] * 4 + [MAJOR, NEITHER]
    game.stack(*(f"Energy {n}" for n in range(1, 6)), "Mass Deregulation", "Culture 1", "Culture 2")
    game.run(Phase.PRACTICE_STRAIN)
    assert game.state.areas[ENERGY].circles[:6] == [BLOCKED] * 4 + [VACANT] * 2
    assert (game.state.areas[CULTURE].blocked, len(game.discards)) == (2, 8)
    assert game.state.history.strikes == 0


def test_a_flipped_sector_cleared_by_its_practices_escapes_recession():
    game = Position(ECOLOGIST)
    game.flipped = [BOTH, MAJOR, NEITHER, NEITHER, NEITHER, MAJOR]
    game.practices(AGRICULTURE, sustainable=[1, 2, 3, 4])
    game.strain = [0] * SECTORS
    game.run(Phase.PEOPLE_STRAIN)
    assert game.strain[AGRICULTURE] == 1
    game.play()
    game.play()
    assert game.flipped[AGRICULTURE] == BOTH


@pytest.mark.parametrize(
    ("strain", "flipped", "practices"),
    [(0, BOTH, 7), (1, MAJOR, 6), (5, MAJOR, 6), (6, NEITHER, 4)],
)
def test_a_recession_removes_the_counters_on_what_flips_back(strain, flipped, practices):
    game = Position()
    game.flipped = [BOTH, MAJOR, NEITHER, NEITHER, NEITHER, MAJOR]
    game.practices(AGRICULTURE, sustainable=range(1, 8))
    game.strain = [strain, 0, 0, 0, 0, 0]
    game.run(Phase.RECESSIONS)
    assert (game.flipped[0], game.strain[0]) == (flipped, strain)
    assert [n for n in range(1, 8) if game.is_on_board(f"Agriculture {n}")] == [
        *range(1, practices + 1)
    ]
    assert flipped_after_recession(game.record, BOTH, strain) == flipped


def test_strain_beyond_both_burdens_overflows_only_at_the_recession():
    game = _one_more_on_agriculture([15, 0, 0, 0, 0, 0])
    game.flipped = [MAJOR, *[NEITHER] * 5]
    game.run(Phase.PRACTICE_STRAIN)
    assert game.strain[:2] == [16, 0]
    game.play()
    assert (game.strain[:2], game.state.collapses) == ([14, 2], 0)


@pytest.mark.parametrize("people", range(24, 64, 3))
def test_the_preview_of_people_strain_is_what_arrives(people):
    game = Position(ENERGY, people=people)
    shares = [share_of_people_strain(game.state, at, (people - 24) // 3) for at in range(SECTORS)]
    game.run(Phase.PEOPLE_STRAIN)
    assert game.strain == [3 + share for share in shares]
