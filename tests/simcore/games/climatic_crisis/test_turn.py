from tippingpoint.simcore.games.climatic_crisis.state import Do, Phase

from support.climatic_crisis import Table

OPEN = "1.... ..... 2...#"
AT_THE_FRONT = "1##.. 1#... 222.."


def test_income_starts_on_the_second_turn():
    table = Table(OPEN)
    table.pass_turns()
    assert (table.state.seat, table.money) == (1, [300, 300])
    table.pass_turns()
    assert (table.state.seat, table.state.round, table.money) == (0, 2, [500, 300])


def test_starting_money_can_differ_by_seat():
    assert Table(OPEN, **{"starting_money.seat.2": 450}).money == [300, 450]


def test_three_tiles_cost_600_a_fourth_is_barred_and_the_price_starts_again_next_turn():
    table = Table(OPEN, starting_money=2000)
    for tile, left in ("B1", 1900), ("C1", 1700), ("D1", 1400):
        table.do(Do.BUY, tile)
        assert table.money[0] == left
    assert Do.BUY not in table.kinds
    table.pass_turns(2)
    table.do(Do.BUY, "E1")
    assert table.money[0] == 1400 + 200 - 100


def test_only_adjacent_green_tiles_can_be_bought_and_only_with_the_price_in_hand():
    table = Table(".1# .2. ...", starting_money=250)
    assert table.tiles(Do.BUY) == {"A1"}
    table.do(Do.BUY, "A1")
    assert Do.BUY not in table.kinds


def test_a_sold_tile_brings_50_and_turns_green_with_its_tree():
    table = Table("11.2#")
    table.plant("B1")
    assert table.tiles(Do.SELL) == {"A1", "B1"}
    table.do(Do.SELL, "B1")
    assert (table.board, table.money[0], table.trees) == ("1..2#", 350, {"B1"})
    table.do(Do.BUY, "B1")
    assert (table.board, table.trees) == ("11.2#", {"B1"})


def test_purifying_costs_200_each_and_leaves_a_green_tile():
    table = Table(AT_THE_FRONT, starting_money=500)
    assert table.tiles(Do.PURIFY) == {"B1", "B2"}
    table.do(Do.PURIFY, "B1", "B2")
    assert (table.board, table.money[0]) == ("1.#.. 1.... 222..", 100)


def test_purifying_needs_the_price_and_can_be_capped():
    assert Do.PURIFY not in Table(AT_THE_FRONT, starting_money=150).kinds
    table = Table(AT_THE_FRONT, starting_money=500, purifications_per_turn=1)
    table.do(Do.PURIFY, "B1")
    assert Do.PURIFY not in table.kinds


def test_a_new_tile_extends_reach_at_once():
    table = Table("1.#. -.-- 22--")
    table.do(Do.BUY, "B1")
    assert (table.tiles(Do.BUY), table.tiles(Do.PURIFY)) == ({"B2"}, {"C1"})


def test_or_by_the_other_ruling_from_the_next_turn():
    table = Table("1.#. -.-- 22--", new_tiles_extend_reach=False)
    table.do(Do.BUY, "B1")
    assert table.kinds == {Do.DONE, Do.SELL}
    table.pass_turns(2)
    assert (table.tiles(Do.BUY), table.tiles(Do.PURIFY)) == ({"B2"}, {"C1"})


def test_a_landless_player_buys_only_the_green_tiles_nearest_home():
    table = Table("1..... ...... ..1..# 222...")
    table.do(Do.SELL, "A1", "C3")
    assert table.tiles(Do.BUY) == {"A1"}
    table.state.rows[0].held[:] = [0, 1, 0, 0, 0b111110, 0]
    assert table.tiles(Do.BUY) == {"B1", "A2"}


def test_a_landless_player_may_take_one_rescue_a_turn():
    table = Table(OPEN)
    assert Do.RESCUE not in table.kinds
    table.do(Do.SELL, "A1")
    table.do(Do.RESCUE)
    assert (table.money[0], table.state.red_tokens[0]) == (850, 1)
    assert (table.state.phase, table.kinds) == (Phase.BUY_SELL, {Do.DONE, Do.BUY})
