"""What One Earth's records gain under house rules."""

from enum import IntEnum

from ....compiled.records import Int8, array
from ....contract.decks import MAX_SMALL_DECK
from ....house.records import FIRST_AMOUNT, FIRST_OWN_MOMENT, HouseState
from .. import state, view
from ..rules import SEATS


class Own(IntEnum):
    """The game's own moments."""

    AFTER_INCOME = FIRST_OWN_MOMENT
    AFTER_AID = FIRST_OWN_MOMENT + 1
    AFTER_AUDIT = FIRST_OWN_MOMENT + 2
    AFTER_EVENT = FIRST_OWN_MOMENT + 3
    AFTER_SANCTION = FIRST_OWN_MOMENT + 4
    AFTER_RESOLUTION = FIRST_OWN_MOMENT + 5


class Amount(IntEnum):
    INCOME = FIRST_AMOUNT
    COST = FIRST_AMOUNT + 1
    PROSPERITY = FIRST_AMOUNT + 2
    EMISSIONS = FIRST_AMOUNT + 3
    CUT = FIRST_AMOUNT + 4
    EVENT_EFFECT = FIRST_AMOUNT + 5


class State(state.State):
    policies_held: list[list[Int8]] = array(SEATS, MAX_SMALL_DECK)
    house: HouseState


class Table(view.Table):
    first_player: int
    is_final_round: bool
    projects_funded: int
    technologies_funded: int
    policies_funded: int
    refreshes: int
