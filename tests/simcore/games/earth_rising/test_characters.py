import pytest

from tippingpoint.simcore.games.earth_rising.rules import (
    ACTIVIST,
    BOTH,
    CLIMATOLOGIST,
    ECOLOGIST,
    INNOVATOR,
    INVESTOR,
    MAJOR,
    NEITHER,
    POLITICIAN,
    SECTORS,
)
from tippingpoint.simcore.games.earth_rising.state import SUSTAINABLE, UNKNOWN, Do, Phase
from tippingpoint.simcore.games.earth_rising.wording import team

from support.earth_rising import (
    AGRICULTURE,
    CULTURE,
    ENERGY,
    INDUSTRY,
    INFRASTRUCTURE,
    POLITICS,
    Position,
)


def _strike_removes(game, practice):
    """Draw a Strike that reveals only this card."""
    game.stack("Corporate Populist Rises", practice)
    game.play(Do.DRAW)
    game.go_on()


@pytest.mark.parametrize(("fills", "tokens"), [(True, 3), (False, 1)])
def test_token_action_fills_allowance(fills, tokens):
    game = Position(INNOVATOR, token_action_fills_allowance=fills)
    game.practices(INDUSTRY, sustainable=[1, 2])
    game.play(Do.ABILITY)
    assert (game.state.tokens[INNOVATOR], game.state.poverty) == (tokens, 18 - tokens)
    assert bool(game.offered(Do.ABILITY)) != fills


def test_using_the_ability_again_rearranges_the_tokens_and_adds_none_past_the_allowance():
    game = Position(ACTIVIST)
    game.practices(CULTURE, sustainable=[1])
    game.token("Energy 6", "Energy 7")
    game.play(Do.ABILITY)
    assert len(game.offered(Do.PLACE_TOKEN)) == 10
    game.play(Do.PLACE_TOKEN, "Energy 6")
    assert "Energy 6" not in game.offered(Do.PLACE_TOKEN)
    game.play(Do.PLACE_TOKEN, "Politics 6")
    assert (game.state.phase, game.has_token("Energy 7")) == (Phase.ACT, False)


def test_regeneration_goes_only_on_a_sustainable_practice():
    game = Position(ECOLOGIST)
    assert not game.offered(Do.ABILITY)
    game.practices(ENERGY, sustainable=[1], unsustainable=[7])
    game.play(Do.ABILITY)
    assert game.offered(Do.PLACE_TOKEN) == {"Energy 1"}


def test_anyone_flips_a_protested_practice_for_the_price_of_disbanding():
    game = Position(POLITICIAN, ACTIVIST)
    game.token("Energy 6")
    game.deal(POLITICIAN, "Energy 6")
    assert not game.offered(Do.FLIP)
    game.deal(POLITICIAN, "Energy 7")
    assert game.offered(Do.FLIP) == {"Energy 6"}
    game.play(Do.FLIP, "Energy 6")
    game.play(Do.DISCARD, "Energy 7")
    assert (game.side("Energy 6"), game.has_token("Energy 6")) == (SUSTAINABLE, False)


def test_protest_flip_needs_cards_can_be_turned_off():
    game = Position(POLITICIAN, ACTIVIST, protest_flip_needs_cards=False)
    game.token("Energy 6")
    game.play(Do.FLIP, "Energy 6")
    assert (game.state.phase, game.state.turn.actions_left) == (Phase.ACT, 3)
    assert game.side("Energy 6") == SUSTAINABLE


def test_the_activist_picks_a_protest_to_lose_even_when_under_the_allowance():
    game = Position(POLITICIAN, ACTIVIST)
    game.practices(CULTURE, sustainable=[1, 2])
    game.token("Energy 6", "Energy 7")
    _strike_removes(game, "Culture 1")
    assert (game.state.seat, game.offered(Do.LOSE_TOKEN)) == (1, {"Energy 6", "Energy 7"})
    game.play(Do.LOSE_TOKEN, "Energy 7")
    assert (game.state.phase, game.state.seat) == (Phase.END_STRIKE, 0)
    assert game.state.tokens[ACTIVIST] == 1


@pytest.mark.parametrize(
    ("removed", "phase"), [("Agriculture 1", Phase.ACT), ("Agriculture 2", Phase.LOSE_TOKEN)]
)
def test_a_regeneration_that_leaves_with_its_practice_is_the_token_lost(removed, phase):
    game = Position(ECOLOGIST)
    game.practices(AGRICULTURE, sustainable=[1, 2, 3])
    game.token("Agriculture 1", "Agriculture 3")
    _strike_removes(game, removed)
    assert (game.state.phase, game.has_token("Agriculture 3")) == (phase, True)


def test_a_start_up_closes_with_the_practice_that_supported_it():
    game = Position(INNOVATOR)
    game.practices(INDUSTRY, sustainable=[1, 2, 3])
    game.play(Do.ABILITY)
    _strike_removes(game, "Industry 1")
    assert (game.state.tokens[INNOVATOR], game.state.poverty) == (3, 15)


