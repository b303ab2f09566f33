"""Reading a deck from a table, one row a card, as spreadsheets really save them."""

import csv
import io
import logging
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from ..errors import InputError, fold, listed, refuse
from .text_files import read_text
from .values import Scalar, Source, Value

log = logging.getLogger(__name__)

NAME = "name"
COPIES = "copies"
LONGEST_NAME = 80
# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
FORMULA_STARTS = ("=", "+", "-", "@")
_DELIMITERS = ",;\t|"
_ALIASES = {NAME: ("card_name", "card", "title"), COPIES: ("qty", "quantity", "count")}
_INVISIBLE = dict.fromkeys([*range(9), *range(14, 28), 127, *map(ord, "\u200b\u2060\ufeff")])


@dataclass(frozen=True)
class CardTable:
    """`notes` holds each card's cells in the columns that the game does not declare."""

    cards: dict[str, dict[str, Scalar]] = field(default_factory=dict)
    notes: dict[str, dict[str, str]] = field(default_factory=dict)


def read_deck(path: Path, columns: Mapping[str, Value]) -> CardTable:
    rows, header_at = _split(path, read_text(path), columns)
    header = _read_header(f"{path}, row {header_at + 1}", rows[header_at], columns)
    table, problems = CardTable(), []
    first_seen: dict[str, tuple[str, int]] = {}
    for number, row in enumerate(rows[header_at + 1 :], start=header_at + 2):
        if not any(row) or row == rows[header_at]:
            continue
        where = f"{path}, row {number}"
        if any(row[len(header) :]):
            problems.append(f"{where} has more cells than the header. Is a comma not in quotes?")
            continue
        cells = dict(zip(header, row, strict=False))
        try:
            name, card = _read_card(where, cells, header, columns)
        except InputError as error:
            problems.extend(str(error).splitlines())
            continue
        name, first_row = first_seen.setdefault(fold(name), (name, number))
        if first_row == number:
            table.cards[name] = card
            table.notes[name] = {key: cell for key, cell in cells.items() if key not in columns}
        elif differing := [c for c in card if c != COPIES and card[c] != table.cards[name][c]]:
            problems.append(
                f"{where}: {name!r} is also in row {first_row}, with another {listed(differing)}. "
                "Give different cards different names."
            )
        else:
            table.cards[name][COPIES] = int(table.cards[name][COPIES] or 0) + int(card[COPIES] or 0)
    refuse(problems)
    if not table.cards:
        log.warning("%s has a header but no cards, so that deck is empty.", path)
    return table


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split())


def _column_name(heading: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", heading.casefold()))


def _split(path: Path, text: str, columns: Mapping[str, Value]) -> tuple[list[list[str]], int]:
    """The rows, by whichever delimiter shows most of the header, and where that header is."""
    wanted = {NAME, *columns, *(alias for aliases in _ALIASES.values() for alias in aliases)}
    readings = []
    for delimiter in _DELIMITERS:
        lines = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [[_tidy(cell) for cell in row] for row in lines]
        except csv.Error:
            continue
        known = [len(wanted.intersection(map(_column_name, row))) for row in rows[:100]]
        if known:
            readings.append((max(known), known.index(max(known)), rows))
    found, header_at, rows = max(readings, key=lambda reading: reading[0], default=(0, 0, []))
    if found < 2:
        raise InputError(f"{path} has no header row. It needs: {', '.join([NAME, *columns])}.")
    # An unclosed quote would swallow the rows after it, silently taking their cards away.
    for number, row in enumerate(rows[header_at:], start=header_at + 1):
        if text.count('"') % 2 and any(
            len(re.findall("[,;|]", cell)) > len(columns) for cell in row
        ):
            raise InputError(f"{path}, row {number}: a quotation mark is never closed.")
    return rows, header_at


def _read_header(where: str, row: list[str], columns: Mapping[str, Value]) -> list[str]:
    header = [_column_name(heading) for heading in row]
    for column, aliases in _ALIASES.items():
        if column not in header:
            header = [column if heading in aliases else heading for heading in header]
    others = [heading for heading in header if heading != NAME and heading not in columns]
    problems, blank = [], []
    unused = [repr(heading) for heading in others if heading and heading != Source.ASSUMED]
    ignored = f" Not read: {listed(unused)}." if unused else ""
    for column in NAME, *columns:
        if header.count(column) > 1:
            problems.append(f"{where}: more than one column could be {column!r}. Keep one.")
        elif column in header:
            continue
        elif close := get_close_matches(column, others, n=1, cutoff=0.75):
            problems.append(f"{where}: no column {column!r}. Is {close[0]!r} a misspelling of it?")
        elif column == COPIES:
            log.warning(
                "%s: there is no column 'copies', so each row is one card.%s", where, ignored
            )
        elif column != NAME and columns[column].optional:
            blank.append(repr(column))
        else:
            problems.append(f"{where}: the column {column!r} is missing.")
    refuse(problems)
    if blank:
        missing = listed(blank, "or")
        log.warning("%s: no column %s; taken as blank for every card.%s", where, missing, ignored)
    return header


def _read_card(
    where: str, cells: Mapping[str, str], header: list[str], columns: Mapping[str, Value]
) -> tuple[str, dict[str, Scalar]]:
    name, problems = _unguarded(cells.get(NAME, "")), []
    if not 0 < len(name) <= LONGEST_NAME:
        problems.append(f"{where}: the name must have 1 to {LONGEST_NAME} characters.")
    if re.fullmatch(r"(grand |sub)?(totals?|sum|average):?", fold(name)):
        problems.append(f"{where}: {name!r} looks like a row of totals. Remove or rename it.")
    card: dict[str, Scalar] = {}
    for column, declared in columns.items():
        cell = _unguarded(cells.get(column, ""))
        try:
            if cell:
                card[column] = declared.parse(cell)
            elif declared.optional or column not in header:
                card[column] = declared.default
            else:
                raise InputError(f"is empty. It takes {declared.allowed}.")
        except InputError as error:
            problems.append(f"{where} ({name[:LONGEST_NAME]}), column {column}: {error}")
    refuse(problems)
    return name, card


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell
