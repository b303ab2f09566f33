import pytest

from tippingpoint.simcore.errors import InputError
from tippingpoint.simcore.games.climatic_crisis.board import (
    BLACK,
    GREEN,
    ROW_STRIDE,
    Neighbours,
    read_board,
    steps_between,
    tile_name,
)
from tippingpoint.simcore.games.climatic_crisis.state import Do, used_bytes
from tippingpoint.simcore.rules.loading import load_rules

from support.climatic_crisis import TILES, Table

AROUND_C3 = "2.... ..... ..1.. ..... ....#"
AROUND_C2 = "2.... ..1.. ..... ..... ....#"


@pytest.mark.parametrize(("players", "side", "black"), [(2, 9, 5), (3, 11, 9), (4, 13, 17)])
def test_the_built_in_boards(players, side, black):
    board = load_rules("climatic-crisis", players=players).record.board
    assert (board.height, board.width, board.tiles[BLACK]) == (side, side, black)
    assert board.tiles[:players] == [6] * players


@pytest.mark.parametrize(
    ("neighbours", "board", "centre", "touching"),
    [
        ("four", AROUND_C3, "C3", "C2 B3 D3 C4"),
        ("eight", AROUND_C3, "C3", "B2 C2 D2 B3 D3 B4 C4 D4"),
        ("eight", AROUND_C2, "C2", "B1 C1 D1 B2 D2 B3 C3 D3"),
        ("hexagonal", AROUND_C3, "C3", "B2 C2 B3 D3 B4 C4"),
        ("hexagonal", AROUND_C2, "C2", "C1 D1 B2 D2 C3 D3"),
    ],
)
def test_which_tiles_touch(neighbours, board, centre, touching):
    assert Table(board, neighbours=neighbours).tiles(Do.BUY) == set(touching.split())
    kind = Neighbours[neighbours.upper()]
    near = {name for name, tile in TILES.items() if steps_between(TILES[centre], tile, kind) == 1}
    assert near == set(touching.split())


def test_a_hole_is_neither_bought_nor_crossed():
    table = Table("1-. -.. 2-#", crisis_at=1)
    assert Do.BUY not in table.kinds
    table.pass_turns(2)
    assert table.board == "1-. -.# 2-#"


def test_the_largest_board_does_not_wrap_at_its_edges():
    rows = ["2#" + "." * 28, *["." * 30] * 28, "." * 29 + "1"]
    table = Table(" ".join(rows), neighbours="eight")
    assert table.tiles(Do.BUY) == {"AC29", "AD29", "AC30"}
    assert used_bytes(load_rules("climatic-crisis").record) < used_bytes(table.rules.record)


def test_an_absent_players_start_is_green():
    assert read_board("1234#", 2).tiles[GREEN] == 2


def test_spaces_comments_and_a_word_processors_ellipsis_are_read_through():
    plain = read_board("1...\n-#.2", 2)
    assert bytes(read_board("// mine\n\n1\u2026\n\t - # . 2 // two\n", 2)) == bytes(plain)


def test_tiles_are_named_as_in_a_spreadsheet():
    assert [tile_name(tile) for tile in (0, 25, 26, ROW_STRIDE + 1)] == ["A1", "Z1", "AA1", "B2"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 . .\n. #\n. . 2", "line 2, column 4: this row is 2 wide, but the map is 3 wide"),
        ("1 . . .\n. # .\n. . 2", "line 1, column 7: this row is 4 wide"),
        ("// x\n1 . .\n. # x\n. . 2", "line 3, column 5: 'x' is not a tile"),
        ("\n 1 . .\n . # .", "line 2, column 2: .* no start for player 2 of 2"),
        ("1 . 2", "line 1, column 1: .* no black tile"),
        ("12#" + "." * 28, "line 1, column 31: .* at most 30 columns"),
        ("12#\n" * 31, "line 31, column 1: .* at most 30 rows"),
        pytest.param(("." * 2000 + "\n") * 2000, "line 1, column 31: .* 30 columns", id="vast"),
        ("// nothing", "line 1, column 1: there is no map"),
    ],
)
def test_a_bad_map_is_refused_with_line_and_column(tmp_path, text, message):
    file = tmp_path / "map.txt"
    file.write_text(text)
    with pytest.raises(InputError, match=rf"map\.txt, {message}"):
        load_rules("climatic-crisis", players=2, changes={"board": file})
