"""Village: build from a secret hand, and have the most points when the last round ends.

On your turn, collect your income, then build a card from your hand or sell one, and draw another.
The cards are in buildings.csv.
"""

from enum import IntEnum

from tippingpoint.simcore import kit


class Building(kit.Card):
    cost: int = kit.number("Coins to build it.", within=(0, 30))
    points: int = kit.number("Points for building it.", within=(0, 30))
    income: int = kit.number("Coins that it earns each turn.", within=(0, 10))


class Rules(kit.Rules):
    length: int = kit.number("Rounds in a game.", 10, within=(1, 100))
    hand_size: int = kit.number("Cards in a hand.", 3, within=(1, 8))
    sale_price: int = kit.number("Coins for selling a card.", 2, within=(0, 10))
    starting_coins: list[int] = kit.number("Coins at the start.", 3, within=(0, 50), per_seat=True)
    buildings: list[Building] = kit.deck("What can be built.")


class State(kit.State):
    score: list[int] = kit.array(4)
    coins: list[int] = kit.array(4)
    income: list[int] = kit.array(4)
    sales: int
    hand: list[int] = kit.hand("buildings")


class Move(IntEnum):
    BUILD = 0
    SELL = 1


class Ending(IntEnum):
    LAST_ROUND = 0
    OUT_OF_CARDS = 1


def check(rules):
    if sum(building.copies for building in rules.buildings) < rules.players * rules.hand_size:
        return "There are too few buildings to deal everyone a hand."
    return None


def setup(state, hidden, rules):
    for seat in range(rules.players):
        state.coins[seat] = rules.starting_coins[seat]
        for _ in range(rules.hand_size):
            kit.deal(hidden, rules.buildings, seat)


def legal(state, rules, options):
    for row in range(len(state.hand)):
        if state.hand[row]:
            building = rules.buildings[row]
            kit.offer(options, Move.SELL, target=building)
            if building.cost <= state.coins[state.seat]:
                kit.offer(options, Move.BUILD, card=building)


def apply(state, hidden, rules, action):
    seat = state.seat
    if kit.kind_of(action) == Move.BUILD:
        row = kit.card_row(action)
        kit.reveal(hidden, rules.buildings, seat, row)
        state.coins[seat] -= rules.buildings[row].cost
        state.score[seat] += rules.buildings[row].points
        state.income[seat] += rules.buildings[row].income
    else:
        row = kit.target_row(action)
        kit.reveal(hidden, rules.buildings, seat, row)
        kit.discard(hidden, rules.buildings, row)
        state.coins[seat] += rules.sale_price
        state.sales += 1

    if state.round == rules.length and seat == rules.players - 1:
        kit.end_game(state, kit.HIGHEST_SCORE, Ending.LAST_ROUND)
    elif kit.cards_left(hidden, rules.buildings) == 0:
        kit.end_game(state, kit.HIGHEST_SCORE, Ending.OUT_OF_CARDS)
    else:
        kit.deal(hidden, rules.buildings, seat)
        kit.end_turn(state, rules)
        state.coins[state.seat] += state.income[state.seat]


def planner(state, rules, action, coin=0.8):
    """Takes the most points, counting each coin that it will have time to spend as `coin`."""
    turns_left = rules.length - state.round
    worth_of_coin = coin * turns_left / rules.length
    if kit.kind_of(action) == Move.SELL:
        return worth_of_coin * rules.sale_price
    building = rules.buildings[kit.card_row(action)]
    return building.points + worth_of_coin * (building.income * turns_left - building.cost)


GAME = kit.Game(
    players=(2, 4),
    rules=Rules,
    state=State,
    actions=Move,
    endings=Ending,
    check=check,
    setup=setup,
    legal=legal,
    apply=apply,
    strategies=[planner],
    curves={"score": "Points", "income": "Income"},
    metrics={"sales": "Cards sold in a game", "coins": "Coins left unspent"},
)
