"""Earth Rising's position, and the actions that change it."""

from enum import IntEnum

from ...compiled.kernels import kernel
from ...compiled.records import Int8, Int16, Int32, Record, array
from ...contract.records import FIRST_ENDING, GameState
from .rules import CARDS, MAX_CIRCLES, MAX_COLLAPSES, MAX_PRACTICES, SECTORS

# A circle holds a Practice's row, or one of these.
VACANT, BLOCKED = -1, -2
# Which side of a Practice's counter is up.
OFF_BOARD, UNSUSTAINABLE, SUSTAINABLE = range(3)
# What the table knows of a place in the deck, short of the card itself.
UNKNOWN, SOME_INFLUENCE, SOME_STRIKE = -1, -2, -3


class End(IntEnum):
    TRANSFORMED = FIRST_ENDING
    CALENDAR = FIRST_ENDING + 1
    COLLAPSE = FIRST_ENDING + 2


class Phase(IntEnum):
    # Automatic steps, which offer only CONTINUE.
    DRAW = 0
    STRIKE = 1
    END_STRIKE = 2
    PEOPLE_STRAIN = 3
    PRACTICE_STRAIN = 4
    RECESSIONS = 5
    CALENDAR = 6
    # Decisions.
    ACT = 7
    PAY = 8
    CLEAN = 9
    RECIPIENT = 10
    DISCARD = 11
    LOOK = 12
    INVEST = 13
    PLACE_TOKEN = 14
    LOSE_TOKEN = 15
    ORDER = 16
    MOVE = 17
    LAST_MOVES = 18
    LATE_TRANSFORM = 19


class Do(IntEnum):
    """Kinds of action, each with what its card, target and number mean. Both cards are ids."""

    CONTINUE = 0
    DONE = 1  # no more actions, looks, moves or flips
    CREATE = 2  # card and target: the Practice
    DISBAND = 3  # card and target: the Practice
    FLIP = 4  # target: a protested Practice; card: the same, unless the flip needs no cards
    DRAW = 5
    ABILITY = 6
    CLEAN_UP = 7
    GIVE = 8  # target: the card
    REFRESH = 9
    TRANSFORM = 10  # number: the sector
    CALL_CLIMATOLOGIST = 11
    DISCARD = 12  # target: the card, paid or over the hand limit
    REMOVE_STRAIN = 13  # number: pair(sector, amount)
    HAND_TO = 14  # number: the character
    LOOK = 15
    BURY = 16
    PLACE_TOKEN = 17  # target: the Practice
    LOSE_TOKEN = 18  # target: the Practice
    PUT_NEXT = 19  # target: the Influence card or Strike
    MOVE_STRAIN = 20  # number: pair(from sector, to sector)


ACTION_TITLES: dict[int, str] = {
    Do.CREATE: "create a Practice",
    Do.DISBAND: "disband a Practice",
    Do.FLIP: "flip a protested Practice",
    Do.DRAW: "draw a card",
    Do.ABILITY: "use a character's ability",
    Do.CLEAN_UP: "clean up Strain",
    Do.GIVE: "give a card",
    Do.REFRESH: "refresh the deck",
    Do.TRANSFORM: "flip a Burden",
    Do.DONE: "pass",
    Do.CALL_CLIMATOLOGIST: "call on the Climatologist",
    Do.DISCARD: "discard a card",
    Do.REMOVE_STRAIN: "choose Strain to remove",
    Do.HAND_TO: "choose who gets a card",
    Do.LOOK: "look at an extra card",
    Do.BURY: "put a card under the deck",
    Do.PLACE_TOKEN: "place an Ability token",
    Do.LOSE_TOKEN: "give up an Ability token",
    Do.PUT_NEXT: "reorder the deck",
    Do.MOVE_STRAIN: "move Strain",
}


MOVE_TITLES: dict[tuple[int, int], str] = {
    (Phase.ACT, Do.DONE): "end the turn's actions",
    (Phase.LOOK, Do.DONE): "decline to look at an extra card",
    (Phase.LAST_MOVES, Do.DONE): "leave a move of Strain unused",
    (Phase.LATE_TRANSFORM, Do.DONE): "decline a free flip after the Strain",
    (Phase.PAY, Do.DISCARD): "pay with a card",
    (Phase.DISCARD, Do.DISCARD): "discard down to the hand limit",
    (Phase.RECIPIENT, Do.HAND_TO): "choose who is given a card",
    (Phase.INVEST, Do.HAND_TO): "hand on an extra card",
    (Phase.MOVE, Do.MOVE_STRAIN): "move Strain during the actions",
    (Phase.LAST_MOVES, Do.MOVE_STRAIN): "move Strain after the actions",
}


