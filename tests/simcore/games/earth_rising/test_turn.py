import pytest

from tippingpoint.simcore.contract.records import PLAYING, Outcome
from tippingpoint.simcore.games.earth_rising.preview import people_gained
from tippingpoint.simcore.games.earth_rising.rules import (
    ACTIVIST,
    CLIMATOLOGIST,
    INNOVATOR,
    INVESTOR,
    POLITICIAN,
    SECTORS,
)
from tippingpoint.simcore.games.earth_rising.state import SUSTAINABLE, Do, End, Phase

from support.earth_rising import AGRICULTURE, CULTURE, POLITICS, Position


def test_the_hand_limit_applies_after_the_draw_step_only():
    game = Position(POLITICIAN)
    game.deal(POLITICIAN, *(f"Energy {n}" for n in range(1, 6)))
    game.start_turn()
    assert len(game.offered(Do.DISCARD)) == 7
    game.play(Do.DISCARD, "Agriculture 1")
    game.play(Do.DISCARD, "Energy 1")
    game.play(Do.DRAW)
    game.go_on()
    assert (game.state.phase, len(game.hand(POLITICIAN))) == (Phase.ACT, 6)


def test_after_four_actions_only_the_free_flip_is_left():
    game = Position(POLITICIAN)
    game.strain = [0] * SECTORS
    game.deal(POLITICIAN, "Politics 1", "Energy 1")
    for _ in range(4):
        game.play(Do.REFRESH)
    assert set(game.legal()) == {(Do.DONE, None), (Do.TRANSFORM, POLITICS)}


def test_what_a_card_can_do_depends_on_its_counter_its_sector_and_the_room():
    game = Position(POLITICIAN)
    game.practices(POLITICS, sustainable=[5], unsustainable=[6])
    game.practices(CULTURE, unsustainable=[4, 5, 6, 7])
    game.deal(
        POLITICIAN, "Politics 1", "Politics 5", "Politics 6", "Culture 1", "Culture 4", "Energy 1"
    )
    assert game.offered(Do.CREATE) == {"Politics 1"}
    assert game.offered(Do.DISBAND) == {"Politics 6", "Culture 4"}
    assert not game.offered(Do.FLIP)


def test_more_practices_support_more_people_only_once_there_are_circles_for_them():
    game = Position(POLITICIAN)
    game.deal(POLITICIAN, "Politics 1", "Politics 6")
    game.state.areas[POLITICS].strain = 0
    game.play(Do.CREATE, "Politics 1")
    assert (game.state.poverty, people_gained(game.state, game.record, POLITICS, 0, 1)) == (18, 2)
    game.play(Do.TRANSFORM, POLITICS)
    assert game.state.poverty == 16
    game.play(Do.DISBAND, "Politics 6")
    assert (game.state.poverty, game.is_on_board("Politics 6")) == (18, False)


def test_two_copies_of_a_card_are_one_option_and_one_can_pay_for_the_other():
    game = Position(POLITICIAN, **{"practices.Energy 1.copies": 2})
    game.deal(POLITICIAN, "Energy 1", "Energy 1")
    game.play(Do.CREATE, "Energy 1")
    game.play(Do.DISCARD, "Energy 1")
    assert (game.hand(POLITICIAN), game.side("Energy 1")) == ([], SUSTAINABLE)


def test_a_card_can_be_given_to_any_other_character():
    game = Position(POLITICIAN, INNOVATOR, ACTIVIST)
    game.deal(POLITICIAN, "Culture 1")
    game.play(Do.GIVE, "Culture 1")
    assert game.offered(Do.HAND_TO) == {INNOVATOR, ACTIVIST}
    game.play(Do.HAND_TO, ACTIVIST)
    assert (game.hand(POLITICIAN), game.hand(ACTIVIST)) == ([], ["Culture 1"])


def test_a_clean_up_ends_when_the_board_is_clear():
    game = Position()
    game.strain = [2, 0, 0, 0, 0, 0]
    game.play(Do.CLEAN_UP)
    assert game.offered(Do.REMOVE_STRAIN) == {(0, 1), (0, 2)}
    game.play(Do.REMOVE_STRAIN, (0, 2))
    assert (game.state.phase, game.offered(Do.CLEAN_UP)) == (Phase.ACT, set())


def test_a_flip_elsewhere_costs_an_action_and_a_card_of_that_sector():
    game = Position(POLITICIAN)
    game.strain = [0, 0, 3, 3, 3, 3]
    game.deal(POLITICIAN, "Agriculture 4", "Energy 1")
    assert game.offered(Do.TRANSFORM) == {AGRICULTURE}
    game.play(Do.TRANSFORM, AGRICULTURE)
    assert game.offered(Do.DISCARD) == {"Agriculture 4"}
    assert game.state.turn.actions_left == 3


