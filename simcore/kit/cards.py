"""Decks that shuffle themselves and remember where each card is, and so can be dealt again.

A game names a card by its row in the deck. Inside, each copy is a card of its own.
"""

from typing import Any

from ..compiled.kernels import kernel
from ..compiled.records import Int8, Record, array
from ..compiled.scratch import scratch
from ..contract.actions import MAX_ROWS
from ..contract.chance import mix
from ..contract.decks import MAX_CARDS, Deck, Stock, fill, shuffle, take_out
from ..contract.decks import draw as take_top
from ..contract.records import MAX_SEATS, NOBODY
from .records import Hidden

# Where a card is, if not in a seat's hand. NOBODY's hand is the cards put aside unseen.
_IN_PILE, _FACE_UP, _DISCARDED = range(MAX_SEATS, MAX_SEATS + 3)


class Pile(Record):
    key: int
    players: int
    in_pile: int
    discarded: int
    refills: int
    place: list[Int8] = array(MAX_CARDS)
    order: Deck
    stock: Stock


class _Sizes(Record):
    of: list[int] = array(MAX_SEATS + 1)


@kernel
def _pile_of(hidden: Any, deck: Any) -> Pile:
    pile: Pile = hidden._piles[deck[0].id // MAX_ROWS - 1]
    return pile


@kernel
def _shuffle(pile: Pile, key: int) -> None:
    pile.key, pile.in_pile = key, 0
    fill(pile.order, pile.stock)
    for card in range(pile.stock.size):
        if pile.place[card] == _IN_PILE:
            pile.in_pile += 1
        else:
            take_out(pile.order, card)
    shuffle(pile.order, pile.stock, key)


@kernel
def _move_top(pile: Pile, place: int) -> int:
    if not pile.in_pile:
        if not pile.discarded:
            raise ValueError("a card was taken from an empty deck; ask kit.cards_left first")
        for card in range(pile.stock.size):
            if pile.place[card] == _DISCARDED:
                pile.place[card] = _IN_PILE
        pile.discarded = 0
        pile.refills += 1
        _shuffle(pile, mix(pile.key, 0))
    card = take_top(pile.order)
    pile.place[card] = place
    pile.in_pile -= 1
    return pile.stock.row[card]


@kernel
def _moved(pile: Pile, row: int, source: int, place: int) -> bool:
    for card in range(pile.stock.size):
        if pile.place[card] == source and pile.stock.row[card] == row:
            pile.place[card] = place
            return True
    return False


@kernel
def _holder(pile: Pile, seat: int) -> int:
    if not NOBODY <= seat < pile.players:
        raise ValueError("a hand was asked for that belongs to no seat; seats count from 0")
    return seat


@kernel
def draw(hidden: Hidden, deck: Any) -> int:
    """Turn the top card face up, for all to see, and give its row."""
    return _move_top(_pile_of(hidden, deck), _FACE_UP)


@kernel
def deal(hidden: Hidden, deck: Any, seat: int) -> None:
    """Put the top card in a seat's secret hand. Dealt to NOBODY, it is put aside unseen."""
    pile = _pile_of(hidden, deck)
    _move_top(pile, _holder(pile, seat))


@kernel
def reveal(hidden: Hidden, deck: Any, seat: int, row: int) -> None:
    """Lay a card from a seat's hand face up."""
    pile = _pile_of(hidden, deck)
    if not _moved(pile, row, _holder(pile, seat), _FACE_UP):
        raise ValueError("kit.reveal was given a card that the seat does not hold")


@kernel
def discard(hidden: Hidden, deck: Any, row: int) -> None:
    """Put a face-up card with the discards, which are shuffled when the deck runs out."""
    pile = _pile_of(hidden, deck)
    if not _moved(pile, row, _FACE_UP, _DISCARDED):
        raise ValueError("kit.discard was given a card that is not face up; draw or reveal it")
    pile.discarded += 1


@kernel
def held(hidden: Hidden, deck: Any, seat: int, row: int) -> int:
    """How many copies of a card are in a seat's hand."""
    pile = _pile_of(hidden, deck)
    holder, count = _holder(pile, seat), 0
    for card in range(pile.stock.size):
        count += pile.place[card] == holder and pile.stock.row[card] == row
    return count


@kernel
def cards_left(hidden: Hidden, deck: Any) -> int:
    """How many cards can still be drawn or dealt, counting the discards."""
    pile = _pile_of(hidden, deck)
    return pile.in_pile + pile.discarded


@kernel
def lay_out(pile: Pile, players: int, key: int) -> None:
    pile.players = players
    for card in range(pile.stock.size):
        pile.place[card] = _IN_PILE
    _shuffle(pile, key)


def is_unseen(pile: Pile, card: int, seat: int) -> bool:
    return pile.place[card] != seat and pile.place[card] <= _IN_PILE


@kernel
def deal_again(pile: Pile, seat: int, key: int) -> None:
    """Mix up the cards that `seat` has not seen, leaving every hand as large as it was."""
    sizes = scratch(_Sizes)
    for card in range(pile.stock.size):
        holder = pile.place[card]
        if holder != seat and holder < _IN_PILE:
            sizes.of[holder - NOBODY] += 1
            pile.place[card] = _IN_PILE
    _shuffle(pile, key)
    for holder in range(NOBODY, pile.players):
        for _ in range(sizes.of[holder - NOBODY]):
            _move_top(pile, holder)


@kernel
def show_hand(counts: Any, pile: Pile, seat: int) -> None:
    for row in range(pile.stock.rows):
        counts[row] = 0
    for card in range(pile.stock.size):
        counts[pile.stock.row[card]] += pile.place[card] == seat
