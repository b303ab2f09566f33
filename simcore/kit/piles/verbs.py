"""What a game calls to handle cards. Given None for a card, they do nothing."""

from typing import Any

from ...contract.actions import MAX_ROWS, card_of, target_of
from ..moves import EVERYONE
from . import moving
from .table import MOST_CARDS, Table, as_pile, as_slot, table_of


def _true(pile: Any) -> Any:
    # A strategy's piles have no `_by_slot`, so it cannot move cards.
    return as_pile(pile._by_slot)


def slot_of(card: Any) -> Any:
    # A row of the rules is no piece of cardboard, and has no such field.
    _ = card._in_a_pile
    return as_slot(card)


def _seats(table: Table, seat: int) -> int:
    if seat == EVERYONE:
        return (1 << table.players) - 1
    if not 0 <= seat < table.players:
        raise ValueError("cards were shown to something that is no seat; seats count from 0")
    return 1 << seat


def move(card: Any, to: Any, bottom: bool = False) -> None:
    """Take a card from wherever it is, and put it on top of a pile or at its `bottom`."""
    if card is not None:
        pile = _true(to)
        moving.move(table_of(pile), slot_of(card), pile, bottom)


def move_top(source: Any, to: Any, count: int = 1, bottom: bool = False) -> Any:
    """Draw `count` cards one at a time, or as many as there are. Gives the last, or None."""
    if count < 0:
        raise ValueError("kit.move_top was given a count below 0")
    pile = _true(source)
    moved = moving.move_top(table_of(pile), pile, _true(to), count, bottom)
    return to._by_slot[moved] if moved >= 0 else None


def move_all(source: Any, to: Any, bottom: bool = False) -> None:
    """Put a whole pile on top of another, or at its `bottom`."""
    pile = _true(source)
    moving.move_all(table_of(pile), pile, _true(to), bottom)


def shuffle(pile: Any) -> None:
    own = _true(pile)
    moving.shuffle(table_of(own), own)


def swap(card: Any, other: Any) -> None:
    """Let two cards change places."""
    if card is not None and other is not None:
        slot = slot_of(card)
        moving.swap(table_of(slot), slot, slot_of(other))


def swap_piles(pile: Any, other: Any) -> None:
    """Let the cards of two piles change places."""
    one, two = _true(pile), _true(other)
    if one.is_ordered != two.is_ordered:
        raise ValueError("kit.swap_piles needs two piles that are both ordered, or both not")
    if one.number != two.number:
        moving.pass_on(table_of(one), one.number, two.number - one.number, 2, 1)


def pass_piles(piles: Any, places: int = 1) -> None:
    """Give each seat's pile to the next seat, or with `places=-1` to the seat before."""
    first = _true(piles[0])
    moving.pass_on(table_of(first), first.number, 1, len(piles), places)


def look(pile: Any, seat: int, count: int = MOST_CARDS) -> None:
    """Let a seat, or EVERYONE, see a whole pile or only its top `count` cards."""
    own = _true(pile)
    if count < own.size and not own.is_ordered:
        raise ValueError("a pile that is not ordered has no top to look at; show one of its cards")
    moving.look(table_of(own), own, _seats(table_of(own), seat), count)


def show(card: Any, seat: int) -> None:
    """Show a card to a seat, or to EVERYONE. It stays where it is."""
    if card is not None:
        slot = slot_of(card)
        moving.show(table_of(slot), slot, _seats(table_of(slot), seat))


def find(pile: Any, name: Any) -> Any:
    """A card of that name in the pile, or None."""
    for face in range(pile._faces):
        if pile._name_of[face] == name and pile._counts[face]:
            return pile._with_face[face]
    return None


def count(pile: Any, name: Any) -> int:
    """How many cards of that name are in the pile."""
    found = 0
    for face in range(pile._faces):
        found += pile._counts[face] if pile._name_of[face] == name else 0
    return found


def different(pile: Any) -> Any:
    """One of each different card in the pile, to loop over or to count with `len`."""
    return pile._different


def card_in(cards: Any, action: int) -> Any:
    """The card that an action was offered with, from a pile or a deck of the rules, or None."""
    wanted = card_of(action) or target_of(action)
    for card in cards:
        if card.id == wanted:
            return card
    return None


def row_of(card: Any) -> int:
    """The card's row in its deck, for a list that has an item for each row."""
    return card.id & MAX_ROWS - 1  # type: ignore[no-any-return]
