from tippingpoint.simcore.games.climatic_crisis.board import BLACK
from tippingpoint.simcore.games.climatic_crisis.state import Do, Perk, Phase

from support.climatic_crisis import Table

BOARD = "1....... ........ 22222222 22222222 -------- ########"


def with_tokens(tokens=3, **changes):
    table = Table(BOARD, **changes)
    table.state.green_tokens[0] = tokens
    return table


def test_a_green_token_costs_500_and_replaces_the_event():
    table = Table(BOARD, starting_money=500)
    assert not table.kinds & {Do.GREEN_TOKEN, Do.RED_TOKEN}
    table.take(Do.GREEN_TOKEN)
    assert (table.money[0], table.state.green_tokens[0], table.state.seat) == (0, 1, 1)


def test_a_red_token_brings_500_and_replaces_the_event():
    table = Table(BOARD)
    table.take(Do.RED_TOKEN)
    assert (table.money[0], table.state.red_tokens[0], table.state.seat) == (800, 1, 1)


def test_a_green_token_needs_the_money_and_room_under_the_limit_of_six():
    for money, held, is_offered in (450, 0, False), (500, 5, True), (500, 6, False):
        table = with_tokens(held, starting_money=money)
        table.do(Do.DONE)
        assert (Do.GREEN_TOKEN in table.kinds) == is_offered


def test_red_tokens_can_be_capped():
    table = Table(BOARD, red_token_limit=1)
    table.state.red_tokens[0] = 1
    table.do(Do.SELL, "A1")
    assert Do.RESCUE not in table.kinds
    table.do(Do.DONE)
    assert table.kinds == {Do.DRAW_EVENT}


def test_by_the_other_ruling_tokens_are_taken_while_trading_and_an_event_follows():
    table = Table(BOARD, token_phase="buy-sell", tokens_per_turn=2)
    table.do(Do.RED_TOKEN)
    table.do(Do.GREEN_TOKEN)
    assert (table.money[0], table.kinds) == (300, {Do.DONE, Do.BUY, Do.SELL})
    table.do(Do.DONE)
    assert table.kinds == {Do.DRAW_EVENT}


def test_a_perk_takes_three_tokens():
    assert Do.PERK not in with_tokens(2).kinds
    table = with_tokens(4)
    table.do(Do.PERK, Perk.PREVENT_CRISIS)
    assert (table.state.green_tokens[0], table.state.phase) == (1, Phase.BUY_SELL)


def test_the_tree_perk_gives_an_adjacent_tile_with_a_tree_in_each_of_four_rotations():
    table = with_tokens()
    table.do(Do.PERK, Perk.TREES)
    assert table.tiles(Do.PICK) == {"B1", "A2"}
    for tile in "B1", "C1", "D1", "E1":
        table.do(Do.PICK, tile)
        table.pass_turns(2)
    assert (table.state.phase, table.trees) == (Phase.BUY_SELL, {"B1", "C1", "D1", "E1"})
    assert (table.state.tiles[0], table.money[0]) == (5, 300 + 4 * 200)


def test_two_tree_perks_run_together():
    table = with_tokens(6)
    for tile in "B1", "C1":
        table.do(Do.PERK, Perk.TREES)
        table.do(Do.PICK, tile)
    table.pass_turns(2)
    assert (table.state.phase, table.state.picks_left) == (Phase.FREE_TILE, 2)


def test_a_prevented_crisis_resets_the_counter_and_the_next_one_spreads():
    table = Table("111.#.222", crisis_at=2)
    table.state.green_tokens[0] = 6
    table.do(Do.PERK, Perk.PREVENT_CRISIS)
    assert Perk.PREVENT_CRISIS not in table.numbers(Do.PERK)
    table.pass_turns(4)
    assert (table.board, table.state.counter) == ("111.#.222", 0)
    table.pass_turns(4)
    assert table.board == "111###222"


def test_the_convert_perk_needs_more_than_40_black_tiles_and_turns_ten_green():
    for last_row, is_offered in ("..........", False), ("#.........", True):
        table = Table(f"1........2 {'########## ' * 4} {last_row}")
        table.state.green_tokens[0] = 3
        assert (Perk.CONVERT in table.numbers(Do.PERK)) == is_offered
    table.do(Do.PERK, Perk.CONVERT)
    table.do(Do.PICK, *(f"{column}4" for column in "ABCDEFGHIJ"))
    assert (table.board.split()[3], table.state.phase) == ("." * 10, Phase.BUY_SELL)


def test_the_die_perk_purifies_as_many_tiles_as_it_shows_anywhere():
    seen = set()
    for seed in range(60):
        table = with_tokens(seed=seed)
        table.do(Do.PERK, Perk.PURIFY_ROLL)
        seen.add(table.state.die)
        table.do(Do.PICK, *(f"{column}6" for column in "ABCDEF"[: table.state.die]))
        assert (table.state.tiles[BLACK], table.state.phase) == (
            8 - table.state.die,
            Phase.BUY_SELL,
        )
    assert seen == {1, 2, 3, 4, 5, 6}
