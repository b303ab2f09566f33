"""Which functions are a designer's, and where their lines are.

Compiled code outlives an edit that only moves lines, such as a new comment. So an error in it
carries no path and no line number, but its function's tag and the line's rank in that function.
"""

import hashlib
from bisect import bisect_right
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Protocol

from ..fingerprint import lines_of


class Source(Protocol):
    """A designer's file, as much of it as the compiler needs."""

    @property
    def source(self) -> str: ...

    @property
    def module(self) -> ModuleType: ...

    def quote(self, line: int) -> str: ...


def plugin_of(function: Callable[..., object]) -> Source | None:
    """The designer's file that defines `function`, if any does."""
    return getattr(function, "__globals__", {}).get("__plugin__")


_tagged: dict[str, FunctionType] = {}


def tag(function: FunctionType) -> str:
    """A name for the function's code, which `quote_tagged` takes to mean this copy from now on."""
    code = function.__code__
    constants = [each for each in code.co_consts if isinstance(each, int | float | str)]
    shape = code.co_code, constants, code.co_names, code.co_varnames, len(lines_of(code))
    name = f"{function.__name__}_{hashlib.sha256(repr(shape).encode()).hexdigest()[:16]}"
    _tagged[name] = function
    return name


def rank_of(function: FunctionType, line: int) -> int:
    return max(bisect_right(lines_of(function.__code__), line), 1)


def quote_tagged(name: str, rank: int) -> str | None:
    function = _tagged.get(name)
    plugin = function and plugin_of(function)
    return plugin.quote(lines_of(function.__code__)[rank - 1]) if function and plugin else None
