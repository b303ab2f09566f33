"""Finding where a designer's code takes chance from Python or NumPy, which no seed repeats."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

from ..compiled.checked.clones import outer_names, reached_from, scope_of
from ..compiled.checked.sources import plugin_of
from ..errors import InputError


def refuse_randomness(function: Callable[..., Any], why: str) -> None:
    """Looks in `function`, and in each of the designer's functions that it leads to."""
    for each in reached_from(function):
        scope, names = scope_of(each), outer_names(each.__code__).items()
        plugin = plugin_of(each)
        if plugin and any(_is_random(scope.get(name), attributes) for name, attributes in names):
            raise InputError(f"{plugin.quote(each.__code__.co_firstlineno)}\n{why}")


def _is_random(thing: Any, attributes: set[str]) -> bool:
    if isinstance(thing, ModuleType):
        return "random" in {*thing.__name__.split("."), *attributes}
    homes = getattr(thing, "__module__", ""), type(getattr(thing, "__self__", thing)).__module__
    return any("random" in str(home).split(".") for home in homes)
