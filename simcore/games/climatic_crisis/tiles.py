"""Which tiles touch, and tiles changing hands."""

from ...compiled.arithmetic import bit_count, lowest_bit
from ...compiled.kernels import kernel
from ...contract.actions import Options, action, offer
from .board import BLACK, GREEN, HOLDERS, ROW_STRIDE, SEATS, Row
from .rules import Rules
from .state import Do, State


@kernel
def touching(rules: Rules, row: int, here: int, above_or_below: int) -> int:
    """The columns of `row` that touch a set of tiles, given its masks in and next to that row."""
    left = here | above_or_below & rules.touches_left[row & 1]
    right = here | above_or_below & rules.touches_right[row & 1]
    return above_or_below | left << 1 | right >> 1


@kernel
def beside(state: State, rules: Rules, holder: int, row: int) -> int:
    """The columns of `row` that touch a tile of `holder`, leaving out fresh tiles."""
    above = state.rows[row - 1 if row else rules.board.height]
    here, below = state.rows[row], state.rows[row + 1]
    above_or_below = above.held[holder] & ~above.fresh | below.held[holder] & ~below.fresh
    return touching(rules, row, here.held[holder] & ~here.fresh, above_or_below)


@kernel
def owned(row: Row) -> int:
    mask = 0
    for seat in range(SEATS):
        mask |= row.held[seat]
    return mask


@kernel
def exposed(row: Row, rules: Rules) -> int:
    """The tiles that black may spread to, wherever it is now."""
    return row.held[GREEN] | (owned(row) if rules.spread_takes_owned else 0)


@kernel
def threatened(state: State, rules: Rules, row: int) -> int:
    """The tiles of `row` that black would reach next, whether or not a tree would save them."""
    return exposed(state.rows[row], rules) & beside(state, rules, BLACK, row)


@kernel
def player_tiles(state: State) -> int:
    tiles = 0
    for seat in range(SEATS):
        tiles += state.tiles[seat]
    return tiles


@kernel
def holder_of(state: State, tile: int) -> int:
    row, column, found = state.rows[tile // ROW_STRIDE], tile % ROW_STRIDE, 0
    for holder in range(HOLDERS):
        found += holder * (row.held[holder] >> column & 1)
    return found


@kernel
def hand_over(state: State, tile: int, to: int) -> None:
    holder = holder_of(state, tile)
    row, bit = state.rows[tile // ROW_STRIDE], 1 << tile % ROW_STRIDE
    row.held[holder] &= ~bit
    row.held[to] |= bit
    row.fresh &= ~bit
    state.tiles[holder] -= 1
    state.tiles[to] += 1


@kernel
def gain_tile(state: State, rules: Rules, tile: int) -> None:
    """For the player whose turn it is."""
    hand_over(state, tile, state.seat)
    if not rules.new_tiles_extend_reach:
        state.rows[tile // ROW_STRIDE].fresh |= 1 << tile % ROW_STRIDE


@kernel
def plant_tree(state: State, tile: int) -> None:
    state.rows[tile // ROW_STRIDE].trees |= 1 << tile % ROW_STRIDE


@kernel
def blacken(state: State, row: int, mask: int) -> None:
    """A tile with a tree loses the tree instead."""
    here = state.rows[row]
    lost = mask & ~here.trees
    here.trees &= ~mask
    for holder in range(BLACK):
        state.tiles[holder] -= bit_count(here.held[holder] & lost)
        here.held[holder] &= ~lost
    here.held[BLACK] |= lost
    state.tiles[BLACK] += bit_count(lost)


@kernel
def offer_tiles(options: Options, kind: Do, row: int, mask: int) -> None:
    while mask:
        offer(options, action(kind, 0, 0, row * ROW_STRIDE + lowest_bit(mask)))
        mask &= mask - 1
