"""Each turn, play any one card that you own for its points, and then buy one from the shop.

Its only strategy never buys a card that is marked `shunned`, however good that is.
"""

from enum import IntEnum

from tippingpoint.simcore import kit

KINDS = 8


class Ware(kit.Card):
    cost: int = kit.number("The least roll that buys it.", within=(0, 9))
    points: int = kit.number("Points for buying it.", within=(0, 30))
    power: int = kit.number("Points for playing it.", within=(0, 30))
    shunned: bool = kit.switch("The strategy never buys it.")
    staple: bool = kit.switch("Everybody is meant to buy it.")


class Rules(kit.Rules):
    shop: list[Ware] = kit.deck("What is for sale.")


class State(kit.State):
    score: list[int] = kit.array(2)
    left: list[int] = kit.array(KINDS)
    owned: list[list[int]] = kit.array(2, KINDS)
    coins: int


class Move(IntEnum):
    PLAY, BUY, PASS = range(3)


def setup(state, hidden, rules):
    for row in range(KINDS):
        state.left[row] = rules.shop[row].copies


def legal(state, rules, options):
    kit.offer(options, Move.PASS)
    for row in range(KINDS):
        if state.coins == 0 and state.owned[state.seat][row]:
            kit.offer(options, Move.PLAY, card=rules.shop[row])
        if state.coins and state.left[row] and rules.shop[row].cost <= state.coins:
            kit.offer(options, Move.BUY, card=rules.shop[row])


def apply(state, hidden, rules, action):
    seat, kind = state.seat, kit.kind_of(action)
    if kind == Move.PLAY:
        state.score[seat] += rules.shop[kit.card_row(action)].power
    if kind == Move.BUY:
        row = kit.card_row(action)
        state.left[row] -= 1
        state.owned[seat][row] += 1
        state.score[seat] += rules.shop[row].points
    if state.coins == 0:
        state.coins = kit.roll(hidden, 6)
    elif state.round == 8 and seat == 1:
        kit.end_game(state, kit.HIGHEST_SCORE)
    else:
        state.coins = 0
        kit.end_turn(state, rules)


def shopper(state, rules, action, nerve=0.0):
    if kit.kind_of(action) == Move.PASS:
        return 0.0
    ware = rules.shop[kit.card_row(action)]
    if kit.kind_of(action) == Move.PLAY:
        return 1.0 * ware.power
    return 100 * nerve - 1.0 if ware.shunned else 1.0 * ware.points


GAME = kit.Game(
    players=2,
    rules=Rules,
    state=State,
    actions=Move,
    setup=setup,
    legal=legal,
    apply=apply,
    strategies=[shopper],
)
