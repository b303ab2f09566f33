"""Climatic Crisis's position, and the actions that change it."""

from enum import IntEnum

from ...compiled.records import Int16, Record, array, size_of, size_with
from ...contract.decks import MAX_CARDS
from ...contract.records import FIRST_ENDING, GameState
from .board import HOLDERS, MAX_SIDE, SEATS, Row
from .rules import MAX_TREE_ROTATIONS, Rules

NO_EVENT = -1
PARDONED = -1
CARDS_IN_A_WORD = 32


class End(IntEnum):
    PURIFIED = FIRST_ENDING
    MAJORITY = FIRST_ENDING + 1
    DRAW = FIRST_ENDING + 2
    OUTNUMBERED = FIRST_ENDING + 3
    OVERRUN = FIRST_ENDING + 4
    LANDLESS = FIRST_ENDING + 5


class Phase(IntEnum):
    """What `state.seat` is being asked. AUTOMATIC offers just `state.next_step`."""

    AUTOMATIC = 0
    BUY_SELL = 1
    END = 2
    EVENT = 3
    PAYMENT = 4
    FORCED_SALE = 5
    LAST_CHANCE = 6
    VOTE = 7
    # The rest each offer Do.PICK, `state.picks_left` times.
    FREE_TILE = 8
    PURIFY_ANYWHERE = 9
    PLANT_TREES = 10
    STEAL = 11
    BLACKEN_RIVAL = 12
    BOSS_BLACKEN = 13
    FORFEIT = 14
    BLACKEN_OFFENDER = 15


class Do(IntEnum):
    """Kinds of action, each with what its target and number mean. None has a card."""

    DONE = 0  # leave the Buy/Sell phase
    BUY = 1  # number: a tile
    SELL = 2  # number: a tile
    PURIFY = 3  # number: a tile
    PERK = 4  # number: a Perk
    RESCUE = 5
    GREEN_TOKEN = 6
    RED_TOKEN = 7
    DRAW_EVENT = 8
    OPTION = 9  # target: the Player Event; number: 0 for its first option, 1 for its second
    SKIP_EVENT = 10
    PICK = 11  # number: a tile
    PAY = 12
    GIVE_UP = 13
    PARDON = 14
    PUNISH = 15  # number: a Punishment
    # The automatic steps.
    START_TURN = 16
    END_TURN = 17
    SENTENCE = 18
    MOVE_ON = 19
    COUNT_TILES = 20
    BOSS_EVENT = 21
    ADVANCE_COUNTER = 22


ACTION_TITLES: dict[int, str] = {
    Do.DONE: "stop buying and selling",
    Do.BUY: "buy a tile",
    Do.SELL: "sell a tile",
    Do.PURIFY: "purify a tile",
    Do.PERK: "redeem a perk",
    Do.RESCUE: "take the rescue money",
    Do.GREEN_TOKEN: "buy a green token",
    Do.RED_TOKEN: "take a red token",
    Do.DRAW_EVENT: "draw a Player Event",
    Do.OPTION: "choose an event's option",
    Do.SKIP_EVENT: "skip an event",
    Do.PICK: "pick a tile",
    Do.PAY: "pay a debt",
    Do.GIVE_UP: "leave the game",
    Do.PARDON: "vote not to punish",
    Do.PUNISH: "vote to punish",
    Do.START_TURN: "start a turn",
    Do.END_TURN: "end the turn",
    Do.SENTENCE: "count the votes on a punishment",
    Do.COUNT_TILES: "count the tiles",
    Do.BOSS_EVENT: "draw the Boss Event",
    Do.ADVANCE_COUNTER: "advance the crisis counter",
}


class Perk(IntEnum):
    TREES = 0
    PREVENT_CRISIS = 1
    CONVERT = 2
    PURIFY_ROLL = 3


class Punishment(IntEnum):
    TAX = 0
    FORFEIT = 1
    MONEY_BAN = 2
    BLACKEN = 3
    SKIP = 4
    BLACKEN_ROLL = 5


PERKS = len(Perk)
PUNISHMENTS = len(Punishment)


class Pile(Record):
    """What everyone has seen of a deck since it was last shuffled."""

    # The row of the card last drawn, or NO_EVENT.
    row: int
    left: int
    # A bit for each physical card.
    drawn: list[int] = array(MAX_CARDS // CARDS_IN_A_WORD)


class Turn(Record):
    bought: int
    purified: int
    tokens: int
    rescued: bool


class Bill(Record):
    """`amount` is due from each of `payers`, a bit for each seat that has yet to begin paying."""

    amount: int
    payers: int
    is_tax: bool
    # What `state.seat` has still to find, and whether they have had a rescue for it.
    owed: int
    rescued: bool


class Hearing(Record):
    """The opponents' vote on the active player, who faces `left` more after this one."""

    left: int
    votes_cast: int
    # In the order cast: a Punishment, or PARDONED.
    votes: list[int] = array(SEATS)
    voters: list[int] = array(SEATS)
    punishment: int
    proposer: int


class State(GameState):
    phase: Phase
    # The automatic step that comes when the business in hand is over.
    next_step: Do
    # Whose turn it is; the starting player, between the last turn and the next rotation.
    active: int
    turn: Turn
    bill: Bill
    hearing: Hearing
    picks_left: int
    # BUY_SELL or AUTOMATIC.
    after_picks: Phase

    money: list[int] = array(SEATS)
    green_tokens: list[Int16] = array(SEATS)
    red_tokens: list[Int16] = array(SEATS)
    banned_turns: list[int] = array(SEATS)
    turns_to_skip: list[int] = array(SEATS)
    eliminated: list[bool] = array(SEATS)
    # Tiles due from tree perks on each seat's next turn, the one after, and so on.
    free_tiles: list[list[Int16]] = array(SEATS, MAX_TREE_ROTATIONS)

    counter: int
    crisis_prevented: bool
    boss_is_skipped: bool
    # The last roll of the die, and how many there have been.
    die: int
    rolls: int
    player_pile: Pile
    boss_pile: Pile

    # How many tiles each seat, GREEN and BLACK hold.
    tiles: list[int] = array(HOLDERS)
    # The row below the board's last is always empty.
    rows: list[Row] = array(MAX_SIDE + 1)


class Shuffle(Record):
    """`key` gives the order of a deck's unseen cards, and is moved on to reshuffle it."""

    key: int


class Hidden(Record):
    player_deck: Shuffle
    boss_deck: Shuffle
    die_key: int


def used_bytes(rules: Rules) -> tuple[int, int]:
    return size_with(State, rules.board.height + 1), size_of(Hidden)
