"""What a house rule can do in Climatic Crisis, and what it can ask about."""

from typing import Any

from ....compiled.arithmetic import bit_count
from ....compiled.kernels import kernel
from ....contract.records import NOBODY
from ....house.asking import ask_for_place, offer_number
from ....house.hooks import Verb
from ....usercode.questions import offering
from .. import rotation, table, tiles
from ..board import BLACK, GREEN, HOLDERS, ROW_STRIDE, SEATS
from ..rules import Rules
from ..state import Phase
from .records import State, tile_at

_HOLE = HOLDERS
_MOST_TOKENS = 999


@kernel
def _holder(state: State, rules: Rules, tile: int) -> int:
    row, column = divmod(tile_at(rules, tile), ROW_STRIDE)
    for holder in range(HOLDERS):
        if state.rows[row].held[holder] >> column & 1:
            return holder
    return _HOLE


@kernel
def owner(state: State, rules: Rules, tile: int) -> int:
    """The seat that owns the tile, or -1."""
    holder = _holder(state, rules, tile)
    return holder if holder < SEATS else NOBODY


@kernel
def is_green(state: State, rules: Rules, tile: int) -> int:
    """Whether the tile is green."""
    return int(_holder(state, rules, tile) == GREEN)


@kernel
def is_black(state: State, rules: Rules, tile: int) -> int:
    """Whether the tile is black."""
    return int(_holder(state, rules, tile) == BLACK)


@kernel
def has_tree(state: State, rules: Rules, tile: int) -> int:
    """Whether the tile has a tree."""
    row, column = divmod(tile_at(rules, tile), ROW_STRIDE)
    return state.rows[row].trees >> column & 1


@kernel
def is_threatened(state: State, rules: Rules, tile: int) -> int:
    """Whether the first step of a crisis would reach the tile."""
    row, column = divmod(tile_at(rules, tile), ROW_STRIDE)
    return tiles.threatened(state, rules, row) >> column & 1


@kernel
def is_beside(state: State, rules: Rules, player: int, tile: int) -> int:
    """Whether the tile touches one of the player's."""
    row, column = divmod(tile_at(rules, tile), ROW_STRIDE)
    return tiles.beside(state, rules, player, row) >> column & 1


@kernel
def trees(state: State, rules: Rules, player: int) -> int:
    """How many of the player's tiles have a tree."""
    count = 0
    for row in range(rules.board.height):
        count += bit_count(state.rows[row].held[player] & state.rows[row].trees)
    return count


@kernel
def gain(state: State, player: int, amount: int) -> int:
    """The player takes money from the bank, unless they are under a money ban."""
    before = state.money[player]
    if amount < 0:
        state.money[player] = max(before + amount, 0)
    elif not state.eliminated[player]:
        table.gain(state, player, amount)
    return state.money[player] - before


@kernel
def pay(state: State, player: int, amount: int) -> int:
    """The player pays the bank as much of this as they have in cash. No tile is sold for it."""
    return -gain(state, player, -amount)


@kernel
def give_tile(state: State, rules: Rules, player: int, tile: int) -> int:
    """The tile becomes the player's, whatever it was."""
    holder = _holder(state, rules, tile)
    if holder in (player, _HOLE) or state.eliminated[player]:
        return 0
    if player == state.seat and state.phase == Phase.BUY_SELL:
        tiles.gain_tile(state, rules, tile_at(rules, tile))
    else:
        tiles.hand_over(state, tile_at(rules, tile), player)
    return 1


@kernel
def make_green(state: State, rules: Rules, tile: int) -> int:
    """The tile turns green, whether it was black or a player's."""
    holder = _holder(state, rules, tile)
    if holder in (GREEN, _HOLE):
        return 0
    tiles.hand_over(state, tile_at(rules, tile), GREEN)
    return 1


@kernel
def blacken(state: State, rules: Rules, tile: int) -> int:
    """The tile turns black, or loses its tree instead."""
    row, column = divmod(tile_at(rules, tile), ROW_STRIDE)
    if _holder(state, rules, tile) in (BLACK, _HOLE):
        return 0
    tiles.blacken(state, row, 1 << column)
    state.rows[row].fresh &= ~state.rows[row].held[BLACK]
    return 1


@kernel
def plant_tree(state: State, rules: Rules, tile: int) -> int:
    """Puts a tree on the tile, if it is not black and has none."""
    if _holder(state, rules, tile) in (BLACK, _HOLE) or has_tree(state, rules, tile):
        return 0
    tiles.plant_tree(state, tile_at(rules, tile))
    return 1


