"""Functions of ours that a designer's code calls by name, instead of having a checked copy of them.

Each is compiled once for all games, and without checks, so it must distrust what it is given.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Any

import llvmlite.binding as llvm
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from ..kernels import Entry, F

_entries: dict[Callable[..., Any], Entry] = {}


def _symbol(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}"


def library_function(about: str, writes: Collection[int]) -> Callable[[F], F]:
    """All that it calls must be kernels. Called from Python, it stays plain Python."""

    def register(function: F) -> F:
        entry = _entries[function] = Entry(function, about, writes=writes)
        own = entry._signature
        type_callable(function)(lambda context: _typer(function, own))

        @lower_builtin(function, types.VarArg(types.Any))
        def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            convention = context.call_conv
            kind = convention.get_function_type(own.return_type, own.args)
            callee = cgutils.get_or_insert_function(builder.module, kind, _symbol(function))
            status, result = convention.call_function(
                builder, callee, own.return_type, own.args, values
            )
            with cgutils.if_unlikely(builder, status.is_error):
                convention.return_status_propagate(builder, status)
            return result

        return function

    return register


def _typer(function: Any, signature: Any) -> Any:
    """numba reads a typer's parameters, and so takes none that has only `*given`."""
    names = ", ".join(function.__code__.co_varnames[: function.__code__.co_argcount])
    return eval(f"lambda {names}: signature", {"signature": signature})


def link(functions: Iterable[Callable[..., Any]]) -> None:
    """Make the library functions among these ready, before any code that calls them is loaded."""
    for function in filter(_entries.__contains__, functions):
        llvm.add_symbol(_symbol(function), _entries[function].address)
