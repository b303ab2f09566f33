"""Reading the house rule in a designer's file, and reporting all of its mistakes at once."""

import ast
import inspect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

from ..compiled.checked.clones import outer_names, reached_from
from ..compiled.checked.sources import plugin_of
from ..errors import InputError, listed, refuse, suggest
from ..rules.values import Value
from ..usercode.plugins import Plugin, first_paragraph
from ..usercode.randomness import refuse_randomness
from .declaring import AddedAction, AddedEnding, Column, Counter
from .hooks import Hooks
from .toolbox import changes_the_game

SETTINGS = "SETTINGS"
USUAL_ARGUMENTS = "state", "rules", "counters"
_NO_CHANCE = (
    "A house rule cannot take chance from `random` or NumPy, or a seed would not repeat its games. "
    "Use game.roll(state, sides)."
)
_READ_AS = {Value: "rules.{}", Column: "card.{0} or state.me.{0}", Counter: "counters.{}"}


@dataclass(frozen=True, eq=False)
class HouseRule:
    """What one file declares. `functions` are those that are named after the game's hooks."""

    plugin: Plugin
    settings: Mapping[str, Any]
    functions: dict[str, FunctionType] = field(default_factory=dict)
    values: dict[str, Value] = field(default_factory=dict)
    columns: dict[str, Column] = field(default_factory=dict)
    counters: dict[str, Counter] = field(default_factory=dict)
    actions: dict[str, AddedAction] = field(default_factory=dict)
    endings: dict[str, AddedEnding] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.plugin.path.stem

    @property
    def description(self) -> str:
        return first_paragraph(self.plugin.module)

    def fault(self, name: str, reason: str) -> str:
        """An error message that quotes the line which defines `name`."""
        for node in ast.parse(self.plugin.source).body:
            targets = getattr(node, "targets", [getattr(node, "target", None)])
            if name in (getattr(node, "name", ""), *(getattr(each, "id", "") for each in targets)):
                return f"{self.plugin.quote(node.lineno)}\n{reason}"
        return f"{self.plugin.path}: {reason}"


def read_house_rule(plugin: Plugin, hooks: Hooks) -> HouseRule:
    members = vars(plugin.module)
    for member in members.values():
        other = getattr(member, "_game", None) or getattr(member, "__dict__", {}).get("game")
        if isinstance(other, type(hooks.game)) and other.name != hooks.game.name:
            raise InputError(f"{plugin.path} is a rule for {other.title}, not {hooks.game.title}.")
    rule = HouseRule(plugin, members.get(SETTINGS, {}))
    by_kind: dict[type, dict[str, Any]] = {
        Value: rule.values,
        Column: rule.columns,
        Counter: rule.counters,
        AddedAction: rule.actions,
        AddedEnding: rule.endings,
    }
    for name, member in members.items():
        for kind, declared in by_kind.items():
            if isinstance(member, kind):
                declared[name] = member
        if name in hooks.by_name and isinstance(member, FunctionType) and plugin_of(member):
            rule.functions[name] = member
    refuse(list(dict.fromkeys(_faults(rule, hooks))))
    for function, _, _ in _roots(rule, hooks):
        refuse_randomness(function, _NO_CHANCE)
    return rule


def _roots(rule: HouseRule, hooks: Hooks) -> Iterator[tuple[FunctionType, tuple[str, ...], bool]]:
    """Each function that the engine calls, its further arguments, and whether it may act."""
    for name, function in rule.functions.items():
        yield function, hooks.by_name[name].given, hooks.by_name[name].is_moment
    for added in rule.actions.values():
        yield added.effect, (), True
        if added.when:
            yield added.when, (), False
    for ending in rule.endings.values():
        yield ending.test, (), False


def _faults(rule: HouseRule, hooks: Hooks) -> Iterator[str]:
    roots, members = list(_roots(rule, hooks)), vars(rule.plugin.module)
    if not isinstance(rule.settings, dict):
        yield rule.fault(SETTINGS, f'{SETTINGS} must be a dict, as in {{"NAME": 0}}.')
    for function, given, may_act in roots:
        yield from _wrong_function(rule, function, given, may_act)
    used = {each for function, _, _ in roots for each in reached_from(function)}
    unused = [
        name
        for name, member in members.items()
        if isinstance(member, FunctionType) and member.__globals__ is members
        if member not in used and not name.startswith("_")
    ]
    for name in unused:
        reason = f"{hooks.game.title} has no moment or amount called {name!r}, so this would never"
        yield rule.fault(name, f"{reason} be called. {suggest(name, hooks.by_name)}")
    if not roots and not unused:
        yield (
            f"{rule.plugin.path} holds no house rule. It needs a function that is named after one "
            f"of the game's moments or amounts: {', '.join(hooks.by_name)}."
        )
    for name, column in rule.columns.items():
        for deck in set(column.decks) - set(hooks.game.decks):
            hint = suggest(deck, hooks.game.decks)
            yield rule.fault(name, f"{hooks.game.title} has no deck called {deck!r}. {hint}")
    for name in *rule.values, *rule.columns, *rule.counters, *rule.actions, *rule.endings:
        if name != name.lower() or name.startswith("_"):
            yield rule.fault(name, "Give it a name in lower case that starts with a letter.")


def _wrong_function(
    rule: HouseRule, function: FunctionType, given: tuple[str, ...], may_act: bool
) -> Iterator[str]:
    name, allowed = function.__name__, (*USUAL_ARGUMENTS, *given)
    for taken in inspect.signature(function).parameters.values():
        if taken.name not in allowed or taken.kind != taken.POSITIONAL_OR_KEYWORD:
            reason = f"{name} cannot take `{taken}`. It may take any of {listed(allowed)}."
            yield rule.fault(name, reason)
    reached = reached_from(function)
    for other in reached[1:]:
        if other in rule.functions.values():
            reason = f"The game calls {other.__name__} by itself, so {name} cannot call it too."
            yield rule.fault(other.__name__, f"{reason} Move what they share to a new function.")
    verb = next(filter(changes_the_game, reached), None)
    if verb and not may_act:
        reason = f"{name} only gives an answer, and may be asked at any time, so it cannot use"
        yield rule.fault(name, f"{reason} {verb.__name__}. Do that at one of the game's moments.")
    for each in filter(plugin_of, reached):
        for outer in outer_names(each.__code__):
            for kind, form in _READ_AS.items():
                if isinstance(each.__globals__.get(outer), kind):
                    reason = f"Inside a function, write {form.format(outer)}, not {outer} alone."
                    yield rule.fault(each.__name__, reason)
