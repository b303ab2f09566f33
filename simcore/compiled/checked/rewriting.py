"""A designer's function as numba can take it, or a plain reason why it cannot.

numba has no generator expressions, so `max(a.b for a in c)` and its like become small functions
with a loop. Every node keeps its line, so that errors point into the designer's file.
"""

import ast
import builtins
from collections.abc import Mapping
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ...errors import suggest
from .explaining import NO_DICTS, NO_LISTS, Problem, RefusalError, no_such_name, problem_in, refusal
from .names import name_key, texts_in
from .sources import definition_of, looped, parsed

_NO_NESTING = "A function cannot be made inside another. Move it to the top level of the file."
_NO_CHANGES = "A variable outside the function cannot be changed: no game may affect the next."
_REFUSED: dict[tuple[type[ast.AST], ...], str] = {
    (ast.List, ast.ListComp): NO_LISTS,
    (ast.Dict, ast.DictComp, ast.Set, ast.SetComp): NO_DICTS,
    (ast.GeneratorExp,): "A loop in brackets works only inside sum, min, max, any or all.",
    (ast.JoinedStr,): "Text cannot be built, so f-strings do not work.",
    (ast.Lambda, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef): _NO_NESTING,
    (ast.Global, ast.Nonlocal): _NO_CHANGES,
    (ast.Import, ast.ImportFrom): "Move the import to the top of the file.",
    (ast.Try, ast.With, ast.Yield, ast.YieldFrom): "try, with and yield are not available.",
}
_PYTHON_ONLY = ("print", "breakpoint", "input", "open")

_EXTREME = (
    "_best, _found = 0, False",
    "_item = ITEM\nif not _found or _item {} _best:\n _best, _found = _item, True",
    "if not _found:\n OTHERWISE\nreturn _best",
)
# What comes before the loop, in it and after it.
_FOLDS = {
    "sum": ("_total = 0", "_total += ITEM", "return _total"),
    "any": ("pass", "if ITEM:\n return True", "return False"),
    "all": ("pass", "if not ITEM:\n return False", "return True"),
    "min": tuple(part.format("<") for part in _EXTREME),
    "max": tuple(part.format(">") for part in _EXTREME),
}


def rewritten(function: FunctionType, scope: Mapping[str, Any], has_names: bool) -> list[CodeType]:
    """The function's new code, then that of the helpers which it calls. Empty for a lambda.

    If it `has_names`, each text in it is the name of a card, and becomes that name's number.
    """
    node, code = definition_of(function), function.__code__
    if node is None:
        return []
    if node.args.vararg or node.args.kwarg:
        raise refusal(function, code.co_firstlineno, "Name each argument, without * or **.", True)
    rewriter = _Rewriter(function, scope)
    main = _definition(node.name, parameters_of(node), list(map(rewriter.visit, node.body)), node)
    if rewriter.problems:
        raise RefusalError(*dict.fromkeys(rewriter.problems))
    module = ast.Module([main, *rewriter.helpers], [])
    for text in texts_in(module) if has_names else ():
        text.value = name_key(str(text.value))
    compiled = compile(
        ast.fix_missing_locations(module), code.co_filename, "exec", dont_inherit=True
    )
    return [each for each in compiled.co_consts if isinstance(each, CodeType)]


def parameters_of(definition: ast.FunctionDef) -> list[str]:
    given = definition.args
    return [each.arg for each in (*given.posonlyargs, *given.args, *given.kwonlyargs)]


def _definition(name: str, arguments: list[str], body: list[Any], at: ast.AST) -> ast.stmt:
    definition: ast.FunctionDef = parsed(f"def {name}({', '.join(arguments)}): pass", at)[0]
    definition.body = body
    return definition


