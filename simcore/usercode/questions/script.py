"""The resumable form of each function that asks, and the record that they keep things in.

A resumable function has a variable `_at`. It is 0 while the function runs as written. On the way
back to a question it is that question's number, and all that comes before is skipped.
"""

import ast
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType
from typing import Any

from ...compiled.checked.explaining import no_value_yet
from ...compiled.checked.references import locate
from ...compiled.checked.rewriting import parameters_of
from ...compiled.checked.sources import (
    RESUMABLE,
    definition_of,
    function_from,
    function_from_text,
    parsed,
)
from ...compiled.records import Record, array
from ...compiled.views import RecordView, view_of
from ...contract.records import MAX_SEATS
from .flattening import Block, Flattener
from .keeping import Roots, Store, can_keep
from .kinds import Kind, Kinds, field_of
from .liveness import Liveness
from .verbs import FIRST, ITEM, NEXT, SEAL, THROUGH, UNSEAL, asks, fault, wait

_UNKEPT = (
    "is needed after this question, so it must always hold the same kind of thing: a number, a "
    "card, a part of the state or the rules, or a tuple of these."
)


class _Kept(Record):
    waiting: bool
    answer: int
    # A bit for each seat that `together` has still to ask, and for each that has answered.
    unasked: int
    answered: int


def ask_again(kept: Any) -> None:
    """Forget what the others have answered in secret, so that an imagined game asks them anew."""
    kept.unasked |= kept.answered
    kept.answered = 0


def _wait(kept: Any, roots: Roots) -> None:
    kept.waiting = not kept.waiting


def _first(items: Any) -> int:
    return 0 if len(items) else -1


def _item(items: Any, at: int) -> Any:
    return items[at]


def _next(items: Any, at: int) -> int:
    return at + 1 if at + 1 < len(items) else -1


class Script:
    """Resumable steps for some functions, each given with what it takes: records, views or `int`.

    `steps[name](kept, *arguments)` starts one, where `kept` is a record of the class `kept`. If
    `kept.waiting` is then true, it has stopped at a question: set `kept.answer`, and call it again
    with the same arguments. One step runs at a time, and `kept` is all zeroes between them.

    What is kept can tell of anything that the function has read, so it belongs where only those
    who may know all that can see it. `kept._variables` says whose value each field holds.
    """

    def __init__(self, functions: Mapping[str, tuple[Callable[..., Any], Sequence[Any]]]) -> None:
        self._types: dict[str, Any] = {}
        self._lengths: dict[str, Any] = {}
        self._variables: dict[str, str] = {}
        self._written: dict[Any, tuple[Callable[..., None], Store]] = {}
        self._unfinished: list[FunctionType] = []
        self.steps = {name: self._step(*given) for name, given in functions.items()}
        parts = {"__annotations__": self._types, "_variables": self._variables, **self._lengths}
        self.kept: Any = type("Kept", (_Kept,), parts)

    def _step(self, function: Any, takes: Sequence[Any]) -> Callable[..., None]:
        kinds = {
            f"given_{place}": view_of(each, True) if isinstance(each, type(Record)) else each
            for place, each in enumerate(takes)
        }
        given, scope = ", ".join(kinds), {"__name__": __name__, "locate": locate, "own": function}
        lines = [f"own({given})"]
        if asks(function):
            scope["own"], result = self.resumable(function, tuple(kinds.values()))
            records = (each for each in kinds.items() if isinstance(each[1], RecordView))
            roots = "".join(f"(locate({name}), {view.size}), " for name, view in records)
            lines = [f"own(kept, ({roots}(0, 0),), {given})", "_kept = kept", *result.clearing]
        return function_from_text(f"step(kept, {given})", lines, scope)

    def resumable(self, function: Any, kinds: tuple[Kind, ...]) -> tuple[Any, Store]:
        """The function, to be called with `kept` and the roots first, and where its result lies."""
        if function is wait:
            return _wait, Store("answer", int)
        if function in self._unfinished:
            reason = "calls itself, directly or through another function. Write it as a loop."
            raise fault(function, function.__code__.co_firstlineno, f"{function.__name__} {reason}")
        if (function, kinds) not in self._written:
            self._unfinished.append(function)
            self._written[function, kinds] = _Writer(self, function, kinds).written()
            self._unfinished.pop()
        return self._written[function, kinds]

    def new_store(self, function: str, variable: str, kind: Kind, index: str) -> Store:
        about = f"{function}_{variable}".strip("_")
        store = Store(f"{about}_{len(self._types)}", kind, index)
        for name, item in store.fields.items():
            self._types[name] = list[item] if index else item  # type: ignore[valid-type]
            if not index and variable != "_at":
                what = "A value" if variable.startswith("_") else f"`{variable}`"
                self._variables[name] = f"{what} in {function}"
            if index:
                self._lengths[name] = array(MAX_SEATS)
        return store


