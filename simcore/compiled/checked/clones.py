"""Copies of a function and of all that it calls, for the checked compiler.

The originals stay as they are, for plain Python and for the built-in games' unchecked code.
"""

import dis
import inspect
from collections.abc import Iterator
from functools import cache, partial
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from numba.core.registry import cpu_target

from ..fingerprint import TOOLCHAIN, bodies_of
from ..linking import AS_PART
from .checking import checked_kernel
from .explaining import refusal
from .names import as_keys
from .rewriting import rewritten
from .sources import plugin_of

_unfinished: list[FunctionType] = []


def outer_names(code: CodeType) -> dict[str, set[str]]:
    """The names that `code` reads from outside itself, each with the attributes it looks up."""
    names: dict[str, set[str]] = {}
    for body in bodies_of(code):
        attributes: set[str] = set()
        for step in dis.get_instructions(body):
            if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
                attributes = names.setdefault(step.argval, set())
            elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                attributes.add(step.argval)
            elif step.opname != "EXTENDED_ARG":
                attributes = set()
    return names


def reached_from(function: Any) -> list[FunctionType]:
    """`function` and those that it leads to, in the order met, but for NumPy's and Python's."""
    found = [function]
    for each in found:
        scope = scope_of(each)
        for name, attributes in outer_names(each.__code__).items():
            things: list[Any] = [scope.get(name)]
            if isinstance(things[0], ModuleType):
                things = [vars(things[0]).get(attribute) for attribute in sorted(attributes)]
            for thing in (getattr(thing, "py_func", thing) for thing in things):
                is_ours = isinstance(thing, FunctionType) and _is_outside_toolchain(
                    thing.__module__ or ""
                )
                if is_ours and thing not in found:
                    found.append(thing)
    return found


def scope_of(function: FunctionType) -> dict[str, Any]:
    """All that the function can read from outside itself."""
    cells = (cell.cell_contents for cell in function.__closure__ or ())
    return function.__globals__ | dict(zip(function.__code__.co_freevars, cells, strict=True))


@cache
def clone_of(function: FunctionType, has_names: bool = False) -> FunctionType:
    if function in _unfinished:
        raise refusal(
            function,
            function.__code__.co_firstlineno,
            f"{function.__name__} calls itself, directly or through another function. "
            "Write it as a loop.",
            is_python=True,
        )
    _unfinished.append(function)
    try:
        return _copy(function, has_names)
    finally:
        _unfinished.pop()


def _copy(function: FunctionType, has_names: bool) -> FunctionType:
    code, names = function.__code__, outer_names(function.__code__)
    held = {
        name: _counterpart(cell.cell_contents, names.get(name, set()), has_names)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True)
    }
    scope = {
        name: _counterpart(function.__globals__[name], names.get(name, set()), has_names)
        for name in names
        if name in function.__globals__
    }
    scope |= {"__name__": function.__module__, "__plugin__": plugin_of(function)}
    if plugin_of(function):
        # Loading from the cache imports this name, and the designer's module changes its own.
        scope |= {"__name__": __name__, "__written__": function}
    if plugin_of(function) and (bodies := rewritten(function, scope | held, has_names)):
        scope |= held
        code, *helpers = bodies
        scope |= {each.co_name: checked_kernel(FunctionType(each, scope)) for each in helpers}
    cells = tuple(CellType(held[name]) for name in code.co_freevars)
    defaults = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
    defaults = tuple(_counterpart(each, set(), has_names) for each in defaults)
    return checked_kernel(FunctionType(code, scope, None, defaults or None, cells))


def _counterpart(thing: Any, attributes: set[str], has_names: bool) -> Any:
    """What a copied function is to see in place of `thing`."""
    thing = getattr(thing, "py_func", thing)
    if isinstance(thing, FunctionType) and _is_plain_function(thing):
        return clone_of(thing, has_names)
    if has_names and (numbers := as_keys(thing)) is not None:
        return numbers
    if isinstance(thing, ModuleType) and _is_outside_toolchain(thing.__name__):
        module = ModuleType(thing.__name__)
        for name in filter(partial(hasattr, thing), attributes):
            setattr(
                module, name, _counterpart(getattr(thing, name), attributes - {name}, has_names)
            )
        return module
    return thing


def _is_outside_toolchain(module: str) -> bool:
    return module.partition(".")[0] not in (*TOOLCHAIN, "random")


def _is_plain_function(function: FunctionType) -> bool:
    """False for a function that numba has been given another implementation of."""
    is_ours = _is_outside_toolchain(function.__module__ or "")
    if not is_ours or inspect.isgeneratorfunction(function):
        return plugin_of(function) is not None
    return all(options.get("pipeline_class") is AS_PART for options in _registrations(function))


def _registrations(function: FunctionType) -> Iterator[dict[str, Any]]:
    context = cpu_target.typing_context
    context.refresh()
    for template in getattr(context._lookup_global(function), "templates", ()):
        yield getattr(template, "_jit_options", {})
