"""The board in text."""

from .board import (
    BLACK,
    GREEN,
    HOLDERS,
    HOLE,
    ROW_STRIDE,
    SYMBOLS,
    Neighbours,
    column_name,
    tiles_in,
)
from .rules import Rules
from .state import State

TREE = "^"
LEGEND = (
    f"({SYMBOLS[GREEN]} green, {SYMBOLS[BLACK]} black, a number for a player's tile, "
    f"{TREE} a tree on the tile to its left, {HOLE} a hole)"
)


def symbols(state: State, rules: Rules) -> list[str]:
    """A line for each row, as in a map file."""
    lines = [[HOLE] * rules.board.width for _ in range(rules.board.height)]
    for holder in range(HOLDERS):
        for tile in tiles_in(row.held[holder] for row in state.rows[: rules.board.height]):
            lines[tile // ROW_STRIDE][tile % ROW_STRIDE] = SYMBOLS[holder]
    return ["".join(line) for line in lines]


def trees(state: State, rules: Rules) -> list[int]:
    return tiles_in(row.trees for row in state.rows[: rules.board.height])


def picture(state: State, rules: Rules) -> str:
    is_hexagonal, planted = rules.neighbours == Neighbours.HEXAGONAL, trees(state, rules)
    names = [column_name(column) for column in range(rules.board.width)]
    space = 4 if is_hexagonal else len(names[-1]) + 1
    lines = ["   " + "".join(name.ljust(space) for name in names)]
    for row, line in enumerate(symbols(state, rules)):
        cells = [
            (symbol + TREE * (row * ROW_STRIDE + column in planted)).ljust(space)
            for column, symbol in enumerate(line)
        ]
        indent = " " * (space // 2) * (is_hexagonal and row % 2)
        lines.append(f"{row + 1:>2} {indent}{''.join(cells)}")
    return "\n".join(line.rstrip() for line in lines)