class _Writer(ast.NodeTransformer):
    """Writes one function, for one set of kinds of argument."""

    def __init__(self, script: Script, function: FunctionType, kinds: tuple[Kind, ...]) -> None:
        definition, line = definition_of(function), function.__code__.co_firstlineno
        if definition is None or definition.args.vararg or definition.args.kwarg:
            raise fault(function, line, "A function that asks needs `def`, and no * or **.")
        self._script, self._function, self._definition = script, function, definition
        self._flattener = Flattener(function)
        self._scope, self._body = self._flattener.scope, self._flattener.block(definition.body)
        self._given = parameters_of(definition)
        self._kinds = Kinds(self._body, self._scope, dict(zip(self._given, kinds, strict=True)))
        self._liveness = Liveness(self._body)
        self._names = [
            node
            for statement in self._body
            for node in ast.walk(statement)
            if isinstance(node, ast.Name) and node.id in self._kinds.variables
        ]
        self._stores: dict[str, Store] = {}
        self._questions = 0
        self._place = self._store("_at", int, definition)
        self._result = self._store("_result", self._kinds.result, definition)

    def written(self) -> tuple[FunctionType, Store]:
        for node in self._names:
            if node.id in self._liveness.at_start and node.id not in self._given:
                raise fault(self._function, node.lineno, no_value_yet(node.id))
        at, name = self._definition, self._function.__name__ + RESUMABLE
        head = f"def {name}(_kept, _roots, {', '.join(self._given)}):"
        lines = head, f"_at = {self._place.value}", *self._place.clearing
        definition = parsed("\n ".join(lines), at)[0]
        definition.body += self._block(self._body)
        path = self._function.__code__.co_filename
        return function_from(definition, path, self._scope), self._result

    def _store(self, name: str, kind: Kind, at: Any, index: str = "") -> Store:
        if name not in self._stores:
            if not can_keep(kind):
                is_named = not name.startswith("_") and name in self._kinds.variables
                what = f"`{name}`" if is_named else "A value here"
                raise fault(self._function, at.lineno, f"{what} {_UNKEPT}")
            self._stores[name] = self._script.new_store(self._function.__name__, name, kind, index)
            self._scope |= self._stores[name].scope
        return self._stores[name]

    def _block(self, body: Block) -> Block:
        """It is entered with `_at` at 0, or at one of its own questions."""
        new: Block = []
        plain: Block = []
        for node in body:
            if not self._flattener.has_question(node):
                plain.append(node)
                continue
            if plain:
                new += parsed("if not _at: pass", plain[0])
                new[-1].body, plain = self._plain(plain), []  # type: ignore[attr-defined]
            new.append(self._asking(node))
        return [*new, *self._plain(plain)]

    def _plain(self, body: Block) -> Block:
        return self.visit(ast.Module(body, [])).body  # type: ignore[no-any-return]

    def _asking(self, node: Any) -> ast.stmt:
        if not isinstance(node, ast.If | ast.While):
            return self._question(node)
        node.body = self._block(node.body)
        last_inside, node.orelse = self._questions, self._block(node.orelse)
        # Questions are numbered as written, and `_at` is 0 again once it has reached its own.
        if isinstance(node, ast.While):
            node.test = parsed(f"_at <= {last_inside}", node)[0].value
            return node
        test = f"_at <= {last_inside} if _at else bool(TEST)"
        node.test = parsed(test, node, TEST=self.visit(node.test))[0].value
        guard: ast.If = parsed(f"if _at <= {self._questions}: pass", node)[0]
        guard.body = [node]
        return guard

    def _question(self, node: ast.Assign | ast.Expr) -> ast.stmt:
        call: Any = node.value
        target = ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else ""
        given = tuple(map(self._kinds.of, call.args))
        step, result = self._script.resumable(self._flattener.callee(call), given)
        self._questions += 1
        number, callee = self._questions, f"_question_{self._questions}"
        self._scope |= {callee: step, **result.scope}
        needed = self._liveness.after[node] - {target} | set(map(ast.unparse, call.args))
        # An argument that is never changed is given again by the caller.
        changed = {each.id for each in self._names if isinstance(each.ctx, ast.Store)}
        kept = {
            name: self._store(name, kind, node)
            for name, kind in self._kinds.variables.items()
            if name in needed and name in changed
        }
        restoring = [f"{name} = {store.value}" for name, store in kept.items()]
        restoring += [line for store in kept.values() for line in store.clearing]
        saving = [line for name, store in kept.items() for line in store.saving(name)]
        lines = [
            "if _at:",
            *(f" {line}" for line in (*restoring, "_at = 0")),
            f"{callee}(_kept, _roots, {', '.join(map(ast.unparse, call.args))})",
            "if _kept.waiting:",
            *(f" {line}" for line in (*saving, *self._place.saving(str(number)), "return")),
            f"{target or '_'} = {result.value if target else 0}",
            *result.clearing,
        ]
        return parsed("\n ".join([f"if _at <= {number}:", *lines]), node)[0]  # type: ignore[no-any-return]

    def visit_Return(self, node: ast.Return) -> Block:
        if node.value is None:
            return [node]
        # Each `return` has a variable of its own, since they may give different kinds.
        name, value = f"_result_{node.lineno}_{node.col_offset}", self.visit(node.value)
        is_nothing = self._kinds.of(node.value) is None
        lines = f"{name} = VALUE", *([] if is_nothing else self._result.saving(name)), "return"
        return parsed("\n".join(lines), node, VALUE=value)

    def visit_Expr(self, node: Any) -> Any:
        if getattr(getattr(node.value, "func", None), "id", "") != SEAL:
            return self.generic_visit(node)
        seat, answer = map(ast.unparse, node.value.args)
        store = self._store(f"_sealed{answer}", self._kinds.variables[answer], node, f"[{seat}]")
        return parsed("\n".join(store.saving(answer)), node)

    def visit_Assign(self, node: Any) -> Any:
        if getattr(getattr(node.value, "func", None), "id", "") != UNSEAL:
            return self.generic_visit(node)
        store = self._stores[f"_sealed{node.value.args[1].value}"]
        lines = f"TARGET = {store.value}", *store.clearing
        return parsed("\n".join(lines), node, TARGET=node.targets[0])

    def visit_Call(self, node: Any) -> Any:
        marker = getattr(node.func, "id", "")
        if marker == THROUGH:
            items, field = node.args[0], node.args[1].value
            has_field = isinstance(field_of(self._kinds.of(items), field), RecordView)
            return self.visit(ast.Attribute(items, field, ast.Load()) if has_field else items)
        if marker in (FIRST, ITEM, NEXT):
            cursor = getattr(self._kinds.of(node.args[0]), "cursor", (_first, _item, _next))
            node.func.id = f"{marker}{node.lineno}_{node.col_offset}"
            self._scope[node.func.id] = cursor[(FIRST, ITEM, NEXT).index(marker)]
        return self.generic_visit(node)
