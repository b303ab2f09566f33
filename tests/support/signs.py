"""Rock, paper, scissors for any number: a sign scores a point for each sign that it beats.

In `luck` percent of games the deal names the winner instead.
"""

from enum import IntEnum

from tippingpoint.simcore import kit


class Rules(kit.Rules):
    luck: int = kit.number("Percent of games that the deal decides.", 0, within=(0, 100))


class State(kit.State):
    score: list[int] = kit.array(4)
    sign: list[int] = kit.array(4)


class Move(IntEnum):
    ROCK = 0
    PAPER = 1
    SCISSORS = 2


def legal(state, rules, options):
    for sign in range(3):
        kit.offer(options, sign)


def apply(state, hidden, rules, action):
    state.sign[state.seat] = action
    if state.seat < rules.players - 1:
        kit.end_turn(state, rules)
        return
    for seat in range(rules.players):
        for other in range(rules.players):
            state.score[seat] += state.sign[seat] == (state.sign[other] + 1) % 3
    if kit.roll(hidden, 100) <= rules.luck:
        kit.end_game(state, winner=kit.roll(hidden, rules.players) - 1)
    else:
        kit.end_game(state, winner=kit.HIGHEST_SCORE)


def always(state, rules, action, sign=0):
    """Always shows one sign."""
    return 1.0 if action == sign else 0.0


GAME = kit.Game(
    players=(2, 4),
    rules=Rules,
    state=State,
    actions=Move,
    legal=legal,
    apply=apply,
    strategies=[always],
)
