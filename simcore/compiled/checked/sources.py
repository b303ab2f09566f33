"""Which functions are a designer's, and where their lines are.

Compiled code outlives an edit that only moves lines, such as a new comment. So an error in it
carries no path and no line number, but its function's tag and the line's rank in that function.
"""

import ast
import copy
import hashlib
import linecache
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any, Protocol

from ..fingerprint import lines_of

# Ends the name of a function that was rewritten so that it can stop at a question.
RESUMABLE = "__resumable"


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


def quote_line(function: FunctionType, line: int) -> str:
    """The start of an error message, which says where the error is."""
    plugin = plugin_of(function)
    return plugin.quote(line) if plugin else f"In {function.__name__}:"


def definition_of(function: FunctionType) -> ast.FunctionDef | None:
    """A copy of the function's syntax tree, with its file's line numbers. A lambda has none."""
    if written := getattr(function, "__definition__", None):
        return copy.deepcopy(written)  # type: ignore[no-any-return]
    plugin, code = plugin_of(function), function.__code__
    source = plugin.source if plugin else "".join(linecache.getlines(code.co_filename))
    return copy.deepcopy(_definitions(source).get((code.co_firstlineno, code.co_name)))


@cache
def _definitions(source: str) -> dict[tuple[int, str], ast.FunctionDef]:
    found = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef))
    return {
        (min([each.lineno, *(n.lineno for n in each.decorator_list)]), each.name): each
        for each in found
    }


def function_from(definition: ast.FunctionDef, path: str, scope: dict[str, Any]) -> FunctionType:
    """A function that we wrote as a syntax tree. It has no defaults, and `scope` is its globals."""
    module = ast.fix_missing_locations(ast.Module([definition], []))
    constants = compile(module, path, "exec", dont_inherit=True).co_consts
    function = FunctionType(next(each for each in constants if isinstance(each, CodeType)), scope)
    vars(function)["__definition__"] = definition
    return function


def function_from_text(head: str, lines: Iterable[str], scope: dict[str, Any]) -> FunctionType:
    """A function that we wrote as text. `head` is as in "name(a, b)", and `scope` its globals."""
    exec("\n    ".join([f"def {head}:", *lines]), scope)
    function: FunctionType = scope[head.partition("(")[0]]
    return function


def parsed(source: str, at: ast.AST, **parts: ast.expr) -> list[Any]:
    """Statements that seem to stand where `at` does. Each of `parts` replaces the name it has."""

    class Filler(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.AST:
            return parts.get(node.id, node)

    body = ast.parse(source).body
    for statement in body:
        for node in ast.walk(statement):
            ast.copy_location(node, at)
    return [Filler().visit(statement) for statement in body]


def looped(brackets: Any, body: list[Any]) -> list[Any]:
    """`body` inside the loops and conditions of a generator expression."""
    for clause in reversed(brackets.generators):
        for condition in reversed(clause.ifs):
            body = [ast.copy_location(ast.If(condition, body, []), brackets)]
        body = [ast.copy_location(ast.For(clause.target, clause.iter, body, []), brackets)]
    return body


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
