"""The true place of every card. Each pile is a ring of slots, linked through one that is empty.

A slot is a piece of cardboard: it moves from pile to pile, and a redeal changes what is printed on
it. A *face* is a row of any of the game's decks, numbered through all of them.
"""

from typing import Any

from ...compiled.checked.references import found_at, locate, shape_of
from ...compiled.kernels import kernel
from ...compiled.records import Int16, Int32, Record, array, size_of
from ...contract.records import MAX_SEATS

ABOUT = "the piles of cards"
MOST_CARDS = 4096
MOST_FACES = 512
MOST_PILES = 128
# The bits of a whole number, less two that knowledge.py uses as marks and one for the sign.
MOST_MIXES = 61
# Loops run over a multiple of this many items, so that they need no scalar tail.
_LANES = 16
_SLOTS = MOST_CARDS + MOST_PILES + 1


class Slot(Record):
    to_table: Int32
    key: Int32
    number: Int16
    face: Int16
    pile: Int16
    above: Int16
    below: Int16
    # The seats that cannot tell which card this is.
    unseen_by: Int16
    ever_seen_by: Int16
    # The seats that it was pointed out to, and in which step of the game.
    shown_to: Int16
    shown_in: Int32
    # For each seat, a bit for each mix that it has been through since that seat last saw it.
    mixes: list[int] = array(MAX_SEATS)


class Pile(Record):
    """A ring of slots, whose bottom is linked to its top through the empty slot `number`.

    A pile that is not ordered keeps equal cards together.
    """

    to_table: int
    number: int
    size: int
    faces: int
    viewers: int
    is_ordered: bool
    is_changed: bool
    refill: int
    shuffles: int
    # The seats for which all its cards come from a single mix, which is so after most shuffles.
    single_mix_for: int
    counts: list[Int16] = array(MOST_FACES)
    first_with: list[Int16] = array(MOST_FACES)


class Work(Record):
    """Room for a shuffle or a redeal. Nothing in it outlasts one."""

    rank: list[Int32] = array(MOST_CARDS)
    lower: list[Int32] = array(MOST_CARDS)
    item: list[Int16] = array(MOST_CARDS)
    ranked: list[Int16] = array(MOST_CARDS)
    face: list[Int16] = array(MOST_CARDS)
    key: list[Int32] = array(MOST_CARDS)
    mixes: list[int] = array(MOST_CARDS)
    next_mix: list[int] = array(MOST_CARDS)


class Table(Record):
    """All the cards of a game.

    Its piles lie just before it in memory, and the last of them is a spare. `slots` begins with the
    empty slot of each pile, and the cards follow.
    """

    players: int
    piles: int
    end: int
    chance: int
    step: int
    # The seat that the State's piles were last filled for.
    shown_for: int
    # Where the faces' columns lie in memory. It is 0 between two steps.
    faces_at: int
    mixes_used: list[int] = array(MAX_SEATS)
    members: list[list[Int16]] = array(MAX_SEATS, 64)
    slots: list[Slot] = array(_SLOTS)
    work: Work


_SLOT, _PILE, _TABLE = map(shape_of, (Slot, Pile, Table))
PILE_BYTES = size_of(Pile)


@kernel
def as_slot(card: Any) -> Any:
    return found_at(locate(card), _SLOT)


@kernel
def as_pile(pile: Any) -> Any:
    return found_at(locate(pile), _PILE)


@kernel
def table_of(slot_or_pile: Any) -> Any:
    return found_at(locate(slot_or_pile) + slot_or_pile.to_table, _TABLE)


@kernel
def pile_at(table: Table, number: int) -> Any:
    return found_at(locate(table) - (table.piles - number) * PILE_BYTES, _PILE)


@kernel
def top_of(table: Table, pile: Pile) -> int:
    return table.slots[pile.number].below


@kernel
def unlink(table: Table, pile: Pile, slot: Slot) -> None:
    table.slots[slot.above].below = slot.below
    table.slots[slot.below].above = slot.above
    first = pile.first_with[slot.face]
    pile.first_with[slot.face] = slot.below if first == slot.number else first
    pile.counts[slot.face] -= 1
    pile.size -= 1
    pile.is_changed = True


@kernel
def link(table: Table, pile: Pile, slot: Slot, above: int) -> None:
    """Put a card below the slot `above` or, if the pile has no order, with its equals."""
    if not pile.is_ordered:
        has_equal = pile.counts[slot.face] > 0
        above = table.slots[pile.first_with[slot.face] if has_equal else pile.number].above
        pile.first_with[slot.face] = slot.number
    below = table.slots[above].below
    slot.above, slot.below, slot.pile = above, below, pile.number
    table.slots[above].below = table.slots[below].above = slot.number
    pile.counts[slot.face] += 1
    pile.size += 1
    pile.is_changed, pile.single_mix_for = True, 0


@kernel
def empty(table: Table, pile: Pile) -> None:
    """Forget the pile's cards, which must then be linked again."""
    ring = table.slots[pile.number]
    ring.above = ring.below = pile.number
    pile.size, pile.is_changed = 0, True
    for face in range(padded(pile.faces, MOST_FACES)):
        pile.counts[face] = pile.first_with[face] = 0


@kernel
def padded(count: int, most: int) -> int:
    return min(count + _LANES - 1 & -_LANES, most)


@kernel
def add_to_sort(work: Work, place: int, item: int, key: int) -> None:
    """Put an item in line for `sort`, with a rank that is made from its `key` and is its own."""
    work.item[place], work.rank[place] = item, key >> 32 & -MOST_CARDS | place


@kernel
def sort(work: Work, count: int) -> None:
    """Put the first `count` items in `ranked`, by their ranks. Counting needs no branches."""
    length = padded(count, MOST_CARDS)
    for place in range(length):
        work.lower[place] = 0
    for other in range(count):
        rank = work.rank[other]
        for place in range(length):
            work.lower[place] += rank < work.rank[place]
    for place in range(count):
        work.ranked[work.lower[place]] = work.item[place]
