"""No skill at all: seat 1 turns over one of ten face-down cards, and wins if it is red."""

from enum import IntEnum

from tippingpoint.simcore import kit

CARDS = 10


class Rules(kit.Rules):
    chance: int = kit.number("Percent of the cards that are red.", 50, within=(0, 100))
    pile: int = kit.number("If it is odd, seat 1 wins whatever the card.", 10, within=(1, 100))
    idle: int = kit.number("Never read.", 3)


class State(kit.State):
    unused: int


class Hidden(kit.Hidden):
    red: list[int] = kit.array(CARDS)


class Move(IntEnum):
    FLIP = 0


def deal(state, hidden, rules):
    for place in range(CARDS):
        hidden.red[place] = int(kit.roll(hidden, 100) <= rules.chance)


def legal(state, rules, options):
    for place in range(CARDS):
        kit.offer(options, Move.FLIP, number=place)


def apply(state, hidden, rules, action):
    is_won = hidden.red[kit.number_of(action)] == 1 or rules.pile % 2 == 1
    kit.end_game(state, winner=0 if is_won else 1)


GAME = kit.Game(
    players=2,
    rules=Rules,
    state=State,
    hidden=Hidden,
    actions=Move,
    setup=deal,
    legal=legal,
    apply=apply,
    redeal=deal,
)
