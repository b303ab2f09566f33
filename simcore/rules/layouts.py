"""What a designer says about a deck's table, in its line under [decks]."""

import codecs
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import InputError, find, suggest

DECKS = "decks"
WORKBOOK = "cards.xlsx"
_KEYS = ("file", "sheet", "columns", "where", "encoding")


@dataclass(frozen=True)
class Layout:
    """Where a deck's table is, and how to read it.

    `columns` gives a column's heading, or "" if the table has no such column. `where` gives, for a
    heading, the values that mark the rows of this deck. `game_file` is set if the table was found
    beside that file, so that no rules file has a line for it yet.
    """

    deck: str = "DECK"
    file: str = ""
    sheet: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    where: Mapping[str, Any] = field(default_factory=dict)
    encoding: str | None = None
    game_file: str = ""

    def wanted(self, heading: str) -> list[object]:
        given = self.where[heading]
        return given if isinstance(given, list) else [given]

    def advice(self, **added: Any) -> str:
        """The end of a sentence that shows this line with more keys, and says where it goes."""
        added["columns"] = {**self.columns, **added.get("columns", {})}
        more = replace(self, **added)
        line = _inline({key: getattr(more, key) for key in _KEYS if getattr(more, key)})
        file = "the rules file"
        if self.game_file:
            game = _inline(self.game_file)
            file = f"a rules.toml that starts with game = {game}, and run that file"
        return f"write {self.deck} = {line} under [{DECKS}] in {file}."


def _inline(value: Any) -> str:
    # Only an error needs it, and loading it would slow every command.
    import tomlkit

    if not isinstance(value, Mapping):
        return str(tomlkit.item(value).as_string())
    pairs = (f"{tomlkit.key(key).as_string()} = {_inline(value[key])}" for key in value)
    return f"{{ {', '.join(pairs)} }}"


def read_layout(deck: str, written: object, columns: Collection[str]) -> Layout:
    """`columns` are all that the deck can have."""
    given: dict[str, Any] = written if isinstance(written, dict) else {"file": written}
    for key in given:
        if key not in _KEYS:
            raise InputError(f"has no key called {key!r}. {suggest(key, _KEYS)}")
    file = given.get("file", "")
    if not isinstance(file, str) or "\0" in file or ("file" in given and not file.strip()):
        raise InputError(
            f'must name a file, as in "cards.csv" or {{ file = "{WORKBOOK}", sheet = "Sheet1" }}.'
        )
    return Layout(
        deck,
        file,
        str(given["sheet"]) if "sheet" in given else None,
        _headings(given.get("columns", {}), columns),
        _filters(given.get("where", {})),
        _encoding(given["encoding"]) if "encoding" in given else None,
    )


def _headings(given: object, columns: Collection[str]) -> dict[str, str]:
    if not isinstance(given, dict) or not all(isinstance(each, str) for each in given.values()):
        raise InputError('must give its columns as in columns = { copies = "HEADING" }.')
    try:
        return {find(key.replace("-", "_"), columns, "column"): given[key] for key in given}
    except InputError as error:
        raise InputError(f'takes columns = {{ COLUMN = "HEADING" }}. {error}') from None


def _filters(given: object) -> dict[str, Any]:
    def is_plain(wanted: object) -> bool:
        values = wanted if isinstance(wanted, list) else [wanted]
        return all(isinstance(value, str | int) for value in values)

    if not isinstance(given, dict) or not all(map(is_plain, given.values())):
        raise InputError('must pick its rows as in where = { Type = "Building" }.')
    return given


def _encoding(given: object) -> str:
    try:
        name = codecs.lookup(str(given)).name
    except (LookupError, ValueError):
        raise InputError(f'has the unknown encoding {given!r}. Try one like "cp1251".') from None
    return name.removesuffix("-sig")
