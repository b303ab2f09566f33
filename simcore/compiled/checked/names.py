"""Cards' names, tags and other text from a table: `card.name == "Smithy"`.

Tables are run-time data, so compiled code knows a text only as a number that is made from it.
"""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from typing import Any

from numba import types
from numba.extending import models, overload, register_model

from ...errors import fold
from ..views import ListView, RecordView

_texts = {0: ""}


class _NameType(types.Integer):
    """How a name is stored. Once loaded, it is a whole number like any other."""


register_model(_NameType)(models.IntegerModel)
NAME = _NameType("name", 64, True)


def name_key(text: str | int) -> int:
    """The number for a text, whatever its letter case and spacing. The empty text is 0."""
    return int(text) if isinstance(text, int) else _key_of(text)


# Being cached also keeps the texts met so far out of the fingerprint of code that calls this.
@cache
def _key_of(text: str) -> int:
    digest = hashlib.sha256(fold(text).encode()).digest()
    key = int.from_bytes(digest[:7]) if fold(text) else 0
    _texts.setdefault(key, text)
    return key


class Name(int):
    """What plain Python sees of a name: it equals its text, and prints as that."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str | int) and int(self) == name_key(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __str__(self) -> str:
        return _texts[int(self)]

    def __repr__(self) -> str:
        return repr(str(self))

    def __format__(self, form: str) -> str:
        return format(str(self), form)

    def __hash__(self) -> int:
        return hash(str(self))


def as_name(key: int) -> int:
    return Name(key)


overload(name_key, jit_options={"_nrt": False})(lambda text: lambda text: text)
overload(as_name, jit_options={"_nrt": False})(lambda key: lambda key: key)


def as_keys(thing: object) -> Any:
    """The number for a text, or the numbers for a tuple of texts. None for anything else."""
    if isinstance(thing, tuple) and thing and all(type(each) is str for each in thing):
        return tuple(map(name_key, thing))
    return name_key(thing) if type(thing) is str else None


def holds_names(view: Any) -> bool:
    if isinstance(view, RecordView):
        return any(holds_names(inner) for _, inner in view.slots.values())
    return holds_names(view.item) if isinstance(view, ListView) else view == NAME


def texts_in(node: ast.AST) -> Iterator[ast.Constant]:
    """The texts that code works with, as against its docstrings and what it prints or raises."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    elif isinstance(node, ast.Assert):
        yield from texts_in(node.test)
    elif not (
        isinstance(node, ast.Raise | ast.JoinedStr | ast.arguments)
        or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        or (isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print")
    ):
        for inner in ast.iter_child_nodes(node):
            yield from texts_in(inner)