def test_the_investor_looks_after_drawing_and_can_only_bury_a_strike():
    game = Position(INVESTOR, ACTIVIST)
    game.practices(INFRASTRUCTURE, sustainable=[1])
    game.stack("Energy 1", "Energy 2", "Mass Deregulation", "Culture 1")
    game.start_turn()
    assert game.hand(INVESTOR) == ["Energy 1", "Energy 2"]
    game.play(Do.LOOK)
    assert set(game.legal()) == {(Do.BURY, None)}
    game.play(Do.BURY)
    game.play(Do.LOOK)
    assert set(game.legal()) == {(Do.BURY, None), (Do.HAND_TO, ACTIVIST)}
    game.play(Do.HAND_TO, ACTIVIST)
    assert (game.hand(ACTIVIST), game.deck[-1]) == (["Culture 1"], "Mass Deregulation")
    assert game.state.known[0] == game.number["Mass Deregulation"]
    assert (game.state.phase, game.state.history.strikes) == (Phase.ACT, 0)
    game.play(Do.DRAW)
    game.go_on()
    assert game.state.phase == Phase.LOOK


@pytest.mark.parametrize(("mode", "seen"), [("standard", 3), ("quickplay", 6)])
def test_the_politician_reorders_the_top_cards_and_learns_no_others(mode, seen):
    game = Position(POLITICIAN, ACTIVIST, mode=mode)
    game.practices(POLITICS, sustainable=[1])
    game.stack("Mass Deregulation")
    deck = game.deck
    game.play(Do.ABILITY)
    assert game.offered(Do.PUT_NEXT) == set(deck[:seen])
    for card in reversed(deck[:seen]):
        game.play(Do.PUT_NEXT, card)
    assert (game.deck, game.state.phase) == (deck[:seen][::-1] + deck[seen:], Phase.ACT)
    is_known = [known != UNKNOWN for known in game.state.known[:48]]
    assert is_known == [False] * (48 - seen) + [True] * seen


def test_the_climatologist_moves_strain_in_any_turn_up_to_an_allowance_that_is_renewed():
    game = Position(POLITICIAN, CLIMATOLOGIST)
    game.practices(ENERGY, sustainable=[1])
    game.play(Do.CALL_CLIMATOLOGIST)
    assert game.state.seat == 1
    game.play(Do.MOVE_STRAIN, (POLITICS, CULTURE))
    assert (game.state.seat, game.state.turn.actions_left) == (0, 4)
    game.play(Do.DONE)
    game.play(Do.MOVE_STRAIN, (POLITICS, CULTURE))
    assert (game.strain, game.state.phase) == ([3, 3, 5, 1, 3, 3], Phase.PEOPLE_STRAIN)
    game.go_on()
    assert game.offered(Do.CALL_CLIMATOLOGIST)


def test_strain_moves_only_to_a_sector_under_its_tolerance():
    game = Position(CLIMATOLOGIST)
    game.flipped = [MAJOR, BOTH, MAJOR, NEITHER, NEITHER, NEITHER]
    game.strain = [5, 0, 4, 14, 13, 0]
    game.play(Do.CALL_CLIMATOLOGIST)
    moves = game.offered(Do.MOVE_STRAIN)
    assert {to for _, to in moves} == {CULTURE, ENERGY, INDUSTRY}
    assert {source for source, _ in moves} == {AGRICULTURE, CULTURE, POLITICS, ENERGY}


@pytest.mark.parametrize("turn", [4, 5, 6, 20])
def test_an_election_follows_every_fifth_turn(turn):
    game = Position(ECOLOGIST, ACTIVIST, CLIMATOLOGIST, mode="solo")
    game.state.round = turn
    game.run(Phase.CALENDAR)
    assert game.state.history.elections == (turn in (5, 20))


def test_an_election_shares_the_leavers_cards_among_the_newcomers_only():
    office, turnovers = {ECOLOGIST, ACTIVIST, CLIMATOLOGIST}, set()
    for key in range(60):
        game = Position(ACTIVIST, ECOLOGIST, CLIMATOLOGIST, mode="solo")
        for character, cards in zip(sorted(office), (1, 2, 4), strict=True):
            game.deal(character, *game.deck[:cards])
        game.token("Energy 6")
        hands = {character: game.hand(character) for character in office}
        game.state.round, game.hidden.election_key = 5, key
        game.run(Phase.CALENDAR)
        elected = set(team(game.state))
        assert len(elected) == 3
        assert all(game.hand(stayer) == hands[stayer] for stayer in office & elected)
        sizes = [len(game.hand(newcomer)) for newcomer in elected - office]
        assert sum(sizes) == sum(len(hands[leaver]) for leaver in office - elected)
        assert not sizes or max(sizes) - min(sizes) <= 1
        assert game.state.active == min(elected, key=lambda at: (at - ACTIVIST - 1) % SECTORS)
        assert game.has_token("Energy 6")
        turnovers.add(len(sizes))
    assert {1, 2} <= turnovers
