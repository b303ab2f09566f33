"""Looking through a designer's file for more problems, once the compiler has stopped at one."""

import ast
from collections.abc import Iterator, Sequence
from types import FunctionType
from typing import Any

from ..compiled.checked.clones import reached_from, scope_of
from ..compiled.checked.explaining import Problem, RefusalError, problem_in
from ..compiled.checked.guards import no_field
from ..compiled.checked.rewriting import parameters_of, rewritten
from ..compiled.checked.sources import RESUMABLE, definition_of, plugin_of
from ..compiled.views import RecordView
from .questions import asks
from .questions.kinds import UNKNOWN, Kind, Kinds, named_by, sure

# A function that is compiled, and the views or types of its first arguments.
EntryPoint = tuple[Any, Sequence[Kind]]
_entry_points: dict[Any, list[EntryPoint]] = {}


def declare_entry_points(plugin: Any, points: list[EntryPoint]) -> None:
    """Say which of a file's functions are called from outside it, so that all are looked at."""
    _entry_points[plugin] = points


def with_other_problems(error: RefusalError, function: Any, takes: Sequence[Kind]) -> RefusalError:
    plugins = dict.fromkeys(map(plugin_of, reached_from(function)))
    declared = [point for plugin in plugins for point in _entry_points.get(plugin, ())]
    points = declared or [(function, takes)]
    seen: set[Any] = set()
    found = [problem for start, kinds in points for problem in _problems(start, tuple(kinds), seen)]
    first = {problem.place: problem for problem in reversed([*error.problems, *found])}
    return RefusalError(*sorted(first.values(), key=lambda each: _line_of(each.place)))


def _line_of(place: str) -> tuple[str, int]:
    path, _, line = place.partition(":\n")[0].rpartition(" ")
    return path, int(line) if line.isdigit() else 0


def _problems(function: FunctionType, given: tuple[Kind, ...], seen: set[Any]) -> Iterator[Problem]:
    definition = definition_of(function)
    if definition is None or (function, given) in seen or function.__name__.endswith(RESUMABLE):
        return
    seen.add((function, given))
    scope, names = scope_of(function), parameters_of(definition)
    kinds = dict.fromkeys(names, UNKNOWN) | dict(zip(names, given, strict=False))

    def within(node: ast.AST, known: Kinds) -> Iterator[Problem]:
        if isinstance(node, ast.GeneratorExp | ast.ListComp):
            yield from within(node.generators[0].iter, known)
            known = known.inside(node)
            clauses = node.generators
            parts = [node.elt, *(test for each in clauses for test in each.ifs), *clauses[1:]]
        else:
            parts = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Attribute):
            owner = sure(known.of(node.value))
            if isinstance(owner, RecordView) and node.attr not in owner.slots:
                yield problem_in(function, node.lineno, no_field(node.attr, owner))
        if isinstance(node, ast.Call):
            callee = named_by(node.func, scope, known.variables)
            if isinstance(callee, FunctionType) and plugin_of(callee):
                yield from _problems(callee, tuple(map(known.of, node.args)), seen)
        for part in parts:
            yield from within(part, known)

    yield from within(ast.Module(definition.body, []), Kinds(definition.body, scope, kinds))
    try:
        if plugin_of(function):
            rewritten(function, scope, False)
    except RefusalError as error:
        # A question may take a loop in brackets, which is gone by the time that it is compiled.
        yield from (each for each in error.problems if not (asks(function) and each.is_python))
