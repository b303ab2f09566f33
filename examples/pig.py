"""Pig: roll a die as often as you dare, and hold to bank what you have rolled.

A 1 loses the turn's total. The first player to bank the target wins.
"""

from enum import IntEnum

from tippingpoint.simcore import kit


class Rules(kit.Rules):
    target: int = kit.number("Banked points that win.", 100, within=(1, 1_000_000), step=10)
    head_start: int = kit.number("Points that the second player starts with.", 0)


class State(kit.State):
    score: list[int] = kit.array(2)
    turn_total: int
    busts: int


class Move(IntEnum):
    ROLL = 0
    HOLD = 1


def setup(state, hidden, rules):
    state.score[1] = rules.head_start


def legal(state, rules, options):
    kit.offer(options, Move.ROLL)
    if state.turn_total > 0:
        kit.offer(options, Move.HOLD)


def apply(state, hidden, rules, action):
    if action == Move.ROLL:
        die = kit.roll(hidden, 6)
        if die > 1:
            state.turn_total += die
            return
        state.busts += 1
    else:
        state.score[state.seat] += state.turn_total
        if state.score[state.seat] >= rules.target:
            kit.end_game(state, winner=state.seat)
    state.turn_total = 0
    kit.end_turn(state, rules)


def hold(state, rules, action, at=20):
    """Rolls until the turn's total reaches `at` or would win."""
    would_win = state.score[state.seat] + state.turn_total >= rules.target
    best = Move.HOLD if state.turn_total >= at or would_win else Move.ROLL
    return 1.0 if action == best else 0.0


GAME = kit.Game(
    players=2,
    rules=Rules,
    state=State,
    actions=Move,
    setup=setup,
    legal=legal,
    apply=apply,
    strategies=[hold],
    metrics={"busts": "Turns lost to a 1"},
    # A longer race needs more rounds before it counts as stalled.
    max_rounds=lambda rules: 1000 + rules.target,
)
