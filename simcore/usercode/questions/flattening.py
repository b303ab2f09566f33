"""Putting a function that asks into a simple form, in which it is easy to find one's way back.

Afterwards each question is a statement of its own, `name = verb(names and constants)`, and lies
only within `if` and `while True`.
"""

import ast
import copy
import inspect
from itertools import count
from types import FunctionType
from typing import Any

from ...compiled.arithmetic import lowest_bit
from ...compiled.checked.clones import scope_of
from ...compiled.checked.sources import looped, parsed
from .kinds import named_by
from .verbs import AMONG, FIRST, ITEM, NEXT, THROUGH, asks, fault, together

Block = list[ast.stmt]

_SCOPES = ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp, ast.Lambda
_IN_BRACKETS = "A question cannot be asked inside brackets that hold a loop. Write a `for` loop."
_TOGETHER = "Write it as `for seat, answer in together(QUESTION for seat in SEATS):`."

_GATHERING = """
if _kept.unasked:
    raise ValueError("together() cannot be used inside the question of another")
"""
_ASKING_EACH = """
{left} = _kept.unasked
while _kept.unasked:
    {seat} = _lowest_bit(_kept.unasked)
    {answer} = QUESTION
    _seal_({seat}, {answer})
    _kept.unasked ^= 1 << {seat}
    _kept.answered |= 1 << {seat}
_kept.answered = 0
while {left}:
    {seat} = _lowest_bit({left})
    {left} ^= 1 << {seat}
    SEAT = {seat}
    ANSWER = _unseal_({seat}, {answer!r})
"""