def _names(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    found = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {name.id for name in found if isinstance(name.ctx, use)}


class _Rewriter(ast.NodeTransformer):
    def __init__(self, function: FunctionType, scope: Mapping[str, Any]) -> None:
        self.function, self.scope = function, scope
        self.variables = {*function.__code__.co_varnames, *function.__code__.co_cellvars}
        self.helpers: list[ast.stmt] = []
        self.problems: list[Problem] = []

    def _refused(self, node: Any, reason: str, is_python: bool = True) -> Any:
        self.problems.append(problem_in(self.function, node.lineno, reason, is_python))
        return node

    def generic_visit(self, node: Any) -> Any:
        is_read = not isinstance(getattr(node, "ctx", None), ast.Store)
        for kinds, reason in _REFUSED.items():
            if type(node) in kinds and is_read:
                return self._refused(node, reason, reason != _NO_CHANGES)
        return super().generic_visit(node)

    def _is_built_in(self, name: str) -> bool:
        return name not in self.variables and name not in self.scope

    def visit_Name(self, node: ast.Name) -> Any:
        if node.id in _PYTHON_ONLY and self._is_built_in(node.id):
            return self._refused(node, f"{node.id}() needs plain Python.")
        is_own = node.id[0] == "_" or isinstance(node.ctx, ast.Store)
        if self._is_built_in(node.id) and not is_own and not hasattr(builtins, node.id):
            return self._refused(node, no_such_name(node.id, self.function), False)
        value = None if node.id in self.variables else self.scope.get(node.id)
        if isinstance(value, list | set | dict):
            reason = f"{node.id} is a {type(value).__name__}. Make it a tuple, as in (1, 2, 3)."
            return self._refused(node, reason)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        name = getattr(node.value, "id", "")
        owner = None if name in self.variables else self.function.__globals__.get(name)
        if isinstance(owner, ModuleType | type) and not hasattr(owner, node.attr):
            known = (each for each in dir(owner) if not each.startswith("_"))
            reason = f"{name} has no {node.attr!r}. {suggest(node.attr, known)}"
            return self._refused(node, reason, False)
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        plain = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return self.generic_visit(ast.copy_location(plain, node))  # type: ignore[no-any-return]

    def visit_Raise(self, node: ast.Raise) -> Any:
        if isinstance(node.exc, ast.Call):
            node.exc.args = [_as_written(each) for each in node.exc.args]
        return self.generic_visit(node)

    def visit_Assert(self, node: ast.Assert) -> Any:
        node.msg = node.msg and _as_written(node.msg)
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> Any:
        if isinstance(node.ops[-1], ast.In | ast.NotIn):
            node.comparators[-1] = _as_tuple(node.comparators[-1])
            if len(node.ops) == 1 and (words := self._words_in(node.comparators[0])):
                # Each word must reach the compiler as it is written, to have its spelling checked.
                tests = " or ".join(f"({ast.unparse(node.left)}) == {word!r}" for word in words)
                negation = "not " if isinstance(node.ops[0], ast.NotIn) else ""
                return self.visit(parsed(f"{negation}({tests})", node)[0].value)
        if isinstance(node.ops[-1], ast.Is | ast.IsNot) and ast.unparse(node)[-4:] != "None":
            return self._refused(node, "Compare with == or !=, not with `is`.", False)
        return self.generic_visit(node)

    def _words_in(self, node: ast.expr) -> tuple[str, ...]:
        items: Any = ()
        if isinstance(node, ast.Tuple):
            items = tuple(getattr(each, "value", None) for each in node.elts)
        elif isinstance(node, ast.Name) and node.id not in self.variables:
            items = self.scope.get(node.id)
        is_words = isinstance(items, tuple) and all(isinstance(each, str) for each in items)
        return items if is_words else ()

    def visit_For(self, node: ast.For) -> Any:
        node.iter = _as_tuple(node.iter)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> Any:
        name = getattr(node.func, "id", "")
        if name not in _FOLDS or not self._is_built_in(name):
            return self.generic_visit(node)
        allowed = ["default"] if name in ("min", "max") else []
        if others := [each.arg for each in node.keywords if each.arg not in allowed]:
            reason = f"{name}() does not take {others[0]}= here. Write a loop."
            return self._refused(node, reason)
        if len(node.args) == 1:
            node.args[0] = _as_tuple(node.args[0])
        if len(node.args) != 1 or (allowed and isinstance(node.args[0], ast.Tuple)):
            return self.generic_visit(node)
        return self._fold(name, node)

    def _fold(self, name: str, call: ast.Call) -> Any:
        if any(isinstance(each, ast.NamedExpr) for each in ast.walk(call)):
            return self._refused(call, f"{name}() cannot hold a :=. Write a loop.")
        over: Any = call.args[0]
        if not isinstance(over, ast.GeneratorExp | ast.ListComp):
            over = parsed("(_each for _each in _)", call)[0].value
            over.generators[0].iter, call.args[0] = call.args[0], over
        first = over.generators[0].iter
        outer = (_names(call, ast.Load) - _names(call, ast.Store)) | (
            _names(first, ast.Load) - _names(first, ast.Store)
        )
        given = sorted(outer & self.variables)
        enclosing, self.variables = self.variables, self.variables | _names(call, ast.Store)

        parts = {"ITEM": over.elt}
        if call.keywords:
            otherwise, parts["DEFAULT"] = "return DEFAULT", call.keywords[0].value
        else:
            otherwise = f"raise ValueError('{name}() was given an empty list')"
        before, body, after = (
            parsed(text.replace("OTHERWISE", otherwise), call, **parts) for text in _FOLDS[name]
        )
        statements = [self.visit(each) for each in (*before, *looped(over, body), *after)]
        self.variables = enclosing
        helper = f"_{name}_{len(self.helpers)}"
        self.helpers.append(_definition(helper, given, statements, call))
        return parsed(f"{helper}({', '.join(given)})", call)[0].value


def _as_written(message: ast.expr) -> ast.expr:
    """An error's message cannot be built while playing, so its source stands in for it."""
    if isinstance(message, ast.Constant):
        return message
    return ast.copy_location(ast.Constant(ast.unparse(message)), message)


def _as_tuple(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.List | ast.Set):
        return ast.copy_location(ast.Tuple(node.elts, ast.Load()), node)
    return node
