import math
from collections import Counter

import pytest
from contract.earth_rising import check_conserved

from tippingpoint.simcore.compiled.records import copy_of
from tippingpoint.simcore.errors import InputError
from tippingpoint.simcore.games.earth_rising.preview import (
    strike_chance,
    strike_chance_after_refresh,
    unplaced_strike_chance,
)
from tippingpoint.simcore.games.earth_rising.rules import (
    ACTIVIST,
    ECOLOGIST,
    FIRST_STRIKE,
    INNOVATOR,
    POLITICIAN,
    SECTORS,
)
from tippingpoint.simcore.games.earth_rising.state import (
    SOME_INFLUENCE,
    SOME_STRIKE,
    UNKNOWN,
    VACANT,
    Do,
    Phase,
)
from tippingpoint.simcore.rules.loading import load_rules

from support.earth_rising import ENERGY, Position, dealt


def _strike_places(game):
    return [place for place, card in enumerate(game.deck, 1) if game.number[card] >= FIRST_STRIKE]


def _redealt(game, seed, hidden=None):
    hidden = copy_of(hidden or game.hidden)
    game.game.entries["redeal"](game.state, hidden, game.record, seed)
    check_conserved(game.state, hidden, game.rules)
    return hidden


def test_every_sector_starts_with_three_strain_and_two_practices_in_the_middle():
    game = dealt(POLITICIAN)
    assert (game.strain, game.state.poverty) == ([3] * SECTORS, 18)
    for area in game.state.areas:
        assert [circle != VACANT for circle in area.circles[:4]] == [False, True, True, False]
        assert area.unsustainable == 2


@pytest.mark.parametrize("players", [1, 4, 6])
def test_the_strikes_are_stacked_under_piles_of_fourteen_before_the_deal(players):
    game = dealt(*range(players))
    assert _strike_places(game) == [place - 2 * players for place in (15, 30, 45)]
    assert [len(game.hand(character)) for character in range(players)] == [2] * players
    assert game.state.set_aside == 3


def test_a_deal_deeper_than_the_first_pile_passes_over_its_strike():
    assert _strike_places(dealt(*range(6), starting_hand=3)) == [1, 12, 27]


def test_seats_follow_the_board_from_the_first_player():
    game = dealt(POLITICIAN, ACTIVIST, INNOVATOR, ECOLOGIST)
    assert game.state.role[:4] == [POLITICIAN, INNOVATOR, ECOLOGIST, ACTIVIST]
    assert [game.state.seat_of[character] for character in game.state.role[:4]] == [0, 1, 2, 3]


def test_a_practice_with_no_cards_has_no_counter():
    game = dealt(POLITICIAN, **{f"practices.Energy {n}.copies": 0 for n in range(1, 7)})
    assert game.words.practices(game.state, ENERGY) == [game.number["Energy 7"]]


def test_at_first_the_table_knows_where_the_strikes_lie_but_not_which_they_are():
    game = dealt(POLITICIAN)
    known = game.state.known[: game.state.deck_size]
    assert Counter(known) == {SOME_INFLUENCE: 40, SOME_STRIKE: 3}
    assert [strike_chance(game.state, game.record, depth, 0.5) for depth in (11, 12)] == [0, 1]
    assert len({_redealt(game, seed).deck[0] for seed in range(100)}) == 6


def test_a_refresh_brings_in_all_six_strikes_and_erases_what_was_known():
    game = dealt(POLITICIAN)
    expected = strike_chance_after_refresh(game.state, game.record)
    game.state.phase = Phase.ACT
    game.play(Do.REFRESH)
    assert set(game.state.known[: game.state.deck_size]) == {UNKNOWN}
    assert len(_strike_places(game)) == 6
    assert unplaced_strike_chance(game.state) == expected == 6 / 46


def test_a_redeal_keeps_what_was_seen_and_forgets_the_true_order_of_the_rest():
    game = Position(POLITICIAN)
    game.stack("Mass Deregulation", "Energy 1")
    game.play(Do.ABILITY)
    assert unplaced_strike_chance(game.state) == 5 / 46
    guess, other = _redealt(game, 1), _redealt(game, 2)
    assert guess.deck[46:48] == game.hidden.deck[46:48]
    assert guess.deck[:46] != other.deck[:46]
    assert bytes(_redealt(game, 1, other)) == bytes(guess)


def test_a_shuffle_is_as_likely_to_put_a_strike_on_top_as_the_preview_says():
    game, trials, chance = Position(), 4000, 6 / 48
    on_top = 0
    for seed in range(trials):
        game.game.entries["redeal"](game.state, game.hidden, game.record, seed)
        on_top += game.hidden.deck[47] >= FIRST_STRIKE
    assert abs(on_top - trials * chance) < 4 * math.sqrt(trials * chance * (1 - chance))


@pytest.mark.parametrize(
    ("changes", "culprit"),
    [
        ({"starting_hand": 8}, "set-up deals 48"),
        ({"base_circles": 1}, "starting_practices"),
        ({"minor_tolerance": 1, "major_tolerance": 1}, "starting_strain"),
    ],
)
def test_a_set_up_that_cannot_be_laid_out_is_refused(changes, culprit):
    with pytest.raises(InputError, match=culprit):
        load_rules("earth-rising", players=6, changes=changes)
