"""The board as a designer draws it, and its geometry.

Rows and columns count from 0 at the top left. A set of tiles in one row is a mask whose bit
`column` stands for that column, and a tile's number is `row * ROW_STRIDE + column`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import islice
from string import ascii_uppercase

from ...compiled.records import Int32, Record, array
from ...rules.drawings import DrawingError

SEATS = 4
MAX_SIDE = 30
MAX_TILES = MAX_SIDE * MAX_SIDE
ROW_STRIDE = 32
# Every tile has one holder: a seat, or one of these.
GREEN = SEATS
BLACK = SEATS + 1
HOLDERS = SEATS + 2

# Enough rows or columns to see that a map is too large, however large it is.
_MOST_READ = 10 * MAX_SIDE
SYMBOLS = "1234.#"
HOLE = "-"
COMMENT = "//"
_LEGEND = "Use . for green, # for black, 1 to 4 for a player's start and - for a hole."
# What a word processor makes of three full stops or a hyphen.
_AS_TYPED = {"\u2026": "...", "\u2013": HOLE, "\u2212": HOLE, "\u200b": "", "\ufeff": ""}


class Neighbours(IntEnum):
    """On a HEXAGONAL board, rows 1, 3, 5... (from 0) sit half a tile to the right."""

    FOUR = 0
    EIGHT = 1
    HEXAGONAL = 2


class Row(Record):
    """A hole is a column that no holder has. `fresh` tiles do not yet extend anyone's reach."""

    held: list[Int32] = array(HOLDERS)
    trees: Int32
    fresh: Int32


class Board(Record):
    height: int
    width: int
    size: int
    tiles: list[int] = array(HOLDERS)
    rows: list[Row] = array(MAX_SIDE)


# A line's number, and each of its symbols with its column in the file.
_Line = tuple[int, list[tuple[int, str]]]


def _lines(text: str) -> Iterator[_Line]:
    for number, line in enumerate(text.split("\n"), start=1):
        found = (
            (column, symbol)
            for column, written in enumerate(line.partition(COMMENT)[0], start=1)
            for symbol in _AS_TYPED.get(written, written).strip()
        )
        if symbols := list(islice(found, _MOST_READ)):
            yield number, symbols


def _faults(lines: list[_Line]) -> Iterator[tuple[int, int, str]]:
    width = Counter(len(symbols) for _, symbols in lines).most_common(1)[0][0]
    for row, (line, symbols) in enumerate(lines):
        unknown = [(column, symbol) for column, symbol in symbols if symbol not in SYMBOLS + HOLE]
        if unknown:
            yield line, unknown[0][0], f"{unknown[0][1]!r} is not a tile. {_LEGEND}"
        elif len(symbols) != width:
            column = symbols[width][0] if len(symbols) > width else symbols[-1][0] + 1
            sizes = f"this row is {len(symbols)} wide, but the map is {width} wide"
            yield line, column, f"{sizes}. Make every row as long, with {HOLE} for a hole."
        elif row == 0 and width > MAX_SIDE:
            yield line, symbols[MAX_SIDE][0], f"a map has at most {MAX_SIDE} columns."
        elif row == MAX_SIDE:
            yield line, symbols[0][0], f"a map has at most {MAX_SIDE} rows."


def read_board(text: str, players: int) -> Board:
    """The start of a player who is not in the game is green."""
    lines = list(islice(_lines(text), _MOST_READ))
    if not lines:
        raise DrawingError((1, 1, f"there is no map here. {_LEGEND}"))
    if faults := list(_faults(lines)):
        raise DrawingError(*faults)
    board = Board()
    board.height, board.width = len(lines), len(lines[0][1])
    for row, (_, symbols) in enumerate(lines):
        for column, (_, symbol) in enumerate(symbols):
            if symbol != HOLE:
                holder = SYMBOLS.index(symbol)
                holder = GREEN if players <= holder < SEATS else holder
                board.rows[row].held[holder] |= 1 << column
                board.tiles[holder] += 1
                board.size += 1
    needed = {seat: f"start for player {seat + 1} of {players}" for seat in range(players)}
    first_line, first_column = lines[0][0], lines[0][1][0][0]
    if faults := [
        (first_line, first_column, f"the map from here on has no {what}. Draw a {SYMBOLS[holder]}.")
        for holder, what in {**needed, BLACK: "black tile"}.items()
        if not board.tiles[holder]
    ]:
        raise DrawingError(*faults)
    return board


def describe_board(board: Board) -> str:
    return f"{board.width} x {board.height} map, {board.tiles[BLACK]} black"


def tiles_in(masks: Iterable[int]) -> list[int]:
    """In reading order, from a mask for each row."""
    return [
        row * ROW_STRIDE + column
        for row, mask in enumerate(masks)
        for column in range(mask.bit_length())
        if mask >> column & 1
    ]


def tiles_of(board: Board, *holders: int) -> list[int]:
    """The tiles that any of `holders` starts with."""
    rows = board.rows[: board.height]
    return tiles_in(sum(row.held[holder] for holder in holders) for row in rows)


def home_of(board: Board, seat: int) -> int:
    """The seat's starting tile farthest from the middle of the map; the first, if several are."""

    def remoteness(tile: int) -> int:
        row, column = divmod(tile, ROW_STRIDE)
        return (2 * row + 1 - board.height) ** 2 + (2 * column + 1 - board.width) ** 2

    return max(tiles_of(board, seat), key=remoteness)


def steps_between(one: int, other: int, neighbours: Neighbours) -> int:
    """From neighbour to neighbour, as if the board had no holes."""
    (row, column), (other_row, other_column) = divmod(one, ROW_STRIDE), divmod(other, ROW_STRIDE)
    down, across = other_row - row, other_column - column
    if neighbours == Neighbours.FOUR:
        return abs(down) + abs(across)
    if neighbours == Neighbours.EIGHT:
        return max(abs(down), abs(across))
    slant = across - (other_row // 2 - row // 2)
    return max(abs(down), abs(slant), abs(down + slant))


def column_name(column: int) -> str:
    laps, letter = divmod(column, len(ascii_uppercase))
    return "A" * laps + ascii_uppercase[letter]


def tile_name(tile: int) -> str:
    """As in a spreadsheet: A1 is at the top left."""
    row, column = divmod(tile, ROW_STRIDE)
    return f"{column_name(column)}{row + 1}"
