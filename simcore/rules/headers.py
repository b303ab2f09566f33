"""Finding a card table's header, and which of its headings is which of the deck's columns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from ..errors import InputError
from .grids import HEADER_WITHIN_ROWS, Grid, tidy
from .values import Value

NAME = "name"
COPIES = "copies"
_ALIASES = {NAME: ("card_name", "card", "title"), COPIES: ("qty", "quantity", "count")}


@dataclass(frozen=True)
class Header:
    """`absent` are the columns that it may lack, and does."""

    row: int
    headings: list[str]
    absent: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def column_name(heading: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", tidy(heading).casefold()))


def _headings(columns: Mapping[str, Value], row: Sequence[str]) -> list[str]:
    """A column such as `class_` is found with or without its underscore."""
    declared = {column_name(column): column for column in columns}
    return [declared.get(heading, heading) for heading in map(column_name, row)]


def count_headings(columns: Mapping[str, Value], row: Sequence[str]) -> int:
    wanted = {NAME, *columns, *(alias for aliases in _ALIASES.values() for alias in aliases)}
    return len(wanted.intersection(_headings(columns, row)))


def read_header(grid: Grid, columns: Mapping[str, Value]) -> Header:
    top = sorted(number for number in grid.rows if number <= HEADER_WITHIN_ROWS)
    known = {number: count_headings(columns, grid.rows[number]) for number in top}
    if max(known.values(), default=0) < 2:
        needed = [NAME, *(column for column, declared in columns.items() if not declared.optional)]
        raise InputError(f"{grid.where} has no header row. It needs: {', '.join(needed)}.")
    number = max(known, key=known.__getitem__)
    headings = _headings(columns, grid.rows[number])
    for column, aliases in _ALIASES.items():
        if column not in headings:
            spare = set(aliases) - set(columns)
            headings = [column if heading in spare else heading for heading in headings]
    header, where = Header(number, headings), f"{grid.where}, row {number}"
    others = [heading for heading in headings if heading != NAME and heading not in columns]
    for column in NAME, *columns:
        if headings.count(column) > 1:
            header.problems.append(f"{where}: more than one column could be {column!r}. Keep one.")
        elif column in headings:
            continue
        elif close := get_close_matches(column, others, n=1, cutoff=0.75):
            header.problems.append(
                f"{where}: no column {column!r}. Is {close[0]!r} a misspelling of it?"
            )
        elif column == COPIES or (column != NAME and columns[column].optional):
            header.absent.append(column)
        else:
            header.problems.append(f"{where}: the column {column!r} is missing.")
    return header
