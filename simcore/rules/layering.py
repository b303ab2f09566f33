"""Laying rules files over a game, one after another, and gathering all that is wrong with them."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import InputError, find, fold, listed, refuse, suggest
from ..files import home_expanded
from ..usercode.plugins import read_plugin
from .book import TABLES, RuleBook
from .deck_files import READABLE, DeckFile, DeckReader, look_alikes
from .file_changes import with_written_cards, with_written_value
from .goals import GOALS, read_goals
from .headers import NAME, Caution
from .house_rules import MODE, house_rules_of, numbers_left_unread, with_house_rule, with_settings
from .layouts import DECKS, Layout, read_layout
from .named_tables import with_tables
from .packing import deck_problems
from .rules_files import CHECKED, EXTENDS, HEADER_KEYS, HOUSE_RULES, RULES_FILE
from .ruleset import settle_mode
from .typed_text import read_whole_number
from .values import Reference, Scalar
from .workbooks import SUFFIXES


class Layers:
    """A rule book in the making. `add` lays a file over it, and `finished` reports any problems."""

    def __init__(self, book: RuleBook) -> None:
        self.book, self.game = book, book.game
        self.reader = DeckReader()
        self._mode: str | None = None
        self._players: int | None = None
        self._problems: list[str] = []
        self._folders: list[Path] = []
        self._sources: dict[str, DeckFile] = {}
        self._cautions: dict[str, list[Caution]] = {}
        self._flawed: dict[str, set[str]] = {}
        self._unreadable: set[str] = set()
        # The decks that a game's file leaves to a table, and the tables found for each.
        self._awaited: dict[str, list[Path]] = {}
        self._game_file = Path()

    def table_for(self, mode: str | None, players: int | None) -> tuple[str | None, int | None]:
        """The files' mode and count are only defaults, and give way to what they clash with."""
        seats = {known.name: known.players for known in self.game.modes}
        if mode is None and self._mode and (players is None or players in seats[self._mode]):
            mode = self._mode
        if players is None and (
            mode is None or self._players in seats[settle_mode(self.game, mode, None)[0]]
        ):
            players = self._players
        return mode, players

    def offer_tables_beside(self, game_file: Path) -> None:
        """A deck is DECK.csv or its like, or else a sheet of the workbook named after the game."""
        self._game_file, folder = game_file, game_file.parent
        self._folders.append(folder)
        workbooks = [f for f in map(game_file.with_suffix, SUFFIXES) if f.exists()]
        for deck in self.game.decks:
            found = [f for f in look_alikes(folder, [deck]) if f.suffix.lower() in READABLE]
            self._awaited[deck] = _preferred(found or workbooks)

    def add(self, path: Path, written: dict[str, Any]) -> None:
        """Tables first, so that a file can change the cards that it brings."""
        self._folders.append(path.parent)
        problems: list[str] = []
        self._add_house_rules(path, written.get(HOUSE_RULES, []))
        for deck, file in self._deck_files(path, written, problems).items():
            self.read_deck(deck, file)
        for key, value in written.items():
            try:
                if key in self.game.decks:
                    self._read_awaited(key)
                    if key not in self._unreadable:
                        self.book = with_written_cards(self.book, key, value, problems)
                elif key == CHECKED:
                    self._check_off(value)
                elif key == TABLES and key not in self.game.values:
                    self.book = with_tables(self.book, value, path.parent)
                elif key == GOALS:
                    self._add_goals(value)
                elif key not in HEADER_KEYS:
                    self._set_value(key, value, path.parent)
            except InputError as error:
                problems.append(str(error))
        try:
            self._set_table(written)
        except InputError as error:
            problems.append(str(error))
        self._problems += [f"{path}: {problem}" for problem in problems]

    def add_house_rule(self, path: Path) -> None:
        self.book = with_house_rule(self.book, read_plugin(path))
        self.game = self.book.game

    def _add_house_rules(self, path: Path, written: object) -> None:
        names = [written] if isinstance(written, str) else written
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise InputError(f'{path}: {HOUSE_RULES} must list files, as in ["NAME.py"].')
        for name in names:
            self.add_house_rule(path.parent / home_expanded(name))

    def finished(self) -> RuleBook:
        for deck in list(self._awaited):
            self._read_awaited(deck)
        if self._problems:
            # Otherwise these wait for the rule set, since a --set may yet mend them.
            refuse(self._problems + deck_problems(self.book, self._flawed, self._unreadable))
        for rule in house_rules_of(self.book):
            self.book = with_settings(self.book, rule)
            self._mode = self._mode or rule.settings.get(MODE)
        cautions = [caution for deck in self._cautions.values() for caution in deck]
        if self._folders:
            cautions += map(Caution, self.reader.unread(self.game, self._folders, self._sources))
        return replace(_with_exact_references(self.book), cautions=tuple(cautions))

    def _set_table(self, written: dict[str, Any]) -> None:
        named = str(written["mode"]) if "mode" in written else None
        count = read_whole_number(written.get("players")) or written.get("players")
        mode, players = settle_mode(self.game, named, count)
        self._mode, self._players = self.table_for(named and mode, count and players)

    def _set_value(self, key: str, written: object, folder: Path) -> None:
        if key not in self.game.values:
            hint = suggest(key, [*self.game.values, *self.game.decks, *HEADER_KEYS, TABLES])
            if self.game.plugin:
                hint += " If you took it out of the game, delete its line here too."
            raise InputError(f"There is no rule value called {key!r}. {hint}")
        self.book = with_written_value(self.book, key, written, folder)

    def _add_goals(self, written: object) -> None:
        if not isinstance(written, dict):
            raise InputError('goals must be a table of lines such as win_rate = "0.5..0.7".')
        for key, bounds in written.items():
            if not isinstance(bounds, dict) and ".." not in str(bounds):
                self._refuse_stray(key, GOALS)
        self.book = replace(self.book, goals={**self.book.goals, **read_goals(written)})

    def _refuse_stray(self, key: str, table: str) -> None:
        if key in (*HEADER_KEYS, *self.game.values):
            raise InputError(f"{key} is under [{table}]. Move it above the first line in brackets.")

    def _check_off(self, written: object) -> None:
        names = [written] if isinstance(written, str) else written
        if not isinstance(names, list):
            raise InputError(f'{CHECKED} must list decks or rule values, as in ["NAME", "NAME"].')
        known = [*self.game.decks, *self.game.values]
        found = {find(str(name), known, f"deck or rule value for {CHECKED}") for name in names}
        self.book = replace(self.book, checked=self.book.checked | found)

    def _deck_files(
        self, path: Path, written: dict[str, Any], problems: list[str]
    ) -> dict[str, DeckFile]:
        """The file named for a deck, or else DECK.csv if it is here and belongs to this file."""
        files = {}
        if EXTENDS not in written or path.name == RULES_FILE:
            beside = {deck: path.with_name(f"{deck}.csv") for deck in self.game.decks}
            files = {
                deck: DeckFile(file, Layout(deck, file.name))
                for deck, file in beside.items()
                if file.exists() and not self.reader.has_read(file)
            }
        named = written.get(DECKS, {})
        if not isinstance(named, dict):
            problems.append('decks must be a table of lines such as DECK = "DECK.csv".')
            return files
        for key, line in named.items():
            try:
                self._refuse_stray(key, DECKS)
                deck = find(key, self.game.decks, f"deck, under [{DECKS}],")
            except InputError as error:
                problems.append(str(error))
                continue
            try:
                layout = read_layout(deck, line, [NAME, *self.game.columns[deck]])
                file = path.parent / layout.file if layout.file else self._usual_file(deck, files)
                files[deck] = DeckFile(file, layout)
            except InputError as error:
                problems.append(f"{key}, under [{DECKS}], {error}")
                self._awaited.pop(deck, None)
        return files

    def _usual_file(self, deck: str, beside: dict[str, DeckFile]) -> Path:
        """For a line under [decks] that names no file."""
        found = [beside[deck].path] if deck in beside else self._awaited.get(deck, [])
        if len(found) != 1:
            raise InputError(f'must name its file, as in file = "{deck}.csv".')
        return found[0]

    def _read_awaited(self, deck: str) -> None:
        found = self._awaited.pop(deck, None)
        if found and len(found) == 1:
            layout = Layout(deck, found[0].name, game_file=self._game_file.name)
            self.read_deck(deck, DeckFile(found[0], layout))
        elif found is not None:
            self._unreadable.add(deck)
            self._problems.append(
                f"{listed(found)} could each be the deck {deck}. Keep one."
                if found
                else f"{self._game_file} has a deck called {deck}, but no cards for it. Put "
                f"{deck}.csv beside it, with the columns: name, "
                f"{', '.join(self.game.columns[deck])}."
            )

    def read_deck(self, deck: str, file: DeckFile) -> None:
        self._awaited.pop(deck, None)
        self._sources[deck] = file
        try:
            table = self.reader.read(self.game, deck, file)
        except InputError as error:
            self._unreadable.add(deck)
            if str(error) not in self._problems:
                self._problems.append(str(error))
            return
        self._problems += table.problems
        self._flawed[deck], modes = table.flawed, self.game.decks[deck].modes
        self._cautions[deck] = [Caution(text, only or modes) for text, only in table.cautions]
        places = {key: place for key, place in self.book.places.items() if key[0] != deck}
        places[deck, ""] = table.where
        places |= {(deck, name): f"{table.where}, row {row}" for name, row in table.rows.items()}
        # What an earlier file had checked was another table.
        checked = self.book.checked - {deck}
        accounts = {**self.book.accounts, deck: table.account} if table.account else {}
        unread = {**self.book.unread, deck: numbers_left_unread(table)}
        book = self.book.with_deck(deck, table.cards)
        book = replace(book, unread={name: some for name, some in unread.items() if some})
        layouts = {**book.layouts, deck: file.layout}
        self.book = replace(
            book, places=places, checked=checked, accounts=accounts, layouts=layouts
        )


def _preferred(files: list[Path]) -> list[Path]:
    """An .ods or .xls file is often the original that another of them was exported from."""
    return [file for file in files if file.suffix.lower() not in (".ods", ".xls")] or files


def _with_exact_references(book: RuleBook) -> RuleBook:
    """Spell each name that refers to a card as the card does, so that it counts as no change."""
    for deck, columns in book.game.columns.items():
        for column, declared in columns.items():
            if isinstance(declared, Reference):
                exact: dict[str, Scalar] = {"none": None} if declared.optional else {}
                exact |= {fold(name): name for name in book.decks[declared.deck]}
                cards = {
                    name: {**card, column: exact.get(fold(str(card[column] or "")), card[column])}
                    for name, card in book.decks[deck].items()
                }
                book = book.with_deck(deck, cards)
    return book
