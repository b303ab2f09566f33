"""What Climatic Crisis's records gain under house rules.

A rule numbers the tiles from 0, row by row, and counts the holes too.
"""

from enum import IntEnum

from ....compiled.kernels import kernel
from ....house.records import FIRST_AMOUNT, FIRST_OWN_MOMENT, HouseState
from .. import state, view
from ..board import ROW_STRIDE
from ..rules import Rules


class Own(IntEnum):
    """The game's own moments."""

    AFTER_INCOME = FIRST_OWN_MOMENT
    AFTER_EVENT = FIRST_OWN_MOMENT + 1
    AFTER_PUNISHMENT = FIRST_OWN_MOMENT + 2
    AFTER_BOSS_EVENT = FIRST_OWN_MOMENT + 3
    AFTER_CRISIS = FIRST_OWN_MOMENT + 4


class Amount(IntEnum):
    EVENT_EFFECT = FIRST_AMOUNT
    BOSS_EFFECT = FIRST_AMOUNT + 1


class State(state.State):
    # Whether the last step ended the game, and so did not move on to the next.
    has_stopped: bool
    house: HouseState


class Table(view.Table):
    counter: int
    tiles_bought: int
    tiles_purified: int
    board_size: int
    board_width: int


class Action(view.Action):
    place: int


@kernel
def tile_at(rules: Rules, place: int) -> int:
    if not 0 <= place < rules.board.height * rules.board.width:
        raise IndexError("a tile must be from 0 to state.board_size - 1")
    return place // rules.board.width * ROW_STRIDE + place % rules.board.width
