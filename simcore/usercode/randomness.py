"""Finding where a designer's code takes chance from Python or NumPy, which no seed repeats."""

from collections.abc import Callable, Iterator
from types import FunctionType, ModuleType
from typing import Any

from ..errors import InputError
from .clones import outer_names
from .plugins import plugin_of


def refuse_randomness(function: Callable[..., Any], why: str) -> None:
    """Looks in `function`, and in each of the designer's functions that it leads to."""
    for place in _draws(function, set()):
        raise InputError(f"{place}\n{why}")


def _draws(function: Any, seen: set[Any]) -> Iterator[str]:
    seen.add(function)
    code, plugin = function.__code__, plugin_of(function)
    cells = (cell.cell_contents for cell in function.__closure__ or ())
    scope = function.__globals__ | dict(zip(code.co_freevars, cells, strict=True))
    for name, attributes in outer_names(code).items():
        thing = scope.get(name)
        if plugin and _is_random(thing, attributes):
            yield plugin.quote(code.co_firstlineno)
        if isinstance(thing, FunctionType) and plugin_of(thing) and thing not in seen:
            yield from _draws(thing, seen)


def _is_random(thing: Any, attributes: set[str]) -> bool:
    if isinstance(thing, ModuleType):
        return "random" in {*thing.__name__.split("."), *attributes}
    homes = getattr(thing, "__module__", ""), type(getattr(thing, "__self__", thing)).__module__
    return any("random" in str(home).split(".") for home in homes)
