"""Writing a rule set as a folder that a designer can edit."""

import csv
import io
import os
import textwrap
from pathlib import Path

import tomlkit

from ..errors import InputError
from .book import RuleBook
from .drawings import Drawing
from .goals import GOALS
from .loading import FORMAT, RULES_FILE
from .provenance import sourced_card
from .ruleset import RuleSet
from .tables import FORMULA_STARTS, NAME
from .values import Scalar, Source

_INTRODUCTION = (
    "Change any value here or in the card tables, then run this folder. A value can differ by "
    'mode or player count, as in { default = 20, "players 5" = 17 }. A value that you delete '
    "falls back to the built-in game's."
)


def write_rules(rules: RuleSet, folder: str | os.PathLike[str]) -> Path:
    """Write `rules` into a new or empty folder, as rules.toml and a file a deck or drawing."""
    folder = Path(folder)
    files = {f"{deck}.csv": _deck_table(rules.book, deck) for deck in rules.book.decks}
    for name in rules.book.values:
        files |= {
            file: str(text).encode() for text, file in _drawing_files(rules.book, name).items()
        }
    files[RULES_FILE] = _rules_file(rules).encode()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise InputError(
                f"{folder} is not empty, and nothing is overwritten. Name a new folder."
            )
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None
    return folder


def _comment(document: tomlkit.TOMLDocument, text: str) -> None:
    for line in textwrap.wrap(text, 96):
        document.add(tomlkit.comment(line))


def _rules_file(rules: RuleSet) -> str:
    game, document = rules.game, tomlkit.document()
    _comment(document, f"{game.title}. {_INTRODUCTION}")
    document.update(format=FORMAT, game=game.name, mode=rules.mode, players=rules.players)
    for name, declared in game.values.items():
        document.add(tomlkit.nl())
        modes = f" Modes: {', '.join(declared.modes)}." if declared.modes else ""
        _comment(document, f"{declared.description}{modes}")
        _comment(document, f"Takes {declared.allowed}. Built-in source: {declared.source}.")
        written, files = rules.book.written(name), _drawing_files(rules.book, name)
        if isinstance(written, dict):
            cases = tomlkit.inline_table()
            cases.update({case: files.get(value, value) for case, value in written.items()})
            document.add(name, cases)
        else:
            document.add(name, files.get(written, written))
    if game.decks:
        document.add(tomlkit.nl())
        _comment(
            document, "Each table's `assumed` column lists our stand-ins; it is not read back."
        )
        document.add("decks", {deck: f"{deck}.csv" for deck in game.decks})
    if rules.book.goals:
        document.add(GOALS, {metric: str(bounds) for metric, bounds in rules.book.goals.items()})
    return tomlkit.dumps(document)


def _drawing_files(book: RuleBook, name: str) -> dict[Scalar, str]:
    """A file name for each different text of a drawing; none for any other kind of value."""
    if not isinstance(book.game.values[name], Drawing):
        return {}
    table = book.values[name]
    texts = list(dict.fromkeys(table.values()))
    files: dict[Scalar, str] = {}
    for text in texts:
        counts = sorted({setting.players for setting in table if table[setting] == text})
        file = f"{name}-{'-'.join(map(str, counts))}-players.txt"
        if file in files.values():
            file = f"{name}-{len(files) + 1}.txt"
        files[text] = file if len(texts) > 1 else f"{name}.txt"
    return files


def _deck_table(book: RuleBook, deck: str) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow([NAME, *book.game.columns[deck], Source.ASSUMED])
    for name, card in book.decks[deck].items():
        sourced = sourced_card(book, deck, name)
        assumed = " ".join(column for column in sourced if sourced[column].source == Source.ASSUMED)
        table.writerow([*map(_cell, (name, *card.values())), assumed])
    # Without the byte-order mark, Excel misreads every letter outside ASCII.
    return text.getvalue().encode("utf-8-sig")


def _cell(value: Scalar) -> Scalar:
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value