@kernel
def pair(sector: int, detail: int) -> int:
    """Two numbers as one. `divmod(number, SECTORS)` gives back (detail, sector)."""
    return detail * SECTORS + sector


class Area(Record):
    """One sector of the board."""

    # On both Burdens together, since they always balance.
    strain: Int32
    # NEITHER, MAJOR or BOTH.
    flipped: Int8
    unsustainable: Int8
    sustainable: Int8
    regenerated: Int8
    blocked: Int8
    # The People that it has room and Practices for.
    supported: Int8
    # The base circles from left to right, then the Major's, then the Minor's.
    circles: list[Int8] = array(MAX_CIRCLES)


class Hand(Record):
    """`cards` are in rising order."""

    size: Int8
    of_sector: list[Int8] = array(SECTORS)
    cards: list[Int8] = array(MAX_PRACTICES)


class Turn(Record):
    actions_left: int
    draws_left: int
    moves_made: int
    # Whether the Actions step has begun.
    is_acting: bool
    # Of the choice in hand: cards to pay, look at or order, Strain to remove or tokens to place.
    left: int
    # The sector being paid for, the card being given, and the cards already put in order.
    sector: int
    card: int
    ordered: int


class FaceUp(Record):
    """The Strike being resolved, then every card drawn for it, in order."""

    size: int
    # The Strike and its first draws. Later cards stand in for those that found no room.
    revealed: int
    # Where to look for the next Influence card to resolve.
    next: int
    cards: list[Int8] = array(CARDS)


class History(Record):
    """How often each thing has happened in this game."""

    # Of the discards into the deck, for any reason.
    shuffles: Int32
    strikes: Int32
    # Strike cards drawn, and ignored, for another Strike.
    nested_strikes: Int32
    # Strain tokens passed on to the next sector.
    overflows: Int32
    # Sectors that flipped a Burden back through their own Strain, and Minors that fell with them.
    recessions: Int32
    toppled_minors: Int32
    elections: Int32


class State(GameState):
    """Whatever one player has seen, all know. Lists of six go by sector, or by character."""

    phase: Phase
    # The phase that LOSE_TOKEN has interrupted.
    resume: Phase
    # The character whose turn it is, and who plays each character (NOBODY if out of play).
    active: int
    seat_of: list[Int8] = array(SECTORS)
    # Solo: the characters last elected, in the order rolled.
    rolled: list[Int8] = array(SECTORS)
    turn: Turn

    areas: list[Area] = array(SECTORS)
    poverty: int
    temperature: int
    collapses: int
    # The sector whose Strain caused each Collapse.
    collapsed: list[Int8] = array(MAX_COLLAPSES)
    # By character: ability tokens on the board, and how many of them must yet be given up.
    tokens: list[Int16] = array(SECTORS)
    tokens_owed: list[Int16] = array(SECTORS)
    # By Practice. Its token is a Protest if it is Unsustainable, and otherwise Regeneration.
    side: list[Int8] = array(MAX_PRACTICES)
    has_token: list[bool] = array(MAX_PRACTICES)
    hands: list[Hand] = array(SECTORS)

    deck_size: int
    strikes_in_deck: int
    influence_discarded: int
    # Strikes that have lain unseen in the discard pile since set-up.
    set_aside: int
    # By card: its copies in the deck or set aside, and those seen going to the discard pile.
    undrawn: list[Int8] = array(CARDS)
    discarded: list[Int8] = array(CARDS)
    # By place in the deck, from the bottom up: a card, UNKNOWN, SOME_INFLUENCE or SOME_STRIKE.
    known: list[Int8] = array(CARDS)
    face_up: FaceUp

    history: History
    # Every card that the last step drew, for any reason, in order.
    drawn_count: int
    drawn: list[Int8] = array(MAX_COLLAPSES * CARDS)


class Hidden(Record):
    shuffle_key: int
    election_key: int
    # From the bottom up, like `State.known`, so the top card is at `deck_size` - 1.
    deck: list[Int8] = array(CARDS)
    set_aside: list[Int8] = array(CARDS)
