"""Writing a rule set as a folder that a designer can edit."""

import csv
import io
import logging
import os
import textwrap
from contextlib import ExitStack
from pathlib import Path

import tomlkit

from ..errors import InputError
from ..files import home_expanded, is_clutter, remove, remove_if_empty, write_whole
from .book import TABLES, RuleBook
from .drawings import Drawing
from .goals import GOALS, Bounds, table_and_metric
from .headers import NAME
from .house_rules import house_rules_of
from .layouts import DECKS, WORKBOOK
from .provenance import assumed_columns
from .rows import FORMULA_STARTS
from .rules_files import CHECKED, FORMAT, HOUSE_RULES, PLAIN_FORMAT, RULES_FILE
from .ruleset import RuleSet
from .values import Scalar, Source

log = logging.getLogger(__name__)

_ABOUT_CHECKING = (
    "The decks and values that you have compared with the real game. They no longer count as "
    "our stand-ins."
)
_INTRODUCTION = (
    "Change any value here or in the card tables, then run this folder. A value can differ by "
    'mode or player count, as in { default = 20, "players 5" = 17 }. A value that you delete '
    "falls back to the game's own."
)


def write_rules(rules: RuleSet, folder: str | os.PathLike[str], *, xlsx: bool = False) -> Path:
    """Write `rules` into a new or empty folder, as rules.toml and a file a deck or drawing.

    With `xlsx`, the decks are the sheets of one workbook. A user's own game is copied in.
    """
    folder, files = home_expanded(folder), rules_folder_files(rules, xlsx)
    try:
        _fill(folder, files)
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None
    return folder


def rules_folder_files(rules: RuleSet, xlsx: bool = False) -> dict[str, bytes]:
    book = rules.book
    files, decks = _as_workbook(book) if xlsx else _as_tables(book)
    for name in book.values:
        files |= {file: str(text).encode() for text, file in _drawing_files(book, name).items()}
    for plugin in filter(
        None, [rules.game.plugin, *(rule.plugin for rule in house_rules_of(book))]
    ):
        files |= {each.path.name: each.source.encode() for each in plugin.files}
    files[RULES_FILE] = _rules_file(rules, decks).encode()
    return files


def _fill(folder: Path, files: dict[str, bytes]) -> None:
    """Write all of `files` or, if that fails, leave nothing behind."""
    with ExitStack() as undo:
        for new in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
            new.mkdir(exist_ok=True)
            undo.callback(remove_if_empty, new)
        if not all(map(is_clutter, folder.iterdir())):
            raise InputError(
                f"{folder} is not empty, and nothing is overwritten. Name a new folder."
            )
        for name, content in files.items():
            undo.callback(remove, folder / name)
            write_whole(folder / name, content)
        undo.pop_all()


def _as_tables(book: RuleBook) -> tuple[dict[str, bytes], dict[str, object]]:
    """The files, and the lines under [decks] that name them."""
    files = {f"{deck}.csv": _deck_table(book, deck) for deck in book.decks}
    return files, dict(zip(book.decks, files, strict=True))


def _as_workbook(book: RuleBook) -> tuple[dict[str, bytes], dict[str, object]]:
    from .workbook_writing import deck_workbook, sheet_names

    if not book.decks:
        log.warning("%s has no cards, so there is no workbook to write.", book.game.title)
        return {}, {}
    return {WORKBOOK: deck_workbook(book)}, {
        deck: WORKBOOK if sheet == deck else {"file": WORKBOOK, "sheet": sheet}
        for deck, sheet in sheet_names(book).items()
    }


def _comment(document: tomlkit.TOMLDocument, text: str) -> None:
    for line in textwrap.wrap(text, 96):
        document.add(tomlkit.comment(line))


def _rules_file(rules: RuleSet, decks: dict[str, object]) -> str:
    game, document = rules.game, tomlkit.document()
    _comment(document, f"{game.title}. {_INTRODUCTION}")
    named = game.plugin.path.name if game.plugin else game.name
    is_plain = not (rules.book.tables or game.house) and all(
        type(bounds) is Bounds and not table_and_metric(name)[0]
        for name, bounds in rules.book.goals.items()
    )
    document.update(
        format=PLAIN_FORMAT if is_plain else FORMAT,
        game=named,
        mode=rules.mode,
        players=rules.players,
    )
    if house := [rule.plugin.path.name for rule in house_rules_of(rules.book)]:
        document.update({HOUSE_RULES: house})
    if rules.book.checked or (decks and not game.plugin):
        document.add(tomlkit.nl())
        _comment(document, _ABOUT_CHECKING)
        if rules.book.checked:
            document.add(CHECKED, sorted(rules.book.checked))
        else:
            _comment(document, f'{CHECKED} = ["{next(iter(decks))}"]')
    for name, declared in game.values.items():
        document.add(tomlkit.nl())
        modes = f" Modes: {', '.join(declared.modes)}." if declared.modes else ""
        _comment(document, f"{declared.description}{modes}")
        source = "" if game.plugin else f" Built-in source: {declared.source}."
        _comment(document, f"Takes {declared.allowed}.{source}")
        written, files = rules.book.written(name), _drawing_files(rules.book, name)
        if isinstance(written, dict):
            cases = tomlkit.inline_table()
            cases.update({case: files.get(value, value) for case, value in written.items()})
            document.add(name, cases)
        else:
            document.add(name, files.get(written, written))
    if game.decks:
        document.add(tomlkit.nl())
        if not game.plugin:
            _comment(
                document, "Each table's `assumed` column lists our stand-ins; it is not read back."
            )
        document.add(DECKS, decks)
    if rules.book.goals:
        document.add(GOALS, {metric: str(bounds) for metric, bounds in rules.book.goals.items()})
    if rules.book.tables:
        document.add(TABLES, rules.book.tables)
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
    assumed = {name: " ".join(assumed_columns(book, deck, name)) for name in book.decks[deck]}
    has_column = not book.game.plugin or any(assumed.values())
    table.writerow([NAME, *book.game.columns[deck], *([Source.ASSUMED] if has_column else [])])
    for name, card in book.decks[deck].items():
        last = [assumed[name]] if has_column else []
        table.writerow([*map(_cell, (name, *card.values())), *last])
    # Without the byte-order mark, Excel misreads every letter outside ASCII.
    return text.getvalue().encode("utf-8-sig")


def _cell(value: Scalar) -> Scalar:
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value
