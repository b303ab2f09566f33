"""The numbers in a game's state: what each is called, where it lies and what it means."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from ...simcore.compiled.records import Record, offset_of, size_of
from ...simcore.contract.game import Game
from .reading import MOST_BYTES, Meaning

_EACH_SEAT = "[seat]"
_OF_EVERY_GAME = {"seat": Meaning.SEAT, "end": Meaning.LABEL, "role": Meaning.LABEL}


@dataclass(frozen=True)
class Number:
    """`field` is its path without any index. It has one offset, or one for each seat."""

    field: str
    meaning: Meaning | None
    offsets: tuple[int, ...]
    size: int


def is_per_seat(path: str) -> bool:
    return _EACH_SEAT in path


@cache
def numbers_of(game: Game, players: int) -> dict[str, Number]:
    """By path, as in "owned[seat][3]". A meaning of None is left to what the values look like."""
    declared = game.meanings
    meanings = {
        **dict.fromkeys(declared.labels, Meaning.LABEL),
        **dict.fromkeys(declared.seats, Meaning.SEAT),
        **dict.fromkeys(declared.seat_sets, Meaning.SEAT_SET),
        **dict.fromkeys(declared.bit_sets, Meaning.BIT_SET),
        **_OF_EVERY_GAME,
    }
    seat_lengths = {max(mode.players[-1] for mode in game.modes)}
    seat_lengths.add(getattr(game.state._layout.get("score"), "_length_", 0))

    def has_seats(field: str, stored: Any) -> bool:
        if declared.per_seat is None:
            return field == "role" or stored._length_ in seat_lengths
        return field == "role" or field in declared.per_seat

    def walk(
        stored: Any, hint: Any, path: str, field: str, offsets: tuple[int, ...]
    ) -> Iterator[tuple[str, Number]]:
        if field in declared.ignored or offsets[-1] >= MOST_BYTES:
            return
        if issubclass(stored, Record):
            hints = get_type_hints(stored)
            for name, inner in stored._layout.items():
                inside = tuple(offset + offset_of(stored, name) for offset in offsets)
                names = (f"{outer}.{name}" if outer else name for outer in (path, field))
                yield from walk(inner, hints.get(name), next(names), next(names), inside)
        elif issubclass(stored, ctypes.Array):
            items: Any = stored
            item, stride, first = items._type_, size_of(items._type_), 0
            hint = get_args(hint)[0] if get_origin(hint) is list else None
            if not is_per_seat(path) and not path.endswith("]") and has_seats(field, stored):
                seats = tuple(offsets[0] + seat * stride for seat in range(players))
                yield from walk(item, hint, path + _EACH_SEAT, field, seats)
                first = players
            for place in range(first, items._length_):
                inside = tuple(offset + place * stride for offset in offsets)
                yield from walk(item, hint, f"{path}[{place}]", field, inside)
        else:
            is_label = isinstance(hint, type) and issubclass(hint, IntEnum)
            meaning = meanings.get(field, Meaning.LABEL if is_label else None)
            meaning = Meaning.FRACTION if stored is ctypes.c_double else meaning
            yield path, Number(field, meaning, offsets, size_of(stored))

    return dict(walk(game.state, None, "", "", (0,)))
