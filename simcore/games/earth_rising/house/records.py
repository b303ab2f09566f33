"""What Earth Rising's records gain under house rules. A rule's players are the characters."""

from enum import IntEnum

from ....compiled.records import array
from ....contract.views import Seat, Several, word
from ....house.records import FIRST_OWN_MOMENT, HouseState
from .. import state, view
from ..rules import CHARACTERS, SECTORS


class Own(IntEnum):
    """The game's own moments."""

    AFTER_STRIKE = FIRST_OWN_MOMENT
    AFTER_DRAW = FIRST_OWN_MOMENT + 1
    BEFORE_STRAIN = FIRST_OWN_MOMENT + 2
    AFTER_COLLAPSE = FIRST_OWN_MOMENT + 3
    AFTER_RECESSION = FIRST_OWN_MOMENT + 4
    AFTER_ELECTION = FIRST_OWN_MOMENT + 5


class State(state.State):
    # A bit for each phase that this turn has come to.
    phases_begun: int
    # The turn's actions as the game counted them out, before the rules had seen whose turn it is.
    actions_given: int
    unused_actions: int
    # Who began the first lap of the table, or the first after an election.
    first_character: int
    # Whether the last step ended the game, and so did not move on to the next turn.
    has_stopped: bool
    house: HouseState


class Player(Seat):
    character: int = word(*CHARACTERS)
    home: int
    hand_size: int
    tokens: int


class Players(Several):
    items: list[Player] = array(SECTORS)


class Table(view.Table):
    me: Player
    rivals: Players
    players: Players
    unused_actions: int
    deck_size: int
    last_collapse: int
