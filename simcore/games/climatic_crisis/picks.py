"""Choosing, one at a time, the tiles that a card, perk or punishment acts on."""

from ...compiled.arithmetic import bit_count
from ...compiled.kernels import kernel
from ...contract.actions import Options
from .board import BLACK, GREEN, ROW_STRIDE
from .rules import Rules
from .state import Do, Phase, State
from .table import clockwise
from .tiles import (
    beside,
    blacken,
    gain_tile,
    hand_over,
    offer_tiles,
    owned,
    plant_tree,
    threatened,
)


@kernel
def targets(state: State, rules: Rules, phase: int, row: int) -> int:
    here, active = state.rows[row], state.active
    if phase == Phase.PURIFY_ANYWHERE:
        return here.held[BLACK]
    if phase == Phase.BOSS_BLACKEN:
        return threatened(state, rules, row)
    if phase == Phase.FREE_TILE:
        return here.held[GREEN] & beside(state, rules, active, row)
    if phase == Phase.STEAL or phase == Phase.BLACKEN_RIVAL:
        return owned(here) & ~here.held[active] & ~here.trees & beside(state, rules, active, row)
    if phase == Phase.PLANT_TREES and rules.trees_anywhere:
        return (owned(here) | here.held[GREEN]) & ~here.trees
    return here.held[active] & ~here.trees


@kernel
def count_targets(state: State, rules: Rules, phase: int) -> int:
    count = 0
    for row in range(rules.board.height):
        count += bit_count(targets(state, rules, phase, row))
    return count


@kernel
def offer_picks(state: State, rules: Rules, options: Options) -> None:
    for row in range(rules.board.height):
        offer_tiles(options, Do.PICK, row, targets(state, rules, state.phase, row))


@kernel
def ask_for_picks(state: State, rules: Rules, phase: int, seat: int, picks: int) -> None:
    """If there is anything to pick. Afterwards, play returns to the phase that it is in now."""
    if picks and count_targets(state, rules, phase):
        state.after_picks, state.picks_left = state.phase, picks
        state.phase, state.seat = phase, seat  # type: ignore[assignment]


@kernel
def pick(state: State, rules: Rules, tile: int) -> None:
    phase = state.phase
    if phase == Phase.FREE_TILE or phase == Phase.STEAL:
        gain_tile(state, rules, tile)
    elif phase == Phase.PURIFY_ANYWHERE:
        hand_over(state, tile, GREEN)
    elif phase == Phase.FORFEIT:
        hand_over(state, tile, state.seat)
    elif phase != Phase.PLANT_TREES:
        blacken(state, tile // ROW_STRIDE, 1 << tile % ROW_STRIDE)
    if phase == Phase.FREE_TILE or phase == Phase.PLANT_TREES:
        plant_tree(state, tile)

    state.picks_left -= 1
    if phase == Phase.FORFEIT and not state.picks_left:
        state.seat = clockwise(state, rules, state.seat)
        state.picks_left = rules.forfeited_tiles * (state.seat != state.active)
    if not state.picks_left or not count_targets(state, rules, phase):
        state.phase, state.seat, state.picks_left = state.after_picks, state.active, 0
