"""Laying a house rule over a rule book: its values and columns, and then its SETTINGS."""

import logging
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..errors import InputError, fold, refuse, suggest
from ..house.building import with_house_rules
from ..house.reading import SETTINGS, HouseRule
from ..usercode.plugins import Plugin
from .book import RuleBook, built_in
from .changes import Change
from .file_changes import with_written_cards, with_written_value
from .headers import NAME
from .paths import flatten, join_path
from .tables import CardTable
from .values import Scalar, Value

log = logging.getLogger(__name__)

HOUSE, MODE = "house", "mode"
_NUMBER, _LONGEST_NUMBER = re.compile(r"\W*\d[\d\W]*"), 12


def is_house_change(change: Change) -> bool:
    return [fold(part.text) for part in change.path] == [HOUSE] and change.operator == "="


def house_rules_of(book: RuleBook) -> list[HouseRule]:
    return book.game.house.rules if book.game.house else []


def numbers_left_unread(table: CardTable) -> dict[str, dict[str, str]]:
    """By column and card, the cells of each unread column that looks like one of numbers."""
    columns: dict[str, dict[str, str]] = {}
    for card, notes in table.notes.items():
        for column, cell in notes.items():
            if column and column != NAME and cell:
                columns.setdefault(column, {})[card] = cell
    return {
        column: cells
        for column, cells in columns.items()
        if any(map(_NUMBER.fullmatch, cells.values()))
        if sum(map(len, cells.values())) <= _LONGEST_NUMBER * len(cells)
    }


def with_house_rule(book: RuleBook, plugin: Plugin) -> RuleBook:
    """The rule's columns are filled from those of the user's tables that nothing had read."""
    if plugin.path.suffix.lower() != ".py":
        raise InputError(f"{plugin.path} is no house rule. A house rule is a .py file.")
    game = with_house_rules(book.game, (plugin,))
    book = replace(book, game=game, values={**built_in(game).values, **book.values})
    for deck, columns in game.columns.items():
        unread = book.unread.get(deck, {})
        cards = {
            name: {
                column: card[column] if column in card else _cell(book, deck, name, column, value)
                for column, value in columns.items()
            }
            for name, card in book.decks[deck].items()
        }
        left = {column: cells for column, cells in unread.items() if column not in columns}
        others = {name: some for name, some in {**book.unread, deck: left}.items() if some}
        book = replace(book.with_deck(deck, cards), unread=others)
    return book


def _cell(book: RuleBook, deck: str, card: str, column: str, declared: Value) -> Scalar:
    written = book.unread.get(deck, {}).get(column, {}).get(card)
    try:
        return declared.parse_cell(written) if written else None
    except InputError as error:
        place = book.places.get((deck, card), join_path(deck, card))
        raise InputError(f"{place}, column {column}: {error}") from None


def with_settings(book: RuleBook, rule: HouseRule) -> RuleBook:
    """A rule needs its settings, so they override the rules files. Only --set comes later."""
    game, problems = book.game, list[str]()
    for key, written in rule.settings.items():
        try:
            if any(str(each).startswith(("+=", "-=")) for _, each in flatten(written)):
                raise InputError(f"{key} must be set outright here, not by += or -=.")
            if key in game.decks:
                book = with_written_cards(book, key, _not_in_tables(book, key, written), problems)
            elif key in game.values:
                book = _with_value(book, rule, key, written)
            elif key != MODE:
                hint = suggest(str(key), [*game.values, *game.decks])
                raise InputError(f"There is no rule value or deck called {key!r}. {hint}")
            elif written not in (modes := [mode.name for mode in game.modes]):
                hint = suggest(str(written), modes)
                raise InputError(f"There is no mode called {written!r}. {hint}")
        except InputError as error:
            problems.append(str(error))
    refuse([rule.fault(SETTINGS, problem) for problem in problems])
    return book


def _with_value(book: RuleBook, rule: HouseRule, name: str, written: object) -> RuleBook:
    changed = with_written_value(book, name, written, rule.plugin.path.parent)
    if book.values[name] not in (built_in(book.game).values[name], changed.values[name]):
        log.warning("The house rule %s sets %s, in place of your own value.", rule.name, name)
    return changed


def _not_in_tables(book: RuleBook, deck: str, written: Any) -> Any:
    """What the user's own table says of a new card, or in a rule's own column, stands."""
    if not isinstance(written, Mapping) or not all(isinstance(c, dict) for c in written.values()):
        return written
    cards = {fold(name): card for name, card in book.decks[deck].items()}
    usual = {fold(name): card for name, card in built_in(book.game).decks[deck].items()}
    own = book.game.house.columns if book.game.house else {}
    return {
        str(name): {
            str(column): cell
            for column, cell in cells.items()
            if cards.get(fold(str(name)), {}).get(column) is None
            or (fold(str(name)) in usual and column not in own)
        }
        for name, cells in written.items()
    }
