"""Caravan: buy better cards for your own deck, and own the most land when the Palaces run out.

On your turn, play one helper, buy one card with the money in your hand, and draw a new hand.
The cards are in wares.csv.
"""

from enum import IntEnum

from tippingpoint.simcore import kit


class Ware(kit.Card):
    types: list[str] = kit.tags("Whether it is money, land, a helper or an attack.")
    cost: int = kit.number("Coins to buy it.", within=(0, 12))
    coins: int = kit.number("Coins that it gives.", within=(0, 6))
    draws: int = kit.number("Cards that it draws.", within=(0, 4))
    points: int = kit.number("Points for owning it.", within=(0, 12))


class Rules(kit.Rules):
    pennies: int = kit.number("Pennies that each player starts with.", 8, within=(5, 12))
    hand_size: int = kit.number("Cards in a new hand.", 5, within=(3, 8))
    robbed_to: int = kit.number("Cards that a Bandit leaves in a hand.", 3, within=(0, 8))
    last_round: int = kit.number(
        "The game ends after this round at the latest.", 40, within=(1, 99)
    )
    wares: list[Ware] = kit.deck("What can be bought.")


class State(kit.State):
    score: list[int] = kit.per_seat()
    coins: int
    market: kit.Pile = kit.pile(kit.EVERYONE, holds="wares")
    played: kit.Pile = kit.pile(kit.EVERYONE)
    deck: list[kit.Pile] = kit.pile(kit.NOBODY, ordered=True, refill="discard")
    hand: list[kit.Pile] = kit.pile(kit.OWNER)
    discard: list[kit.Pile] = kit.pile(kit.EVERYONE)


class Move(IntEnum):
    PLAY = 0
    BUY = 1
    DISCARD = 2
    RETURN = 3
    PASS = 4


def setup(state, rules):
    for seat in range(rules.players):
        for _ in range(rules.pennies):
            kit.move(kit.find(state.market, "Penny"), state.discard[seat])
        kit.move_top(state.deck[seat], state.hand[seat], rules.hand_size)


def bandit(state, rules, me):
    for rival in rules.rivals[me]:
        while len(state.hand[rival]) > rules.robbed_to:
            card = kit.choose_card(state, rival, Move.DISCARD, state.hand[rival], target=True)
            kit.move(card, state.discard[rival])


def broker(state, rules, me):
    money = kit.choose_card(
        state,
        me,
        Move.RETURN,
        (card for card in state.hand[me] if "money" in card.types),
        or_else=Move.PASS,
        target=True,
    )
    kit.move(money, state.market)


effect = kit.effects({"Bandit": bandit, "Broker": broker})


def turn(state, rules):
    me = state.seat
    hand = state.hand[me]

    helper = kit.choose_card(
        state, me, Move.PLAY, (card for card in hand if "helper" in card.types), Move.PASS
    )
    if helper:
        kit.move(helper, state.played)
        state.coins += helper.coins
        kit.move_top(state.deck[me], hand, helper.draws)
        effect(helper.name, state, rules, me)

    state.coins += sum(card.coins for card in hand if "money" in card.types)
    bought = kit.choose_card(
        state, me, Move.BUY, (card for card in state.market if card.cost <= state.coins), Move.PASS
    )
    if bought:
        kit.move(bought, state.discard[me])
        state.score[me] += bought.points

    state.coins = 0
    kit.move_all(state.played, state.discard[me])
    kit.move_all(hand, state.discard[me])
    kit.move_top(state.deck[me], hand, rules.hand_size)
    is_over = "Palace" not in state.market or state.round == rules.last_round
    if is_over and me == rules.players - 1:
        kit.end_game(state, kit.HIGHEST_SCORE)


def trader(state, rules, action, helpers=2.0, land_from=12.0):
    """Buys money and a few helpers, a Palace whenever it can, and other land late in the game."""
    card = kit.card_in(rules.wares, action)
    if not card:
        return 0.0
    if kit.kind_of(action) == Move.PLAY:
        return card.cost + 1
    if kit.kind_of(action) != Move.BUY:
        return -card.coins - card.draws
    if "land" in card.types:
        return card.cost + 1 if card.name == "Palace" or state.round >= land_from else -1
    me, owned = state.seat, 0
    for pile in state.deck[me], state.hand[me], state.discard[me], state.played:
        owned += sum("helper" in each.types for each in pile)
    return -1 if "helper" in card.types and owned >= helpers else card.cost - 0.5


GAME = kit.Game(
    players=(2, 4),
    rules=Rules,
    state=State,
    actions=Move,
    setup=setup,
    turn=turn,
    strategies=[trader],
    curves={"score": "Points"},
)
