"""Flat records with named fields, declared as annotated classes.

    class Purse(Record):
        seat: int
        coins: list[Int16] = array(4)

`Purse()` is a zeroed C structure. Python and compiled code read the same bytes, mypy checks the
field names, and `as_numpy` views a batch of records as a structured array.
"""

import ctypes
import inspect
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeVar, get_args, get_origin

import numpy as np
from numpy.typing import NDArray

Int8 = Annotated[int, ctypes.c_int8]
Int16 = Annotated[int, ctypes.c_int16]
Int32 = Annotated[int, ctypes.c_int32]


@dataclass(frozen=True, kw_only=True)
class Field:
    """What a field's annotation cannot say. Subclasses carry rule values, decks and weights."""

    shape: tuple[int, ...] = ()


def array(*shape: int) -> Any:
    return Field(shape=shape)


def _storage(annotation: Any, shape: tuple[int, ...]) -> Any:
    if get_origin(annotation) is list:
        if not shape:
            raise TypeError("A list field needs its length: `coins: list[int] = array(4)`.")
        return _storage(get_args(annotation)[0], shape[1:]) * shape[0]
    if get_origin(annotation) is Annotated:
        return get_args(annotation)[1]
    if issubclass(annotation, ctypes.Structure):
        return annotation
    for python, stored in ((bool, ctypes.c_bool), (int, ctypes.c_int64), (float, ctypes.c_double)):
        if issubclass(annotation, python):
            return stored
    raise TypeError(f"A record holds numbers, flags, lists and records, not {annotation}.")


if TYPE_CHECKING:
    # ctypes' own stubs accept any attribute, which would hide a misspelt field.
    class Record:
        _declared: ClassVar[dict[str, Field]]
        _layout: ClassVar[dict[str, Any]]

        @classmethod
        def _adapt_view(cls, view: Any) -> Any: ...

else:

    class _RecordType(type(ctypes.Structure)):
        def __new__(cls, name, bases, namespace):
            # With no instance dictionary, writing to a misspelt field is an error.
            return super().__new__(cls, name, bases, {**namespace, "__slots__": ()})

        def __init__(cls, name, bases, namespace):
            super().__init__(name, bases, namespace)
            declared = {key: item for key, item in namespace.items() if isinstance(item, Field)}
            own = {
                key: _storage(annotation, declared.get(key, Field()).shape)
                for key, annotation in inspect.get_annotations(cls, eval_str=True).items()
            }
            inherited = getattr(cls, "_layout", {})
            if repeated := own.keys() & inherited.keys():
                raise TypeError(f"{name} already inherits {', '.join(sorted(repeated))}.")
            cls._declared = getattr(cls, "_declared", {}) | declared
            cls._layout = inherited | own
            cls._fields_ = list(own.items())

    class Record(ctypes.Structure, metaclass=_RecordType):
        """A subclass's fields follow its parent's, so the engine can read any game's header."""

        @classmethod
        def _adapt_view(cls, view):
            """A subclass may change how compiled code sees it, such as how long its lists are."""
            return view


R = TypeVar("R", bound=Record)


def size_of(record: Any) -> int:
    return ctypes.sizeof(record)


def offset_of(kind: type[Record], field: str) -> int:
    return int(getattr(kind, field).offset)


def size_with(kind: type[Record], used: int) -> int:
    """The bytes of `kind` that matter when only `used` items of its closing list are in use."""
    name, last = list(kind._layout.items())[-1]
    inside = size_with(last, used) if issubclass(last, Record) else used * size_of(last._type_)
    return min(-(-(offset_of(kind, name) + inside) // 8) * 8, size_of(kind))


def copy_of(record: R) -> R:
    return record_in(bytearray(bytes(record)), type(record))  # type: ignore[call-overload]


def record_in(memory: Any, kind: type[R]) -> R:
    """View the start of `memory` as a record, without copying."""
    record: R = kind.from_buffer(memory)  # type: ignore[attr-defined]
    return record


@cache
def as_numpy(stored: Any) -> Any:
    if issubclass(stored, ctypes.Array):
        return np.dtype((as_numpy(stored._type_), stored._length_))
    if not issubclass(stored, Record):
        return np.dtype(stored)
    return np.dtype(
        {
            "names": list(stored._layout),
            "formats": [as_numpy(field) for field in stored._layout.values()],
            "offsets": [offset_of(stored, name) for name in stored._layout],
            "itemsize": size_of(stored),
        }
    )


def blank_records(
    kind: type[Record], count: int, stride: int, *, zeroed: bool = True
) -> tuple[NDArray[np.uint8], NDArray[np.void]]:
    """Memory for `count` records: its bytes, and the same as a structured array.

    With a `stride` below the record's size, each one's unused tail overlaps the next.
    """
    memory = (np.zeros if zeroed else np.empty)(count * stride + size_of(kind), np.uint8)
    stored: Any = kind
    return memory, np.ndarray(count, as_numpy(stored), memory, strides=(stride,))
