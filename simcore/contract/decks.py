"""Cards and shuffled decks.

A shuffle gives each card a rank that depends only on the shuffle's key and the card's name and
copy; a draw takes the lowest. So adding, removing or reordering cards disturbs no others.
"""

import numpy as np

from ..compiled.kernels import kernel
from ..compiled.records import Int16, Int32, Record, array

MAX_CARDS = 256
MAX_SMALL_DECK = 62
_GONE = 2**31 - 1
_BOTTOM = 2**30
# Loops run over a multiple of this many cards, so that they need no scalar tail.
_LANES = 32


class Card(Record):
    """One row of a deck's table. A game's subclass declares the columns."""

    id: int


class Stock(Record):
    """A deck's physical cards: every copy of every row."""

    rows: int
    size: int
    row: list[Int16] = array(MAX_CARDS)
    copy: list[Int16] = array(MAX_CARDS)
    key: list[Int32] = array(MAX_CARDS)


class Deck(Record):
    """A face-down pile. It belongs in a game's hidden record."""

    # How many of the ranks are in use.
    length: int
    rank: list[Int32] = array(MAX_CARDS)


@kernel
def rank_of(stock: Stock, card: int, shuffle_key: int) -> int:
    # Kept to 32 bits at every step, which lets a whole deck be ranked in vector registers.
    bits = np.uint32((stock.key[card] ^ shuffle_key) * 0x21F0AAAD & 0xFFFFFFFF)
    bits = np.uint32((int(bits ^ bits >> 15) ^ shuffle_key >> 32) * 0x735A2D97 & 0xFFFFFFFF)
    bits = np.uint32(int(bits ^ bits >> 15) * 0x2C1B3C6D & 0xFFFFFFFF)
    return int(bits >> 2) & -MAX_CARDS | card


@kernel
def reach_for(stock: Stock) -> int:
    """How many of a `Deck`'s ranks are in use."""
    return (stock.size + _LANES - 1) // _LANES * _LANES


@kernel
def fill(deck: Deck, stock: Stock) -> None:
    """Put every card in the deck, unshuffled."""
    deck.length = reach_for(stock)
    for card in range(deck.length):
        deck.rank[card] = card if card < stock.size else _GONE


@kernel
def shuffle(deck: Deck, stock: Stock, shuffle_key: int) -> None:
    for card in range(deck.length):
        rank = rank_of(stock, card, shuffle_key)
        deck.rank[card] = _GONE if deck.rank[card] == _GONE else rank


@kernel
def draw(deck: Deck) -> int:
    """Take the top card of a deck that is not empty."""
    lowest = np.int32(_GONE)
    for card in range(deck.length):
        lowest = min(lowest, np.int32(deck.rank[card]))
    top = int(lowest) & MAX_CARDS - 1
    deck.rank[top] = _GONE
    return top


@kernel
def put_at_bottom(deck: Deck, card: int) -> None:
    """Below every shuffled card; several such cards lie in order of their rows."""
    deck.rank[card] = _BOTTOM + card


@kernel
def take_out(deck: Deck, card: int) -> bool:
    """Remove a card wherever it lies, and say whether it was there."""
    was_there = deck.rank[card] != _GONE
    deck.rank[card] = _GONE
    return was_there


@kernel
def all_drawn(drawn: int, cards: int) -> bool:
    """Of a small deck with so many `cards`, and a bit for each one `drawn`."""
    return drawn == (1 << cards) - 1


@kernel
def top_of_small_deck(stock: Stock, drawn: int, shuffle_key: int) -> int:
    """The next card of a deck so small that a bit for each `drawn` card is all its state."""
    lowest = _GONE
    for card in range(stock.size):
        if not drawn >> card & 1:
            lowest = min(lowest, rank_of(stock, card, shuffle_key))
    return lowest & MAX_CARDS - 1