@pytest.mark.parametrize("takes_action", [False, True])
def test_home_transform_takes_action(takes_action):
    game = Position(POLITICIAN, home_transform_takes_action=takes_action)
    game.strain = [0] * SECTORS
    game.play(Do.TRANSFORM, POLITICS)
    assert (game.state.phase, game.state.turn.actions_left) == (Phase.ACT, 4 - takes_action)


@pytest.mark.parametrize("any_turn", [False, True])
def test_free_transform_any_turn(any_turn):
    game = Position(POLITICIAN, ACTIVIST, free_transform_any_turn=any_turn)
    game.strain = [0, 0, 0, 3, 3, 3]
    assert game.offered(Do.TRANSFORM) == ({CULTURE} if any_turn else set())
    game.run(Phase.RECESSIONS)
    if any_turn:
        game.play(Do.TRANSFORM, CULTURE)
    assert (game.state.phase, game.flipped[CULTURE]) == (Phase.CALENDAR, any_turn)


@pytest.mark.parametrize("reshuffles", [False, True])
def test_reshuffle_empty_deck(reshuffles):
    game = Position(POLITICIAN, reshuffle_empty_deck=reshuffles, **{"strikes.*.copies": 0})
    game.discard(*game.deck[1:])
    game.start_turn()
    assert (len(game.hand(POLITICIAN)), len(game.deck)) == ((2, 40) if reshuffles else (1, 0))


def test_the_turn_passes_clockwise_to_the_next_character_in_play():
    game = Position(CLIMATOLOGIST, INVESTOR)
    game.run(Phase.CALENDAR)
    assert (game.state.round, game.state.active, game.state.seat) == (2, INVESTOR, 1)


@pytest.mark.parametrize(
    ("mode", "players", "turns"), [("standard", 6, 21), ("quickplay", 5, 10), ("quickplay", 6, 12)]
)
def test_the_last_calendar_card_is_played_and_then_the_game_is_lost(mode, players, turns):
    game = Position(*range(players), mode=mode)
    game.state.round = turns - 1
    game.run(Phase.CALENDAR)
    assert game.state.end == PLAYING
    game.run(Phase.CALENDAR)
    assert (game.state.end, game.state.round) == (End.CALENDAR, turns)


def _one_flip_short(mode="standard", sustainable=(1, 2, 3), **changes):
    game = Position(POLITICIAN, ACTIVIST, mode=mode, **changes)
    goal = game.record.goal
    game.flipped = [goal - (sector == POLITICS) for sector in range(SECTORS)]
    for sector in range(SECTORS):
        game.practices(sector, sustainable=sustainable)
    game.strain = [0] * SECTORS
    game.play(Do.TRANSFORM, POLITICS)
    return game


def _finish_turn(game):
    game.play(Do.DONE)
    game.go_on()
    return game.state.end


def test_quickplay_is_won_as_the_sixth_major_flips():
    assert _one_flip_short("quickplay", sustainable=[1]).state.end == End.TRANSFORMED


@pytest.mark.parametrize(
    ("mode", "changes"), [("standard", {}), ("quickplay", {"goal_checked": "after-strain"})]
)
def test_the_whole_team_wins_once_the_last_flip_has_survived_the_strain(mode, changes):
    game, outcome = _one_flip_short(mode, **changes), Outcome()
    assert game.state.end == PLAYING
    assert _finish_turn(game) == End.TRANSFORMED
    game.game.entries["result"](game.state, game.record, outcome)
    assert outcome.win[:3] == [True, True, False]
    assert outcome.score[0] == (12 if mode == "standard" else 6)


def test_a_final_recession_denies_the_win_unless_the_goal_is_checked_at_once():
    assert _finish_turn(_one_flip_short(sustainable=[1])) == PLAYING
    assert _one_flip_short(sustainable=[1], goal_checked="at-once").state.end == End.TRANSFORMED


@pytest.mark.parametrize(("turns", "end"), [(2, PLAYING), (1, End.TRANSFORMED)])
def test_goal_checked_at_game_end(turns, end):
    assert _finish_turn(_one_flip_short(goal_checked="at-game-end", turns=turns)) == end


@pytest.mark.parametrize(
    ("practices", "end"), [((1, 2, 3), PLAYING), ((1, 2, 3, 4), End.TRANSFORMED)]
)
def test_goal_needs_no_poverty(practices, end):
    assert _finish_turn(_one_flip_short(sustainable=practices, goal_needs_no_poverty=True)) == end
