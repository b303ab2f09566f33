"""Cards and piles in a designer's code: as they are in the rules, and as known in a strategy."""

from typing import Any

from ...compiled.checked.collections import Access, CollectionView, ProxyView
from ...compiled.checked.references import Shape, found_at, locate
from ...compiled.records import size_of
from ...compiled.views import RecordView, view_of
from .moving import slot_at
from .showing import DEEPEST_SHOWN, KnownPile, as_known
from .table import MOST_CARDS, Pile, Slot, as_pile, as_slot, table_of, top_of


def _size(pile: Any) -> int:
    return pile._size  # type: ignore[no-any-return]


def _holds(pile: Any, name: int) -> bool:
    for card in pile:
        if card.name == name:
            return True
    return False


def _face_after(pile: Any, face: int) -> int:
    for later in range(face + 1, pile._faces):
        if pile._counts[later]:
            return later
    return -1


def _first_face(pile: Any) -> int:
    return _face_after(pile, -1)


def _faces_held(pile: Any) -> int:
    held = 0
    for face in range(pile._faces):
        held += pile._counts[face] > 0
    return held


def _refuse_loop() -> None:
    raise ValueError("a loop over a pile may move the card that it is at, but no later one")


def _check_index(pile: Any, index: int) -> None:
    if not 0 <= index < pile._size:
        raise IndexError("the pile has no card at this index; its top card is [0]")


def _pile_view(record: Any, card: RecordView, access: Access, **indexed: Any) -> Any:
    """Each of `indexed` is a function that a field of that name calls when it is indexed.

    `_with_face` gives a card of that face, and `_name_of` its name. `_different` has one of each.
    """
    with_face = indexed["_with_face"]
    slots = view_of(record, False).slots
    fields = {f"_{name}": slots[name] for name in ("size", "faces", "counts")}

    def at_index(pile: Any, index: int) -> Any:
        face = _first_face(pile)
        for _ in range(index):
            face = face if face < 0 else _face_after(pile, face)
        if index < 0 or face < 0:
            raise IndexError("the pile has fewer different cards than this index")
        return with_face(pile, face)

    each_face = Access(_faces_held, _first_face, with_face, _face_after, at_index, _holds)
    different = CollectionView("pile", size_of(record), fields, card, each_face)
    more = {"_different": (0, different)}
    for name, function in indexed.items():
        by_index = access._replace(at_index=function)
        more[name] = 0, CollectionView("cards", size_of(record), {}, card, by_index)
    return CollectionView("pile", size_of(record), fields | more, card, access)


def _holds_one(pile: Any, name: int) -> bool:
    for face in range(pile._faces):
        if pile._name_of[face] == name and pile._counts[face]:
            return True
    return False


def _first_slot(pile: Any) -> int:
    own = as_pile(pile)
    return top_of(table_of(own), own) if own.size else -1


def _slot_after(pile: Any, at: int) -> int:
    table = table_of(as_pile(pile))
    below: int = table.slots[at].below
    return below if below >= table.piles else -1


def _topmost(pile: Pile, face: int) -> int:
    table = table_of(pile)
    at: int = top_of(table, pile)
    while table.slots[at].face != face:
        at = table.slots[at].below
    return at


def true_views(face: RecordView) -> tuple[ProxyView, CollectionView]:
    """A card and a pile, as the rules see them."""
    face = RecordView("Face", face.size, face.slots | {"_in_a_pile": face.slots["id"]}, False)
    face_shape, face_bytes = Shape(face), face.size

    def face_of(card: Any) -> Any:
        slot = as_slot(card)
        return found_at(table_of(slot).faces_at + slot.face * face_bytes, face_shape)

    card = ProxyView("card", size_of(Slot), face, face_of)
    card_shape = Shape(card)

    def in_slot(pile: Any, at: int) -> Any:
        return found_at(locate(table_of(as_pile(pile)).slots[at]), card_shape)

    def in_loop(pile: Any, at: int) -> Any:
        own = as_pile(pile)
        if table_of(own).slots[at].pile != own.number:
            _refuse_loop()
        return in_slot(pile, at)

    def at_index(pile: Any, index: int) -> Any:
        _check_index(pile, index)
        own = as_pile(pile)
        return in_slot(pile, slot_at(table_of(own), own, index))

    def with_face(pile: Any, wanted: int) -> Any:
        own = as_pile(pile)
        if not own.counts[wanted]:
            _refuse_loop()
        return in_slot(pile, _topmost(own, wanted) if own.is_ordered else own.first_with[wanted])

    def name_of(pile: Any, number: int) -> Any:
        return found_at(table_of(as_pile(pile)).faces_at + number * face_bytes, face_shape).name

    access = Access(_size, _first_slot, in_loop, _slot_after, at_index, _holds_one)
    indexed = {"_with_face": with_face, "_name_of": name_of, "_by_slot": in_slot}
    return card, _pile_view(Pile, card, access, **indexed)


def _first_copy(pile: Any) -> int:
    """A cursor over known cards holds a face and which of its copies."""
    return max(_first_face(pile) * MOST_CARDS, -1)


def _copy_after(pile: Any, at: int) -> int:
    if at % MOST_CARDS + 1 < pile._counts[at // MOST_CARDS]:
        return at + 1
    return max(_face_after(pile, at // MOST_CARDS) * MOST_CARDS, -1)


def known_view(face: RecordView) -> CollectionView:
    """A pile as a strategy sees it."""
    face_shape, face_bytes = Shape(face), face.size

    def with_face(pile: Any, number: int) -> Any:
        return found_at(locate(pile) + as_known(pile).to_faces + number * face_bytes, face_shape)

    def in_loop(pile: Any, at: int) -> Any:
        return with_face(pile, at // MOST_CARDS)

    def at_index(pile: Any, index: int) -> Any:
        _check_index(pile, index)
        known = as_known(pile)
        if known.is_ordered:
            if index >= DEEPEST_SHOWN:
                raise IndexError("a strategy can index only the top 32 cards of a pile")
            number = known.top[index] - 1
        else:
            at = _first_copy(pile)
            for _ in range(index):
                at = at if at < 0 else _copy_after(pile, at)
            number = at // MOST_CARDS
        return with_face(pile, number) if number >= 0 else None

    def name_of(pile: Any, number: int) -> Any:
        return with_face(pile, number).name

    access = Access(_size, _first_copy, in_loop, _copy_after, at_index, _holds_one)
    return _pile_view(KnownPile, face, access, _with_face=with_face, _name_of=name_of)  # type: ignore[no-any-return]
