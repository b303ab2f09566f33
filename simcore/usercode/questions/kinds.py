"""Working out, from source alone, what kind of thing each variable holds, so that it can be kept.

A kind is `int`, `float`, `bool`, `str` (a card's name), `None`, a view of a record or a list, a
tuple of kinds, or one of the classes here. What cannot be told is taken for a whole number, so a
wrong guess is refused by the compiler and never passes silently.
"""

import ast
import builtins
import inspect
import math
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache, reduce
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from ...compiled.checked.clones import scope_of
from ...compiled.checked.names import NAME
from ...compiled.checked.rewriting import parameters_of
from ...compiled.checked.sources import definition_of
from ...compiled.views import View
from .verbs import FIRST, ITEM, NEXT, THROUGH, UNSEAL, together

Kind = Any
UNKNOWN, MIXED = "unknown", "mixed"
_NUMBERS = bool, int, float
_GIVING_WHOLE = math.floor, math.ceil, math.trunc, math.gcd, math.isqrt, math.comb, math.factorial


@dataclass(frozen=True)
class Maybe:
    """That kind, or None."""

    kind: Kind


@dataclass(frozen=True)
class Items:
    """Something to loop over, such as a range."""

    item: Kind


def named_by(node: ast.AST, scope: Mapping[str, Any], variables: Collection[str]) -> Any:
    """What a name such as `Move.BUY` or `kit.ask` stands for outside the function, if anything."""
    if isinstance(node, ast.Name) and node.id not in variables:
        return scope.get(node.id, getattr(builtins, node.id, None))
    if isinstance(node, ast.Attribute):
        owner = named_by(node.value, scope, variables)
        return getattr(owner, node.attr, None) if isinstance(owner, ModuleType | type) else None
    return None


def kind_of_value(value: Any) -> Kind:
    if isinstance(value, tuple):
        return tuple(map(kind_of_value, value))
    if isinstance(value, np.ndarray | np.generic):
        item = kind_of_value(np.zeros((), value.dtype).item())
        return reduce(lambda inner, _: Items(inner), value.shape, item)
    if value is None:
        return None
    return next((kind for kind in (*_NUMBERS, str) if isinstance(value, kind)), UNKNOWN)


def _kind_of_stored(stored: Any) -> Kind:
    if isinstance(stored, View):
        return stored
    return str if stored == NAME else {"bool": bool, "float64": float}.get(stored.name, int)


def joined(one: Kind, other: Kind) -> Kind:
    """The kind of a variable that may hold either."""
    if one == other or UNKNOWN in (one, other):
        return other if one == UNKNOWN else one
    if one in _NUMBERS and other in _NUMBERS:
        return max(one, other, key=_NUMBERS.index)
    if any(each is None or isinstance(each, Maybe) for each in (one, other)):
        return Maybe(reduce(joined, (sure(each) for each in (one, other) if each is not None)))
    if isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
        return tuple(map(joined, one, other))
    return MIXED


def sure(kind: Kind) -> Kind:
    return kind.kind if isinstance(kind, Maybe) else kind


def item_of(kind: Kind) -> Kind:
    kind = sure(kind)
    if isinstance(kind, tuple):
        return reduce(joined, kind, UNKNOWN)
    if isinstance(kind, Items):
        return kind.item
    return _kind_of_stored(kind.item) if hasattr(kind, "item") else UNKNOWN


def field_of(kind: Kind, name: str) -> Kind:
    slot = getattr(sure(kind), "slots", {}).get(name)
    return _kind_of_stored(slot[1]) if slot else UNKNOWN