class Flattener:
    """Flattens one function. `scope` gains whatever the new code needs."""

    def __init__(self, function: FunctionType) -> None:
        self.function, self._numbers = function, count()
        self.scope = scope_of(function) | {"_lowest_bit": lowest_bit}
        code = function.__code__
        self.variables = {*code.co_varnames, *code.co_cellvars}

    def callee(self, node: ast.AST) -> Any:
        is_call = isinstance(node, ast.Call)
        return named_by(node.func, self.scope, self.variables) if is_call else None  # type: ignore[attr-defined]

    def has_question(self, node: ast.AST) -> bool:
        return any(
            isinstance(callee, FunctionType) and (callee is together or asks(callee))
            for callee in map(self.callee, ast.walk(node))
        )

    def block(self, statements: Block) -> Block:
        return [new for statement in statements for new in self._statement(statement)]

    def _statement(self, node: ast.stmt) -> Block:
        if not self.has_question(node):
            return [node]
        if isinstance(node, ast.If):
            return self._branch(node.test, node.body, node.orelse)
        if isinstance(node, ast.For | ast.While) and node.orelse:
            raise self._fault(node, "A loop that asks a question cannot have an `else`.")
        if isinstance(node, ast.While):
            loop = parsed("while True: break", node)[0]
            is_endless = isinstance(node.test, ast.Constant) and node.test.value
            test = [] if is_endless else self._branch(node.test, [], loop.body)
            loop.body = [*test, *self.block(node.body)]
            return [loop]
        if isinstance(node, ast.For):
            return self._loop(node)
        if not isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Expr | ast.Return):
            raise self._fault(node, "A question cannot be asked in this kind of statement.")
        before: Block = []
        if isinstance(node, ast.Expr) and asks(self.callee(node.value)):
            question = self._question(node.value, before)
            return [*before, ast.copy_location(ast.Expr(question), node)]
        lifted = self._lifted(node, before)
        return [*before, lifted]

    def _branch(self, test: ast.expr, body: Block, otherwise: Block) -> Block:
        """`and` and `or` become branches of their own, so that nobody is asked needlessly."""
        if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            return self._branch(test.operand, otherwise, body)
        if isinstance(test, ast.BoolOp) and self.has_question(test):
            first, rest = test.values[0], _rest_of(test)
            inner: Block = [ast.copy_location(ast.If(rest, body, otherwise), test)]
            if isinstance(test.op, ast.And):
                return self._branch(first, inner, copy.deepcopy(otherwise))
            return self._branch(first, copy.deepcopy(body), inner)
        before: Block = []
        branch = ast.If(self._lifted(test, before), self.block(body), self.block(otherwise))
        for each in ast.walk(branch):
            if isinstance(each, ast.If) and not each.body:
                each.body = parsed("pass", test)
        return [*before, ast.copy_location(branch, test)]

    def _loop(self, node: ast.For) -> Block:
        over: Any = node.iter
        if self.callee(over) is together:
            return self._together(node)
        before: Block = []
        if not any(map(self.has_question, node.body)):
            node.iter = self._lifted(over, before)
            return [*before, node]
        target, counting, callee = node.target, [], self.callee(over)
        if callee is enumerate and len(getattr(target, "elts", ())) == 2 and not over.keywords:
            (place, target), counter = target.elts, self._new("place")  # type: ignore[attr-defined]
            start = over.args[1] if over.args[1:] else ast.Constant(0)
            before += self.block(parsed(f"{counter} = START", node, START=start))
            counting = parsed(f"PLACE = {counter}; {counter} += 1", node, PLACE=place)
            over = over.args[0]
            callee = self.callee(over)
        at = self._new("at")
        if callee is range:
            given = [ast.unparse(self._held(each, before, copied=True)) for each in over.args]
            first, last, step = [*(given if given[1:] else ["0", *given]), "1"][:3]
            text = (
                f"{at} = {first}\n"
                f"while {at} < {last} if {step} > 0 else {at} > {last}:\n"
                f" TARGET = {at}; {at} += {step}"
            )
        elif callee in (zip, reversed, enumerate) or isinstance(over, _SCOPES):
            reason = "A loop that asks a question must go over a range, a tuple, a list or a pile."
            raise self._fault(node, reason)
        else:
            if isinstance(over, ast.List):
                over = ast.copy_location(ast.Tuple(over.elts, ast.Load()), over)
            items = ast.unparse(self._held(over, before, copied=True))
            text = (
                f"{at} = {FIRST}({items})\n"
                f"while {at} >= 0:\n"
                f" TARGET = {ITEM}({items}, {at}); {at} = {NEXT}({items}, {at})"
            )
        loop = parsed(text, node, TARGET=target)
        loop[-1].body += [*counting, *node.body]
        return [*before, *self.block(loop)]

    def _together(self, node: Any) -> Block:
        given = node.iter.args[0] if len(node.iter.args) == 1 else None
        clauses = given.generators if isinstance(given, ast.GeneratorExp | ast.ListComp) else []
        names: Any = getattr(node.target, "elts", ())
        if len(clauses) != 1 or len(names) != 2 or not isinstance(clauses[0].target, ast.Name):
            raise self._fault(node, _TOGETHER)
        given = self._with_own_variables(given)
        seat = given.generators[0].target.id
        gathering = looped(given, parsed(f"_kept.unasked |= 1 << {seat}", node))
        text = _ASKING_EACH.format(seat=seat, left=self._new("left"), answer=self._new("answer"))
        steps = parsed(text, node, QUESTION=given.elt, SEAT=names[0], ANSWER=names[1])
        steps[-1].body += node.body
        return self.block([*parsed(_GATHERING, node), *gathering, *steps])

    def _lifted(self, node: Any, before: Block) -> Any:
        """`node` with a variable in place of each question, which `before` then asks."""
        if not self.has_question(node):
            return node
        if isinstance(node, _SCOPES):
            raise self._fault(node, _IN_BRACKETS)
        if self.callee(node) is together:
            raise self._fault(node, _TOGETHER)
        name = self._new("answer")
        if asks(self.callee(node)):
            question = self._question(node, before)
            before += parsed(f"{name} = QUESTION", node, QUESTION=question)
        elif isinstance(node, ast.IfExp):
            text = f"if TEST: {name} = YES\nelse: {name} = NO"
            before += self.block(parsed(text, node, TEST=node.test, YES=node.body, NO=node.orelse))
        elif isinstance(node, ast.BoolOp):
            test = name if isinstance(node.op, ast.And) else f"not {name}"
            text = f"{name} = FIRST\nif {test}: {name} = REST"
            before += self.block(parsed(text, node, FIRST=node.values[0], REST=_rest_of(node)))
        else:
            for field, inner in ast.iter_fields(node):
                if isinstance(inner, list):
                    inner[:] = [self._lifted(each, before) for each in inner]
                elif isinstance(inner, ast.AST):
                    setattr(node, field, self._lifted(inner, before))
            return node
        return parsed(name, node)[0].value

    def _question(self, call: Any, before: Block) -> ast.Call:
        """The call with every argument in its place, as something that can be given again."""
        verb = self.callee(call)
        if any(isinstance(each, ast.Starred) for each in call.args):
            raise self._fault(call, "Name each argument, without * or **.")
        signature = inspect.signature(verb)
        try:
            bound = signature.bind(*call.args, **{each.arg: each.value for each in call.keywords})
        except TypeError as error:
            names = ", ".join(signature.parameters)
            reason = f"The call does not fit {verb.__name__}({names}): {error}."
            raise self._fault(call, reason) from None
        given: list[ast.expr] = []
        for name, parameter in signature.parameters.items():
            argument = bound.arguments.get(name)
            if name == AMONG and hasattr(verb, "__offering__"):
                before += self._offers(argument, given, *verb.__offering__) if argument else []
                argument = ast.Constant(0)
            given.append(self._held(argument or self._constant(parameter.default, call), before))
        return ast.copy_location(ast.Call(call.func, given, []), call)

    def _offers(self, among: Any, given: list[ast.expr], offer: Any, through: str) -> Block:
        if self.has_question(among):
            raise self._fault(among, _IN_BRACKETS)
        if not isinstance(among, ast.GeneratorExp | ast.ListComp):
            among = parsed("(each for each in AMONG)", among, AMONG=among)[0].value
        among = self._with_own_variables(among)
        last = among.generators[-1]
        if through and ast.unparse(among.elt) == ast.unparse(last.target):
            text = f"{THROUGH}(ITEMS, {through!r})"
            last.iter = parsed(text, among, ITEMS=last.iter)[0].value
        call = ast.Call(self._constant(offer, among), [*copy.deepcopy(given), among.elt], [])
        return looped(among, [ast.copy_location(ast.Expr(ast.copy_location(call, among)), among)])

    def _with_own_variables(self, brackets: Any) -> Any:
        """As in Python, a loop in brackets must leave the function's variables alone."""
        targets = (each for clause in brackets.generators for each in ast.walk(clause.target))
        new = {each.id: self._new(each.id) for each in targets if isinstance(each, ast.Name)}
        outside = set(ast.walk(brackets.generators[0].iter))
        for node in ast.walk(brackets):
            if isinstance(node, ast.Name) and node not in outside:
                node.id = new.get(node.id, node.id)
        return brackets

    def _held(self, node: ast.expr, before: Block, *, copied: bool = False) -> ast.expr:
        """A constant or a variable with the value that `node` has now."""
        is_variable = isinstance(node, ast.Name) and node.id in self.variables
        is_fixed = isinstance(node, ast.Constant) or (
            named_by(node, self.scope, self.variables) is not None
        )
        if is_fixed or (is_variable and not copied):
            return node
        name, value = self._new("value"), self._lifted(node, before)
        before += parsed(f"{name} = VALUE", node, VALUE=value)
        return parsed(name, node)[0].value  # type: ignore[no-any-return]

    def _constant(self, value: Any, at: ast.AST) -> ast.expr:
        if value is None:
            return ast.copy_location(ast.Constant(None), at)
        name = f"_constant_{next(self._numbers)}"
        self.scope[name] = value
        return ast.copy_location(ast.Name(name, ast.Load()), at)

    def _new(self, about: str) -> str:
        name = f"_{about}_{next(self._numbers)}"
        self.variables.add(name)
        return name

    def _fault(self, node: Any, reason: str) -> Exception:
        return fault(self.function, node.lineno, reason)


def _rest_of(chain: ast.BoolOp) -> ast.expr:
    rest = chain.values[1:]
    return ast.copy_location(ast.BoolOp(chain.op, rest), chain) if rest[1:] else rest[0]
