"""Checking that each text in a designer's code is a card's name, a tag or a text of the decks."""

import ast
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from ..compiled.checked.clones import outer_names, reached_from, scope_of
from ..compiled.checked.guards import guarded
from ..compiled.checked.names import Name, as_keys, name_key, texts_in
from ..compiled.checked.sources import definition_of, plugin_of
from ..errors import suggest
from ..rules.columns import Text
from ..rules.values import DeckField
from .plain import is_plain

_NEVER = "is a number, so it never equals a word in quotes. Compare it with a member of an IntEnum."


class _Use(NamedTuple):
    """`field` is what the text is compared with, where that can be seen."""

    place: str
    text: str
    field: str


def unknown_texts(functions: Iterable[Callable[..., Any]], rules: Any) -> Iterator[str]:
    """What is wrong in these functions and all that they call, under a packed rules record."""
    known = _texts_by_column(rules)
    uses = dict.fromkeys(use for function in functions for use in _uses(function)) if known else {}
    anywhere = {key: text for texts in known.values() for key, text in texts.items()}
    for place, text, field in uses:
        texts = known.get(field, anywhere)
        if is_plain() and field not in known:
            # Plain Python may have other uses for a text.
            continue
        if field and field not in known:
            yield f"{place}\n`{field}` {_NEVER}"
        elif name_key(text) and name_key(text) not in texts:
            lack = (
                f"has {text!r} as its {field}"
                if field not in ("", "name")
                else f"is called {text!r}"
            )
            yield f"{place}\nNo card {lack}. {suggest(text, texts.values())}"


def _texts_by_column(rules: Any) -> dict[str, dict[int, str]]:
    found: dict[str, dict[int, str]] = {}
    for deck, declared in rules._declared.items():
        if not isinstance(declared, DeckField):
            continue
        columns = rules._layout[deck]._type_._declared.items()
        cards = getattr(guarded(rules), deck)
        for column in ("name", *(name for name, kind in columns if isinstance(kind, Text))):
            texts = found.setdefault(column, {})
            for row in range(getattr(rules, declared.stock).rows):
                cell = getattr(cards[row], column)
                texts |= {
                    int(each): str(each) for each in ([cell] if isinstance(cell, Name) else cell)
                }
    return found


@cache
def _uses(start: Any) -> list[_Use]:
    uses = []
    for function in reached_from(start):
        plugin, definition = plugin_of(function), plugin_of(function) and definition_of(function)
        if not (plugin and definition):
            continue
        fields = dict(_compared(definition))
        for node in texts_in(definition):
            uses.append(_Use(plugin.quote(node.lineno), str(node.value), fields.get(node, "")))
        outer = {name: scope_of(function).get(name) for name in outer_names(function.__code__)}
        for name in ast.walk(definition):
            if isinstance(name, ast.Name) and as_keys(value := outer.get(name.id)) is not None:
                texts: Any = [value] if isinstance(value, str) else value
                uses += [_Use(plugin.quote(name.lineno), t, fields.get(name, "")) for t in texts]
    return uses


def _compared(definition: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    """Whatever is compared with a field, and that field's name."""
    for node in ast.walk(definition):
        if isinstance(node, ast.Compare) and len(node.ops) == 1:
            sides = node.left, node.comparators[0]
            is_search = isinstance(node.ops[0], ast.In | ast.NotIn)
            for field, other in sides, sides[::-1]:
                # What is searched may be a pile as well as a card's tags.
                if isinstance(field, ast.Attribute) and not (is_search and field is sides[1]):
                    yield from ((each, field.attr) for each in getattr(other, "elts", [other]))
