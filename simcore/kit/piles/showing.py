"""A pile as one seat knows it, which is all that the State holds of it."""

from typing import Any

from ...compiled.arithmetic import lowest_bit
from ...compiled.checked.library import library_function
from ...compiled.checked.references import found_at, locate, shape_of
from ...compiled.kernels import kernel
from ...compiled.records import Int16, Record, array, size_of
from .knowledge import loose_mixes
from .table import ABOUT, MOST_FACES, Pile, Table, padded, pile_at, top_of

DEEPEST_SHOWN = 32


class KnownPile(Record):
    """What a seat knows of a pile. `counts` has the cards of each face known to be in it.

    If the pile has an order, `top` has each card's face plus 1 from the top down, or 0 if unknown.
    """

    size: int
    faces: int
    to_faces: int
    is_ordered: bool
    top: list[Int16] = array(DEEPEST_SHOWN)
    counts: list[Int16] = array(MOST_FACES)


_KNOWN, _BYTES = shape_of(KnownPile), size_of(KnownPile)


@kernel
def as_known(pile: Any) -> Any:
    return found_at(locate(pile), _KNOWN)


@library_function(ABOUT, writes=(0, 1))
def show_piles(table: Table, first: KnownPile, seat: int) -> None:
    """Fill the State's piles, of which `first` is the first, with what `seat` knows."""
    everyone, is_stale = (1 << table.players) - 1, table.shown_for != seat
    for number in range(table.piles - 1):
        is_stale |= pile_at(table, number).is_changed
    table.shown_for = seat
    # What a seat can tell about one pile may change with what it sees of another.
    for number in range(table.piles - 1 if is_stale else 0):
        pile = pile_at(table, number)
        if pile.is_changed or (pile.viewers != everyone and pile.size):
            _show(table, pile, found_at(locate(first) + number * _BYTES, _KNOWN), seat)


@kernel
def _show(table: Table, pile: Pile, known: KnownPile, seat: int) -> None:
    pile.is_changed = False
    known.size, known.faces, known.is_ordered = pile.size, pile.faces, pile.is_ordered
    known.to_faces = table.faces_at - locate(known)
    is_seen = pile.viewers >> seat & 1 != 0 or pile.size == 0
    is_single_mix = not is_seen and pile.single_mix_for >> seat & 1 != 0
    is_known, at = is_seen, top_of(table, pile)
    if is_single_mix:
        is_known = table.members[seat][lowest_bit(table.slots[at].mixes[seat])] == pile.size
    for face in range(padded(pile.faces, MOST_FACES)):
        known.counts[face] = pile.counts[face] & -int(is_known)
    if pile.is_ordered:
        for depth in range(DEEPEST_SHOWN):
            known.top[depth] = 0
    if is_single_mix or not (pile.is_ordered or not is_seen):
        return
    loose = -1 if is_seen else loose_mixes(table, pile, seat)
    for depth in range(min(pile.size, DEEPEST_SHOWN) if is_seen else pile.size):
        slot = table.slots[at]
        if not is_seen:
            known.counts[slot.face] += not slot.mixes[seat] & loose
        if pile.is_ordered and depth < DEEPEST_SHOWN and not slot.mixes[seat]:
            known.top[depth] = slot.face + 1
        at = slot.below
