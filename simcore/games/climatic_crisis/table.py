"""Seats, money, the decks and the die: what every chapter of the rules needs."""

from ...compiled.kernels import kernel
from ...contract.chance import below, mix
from ...contract.decks import MAX_CARDS, Stock, rank_of
from .rules import Rules
from .state import CARDS_IN_A_WORD, NO_EVENT, Do, Hidden, Phase, Pile, Shuffle, State

_ABOVE_EVERY_RANK = 2**31


@kernel
def go_on_to(state: State, step: Do) -> None:
    state.phase, state.next_step, state.seat = Phase.AUTOMATIC, step, state.active


@kernel
def clockwise(state: State, rules: Rules, seat: int) -> int:
    """The next seat that is still in the game. While it lasts, some player has land and so is."""
    while True:
        seat = seat + 1 if seat + 1 < rules.players else 0
        if not state.eliminated[seat]:
            return seat


@kernel
def everyone(state: State, rules: Rules) -> int:
    """A bit for each seat that is still in the game."""
    seats = 0
    for seat in range(rules.players):
        seats |= (not state.eliminated[seat]) << seat
    return seats


@kernel
def opponents(state: State, rules: Rules) -> int:
    """A bit for each opponent of the active player."""
    return everyone(state, rules) & ~(1 << state.active)


@kernel
def gain(state: State, seat: int, money: int) -> None:
    if not state.banned_turns[seat]:
        state.money[seat] += money


@kernel
def each_gains(state: State, rules: Rules, seats: int, money: int) -> None:
    for seat in range(rules.players):
        gain(state, seat, money * (seats >> seat & 1))


@kernel
def draw_event(pile: Pile, shuffle: Shuffle, stock: Stock) -> None:
    if not pile.left:
        pile.left, shuffle.key = stock.size, mix(shuffle.key, 1)
        for word in range(MAX_CARDS // CARDS_IN_A_WORD):
            pile.drawn[word] = 0
    if not stock.size:
        pile.row = NO_EVENT
        return
    lowest = _ABOVE_EVERY_RANK
    for card in range(stock.size):
        is_gone = pile.drawn[card // CARDS_IN_A_WORD] >> card % CARDS_IN_A_WORD & 1
        lowest = min(lowest, rank_of(stock, card, shuffle.key) + is_gone * _ABOVE_EVERY_RANK)
    top = lowest % MAX_CARDS
    pile.drawn[top // CARDS_IN_A_WORD] |= 1 << top % CARDS_IN_A_WORD
    pile.row = stock.row[top]
    pile.left -= 1


@kernel
def roll(state: State, hidden: Hidden, rules: Rules) -> int:
    state.rolls += 1
    state.die = 1 + below(mix(hidden.die_key, state.rolls), rules.die_sides)
    return state.die
