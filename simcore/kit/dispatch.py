"""A function for each card, or for each kind of effect."""

import ast
import inspect
from collections.abc import Callable, Mapping
from typing import Any

from ..compiled.checked.sources import definition_of, function_from, parsed
from ..errors import InputError

_EXAMPLE = 'kit.effects({"Witch": witch, "Militia": militia})'


def effects(functions: Mapping[str, Callable[..., Any]]) -> Callable[..., Any]:
    """One function that takes a name and then calls the function for it, with the other arguments.

    For a name that is not listed it does nothing, and gives 0 if the functions give a number.
    """
    given = functions.items() if isinstance(functions, Mapping) else ()
    if not given or not all(isinstance(key, str) and inspect.isfunction(f) for key, f in given):
        raise InputError(f"kit.effects takes names and their functions, as in {_EXAMPLE}.")
    counts = {function.__code__.co_argcount for function in functions.values()}
    if len(counts) > 1:
        raise InputError("The functions given to kit.effects must all take the same arguments.")
    arguments = ", ".join(f"given_{place}" for place in range(counts.pop()))
    has_result = any(map(_gives_something, functions.values()))
    lines = [f"def effects(name, {arguments}):"]
    for place, name in enumerate(functions):
        call = f"effect_{place}({arguments})"
        lines.append(
            f"if name == {name!r}: {f'return {call}' if has_result else f'{call}; return'}"
        )
    # It counts as written at the line that asked for it, which errors will then quote.
    caller: Any = inspect.currentframe().f_back  # type: ignore[union-attr]
    at = ast.Pass(
        lineno=caller.f_lineno, col_offset=0, end_lineno=caller.f_lineno, end_col_offset=0
    )
    scope = {name: caller.f_globals.get(name) for name in ("__name__", "__plugin__")}
    scope |= {f"effect_{place}": function for place, function in enumerate(functions.values())}
    (definition,) = parsed("\n ".join([*lines, "return 0" if has_result else "return"]), at)
    return function_from(definition, caller.f_code.co_filename, scope)


def _gives_something(function: Any) -> bool:
    definition = definition_of(function)
    nodes = ast.walk(definition) if definition else ()
    return not definition or any(isinstance(each, ast.Return) and each.value for each in nodes)
