import pytest

from tippingpoint.simcore.contract.records import PLAYING
from tippingpoint.simcore.errors import InputError
from tippingpoint.simcore.games.climatic_crisis.cards import BossEffect, Effect
from tippingpoint.simcore.games.climatic_crisis.state import Do, End

from support.climatic_crisis import Table, boss, event


def test_the_last_purified_tile_wins_at_once_for_all_and_net_worth_ranks_them():
    table = Table("11#222")
    table.do(Do.PURIFY, "C1")
    outcome = table.outcome
    assert (table.state.end, outcome.score[:2]) == (End.PURIFIED, [100 + 300, 300 + 450])
    assert (outcome.win[:2], outcome.first[:2]) == ([True, True], [False, True])


def test_an_event_can_purify_the_last_tile_and_equal_net_worths_share_first_place():
    table = Table("1.#.2", [event(Effect.PURIFY, 2)])
    table.draw()
    table.do(Do.OPTION, 0)
    table.do(Do.PICK, "C1")
    assert (table.state.end, table.outcome.first[:2]) == (End.PURIFIED, [True, True])


def test_an_eliminated_player_has_no_share_in_the_win():
    table = Table("1#.2.3")
    table.do(Do.SELL, "A1")
    table.state.eliminated[0], table.state.money[0] = True, 0
    table.pass_turns()
    table.do(Do.BUY, "C1")
    table.do(Do.PURIFY, "B1")
    assert table.outcome.win[:3] == [False, True, True]


def test_being_outnumbered_loses_only_at_the_end_of_the_rotation_and_nobody_is_first():
    table = Table("1.###.2")
    table.pass_turns()
    assert table.state.end == PLAYING
    table.pass_turns()
    assert (table.state.end, table.state.round) == (End.OUTNUMBERED, 1)
    assert not any([*table.outcome.win, *table.outcome.first])


def test_equal_counts_play_on():
    table = Table("1.##.2")
    table.pass_turns(2)
    assert table.state.end == PLAYING


@pytest.mark.parametrize(("after_boss", "end"), [(False, PLAYING), (True, End.OUTNUMBERED)])
def test_tiles_are_counted_before_the_boss_and_crisis_unless_ruled_otherwise(after_boss, end):
    table = Table("1..#..2", crisis_at=1, count_after_boss=after_boss)
    table.pass_turns(2)
    assert (table.board, table.state.end) == ("1.###.2", end)


@pytest.mark.parametrize(
    ("board", "end"),
    [("1.#.2", End.MAJORITY), ("1.##.2", End.DRAW), ("1.###.2", End.OUTNUMBERED)],
)
def test_a_timed_game_is_decided_by_its_last_count(board, end):
    table = Table(board, agreed_rotations=2, outnumbered_every_rotation=False)
    table.pass_turns(4)
    assert (table.state.end, table.state.round) == (end, 2)
    assert table.outcome.win[0] == (end == End.MAJORITY)


def test_a_timed_game_longer_than_the_cap_is_refused():
    with pytest.raises(InputError, match="agreed_rotations"):
        Table("1.#.2", agreed_rotations=41)


def test_a_wholly_black_board_loses():
    table = Table("1#2", crisis_at=1)
    table.pass_turns(2)
    assert (table.state.end, table.state.round) == (End.OVERRUN, 1)


def test_the_last_players_last_tile_loses_at_once_with_no_rescue():
    table = Table("1.#.2", bosses=[boss(BossEffect.EVERYONE_PAYS, money=400)])
    table.pass_turns(2)
    table.do(Do.SELL, "A1")
    table.do(Do.RESCUE)
    table.do(Do.SELL, "E1")
    assert table.state.end == End.LANDLESS
