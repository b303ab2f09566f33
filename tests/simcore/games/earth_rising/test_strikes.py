from tippingpoint.simcore.games.earth_rising.rules import POLITICIAN, SECTORS
from tippingpoint.simcore.games.earth_rising.state import UNSUSTAINABLE, Do, Phase

from support.earth_rising import CULTURE, ENERGY, INDUSTRY, Position

STRIKE, OTHER_STRIKE = "Fossil Fuel Lobbying", "Mass Deregulation"


def _strike(game, *cards):
    game.stack(STRIKE, *cards)
    game.play(Do.DRAW)
    game.go_on()


def test_a_strike_reveals_a_card_more_for_each_sustainable_practice_and_is_replaced():
    game = Position(POLITICIAN)
    game.practices(ENERGY, sustainable=[1, 2])
    _strike(game, "Culture 1", "Energy 1", "Industry 7", "Politics 1")
    assert game.side("Culture 1") == UNSUSTAINABLE
    assert not game.is_on_board("Energy 1")
    assert game.strain == [3, 3, 3, 3, 3, 5]
    assert game.discards == {STRIKE, "Culture 1", "Energy 1", "Industry 7"}
    assert (game.hand(POLITICIAN), game.state.history.shuffles) == (["Politics 1"], 0)


def test_a_card_with_no_room_is_replaced_until_one_applies():
    game = Position(POLITICIAN)
    game.practices(CULTURE, unsustainable=[4, 5, 6, 7])
    _strike(game, "Culture 1", "Culture 2", "Culture 4", "Politics 1")
    assert not game.is_on_board("Culture 1")
    assert (game.strain[CULTURE], game.hand(POLITICIAN)) == (5, ["Politics 1"])


def test_a_nested_strike_is_ignored_and_then_everything_is_shuffled_back():
    game = Position(POLITICIAN)
    game.discard("Industry 1")
    game.stack(STRIKE, OTHER_STRIKE, "Culture 7", "Energy 7")
    game.play(Do.DRAW)
    while game.state.phase != Phase.END_STRIKE:
        game.play()
    assert (game.strain, game.state.history.shuffles) == ([3, 3, 5, 3, 3, 3], 0)
    game.play()
    assert (game.discards, len(game.deck), game.state.phase) == (set(), 48, Phase.DRAW)
    assert (game.state.history.strikes, game.state.history.nested_strikes) == (1, 1)


def test_redraws_stop_when_no_card_can_apply():
    game = Position(POLITICIAN)
    game.practices(CULTURE, unsustainable=[4, 5, 6, 7])
    kept = {"Culture 1", "Culture 2"}
    game.deal(POLITICIAN, *(card for card in game.deck[:42] if card not in kept))
    game.stack(STRIKE, *sorted(kept))
    game.play(Do.DRAW)
    game.play()
    game.play()
    assert (game.state.phase, game.strain) == (Phase.END_STRIKE, [3] * SECTORS)


def test_nothing_is_drawn_when_only_strikes_are_left():
    game = Position(POLITICIAN, hand_limit=20)
    game.deal(POLITICIAN, *game.deck[:42])
    assert not game.offered(Do.DRAW)
    game.start_turn()
    assert (game.state.phase, game.state.history.strikes) == (Phase.DISCARD, 0)


def test_a_strike_can_cause_a_collapse():
    game = Position(POLITICIAN)
    game.strain = [0, 0, 13, 9, 0, 0]
    _strike(game, "Culture 7", "Industry 1", "Politics 1")
    assert (game.strain[2:4], game.state.areas[INDUSTRY].blocked) == ([10, 4], 1)
    assert game.hand(POLITICIAN) == ["Politics 1"]
    assert "Drawn to place Collapse tokens: Industry 1." in " ".join(game.told)
