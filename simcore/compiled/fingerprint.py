"""A fingerprint of all that a function's compiled code is built from.

It covers the function, every function that it reaches in any file, and the constants that they
read, since numba freezes those. Comments, and code that is not reached, do not count.
"""

import hashlib
import pickle
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from enum import EnumType
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from .records import Record
from .views import view_of

# Their versions are in the cache's key.
TOOLCHAIN = ("builtins", "math", "operator", "numpy", "numba", "llvmlite")
# What these register cannot be reached from any function, so a file that uses one counts whole.
_EXTENDERS = ("intrinsic", "overload", "lower_builtin")


@cache
def checksum_of(source: Path) -> bytes:
    # Read once, like the module itself: a later edit must not label the old code as new.
    return hashlib.sha256(source.read_bytes()).digest()


_CODE_GENERATOR = [checksum_of(source) for source in sorted(Path(__file__).parent.glob("*.py"))]


def fingerprint(function: Callable[..., Any]) -> str:
    parts = [_CODE_GENERATOR, *_parts(function, (), {})]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _parts(thing: Any, attributes: tuple[str, ...], seen: dict[Any, int]) -> Iterator[object]:
    """`attributes` are the names that the code which holds `thing` may look up on it."""
    # An intrinsic pickles with a new UUID in every process, so its definition stands for it.
    thing = getattr(thing, "_defn", getattr(thing, "py_func", thing))
    home = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", "")
    if isinstance(thing, bool | int | float | str | bytes | None):
        yield thing
    elif isinstance(thing, tuple):
        yield getattr(thing, "_fields", len(thing))
        for item in thing:
            yield from _parts(item, attributes, seen)
    elif isinstance(thing, np.ndarray | np.generic):
        yield str(thing.dtype), thing.shape, hashlib.sha256(thing.tobytes()).digest()
    elif isinstance(thing, ContextVar):
        # Only plain Python can read one, and its repr differs from one process to the next.
        yield thing.name
    elif isinstance(thing, EnumType):
        yield [(name, repr(member)) for name, member in vars(thing)["_member_map_"].items()]
    elif isinstance(thing, type) and issubclass(thing, Record):
        record: Any = thing
        yield view_of(record, True).name
    elif str(home).partition(".")[0] in TOOLCHAIN:
        yield home, getattr(thing, "__name__", None) or repr(thing)
    elif isinstance(thing, FunctionType | ModuleType | type):
        visit = thing if isinstance(thing, FunctionType) else (thing, attributes)
        is_new = visit not in seen
        yield seen.setdefault(visit, len(seen))
        if is_new and isinstance(thing, FunctionType):
            yield from _function_parts(thing, seen)
        elif is_new:
            for name in filter(lambda name: hasattr(thing, name), attributes):
                yield name
                yield from _parts(getattr(thing, name), attributes, seen)
    else:
        try:
            yield pickle.dumps(thing)
        except (pickle.PicklingError, TypeError, AttributeError, ValueError):
            yield repr(thing)


def _function_parts(function: FunctionType, seen: dict[Any, int]) -> Iterator[object]:
    scope, bodies = function.__globals__, list(bodies_of(function.__code__))
    names = tuple(dict.fromkeys(name for body in bodies for name in body.co_names))
    if any(extender in scope for extender in _EXTENDERS):
        source = Path(function.__code__.co_filename)
        yield source.is_file() and checksum_of(source)
    # A designer's module is named after its whole text, and its errors carry lines by their rank.
    yield _line_ranks(function) if "__plugin__" in scope else function.__module__
    yield function.__qualname__
    for body in bodies:
        constants = [_constant(each) for each in body.co_consts]
        yield body.co_code, constants, body.co_names, body.co_varnames, body.co_exceptiontable
    yield from _parts(function.__defaults__, names, seen)
    yield from _parts(tuple((function.__kwdefaults__ or {}).items()), names, seen)
    for cell in function.__closure__ or ():
        yield from _parts(cell.cell_contents, names, seen)
    for name in filter(scope.__contains__, names):
        yield name
        yield from _parts(scope[name], names, seen)


def lines_of(code: CodeType) -> list[int]:
    """The lines that hold any of `code`, in order. Comments and blank lines are not among them."""
    lines = {line for body in bodies_of(code) for _, _, line in body.co_lines() if line}
    return sorted({code.co_firstlineno, *lines})


def _line_ranks(function: FunctionType) -> list[tuple[int, int]]:
    rank = {line: place for place, line in enumerate(lines_of(function.__code__))}
    spans = (span for body in bodies_of(function.__code__) for span in body.co_lines())
    return [(start, rank[line]) for start, _, line in spans if line]


def _constant(constant: object) -> object:
    if isinstance(constant, frozenset):
        return sorted(map(repr, constant))
    return constant.co_name if isinstance(constant, CodeType) else constant


def bodies_of(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from bodies_of(constant)
