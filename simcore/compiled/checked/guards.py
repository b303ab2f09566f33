"""Records for plain Python that refuse what compiled code refuses.

A bare ctypes record would take any write, count a negative index from the end, and wrap a number
that is too large. A guard lies over the same bytes, and is built from the same numba type.
"""

import ctypes
import operator
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from numba import types

from ...errors import suggest
from ..views import SCALARS, ListView, RecordView, view_of
from .lists import CountedList
from .names import NAME, Name
from .words import WordView

_STORED = {view: stored for stored, view in SCALARS.items()}


def read_only(field: str) -> str:
    return f"This function may read `{field}`, but not change it."


def not_whole(field: str) -> str:
    return f"`{field}` holds whole numbers. Divide with //, or use int() or round()."


def no_field(name: str, view: RecordView) -> str:
    fields = [field for field in view.slots if not field.startswith("_")]
    if not fields:
        return f"This has no {name!r}. A pile is handled with kit.move, kit.find and the like."
    return f"There is no field called {name!r} here. {suggest(name, fields)}"


@cache
def reader(view: Any) -> Callable[[int], Any]:
    """A function from an address to what Python should see there."""
    if isinstance(view, RecordView):
        return _record_class(view).from_address  # type: ignore[no-any-return]
    if isinstance(view, ListView):
        return lambda address: _List(view, address)
    if isinstance(view, WordView):
        words = {number: _Word(view, number) for number in view.words}
        return lambda address: words[ctypes.c_int64.from_address(address).value]
    if view == NAME:
        return lambda address: Name(ctypes.c_int64.from_address(address).value)
    stored = _STORED[view]
    return lambda address: stored.from_address(address).value


def _write(owner: Any, field: str, view: Any, address: int, value: Any) -> None:
    if not owner.writable:
        raise TypeError(read_only(field))
    if view not in _STORED:
        raise TypeError(f"Set {field} one number at a time.")
    if isinstance(view, types.Integer):
        if isinstance(value, float):
            raise TypeError(not_whole(field))
        if not view.minval <= value <= view.maxval:
            raise OverflowError(f"number too large for {field}")
    _STORED[view].from_address(address).value = value if view != types.float64 else value + 0.0


def _record_class(view: RecordView) -> Any:
    def field(name: str) -> property:
        offset, read = view.slots[name][0], reader(view.slots[name][1])
        return property(lambda self: read(ctypes.addressof(self) + offset))

    class Guard(ctypes.Structure):
        _fields_ = (("_bytes", ctypes.c_char * view.size),)

        def __getattr__(self, name: str) -> Any:
            raise AttributeError(no_field(name, view))

        def __setattr__(self, name: str, value: Any) -> None:
            if name not in view.slots:
                raise AttributeError(no_field(name, view))
            offset, stored = view.slots[name]
            _write(view, name, stored, ctypes.addressof(self) + offset, value)

        def __eq__(self, other: object) -> bool:
            raise TypeError("Compare two records by their fields.")

        def __dir__(self) -> list[str]:
            return list(view.slots)

        def __repr__(self) -> str:
            return f"({', '.join(f'{name}={getattr(self, name)!r}' for name in view.slots)})"

    for name in view.slots:
        setattr(Guard, name, field(name))
    for name, method in getattr(view, "plain_methods", dict)().items():
        setattr(Guard, name, method)
    Guard.__name__ = "record"
    return Guard


def guarded(record: Any) -> Any:
    """A read-only guard over a record, which the caller must keep for as long as the guard."""
    kind: Any = type(record)
    return reader(view_of(kind, False))(ctypes.addressof(record))


def blank(view: RecordView) -> Any:
    """A zeroed record with memory of its own."""
    return reader(view).__self__()  # type: ignore[attr-defined]


class _List:
    __slots__ = ("_first", "_length", "_read", "_view")

    def __init__(self, view: ListView, address: int) -> None:
        self._view, self._first, self._read = view, address + view.start, reader(view.item)
        self._length: int = view.length
        if isinstance(view, CountedList):
            self._length = reader(types.int64)(address + view.count_at)

    @property
    def address(self) -> int:
        return self._first - self._view.start

    def _address(self, index: int) -> int:
        if not 0 <= operator.index(index) < self._length:
            raise IndexError(f"index out of range for {self._view.field}")
        return self._first + operator.index(index) * self._view.stride

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(self._length))

    def __getitem__(self, index: int) -> Any:
        return self._read(self._address(index))

    def __setitem__(self, index: int, value: Any) -> None:
        _write(self._view, self._view.field, self._view.item, self._address(index), value)

    def __eq__(self, other: object) -> bool:
        raise TypeError(f"`{self._view.field}` is a list. Compare its items, one at a time.")

    def __repr__(self) -> str:
        return repr(list(self))


class _Word(str):
    view: WordView
    number: int

    def __new__(cls, view: WordView, number: int) -> "_Word":
        word = super().__new__(cls, view.words[number])
        word.view, word.number = view, number
        return word

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, str):
            raise TypeError(f"A {self.view.noun} is a word, and cannot be compared with {other!r}.")
        return self.number in self.view.numbers_of(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__
