"""The Influence deck, the hands, and what the table knows of the cards it cannot see."""

import numpy as np

from ...compiled.kernels import kernel
from ...compiled.records import Int8, Int32, Record, array
from ...compiled.scratch import scratch
from ...contract.actions import MAX_ROWS, target_of, target_row
from ...contract.chance import mix
from ...contract.decks import MAX_CARDS, rank_of
from .rules import CARDS, FIRST_STRIKE, Rules
from .state import SOME_STRIKE, UNKNOWN, Hand, Hidden, State

_FIRST_STRIKE_ID = 2 * MAX_ROWS
_LAST_RANK = 2**31 - 1
# The ranks in one vector register.
_LANES = 8


class Pile(Record):
    """`cards` are `copies` of each card, shuffled."""

    size: int
    copies: list[Int8] = array(CARDS)
    cards: list[Int8] = array(CARDS)
    ranks: list[Int32] = array(CARDS + _LANES)
    every_rank: list[Int32] = array(CARDS + _LANES)


@kernel
def is_strike(card: int) -> bool:
    """Also for what is known of a place in the deck."""
    return card >= FIRST_STRIKE or card == SOME_STRIKE


@kernel
def target_card(chosen: int) -> int:
    return target_row(chosen) + FIRST_STRIKE * (target_of(chosen) >= _FIRST_STRIKE_ID)


@kernel
def whole_vectors(cards: int) -> int:
    return (cards + _LANES - 1) // _LANES * _LANES


@kernel
def shuffle_pile(pile: Pile, rules: Rules, key: int) -> None:
    stock, size = rules.stock, 0
    for card in range(whole_vectors(stock.size)):
        pile.every_rank[card] = rank_of(stock, card, key)
    for card in range(stock.size):
        pile.ranks[size] = pile.every_rank[card]
        size += stock.copy[card] < pile.copies[stock.row[card]]
    pile.size = size
    for spare in range(size, size + _LANES):
        pile.ranks[spare] = _LAST_RANK
    # Counting the lower ranks has no branches, and so beats a sort on this few cards.
    for card in range(size):
        rank, place = np.int32(pile.ranks[card]), np.int32(0)
        for other in range(whole_vectors(size)):
            place = np.int32(place + (np.int32(pile.ranks[other]) < rank))
        pile.cards[place] = stock.row[rank & MAX_CARDS - 1]


@kernel
def deal_unseen(state: State, hidden: Hidden, rules: Rules) -> None:
    """Give every undrawn card a place that fits what the table knows."""
    pile = scratch(Pile)
    for card in range(CARDS):
        pile.copies[card] = state.undrawn[card]
    for place in range(state.deck_size):
        if state.known[place] >= 0:
            pile.copies[state.known[place]] -= 1
    shuffle_pile(pile, rules, mix(hidden.shuffle_key, state.history.shuffles))

    # Places are UNKNOWN only after a shuffle, and known by kind only before one.
    next_card = next_strike = 0
    for place in range(state.deck_size - 1, -1 - state.set_aside, -1):
        card = state.known[place] if place >= 0 else SOME_STRIKE
        if card == SOME_STRIKE:
            while not is_strike(pile.cards[next_strike]):
                next_strike += 1
            card, next_strike = pile.cards[next_strike], next_strike + 1
        elif card < 0:
            while card != UNKNOWN and is_strike(pile.cards[next_card]):
                next_card += 1
            card, next_card = pile.cards[next_card], next_card + 1
        if place >= 0:
            hidden.deck[place] = card
        else:
            hidden.set_aside[-1 - place] = card


@kernel
def refresh(state: State, hidden: Hidden, rules: Rules) -> None:
    """Shuffle the discard pile into the deck."""
    pile, strikes = scratch(Pile), 0
    for card in range(CARDS):
        pile.copies[card] = state.undrawn[card] = state.undrawn[card] + state.discarded[card]
        state.discarded[card] = 0
        state.known[card] = UNKNOWN
    for card in range(FIRST_STRIKE, CARDS):
        strikes += state.undrawn[card]
    state.set_aside = state.influence_discarded = 0
    state.history.shuffles += 1
    shuffle_pile(pile, rules, mix(hidden.shuffle_key, state.history.shuffles))
    state.deck_size, state.strikes_in_deck = pile.size, strikes
    for place in range(pile.size):
        hidden.deck[place] = pile.cards[pile.size - 1 - place]


@kernel
def can_draw(state: State, rules: Rules) -> bool:
    if not rules.reshuffle_empty_deck and not state.deck_size:
        return False
    # With only Strikes left, drawing until an Influence card comes would never end.
    return state.deck_size - state.strikes_in_deck + state.influence_discarded > 0


@kernel
def take_from_deck(state: State, hidden: Hidden, place: int) -> int:
    card = hidden.deck[place]
    state.deck_size -= 1
    for above in range(place, state.deck_size):
        hidden.deck[above], state.known[above] = hidden.deck[above + 1], state.known[above + 1]
    state.undrawn[card] -= 1
    state.strikes_in_deck -= is_strike(card)
    return card


@kernel
def draw(state: State, hidden: Hidden, rules: Rules) -> int:
    """Only if `can_draw`."""
    if not state.deck_size:
        refresh(state, hidden, rules)
    card = take_from_deck(state, hidden, state.deck_size - 1)
    state.drawn[state.drawn_count] = card
    state.drawn_count += 1
    return card


@kernel
def move_in_deck(state: State, hidden: Hidden, place: int, to: int) -> None:
    """Move a card that has been seen, and keep the others in their order."""
    card, step = hidden.deck[place], 1 if to > place else -1
    for gap in range(place, to, step):
        hidden.deck[gap], state.known[gap] = hidden.deck[gap + step], state.known[gap + step]
    hidden.deck[to] = state.known[to] = card


@kernel
def discard(state: State, card: int) -> None:
    state.discarded[card] += 1
    state.influence_discarded += not is_strike(card)


@kernel
def add_to_hand(hand: Hand, rules: Rules, card: int) -> None:
    place = hand.size
    while place > 0 and hand.cards[place - 1] > card:
        hand.cards[place] = hand.cards[place - 1]
        place -= 1
    hand.cards[place] = card
    hand.size += 1
    hand.of_sector[rules.sector_of[card]] += 1


@kernel
def take_from_hand(hand: Hand, rules: Rules, card: int) -> None:
    hand.size -= 1
    for place in range(hand.size):
        hand.cards[place] = hand.cards[place + (hand.cards[place] >= card)]
    hand.of_sector[rules.sector_of[card]] -= 1


@kernel
def is_first_copy(hand: Hand, place: int) -> bool:
    return place == 0 or hand.cards[place - 1] != hand.cards[place]


@kernel
def discard_from_hand(state: State, rules: Rules, card: int) -> None:
    take_from_hand(state.hands[state.active], rules, card)
    discard(state, card)
