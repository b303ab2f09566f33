"""The source that stores a variable in the kept record, and the source that reads it again."""

from collections.abc import Iterator
from typing import Any

from ...compiled.checked.names import as_name, name_key
from ...compiled.checked.references import Shape, found_at, locate
from ...compiled.checked.words import WordView
from ...compiled.views import View
from .kinds import MIXED, Items, Kind, Maybe

# The address and size of each record that a step was given.
Roots = tuple[tuple[int, int], ...]
_MOST_ROOTS = 16


def _place_of(roots: Roots, address: int) -> int:
    """Where something lies, in terms that hold for any copy of the game."""
    for root in range(len(roots)):
        start, size = roots[root]
        if 0 <= address - start < size:
            return (address - start) * _MOST_ROOTS + root
    raise ValueError("a variable that is needed after this question is not part of the game")


def _address_at(roots: Roots, place: int) -> int:
    return roots[place % _MOST_ROOTS][0] + place // _MOST_ROOTS


def can_keep(kind: Kind) -> bool:
    if isinstance(kind, tuple | Maybe):
        return all(map(can_keep, kind if isinstance(kind, tuple) else [kind.kind]))
    return kind != MIXED and not isinstance(kind, Items | WordView)


class Store:
    """Room for a value of one kind. With an `index`, each of its fields is a list."""

    def __init__(self, name: str, kind: Kind, index: str = "") -> None:
        self._name, self._kind, self._field = name, kind, f"_kept.{name}{index}"
        inner = kind if isinstance(kind, tuple) else [kind.kind] if isinstance(kind, Maybe) else []
        self._parts = [Store(f"{name}_{place}", each, index) for place, each in enumerate(inner)]

    def _stores(self) -> Iterator["Store"]:
        if self._kind is not None and not isinstance(self._kind, tuple):
            yield self
        for part in self._parts:
            yield from part._stores()

    @property
    def fields(self) -> dict[str, type]:
        return {each._name: float if each._kind is float else int for each in self._stores()}

    @property
    def scope(self) -> dict[str, Any]:
        """What the source needs to find outside its function."""
        helpers = _place_of, _address_at, locate, found_at, name_key, as_name
        views = (each for each in self._stores() if isinstance(each._kind, View))
        return {f"_{each.__name__.lstrip('_')}": each for each in helpers} | {
            f"_shape_{each._name}": Shape(each._kind) for each in views
        }

    def saving(self, value: str) -> list[str]:
        kind = self._kind
        if isinstance(kind, tuple) or kind is None:
            parts = enumerate(self._parts)
            return [line for place, part in parts for line in part.saving(f"{value}[{place}]")]
        if isinstance(kind, Maybe):
            inner = [f" {line}" for line in self._parts[0].saving(value)]
            return [f"{self._field} = {value} is not None", f"if {self._field}:", " pass", *inner]
        if isinstance(kind, View):
            value = f"_place_of(_roots, _locate({value}))"
        return [f"{self._field} = {f'_name_key({value})' if kind is str else value}"]

    @property
    def value(self) -> str:
        kind = self._kind
        if isinstance(kind, tuple):
            return f"({''.join(f'{part.value}, ' for part in self._parts)})"
        if isinstance(kind, Maybe):
            return f"({self._parts[0].value} if {self._field} else None)"
        if isinstance(kind, View):
            return f"_found_at(_address_at(_roots, {self._field}), _shape_{self._name})"
        return {None: "None", bool: "{} != 0", str: "_as_name({})"}.get(kind, "{}").format(
            self._field
        )

    @property
    def clearing(self) -> list[str]:
        return [f"{each._field} = 0" for each in self._stores()]
