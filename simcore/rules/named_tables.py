"""The tables that a rules file names under [tables.NAME], such as easy, normal and hard."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from ..contract.game import Game
from ..contract.records import MAX_SEATS
from ..errors import InputError, find, fold
from ..files import home_expanded
from .book import TABLES, RuleBook
from .changes import Change, read_changes
from .drawings import Drawing
from .goals import GOALS, Bounds, read_goals
from .house_rules import is_house_change
from .paths import flatten
from .typed_text import read_whole_number

ALL = "all"
MOST_TABLES = 40
_NAME = re.compile(r"[^.:*=;\x00-\x1f]{1,60}")

_STRATEGY_FILE = re.compile(
    r"(?:(?P<label>[^:]+)=)?(?P<file>.+?\.(?:py|toml|npz))(?P<rest>:.*)?", re.I
)

CountsGiven = int | str | Iterable[int | str] | None


def read_counts(given: CountsGiven) -> tuple[int, ...] | None:
    """From 4, "3,4,5", "3..5" or a list of those, without repeats. None stands for "all"."""
    items = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
    counts: set[int] = set()
    for item in (text for each in items if each is not None for text in str(each).split(",")):
        if item.strip().casefold() == ALL:
            return None
        ends = [read_whole_number(end) or 0 for end in re.split(r"\.\.|(?<=\d)-", item, maxsplit=1)]
        if ends[0] > ends[-1] or min(ends) < 1 or (len(ends) > 1 and ends[-1] > MAX_SEATS):
            raise InputError(f"A player count is written 4, 3,4,5, 3..5 or all; not {item!r}.")
        counts.update(range(ends[0], ends[-1] + 1))
    return tuple(sorted(counts))


@dataclass(frozen=True)
class NamedTable:
    """What one table has in place of the file's own. `players` is None for every count."""

    mode: str | None = None
    players: tuple[int, ...] | None = ()
    strategies: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    goals: Mapping[str, Bounds] = field(default_factory=dict)

    def updated(self, game: Game, written: object) -> Self:
        """With the keys that a rules file gives."""
        if not isinstance(written, Mapping):
            raise InputError("It must be a table of lines such as players = 4.")
        found: dict[str, Any] = {}
        for given, value in written.items():
            key = find(given, ["mode", "players", "strategies", "roles", "changes", GOALS], "key")
            if key == "mode":
                found[key] = find(str(value), [mode.name for mode in game.modes], "mode")
            elif key == "players":
                found[key] = read_counts(value)
            elif key == GOALS:
                if not isinstance(value, Mapping | list | str):
                    raise InputError('goals must be lines such as goals.win_rate = "0.5..0.7".')
                found[key] = {**self.goals, **read_goals(value)}
            elif key == "changes" and isinstance(value, Mapping):
                found[key] = tuple(change.text for change in read_changes(dict(flatten(value))))
            else:
                texts = [value] if isinstance(value, str) else value
                if not isinstance(texts, list) or not all(isinstance(each, str) for each in texts):
                    raise InputError(f'{key} must be a list of texts, as in ["...", "..."].')
                found[key] = tuple(texts)
        return replace(self, **found)

    def written(self) -> dict[str, Any]:
        """The inverse of `updated`."""
        counts = ALL if self.players is None else list(self.players)
        lists = {key: list(getattr(self, key)) for key in ("strategies", "roles", "changes")}
        goals = {metric: str(bounds) for metric, bounds in self.goals.items()}
        every = {"mode": self.mode, "players": counts, **lists, GOALS: goals}
        return {key: value for key, value in every.items() if value}


def with_tables(book: RuleBook, written: object, folder: Path) -> RuleBook:
    """Lay the [tables] of a rules file in `folder` over those that `book` has."""
    if not isinstance(written, Mapping):
        raise InputError(f"Each table needs a heading of its own, as in [{TABLES}.easy].")
    tables = tables_in(book)
    for name, lines in written.items():
        try:
            if not _NAME.fullmatch(name) or name.strip().isdecimal():
                raise InputError("A table's name is a word or a few, without any of . : * = ;")
            table = tables.get(name, NamedTable()).updated(book.game, lines)
            tables[name] = _with_full_paths(table, book.game, folder)
        except InputError as error:
            raise InputError(f"[{TABLES}.{name}]: {error}") from None
    if len(tables) > MOST_TABLES:
        raise InputError(f"There are {len(tables)} tables; the limit is {MOST_TABLES}.")
    return holding(book, tables)


def tables_in(book: RuleBook) -> dict[str, NamedTable]:
    return {name: NamedTable().updated(book.game, lines) for name, lines in book.tables.items()}


def holding(book: RuleBook, tables: Mapping[str, NamedTable]) -> RuleBook:
    return replace(book, tables={name: table.written() for name, table in tables.items()})


def _with_full_paths(table: NamedTable, game: Game, folder: Path) -> NamedTable:
    """The files that a table names are relative to `folder`, where its rules file is."""

    def full_path(name: str) -> Path:
        return (folder / home_expanded(name)).resolve()

    def strategy(text: str) -> str:
        named = _STRATEGY_FILE.fullmatch(text.strip())
        if not named:
            return text
        file, rest = named["file"], named["rest"] or ""
        label = named["label"] or Path(file).name + re.sub("[:=]", " ", rest)
        return f"{label}={full_path(file)}{rest}"

    def change(given: Change) -> str:
        declared = game.values.get(fold(given.path[0].text))
        if is_house_change(given) or isinstance(declared, Drawing):
            return f"{given.text.partition('=')[0]}={full_path(given.given)}"
        return given.text

    return replace(
        table,
        strategies=tuple(map(strategy, table.strategies)),
        changes=tuple(map(change, read_changes(table.changes))),
    )
