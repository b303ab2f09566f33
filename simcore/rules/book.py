"""A game's rule values and cards for all its modes and player counts, and the built-in ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Self

from ..contract.game import Game
from ..errors import InputError, find, refuse
from ..usercode.plugins import StoredPlugin
from .conditions import DEFAULT, Setting, condense, expand, read_condition, settings_of
from .drawings import Drawing
from .goals import GOALS, Bounds, read_goals
from .headers import Caution
from .layouts import Layout
from .paths import flatten
from .tables import Account, CardTable, read_table
from .values import Scalar, Source, Value

Cards = Mapping[str, Mapping[str, Scalar]]
UNREAD, HOUSE_FILES = "unread", "house_rules"
TABLES, TABLE = "tables", "table"


@dataclass(frozen=True)
class RuleBook:
    """A game's rules, before a mode and a player count are chosen.

    `decks` maps a deck to its cards by name, in order of name, and those to their columns.
    `checked` are the decks and values that the user has compared with the real game. `tables` are
    the named tables as a rules file has them, and `table` is the one whose changes have been made.

    The other fields are about the user's card tables. `places` says where a (deck, card) was read,
    or with "" for the card, where the deck was. `accounts` says what was read from each table, and
    `layouts` how. `unread` keeps the other columns of numbers, by deck, column and card, for a
    house rule that may yet read them.
    """

    game: Game
    values: Mapping[str, Mapping[Setting, Scalar]]
    decks: Mapping[str, Cards]
    goals: Mapping[str, Bounds] = field(default_factory=dict)
    checked: frozenset[str] = frozenset()
    tables: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    table: str = ""
    cautions: tuple[Caution, ...] = field(default=(), compare=False)
    places: Mapping[tuple[str, str], str] = field(default_factory=dict, compare=False)
    accounts: Mapping[str, Account] = field(default_factory=dict, compare=False)
    layouts: Mapping[str, Layout] = field(default_factory=dict, compare=False)
    unread: Mapping[str, Mapping[str, Mapping[str, str]]] = field(
        default_factory=dict, compare=False
    )

    def with_value(self, name: str, written: object, folder: Path = Path()) -> Self:
        """`written` is as in a rules file in `folder`: a value, or a table of them by condition."""
        declared = self.game.values[name]
        cases = {}
        for text, given in flatten(written):
            try:
                condition = read_condition(text, self.game, declared)
            except InputError as error:
                raise InputError(f"{name}: {error}") from None
            try:
                cases[condition] = declared.parse_in(folder, given)
            except InputError as error:
                raise InputError(f"{name}{text and f' ({condition})'} {error}") from None
        return replace(self, values={**self.values, name: expand(cases, self.values[name])})

    def with_deck(self, deck: str, cards: Cards) -> Self:
        # In order of name, so that the order of a spreadsheet's rows never changes a result.
        return replace(self, decks={**self.decks, deck: dict(sorted(cards.items()))})

    def written(self, name: str) -> Scalar | dict[str, Scalar]:
        """The inverse of `with_value`."""
        cases = {str(condition): value for condition, value in condense(self.values[name]).items()}
        return cases if len(cases) > 1 else next(iter(cases.values()))

    @property
    def house_files(self) -> list[dict[str, str]]:
        """The path and the checksum of each house rule, as they are stored."""
        plugins = self.game.house.plugins if self.game.house else ()
        return [stored.model_dump() for stored in map(StoredPlugin.of, plugins) if stored]

    def as_json(self) -> dict[str, Any]:
        values = {name: self.written(name) for name in self.values}
        goals = {metric: str(bounds) for metric, bounds in self.goals.items()}
        remarks = {"checked": sorted(self.checked), "cautions": [*map(list, self.cautions)]}
        more = {UNREAD: self.unread, TABLES: self.tables, TABLE: self.table}
        optional = {**remarks, **more, HOUSE_FILES: self.house_files}
        kept = {key: some for key, some in optional.items() if some}
        return {"values": values, "decks": self.decks, GOALS: goals, **kept}

    @classmethod
    def from_json(cls, game: Game, stored: Mapping[str, Any]) -> "RuleBook":
        """Values, decks and columns that the game has gained since take their defaults."""
        book = replace(
            built_in(game),
            goals=read_goals(stored.get(GOALS, {})),
            checked=frozenset(stored.get("checked", ())),
            cautions=stored_cautions(stored),
            unread=stored.get(UNREAD, {}),
            tables=stored.get(TABLES, {}),
            table=stored.get(TABLE, ""),
        )
        for name, written in stored["values"].items():
            book = book.with_value(find(name, game.values, "rule value"), written)
        for deck, cards in stored["decks"].items():
            columns = game.columns[find(deck, game.decks, "deck")]
            rows = {
                name: {
                    column: None if card.get(column) is None else declared.parse(card[column])
                    for column, declared in columns.items()
                }
                for name, card in cards.items()
            }
            book = book.with_deck(deck, rows)
        return book


def stored_cautions(stored: Mapping[str, Any]) -> tuple[Caution, ...]:
    return tuple(Caution(text, tuple(modes)) for text, modes in stored.get("cautions", ()))


@cache
def _built_in_table(game: Game, deck: str) -> CardTable:
    """A user's game has its cards in files that can change, so the loader reads those."""
    path = game.folder / "data" / f"{deck}.csv"
    if game.plugin:
        return CardTable(str(path))
    table = read_table(str(path), path.read_text("utf-8"), game.columns[deck])
    refuse(table.problems)
    return table


@cache
def built_in(game: Game) -> RuleBook:
    defaults = {
        name: dict.fromkeys(settings_of(game, value), value.default)
        for name, value in game.values.items()
    }
    book = RuleBook(game, defaults, {})
    for name, value in game.values.items():
        usual = {DEFAULT: value.default} if isinstance(value, Drawing) else {}
        book = book.with_value(name, {**usual, **value.cases}, game.folder / "data")
    for deck in game.decks:
        book = book.with_deck(deck, _built_in_table(game, deck).cards)
    return book


def built_in_source(game: Game, deck: str, card: str, column: str) -> Source:
    """A built-in table lists each card's known cells under `rulebook` and `derived`."""
    notes = _built_in_table(game, deck).notes[card]
    for source in Source.RULEBOOK, Source.DERIVED:
        if column in notes.get(source, "").split():
            return source
    return Source.ASSUMED


def built_in_range(game: Game, deck: str, card: str, column: str) -> list[Scalar] | None:
    """What its `plausible` cell says, as in "copies=2..4; sector=food|health"."""
    declared: Value = game.columns[deck][column]
    for note in _built_in_table(game, deck).notes[card].get("plausible", "").split(";"):
        name, _, choices = note.partition("=")
        if name.strip() == column:
            return [declared.parse(part) for part in choices.replace("..", "|").split("|")]
    return None