class Kinds:
    """The kinds of one function's variables and of its result, given those of its arguments."""

    def __init__(
        self, body: Sequence[ast.stmt], scope: Mapping[str, Any], given: Mapping[str, Kind]
    ) -> None:
        nodes = [node for statement in body for node in _own_nodes(statement)]
        stored = (each for each in nodes if isinstance(getattr(each, "ctx", None), ast.Store))
        self._scope = scope
        self.variables = {each.id: UNKNOWN for each in stored if isinstance(each, ast.Name)}
        self.variables |= given
        self.result: Kind = UNKNOWN
        # A kind can only widen, and only a few times, unless a tuple is put inside itself.
        for _ in range(len(nodes)):
            before = dict(self.variables), self.result
            for node in nodes:
                self._learn_from(node)
            if before == (self.variables, self.result):
                break

    def _learn_from(self, node: ast.AST) -> None:
        if isinstance(node, ast.Assign):
            for target in node.targets:
                self._assign(target, self.of(node.value))
        elif isinstance(node, ast.AnnAssign | ast.NamedExpr) and node.value:
            self._assign(node.target, self.of(node.value))
        elif isinstance(node, ast.AugAssign):
            self._assign(node.target, self.of(ast.BinOp(node.target, node.op, node.value)))
        elif isinstance(node, ast.For):
            self._assign(node.target, item_of(self.of(node.iter)))
        elif isinstance(node, ast.Return):
            self.result = joined(self.result, self.of(node.value) if node.value else None)

    def _assign(self, target: ast.expr, kind: Kind) -> None:
        if isinstance(target, ast.Name):
            self.variables[target.id] = joined(self.variables.get(target.id, UNKNOWN), kind)
        elif isinstance(target, ast.Tuple | ast.List) and isinstance(kind, tuple):
            for inner, part in zip(target.elts, kind, strict=False):
                self._assign(inner, part)

    def of(self, node: ast.expr) -> Kind:
        if (outer := named_by(node, self._scope, self.variables)) is not None:
            return kind_of_value(outer)
        match node:
            case ast.Constant(value):
                return kind_of_value(value)
            case ast.Name(name):
                return self.variables.get(name, UNKNOWN)
            case ast.Attribute(owner, name):
                return field_of(self.of(owner), name)
            case ast.Subscript(owner, index):
                kind, place = self.of(owner), getattr(index, "value", None)
                if isinstance(kind, tuple) and isinstance(place, int) and place < len(kind):
                    return kind[place]
                return item_of(kind)
            case ast.Tuple(items) | ast.List(items):
                return tuple(map(self.of, items))
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return bool
            case ast.BinOp(_, ast.Div()):
                return float
            case ast.BinOp(left, operator, right):
                both = joined(self.of(left), self.of(right))
                is_logic = isinstance(operator, ast.BitAnd | ast.BitOr | ast.BitXor)
                return both if is_logic else joined(both, int)
            case ast.UnaryOp(_, inner):
                return joined(self.of(inner), int)
            case ast.NamedExpr(_, inner):
                return self.of(inner)
            case ast.IfExp(_, yes, no):
                return joined(self.of(yes), self.of(no))
            case ast.BoolOp(_, parts):
                return reduce(joined, map(self.of, parts))
            case ast.GeneratorExp() | ast.ListComp():
                return Items(self.inside(node).of(node.elt))
            case ast.Call():
                return self._of_call(node)
        return UNKNOWN

    def inside(self, brackets: ast.GeneratorExp | ast.ListComp) -> "Kinds":
        """With the variables of a loop in brackets."""
        inner = copy(self)
        inner.variables = dict(self.variables)
        for clause in brackets.generators:
            item = item_of(inner.of(clause.iter))
            names = (each.id for each in ast.walk(clause.target) if isinstance(each, ast.Name))
            inner.variables |= dict.fromkeys(names, UNKNOWN)
            inner._assign(clause.target, item)
        return inner

    def _of_call(self, call: ast.Call) -> Kind:
        callee = named_by(call.func, self._scope, self.variables)
        given = tuple(map(self.of, call.args))
        named = {each.arg or "": self.of(each.value) for each in call.keywords}
        marker = getattr(call.func, "id", "")
        if marker == UNSEAL:
            return self.variables[ast.literal_eval(call.args[1])]
        if marker in (ITEM, THROUGH):
            return item_of(given[0]) if marker == ITEM else given[0]
        if callee is together:
            return Items((int, *map(item_of, given)))
        if marker in (FIRST, NEXT):
            return int
        if callee in (bool, any, all, math.isnan, math.isinf, math.isfinite):
            return bool
        if callee in (int, len, *_GIVING_WHOLE) or (callee is round and not given[1:]):
            return int
        if callee in (float, round) or getattr(callee, "__module__", "") == "math":
            return float
        if callee in (min, max, sum, abs, pow):
            parts = given if callee is abs or given[1:] else map(item_of, given)
            return reduce(joined, (*parts, *named.values()), int)
        if callee is divmod:
            return (reduce(joined, given, int),) * 2
        if callee in (range, enumerate, zip):
            items = tuple(map(item_of, given))
            return Items({range: int, enumerate: (int, *items[:1]), zip: items}[callee])
        if isinstance(callee, FunctionType):
            return _result_of(callee, given, tuple(named.items()))
        return UNKNOWN


def _own_nodes(node: ast.AST) -> list[ast.AST]:
    """In the order written, without what lies in brackets that have variables of their own."""
    if isinstance(node, ast.GeneratorExp | ast.ListComp | ast.Lambda):
        return []
    return [node, *(each for inner in ast.iter_child_nodes(node) for each in _own_nodes(inner))]


_unfinished: set[FunctionType] = set()


@cache
def _result_of(
    function: FunctionType, given: tuple[Kind, ...], named: tuple[tuple[str, Kind], ...]
) -> Kind:
    if (declared := function.__annotations__.get("return")) in _NUMBERS:
        return declared
    definition = definition_of(function)
    if definition is None or function in _unfinished:
        return UNKNOWN
    parameters = inspect.signature(function).parameters
    kinds = {name: kind_of_value(each.default) for name, each in parameters.items()}
    kinds |= dict(zip(parameters_of(definition), given, strict=False)) | dict(named)
    _unfinished.add(function)
    try:
        return Kinds(definition.body, scope_of(function), kinds).result
    finally:
        _unfinished.remove(function)
