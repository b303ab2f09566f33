"""Reading RULES: a built-in game's name, a rules folder, or its rules.toml."""

import logging
import os
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..errors import InputError, find, fold, refuse, suggest
from ..registry import find_game, game_names
from .book import RuleBook, built_in
from .changes import Changes
from .goals import GOALS, read_goals
from .ruleset import RuleSet, settle_mode, tweaked
from .tables import read_deck
from .text_files import read_text
from .typed_text import read_whole_number

log = logging.getLogger(__name__)

FORMAT = 1
RULES_FILE = "rules.toml"
_HEADER_KEYS = ("format", "game", "mode", "players", "decks", GOALS)


@dataclass(frozen=True)
class _Found:
    book: RuleBook
    mode: str | None = None
    players: int | None = None


def load_rules(
    rules: str | os.PathLike[str],
    *,
    mode: str | None = None,
    players: int | None = None,
    changes: Changes = (),
) -> RuleSet:
    """Read and check a rule set.

    `rules` is a built-in game's name, a rules folder or its rules.toml. `changes` is
    {path: value}, where a value may be "+=1" or "-=1", or texts such as "projects.*.cost+=1".
    """
    found = _find(rules)
    game = found.book.game
    saved = next((known for known in game.modes if known.name == found.mode), None)
    # What the file says is only a default, so it gives way to whatever it would clash with.
    if mode is None and saved and (players is None or players in saved.players):
        mode = saved.name
    if players is None and found.players is not None:
        seats = {known.name: known.players for known in game.modes}
        if mode is None or found.players in seats[settle_mode(game, mode, None)[0]]:
            players = found.players
    return tweaked(found.book, *settle_mode(game, mode, players), str(rules), changes)


def _find(rules: str | os.PathLike[str]) -> _Found:
    path = Path(rules)
    if isinstance(rules, str) and fold(rules).replace("_", "-") in game_names():
        if (path / RULES_FILE).is_file():
            raise InputError(
                f"{rules} is both a built-in game and a rules folder here. "
                f"Write ./{rules} for the folder, or rename it to play the built-in game."
            )
        return _Found(built_in(find_game(rules)))
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        hint = suggest(str(rules), game_names())
        raise InputError(f"There is no built-in game, folder or file called {str(rules)!r}. {hint}")
    return _read_file(path / RULES_FILE if path.is_dir() else path)


def _read_file(path: Path) -> _Found:
    try:
        written = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        hint = 'Words need quotes, as in mode = "NAME".' if "Invalid value" in str(error) else ""
        if path.suffix != ".toml":
            hint = f"Give the folder that holds it, or its {RULES_FILE}."
        raise InputError(f"{path} is not valid TOML: {error}. {hint}".strip()) from None
    try:
        found = _read_header(written)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    book, problems = found.book, []
    for key, value in written.items():
        try:
            if key not in _HEADER_KEYS:
                if key not in book.game.values:
                    hint = suggest(key, [*book.game.values, *_HEADER_KEYS])
                    raise InputError(f"There is no rule value called {key!r}. {hint}")
                book = book.with_value(key, value, path.parent)
        except InputError as error:
            problems.append(f"{path}: {error}")
    for deck, table in _deck_files(path, written.get("decks", {}), book, problems).items():
        try:
            book = book.with_deck(deck, read_deck(table, book.game.columns[deck]).cards)
        except InputError as error:
            problems.extend(str(error).splitlines())
    refuse(problems)
    return _Found(book, found.mode, found.players)


def _read_header(written: dict[str, Any]) -> _Found:
    version = read_whole_number(written.get("format", FORMAT))
    if version is None or not 1 <= version <= FORMAT:
        raise InputError(
            f"format is {written['format']!r}, but this version of tippingpoint reads rules "
            f"files up to format {FORMAT}. A newer file needs a newer tippingpoint."
        )
    if "game" not in written:
        raise InputError(f'It must say which game it is for, as in game = "{game_names()[0]}".')
    game = find_game(str(written["game"]))
    named = str(written["mode"]) if "mode" in written else None
    count = read_whole_number(written.get("players")) or written.get("players")
    mode, players = settle_mode(game, named, count)
    if not isinstance(goals := written.get(GOALS, {}), dict):
        raise InputError('goals must be a table of lines such as win_rate = "0.5..0.7".')
    book = replace(built_in(game), goals=read_goals(goals))
    return _Found(book, named and mode, count and players)


def _deck_files(path: Path, named: object, book: RuleBook, problems: list[str]) -> dict[str, Path]:
    """A deck comes from the file named for it, else DECK.csv if that is here, else the game."""
    beside = {deck: path.with_name(f"{deck}.csv") for deck in book.game.decks}
    files = {deck: file for deck, file in beside.items() if file.exists()}
    for workbook in (file.with_suffix(".xlsx") for file in beside.values()):
        if workbook.exists():
            log.warning("%s is not read. Save it as CSV to use it.", workbook)
    if not isinstance(named, dict):
        problems.append(f'{path}: decks must be a table of lines such as DECK = "DECK.csv".')
        return files
    for deck, file in named.items():
        try:
            files[find(deck, book.game.decks, "deck")] = path.parent / str(file)
        except InputError as error:
            problems.append(f"{path}, under [decks]: {error}")
    return files
