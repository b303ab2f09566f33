"""A whole game in one file, small enough that its exact answers can be worked out.

Each player in turn keeps a die or rolls it again, once. The highest total wins.
"""

from pathlib import Path

from tippingpoint.simcore.compiled.records import Record, array
from tippingpoint.simcore.contract.actions import Options, action, kind_of, offer
from tippingpoint.simcore.contract.chance import below, mix
from tippingpoint.simcore.contract.game import Game, Kernels, Mode
from tippingpoint.simcore.contract.outline import Ending
from tippingpoint.simcore.contract.records import (
    FIRST_ENDING,
    MAX_SEATS,
    GameRules,
    GameState,
    Outcome,
)
from tippingpoint.simcore.engine.match import Match, Player
from tippingpoint.simcore.rules.book import built_in
from tippingpoint.simcore.rules.ruleset import tweaked
from tippingpoint.simcore.rules.values import number, round_cap, switch

KEEP, REROLL = range(2)
REROLL_CARD = 256
ROLES = "Ant", "Bee", "Cat", "Dog", "Eel", "Fox"


class Rules(GameRules):
    sides: int = number("Sides of the die.", 6, within=(1, 1000))
    bonus: list[int] = number("Added to the roll.", 0, within=(0, 1000), per_seat=True)
    endless: bool = switch("Nobody ever wins.", False)
    stuck: bool = switch("No action is legal.", False)
    max_rounds: int = round_cap(3)


class State(GameState):
    total: list[int] = array(MAX_SEATS)


class Hidden(Record):
    key: int


def setup(state: State, hidden: Hidden, rules: Rules, seed: int) -> None:
    hidden.key = seed
    for seat in range(rules.players):
        state.total[seat] = below(mix(seed, seat), rules.sides) + rules.bonus[seat]


def legal(state: State, rules: Rules, options: Options) -> None:
    offer(options, KEEP, not rules.stuck)
    offer(options, action(REROLL, REROLL_CARD), not rules.stuck)


def apply(state: State, hidden: Hidden, rules: Rules, chosen: int) -> None:
    seat = state.seat
    if kind_of(chosen) == REROLL:
        state.total[seat] = below(mix(hidden.key, -1 - seat), rules.sides) + rules.bonus[seat]
    state.seat = (seat + 1) % rules.players
    if state.seat == 0 and rules.endless:
        state.round += 1
    elif state.seat == 0:
        state.end = FIRST_ENDING


def redeal(state: State, hidden: Hidden, rules: Rules, seed: int) -> None:
    hidden.key = seed


def result(state: State, rules: Rules, outcome: Outcome) -> None:
    best = 0
    for seat in range(rules.players):
        outcome.score[seat] = state.total[seat]
        best = max(best, state.total[seat])
    for seat in range(rules.players):
        outcome.win[seat] = outcome.first[seat] = state.total[seat] == best and not rules.endless


GAME = Game(
    name="dice",
    title="Dice",
    description="Highest roll wins.",
    behaviour=1,
    folder=Path(__file__).parent,
    modes=(Mode("plain", "", range(2, 7), 4), Mode("roles", "", range(2, 7), 4, roles=ROLES)),
    endings=(Ending(name="rolled", label="All have rolled"),),
    rules=Rules,
    state=State,
    hidden=Hidden,
    kernels=Kernels(setup, legal, apply, redeal, result),
    narrator=None,
)


def dice_match(changes=(), players=4, mode="plain", lineup=None, seed=0, **details):
    rules = tweaked(built_in(GAME), mode, players, "dice", changes)
    return Match(rules, lineup or [Player("random", "random")] * players, seed, **details)
