"""Connect Four: drop discs into an upright grid, and be first to line up four.

A set of cells is one whole number with a bit for each, so a line is found by shifting it:

     5 12 19 26 33 40 47      Each column has a spare bit on top (6, 13, ...) that is never
     4 11 18 25 32 39 46      set, so that no line can run from one column into the next.
     3 10 17 24 31 38 45
     2  9 16 23 30 37 44
     1  8 15 22 29 36 43
     0  7 14 21 28 35 42
"""

from enum import IntEnum

from tippingpoint.simcore import kit

UP, ACROSS, RISING, FALLING = 1, 7, 8, 6


class Rules(kit.Rules):
    columns: int = kit.number("Width of the grid.", 7, within=(4, 9))
    rows: int = kit.number("Height of the grid.", 6, within=(4, 6))


class State(kit.State):
    discs: list[int] = kit.array(2)
    dropped: int


class Move(IntEnum):
    DROP_IN_COLUMN = 0


class Ending(IntEnum):
    FOUR_IN_A_ROW = 0
    GRID_FULL = 1


def cell(column, row):
    """Columns count from 1 and rows from 0."""
    return 1 << ((column - 1) * ACROSS + row)


def landing_cell(state, column):
    # Adding the bottom cell carries up through the column's discs to the first gap.
    taken = state.discs[0] | state.discs[1]
    return (taken + cell(column, 0)) & ~taken


def fours(discs, step):
    pairs = discs & (discs >> step)
    return pairs & (pairs >> 2 * step)


def has_four(discs):
    lines = fours(discs, UP) | fours(discs, ACROSS) | fours(discs, RISING) | fours(discs, FALLING)
    return lines != 0


def legal(state, rules, options):
    top_row = (state.discs[0] | state.discs[1]) >> (rules.rows - 1)
    for column in range(1, rules.columns + 1):
        if not top_row & 1:
            kit.offer(options, Move.DROP_IN_COLUMN, number=column)
        top_row >>= ACROSS


def apply(state, hidden, rules, action):
    state.discs[state.seat] |= landing_cell(state, kit.number_of(action))
    state.dropped += 1
    if has_four(state.discs[state.seat]):
        kit.end_game(state, state.seat, Ending.FOUR_IN_A_ROW)
    elif state.dropped == rules.columns * rules.rows:
        kit.end_game(state, kit.NOBODY, Ending.GRID_FULL)
    kit.end_turn(state, rules)


def show(state, rules):
    def mark(bit):
        return "X" if state.discs[0] & bit else "O" if state.discs[1] & bit else "."

    return "\n".join(
        " ".join(mark(cell(column, row)) for column in range(1, rules.columns + 1))
        for row in reversed(range(rules.rows))
    )


def tactical(state, rules, action, win=100, block=50, gift=20, centre=0.25, noise=1):
    """Wins if it can, blocks if it must, opens no winning cell, and leans to the centre."""
    column = kit.number_of(action)
    landing = landing_cell(state, column)
    mine, theirs = state.discs[state.seat], state.discs[1 - state.seat]
    worth = -centre * abs(column - (rules.columns + 1) / 2)
    if has_four(mine | landing):
        worth += win
    if has_four(theirs | landing):
        worth += block
    if landing != cell(column, rules.rows - 1) and has_four(theirs | landing << UP):
        worth -= gift
    return worth


GAME = kit.Game(
    players=2,
    rules=Rules,
    state=State,
    actions=Move,
    endings=Ending,
    legal=legal,
    apply=apply,
    show=show,
    strategies=[tactical],
)
