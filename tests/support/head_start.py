"""One die roll decides, with an edge for seat 1. Each rule that ends it has a catch."""

from enum import IntEnum

from tippingpoint.simcore import kit


class Rules(kit.Rules):
    edge: int = kit.number("Percent of games that are simply given to seat 1.", 20, within=(20, 20))
    toll: bool = kit.switch("Takes the edge away, but games of two then stall.", False)
    trio: bool = kit.switch("Takes the edge away, but only from three players.", False)
    parade: bool = kit.switch("Takes the edge away, and makes games a round longer.", False)
    length: int = kit.number("Rounds in a game.", 10, within=(1, 20))


class State(kit.State):
    unused: int


class Move(IntEnum):
    WAIT = 0


def setup(state, hidden, rules):
    state.unused = 0


def legal(state, rules, options):
    kit.offer(options, Move.WAIT)


def apply(state, hidden, rules, action):
    if state.round < rules.length + rules.parade or (rules.toll and rules.players == 2):
        kit.end_turn(state, rules)
        return
    is_given, winner = kit.roll(hidden, 100) <= rules.edge, kit.roll(hidden, rules.players) - 1
    is_mended = rules.toll or rules.parade or (rules.trio and rules.players == 3)
    kit.end_game(state, winner=0 if is_given and not is_mended else winner)


GAME = kit.Game(
    players=(2, 3), rules=Rules, state=State, actions=Move, setup=setup, legal=legal, apply=apply
)
