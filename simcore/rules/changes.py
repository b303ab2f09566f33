"""Tweaks written as PATH=VALUE, PATH+=N or PATH-=N, and applying them to a rule book."""

import logging
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import InputError, find, fold, suggest
from .book import RuleBook
from .columns import Decimal
from .conditions import read_condition
from .paths import QUOTED, Part, join_path, split_path, unquote
from .typed_text import read_decimal, read_whole_number
from .values import Number, Scalar, Value

log = logging.getLogger(__name__)

Changes = Mapping[str, object] | Iterable[str] | str | None
# Says whether a change matters in a given mode, with a given number of players.
Matters = Callable[[str, int], bool]


@dataclass(frozen=True)
class Change:
    """One change, read from its `text`. The operator is "=", "+=" or "-="."""

    text: str
    path: list[Part]
    operator: str
    given: str
    # Where a file that it names is looked for.
    folder: Path = Path()

    def applied_to(self, old: Scalar, declared: Value, path: str) -> Scalar:
        try:
            if self.operator == "=":
                is_blank = declared.optional and not self.given
                return None if is_blank else declared.parse_in(self.folder, self.given)
            if isinstance(declared, Decimal):
                if (by := read_decimal(self.given)) is None:
                    raise InputError(f"can only move by a number, not {self.given!r}.")
                return declared.parse(float(old or 0) + (by if self.operator == "+=" else -by))
            step = read_whole_number(self.given)
            if not isinstance(declared, Number):
                raise InputError(f"is not a number, so it takes = and not {self.operator}.")
            if step is None:
                raise InputError(f"can only move by a whole number, not {self.given!r}.")
            return declared.parse(int(old or 0) + (step if self.operator == "+=" else -step))
        except InputError as error:
            raise InputError(f"{path} {error}") from None


def read_changes(changes: Changes) -> list[Change]:
    """From texts, each of which may join several with `;`, or from {path: value or "+=N"}."""
    if isinstance(changes, Mapping):
        return [_read_change(_as_text(path, value)) for path, value in changes.items()]
    one_change = rf"""(?:(?<![^.=;\s])(?:{QUOTED})|[^;])+"""
    texts = [changes] if isinstance(changes, str) else () if changes is None else changes
    parts = [part.strip() for text in texts for part in re.findall(one_change, text)]
    return [_read_change(part) for part in parts if part]


def _as_text(path: str, value: object) -> str:
    if isinstance(value, str) and value.startswith(("+=", "-=")):
        return f"{path}{value}"
    if isinstance(value, str) and ";" in value:
        value = join_path(value)
    return f"{path}={'' if value is None else value}"


def _read_change(text: str) -> Change:
    try:
        path, rest = split_path(text)
        operation = re.fullmatch(r"([+-]?=)(.*)", rest, re.DOTALL)
        if operation is None:
            raise InputError("A change is written PATH=VALUE, PATH+=N or PATH-=N.")
        return Change(text, path, operation[1], unquote(operation[2].strip()))
    except InputError as error:
        raise InputError(f"{text}: {error}") from None


def apply_change(book: RuleBook, change: Change, table: tuple[str, int] | None) -> RuleBook:
    """Warns if the change cannot matter to a game at `table`, a mode and a player count."""
    game, first = book.game, change.path[0].text
    try:
        for deck, cards in book.decks.items():
            if fold(first) in map(fold, cards):
                meant = join_path(
                    deck, find(first, cards, "card"), *(p.text for p in change.path[1:])
                )
                if fold(first) not in (*game.values, *game.decks):
                    raise InputError(f"A card's path starts with its deck. Did you mean {meant}?")
        name = find(first.replace("-", "_"), [*game.values, *game.decks], "rule value or deck")
        change_part = change_cards if name in game.decks else change_value
        changed, matters = change_part(book, name, change)
    except InputError as error:
        raise InputError(f"{change.text}: {error}") from None
    if table and not matters(*table):
        log.warning("%s has no effect in the %s mode with %d players.", change.text, *table)
    return changed


def change_value(book: RuleBook, name: str, change: Change) -> tuple[RuleBook, Matters]:
    declared = book.game.values[name]
    condition = read_condition(" ".join(p.text for p in change.path[1:]), book.game, declared)
    updates = {
        setting: change.applied_to(old, declared, name)
        for setting, old in book.values[name].items()
        if condition.holds(setting)
    }

    def matters(mode: str, players: int) -> bool:
        return declared.applies_to(mode) and any(s[:2] == (mode, players) for s in updates)

    return replace(book, values={**book.values, name: {**book.values[name], **updates}}), matters


def change_cards(book: RuleBook, deck: str, change: Change) -> tuple[RuleBook, Matters]:
    cards, columns = dict(book.decks[deck]), book.game.columns[deck]
    if len(change.path) != 3:
        raise InputError(
            f"A card's value is written {deck}.CARD.COLUMN, with double quotes around a name "
            f"that holds punctuation. The columns are: {', '.join(columns)}."
        )
    names = matching_cards(change.path[1], cards, deck)
    column = find(change.path[2].text.replace("-", "_"), columns, f"column of {deck}")
    places = dict(book.places)
    for name in names:
        path = join_path(deck, name, column)
        new = change.applied_to(cards[name][column], columns[column], path)
        cards[name] = {**cards[name], column: new}
        # What is wrong with the card may no longer be in its file.
        places.pop((deck, name), None)
    places.pop((deck, ""), None)
    modes = book.game.decks[deck].modes

    def matters(mode: str, players: int) -> bool:
        return columns[column].applies_to(mode) and (not modes or mode in modes)

    return replace(book.with_deck(deck, cards), places=places), matters


def matching_cards(part: Part, cards: Iterable[str], deck: str) -> list[str]:
    if part.quoted or "*" not in part.text:
        return [find(part.text, cards, f"card in {deck}")]
    pattern = ".*".join(map(re.escape, re.split(r"\*+", fold(part.text))))
    names = [name for name in cards if re.fullmatch(pattern, fold(name))]
    if not names:
        hint = suggest(part.text.replace("*", ""), cards)
        raise InputError(f"No card in {deck} matches {part.text!r}. {hint}")
    return names