@kernel
def remove_tree(state: State, rules: Rules, tile: int) -> int:
    """Takes the tile's tree away."""
    had_one = has_tree(state, rules, tile)
    row, column = divmod(tile_at(rules, tile), ROW_STRIDE)
    state.rows[row].trees &= ~(1 << column)
    return had_one


@kernel
def _within(level: int, amount: int, most: int) -> int:
    """As much of the change as keeps a level from 0 to `most`."""
    return min(max(level + amount, 0), max(most, level)) - level


@kernel
def change_green_tokens(state: State, rules: Rules, player: int, amount: int) -> int:
    """Gives the player green tokens, up to the limit, or takes some away."""
    change = _within(state.green_tokens[player], amount, rules.green_token_limit)
    state.green_tokens[player] += change
    return change


@kernel
def change_red_tokens(state: State, rules: Rules, player: int, amount: int) -> int:
    """Gives the player red tokens, up to the limit and with no money, or takes some away."""
    change = _within(state.red_tokens[player], amount, rules.red_token_limit)
    state.red_tokens[player] += change
    if player == state.active:
        hearings = state.red_tokens[player] // rules.punishment_tokens
        state.hearing.left = min(state.hearing.left, hearings)
    return change


@kernel
def skip_turns(state: State, player: int, amount: int) -> int:
    """The player must skip so many more turns."""
    change = _within(state.turns_to_skip[player], amount, _MOST_TOKENS)
    state.turns_to_skip[player] += change
    return change


@kernel
def ban_money(state: State, player: int, amount: int) -> int:
    """The player can gain no money for so many more turns."""
    change = _within(state.banned_turns[player], amount, _MOST_TOKENS)
    state.banned_turns[player] += change
    return change


@kernel
def change_counter(state: State, amount: int) -> int:
    """Moves the crisis counter. A crisis still waits for the end of the rotation."""
    change = _within(state.counter, amount, _MOST_TOKENS)
    state.counter += change
    return change


@kernel
def spread(state: State, rules: Rules) -> int:
    """The black tiles spread now, as in a Climate Crisis."""
    reached = 0
    for row in range(rules.board.height if rules.spread_distance else 0):
        reached += bit_count(tiles.threatened(state, rules, row))
    rotation.spread(state, rules)
    for row in range(rules.board.height):
        state.rows[row].fresh &= ~state.rows[row].held[BLACK]
    return reached


@kernel
def prevent_crisis(state: State) -> int:
    """The next Climate Crisis is prevented."""
    is_new, state.crisis_prevented = not state.crisis_prevented, True
    return int(is_new)


@kernel
def skip_boss_event(state: State) -> int:
    """The next Boss Event is skipped."""
    is_new, state.boss_is_skipped = not state.boss_is_skipped, True
    return int(is_new)


def _offer_tile(state: Any, player: Any, tile: int) -> None:
    if not 0 <= tile < state.board_size:
        raise IndexError("a tile must be from 0 to state.board_size - 1")
    offer_number(state, player, tile)


@offering(_offer_tile)
def choose_tile(state: Any, player: Any, among: Any, may_decline: bool = False) -> int:
    """The player picks a tile. It works like `choose_number`, but a replay names the tile."""
    return ask_for_place(state, player, may_decline)


VERBS = (
    Verb(gain, "{player} gains ${done}"),
    Verb(pay, "{player} pays ${done}"),
    Verb(give_tile, "{player} gets {tile}"),
    Verb(make_green, "{tile} turns green"),
    Verb(blacken, "black reaches {tile}"),
    Verb(plant_tree, "a tree is planted on {tile}"),
    Verb(remove_tree, "{tile} loses its tree"),
    Verb(change_green_tokens, "{player}'s green tokens change by {done:+}"),
    Verb(change_red_tokens, "{player}'s red tokens change by {done:+}"),
    Verb(skip_turns, "{player}'s turns to skip change by {done:+}"),
    Verb(ban_money, "{player}'s turns without money change by {done:+}"),
    Verb(change_counter, "the crisis counter moves by {done:+}"),
    Verb(spread, "the black tiles spread"),
    Verb(prevent_crisis, "the next Climate Crisis is prevented"),
    Verb(skip_boss_event, "the next Boss Event will be skipped"),
    Verb(owner),
    Verb(is_green),
    Verb(is_black),
    Verb(has_tree),
    Verb(is_threatened),
    Verb(is_beside),
    Verb(trees),
)
