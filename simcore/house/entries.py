"""The compiled entry points of a game's `Hooks`, and of one house rule.

Compiled code cannot look a function up by number, so the two that must are written out as text.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from types import FunctionType
from typing import Any

from ..compiled.checked.sources import function_from_text
from ..compiled.kernels import Entry, kernel
from ..compiled.records import Record, size_of
from ..contract.views import MAX_TOTALS, Seat
from ..errors import InputError
from ..usercode.entries import UserEntry
from ..usercode.questions import Script, asks
from .hooks import RECORDS, Hooks
from .records import HousePlan, Room, VerbCall

# What the engine hands to every rule. The counters come twice: to be changed, and to be read.
ARGUMENTS = "call", "state", "rules", "counters", "seen_counters", "action", "card"

_WRITES = {"begin": (0,), "step": (0, 1), "check": (0,), "resume": (0, 1), "reorder": (0,)}
_WRITES |= {"rank": (0, 2), "list_cells": (0, 2), "imagine": (1,), "show": (0,), "describe": (0,)}


def _written(head: str, lines: Iterable[str], **scope: Any) -> FunctionType:
    return function_from_text(head, lines, {"__name__": __name__, **scope})


def _verbs(hooks: Hooks) -> Callable[..., None]:
    lines: list[str] = []
    for number, verb in enumerate(hooks.verbs):
        given = ", ".join(name if name in RECORDS else f"request.{name}" for name in verb.takes)
        lines.append(f"{'el' if lines else ''}if verb == {number}: done = {verb.name}({given})")
    verbs = _written(
        "verbs(request, state, hidden, rules)",
        ["verb, done = request.verb, 0", *lines, "request.done = done"],
        **{verb.name: verb.kernel for verb in hooks.verbs},
    )
    records = {"state": hooks.state, "hidden": hooks.game.hidden, "rules": hooks.game.rules}
    verbs.__annotations__ = {"request": VerbCall, **records, "return": None}
    return verbs


def _add_totals(hooks: Hooks, held: Callable[..., int]) -> Callable[..., None]:
    @kernel
    def add_up(player: Seat, state: Any, rules: Any, plan: HousePlan) -> None:
        for column in range(MAX_TOTALS):
            player._totals[column] = 0
        for place in range(plan.valued_count):
            valued = plan.valued[place]
            copies = held(state, rules, player._who, valued.card)
            for column in range(MAX_TOTALS if copies else 0):
                player._totals[column] += copies * valued.cells[column]

    def add_totals(table: Any, state: Any, rules: Any, plan: HousePlan) -> None:
        add_up(table.me, state, rules, plan)
        for place in range(table.players.count):
            add_up(table.players.items[place], state, rules, plan)
        for place in range(table.rivals.count):
            add_up(table.rivals.items[place], state, rules, plan)

    records = {"table": hooks.table, "state": hooks.state, "rules": hooks.game.rules}
    add_totals.__annotations__ |= records
    return add_totals


@cache
def entries_of(hooks: Hooks) -> dict[str, Entry]:
    about = f"house rules for {hooks.game.title}"
    entries = {
        name: Entry(step, about, writes=_WRITES[name]) for name, step in vars(hooks.steps).items()
    }
    entries["verbs"] = Entry(_verbs(hooks), about, writes=(0, 1, 2))
    if hooks.held:
        entries["add_totals"] = Entry(_add_totals(hooks, hooks.held), about, writes=(0,))
    return entries


@cache
def rule_entry(
    name: str, functions: tuple[tuple[int, FunctionType, bool], ...], types: tuple[Any, ...]
) -> Entry:
    """One function that calls any of a rule's `functions`, by the number of its hook.

    Each of those comes with that number, and with whether it acts rather than answers.
    """
    type_of = dict(zip(ARGUMENTS, types, strict=True))
    asking = {
        f"hook_{hook}": (function, [type_of[taken] for taken in taken_by(function)])
        for hook, function, _ in functions
        if asks(function)
    }
    script = Script(asking)
    if size_of(script.kept) > size_of(Room):
        raise InputError(f"The house rule {name} keeps too many variables across its questions.")
    lines, scope = ["hook = call.hook"], dict(script.steps)
    for hook, function, acts in functions:
        callee, given = f"hook_{hook}", ", ".join(taken_by(function))
        if callee in asking:
            action = f"kept.answer = call.answer * kept.waiting; {callee}(kept, {given})"
        elif acts:
            scope[callee], action = function, f"{callee}({given})"
        else:
            scope[callee], action = _answering(function), f"{callee}({', '.join(ARGUMENTS)})"
        lines.append(f"if hook == {hook}: {action}")
    run = _written(f"run({', '.join(ARGUMENTS)}, kept)", lines, **scope)
    takes: Sequence[Any] = (*types, script.kept if asking else Record)
    return UserEntry(run, f"the house rule {name}", takes=takes, writes=(len(types),))


def taken_by(function: FunctionType) -> list[str]:
    return list(inspect.signature(function).parameters)


def _answering(function: FunctionType) -> FunctionType:
    """Wraps a function that answers. With a wrapper each, an error names the right function."""
    sources: Mapping[str, str] = {
        "counters": "seen_counters",
        "amount": "call.amount",
        "ending": "call.ending",
    }
    given = ", ".join(sources.get(name, name) for name in taken_by(function))
    return _written(
        f"answer({', '.join(ARGUMENTS)})", [f"call.amount = own({given})"], own=function
    )
