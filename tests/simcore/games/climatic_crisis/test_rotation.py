import pytest

from tippingpoint.simcore.games.climatic_crisis.cards import BossEffect
from tippingpoint.simcore.games.climatic_crisis.state import Do, Phase

from support.climatic_crisis import Table, boss

CROSSROADS = "11111 ..... ..#.. ..... 22222"


def test_at_three_the_black_grows_one_step_and_the_counter_resets():
    table = Table(CROSSROADS)
    table.pass_turns(4)
    assert (table.board, table.state.counter) == (CROSSROADS, 2)
    table.pass_turns(2)
    assert (table.board, table.state.counter) == ("11111 ..#.. .###. ..#.. 22222", 0)


@pytest.mark.parametrize(
    ("changes", "board"),
    [
        ({"neighbours": "eight"}, "11111 .###. .###. .###. 22222"),
        ({"neighbours": "hexagonal"}, "11111 .##.. .###. .##.. 22222"),
        ({"spread_distance": 2}, "11#11 .###. ##### .###. 22#22"),
        ({"spread_distance": 2, "spread_takes_owned": False}, "11111 .###. ##### .###. 22222"),
    ],
)
def test_how_a_crisis_spreads(changes, board):
    table = Table(CROSSROADS, crisis_at=1, **changes)
    table.pass_turns(2)
    assert table.board == board


def test_a_tree_saves_an_owned_or_green_tile_once():
    table = Table("111#.2222", crisis_at=1)
    table.plant("C1", "E1", "A1")
    table.pass_turns(2)
    assert (table.board, table.trees) == ("111#.2222", {"A1"})
    table.pass_turns(2)
    assert table.board == "11###2222"


def test_one_boss_event_follows_each_full_rotation():
    table = Table(CROSSROADS, bosses=[boss(BossEffect.EVERYONE_GAINS, money=70)], income=0)
    table.pass_turns()
    assert table.money == [300, 300]
    table.pass_turns(3)
    assert table.money == [440, 440]


def test_the_starting_player_picks_the_bosss_tiles_one_at_a_time():
    table = Table(CROSSROADS, bosses=[boss(BossEffect.BLACKEN, tiles=3)])
    table.plant("B3")
    table.pass_turns(2)
    assert (table.state.seat, table.tiles(Do.PICK)) == (0, {"C2", "B3", "D3", "C4"})
    table.do(Do.PICK, "B3", "C4", "C5")
    assert (table.board, table.trees) == ("11111 ..... ..#.. ..#.. 22#22", set())
    assert table.state.round == 2


def test_a_card_that_raises_the_counter_brings_one_crisis_sooner():
    table = Table(CROSSROADS, bosses=[boss(BossEffect.RAISE_COUNTER, steps=1)])
    table.pass_turns(2)
    assert (table.board, table.state.counter) == (CROSSROADS, 2)
    table.pass_turns(2)
    assert (table.board.count("#"), table.state.counter) == (5, 0)


def test_the_counter_is_not_lowered_below_zero():
    table = Table(CROSSROADS, bosses=[boss(BossEffect.LOWER_COUNTER, steps=5)])
    table.pass_turns(6)
    assert table.state.counter == 1


def ruined():
    """Player 1 has sold their last tile, and still owes the Boss $150."""
    bill = boss(BossEffect.EVERYONE_PAYS, money=500)
    table = Table("1.22.33.#", bosses=[bill], starting_money=5000)
    table.state.money[0] = 300
    table.pass_turns(3)
    table.do(Do.SELL, "A1")
    assert table.kinds == {Do.RESCUE, Do.GIVE_UP}
    return table


def test_the_rescue_pays_a_debt_and_keeps_the_player_in():
    table = ruined()
    table.do(Do.RESCUE)
    assert (table.state.seat, table.state.red_tokens[0]) == (0, 1)
    assert table.money == [500 - 150 + 200, 4500, 4500]


def test_a_player_who_gives_up_takes_no_more_turns_and_pays_no_more():
    table = ruined()
    table.do(Do.GIVE_UP)
    assert (table.state.round, table.state.seat) == (2, 1)
    table.pass_turns(2)
    assert (table.state.round, table.state.seat, table.state.phase) == (3, 1, Phase.BUY_SELL)
    assert table.money == [0, 4400, 4200]


def test_the_replay_draws_the_board_each_rotation():
    table = Table("11.# 22..")
    table.plant("B1")
    table.pass_turns(4)
    assert sum("   A B C D\n 1 1 1^. #\n 2 2 2 . .\n" in text for text in table.told) == 2
