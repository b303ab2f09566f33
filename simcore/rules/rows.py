"""Deciding what each row of a card table is: a card, or one of the things that lie among cards."""

import math
import re
from collections.abc import Iterator
from enum import Enum

from ..errors import InputError, fold
from .columns import Decimal
from .grids import MERGED_SIDEWAYS, Grid
from .headers import COPIES, NAME, Header, Schema
from .typed_text import (
    is_blank,
    plain_count,
    plainly_typed,
    read_mark,
    read_whole_number,
    split_unit,
)
from .values import Choice, Number, Scalar, Switch

# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
FORMULA_STARTS = ("=", "+", "-", "@")
_SUBJECT = "(cards?|deck|count|copies|qty|quantity)"
TOTALS = re.compile(
    rf"(grand |sub-?|{_SUBJECT} )?(totals?|sum|average)( (number |# )?(of |in )?{_SUBJECT})*"
    r"( ?[:=] ?\d*)?"
)
_COMMENT = re.compile(r"#(?!\d)|//")
_TAKE_OUT = "To take a card out, set its copies to 0."


class Kind(Enum):
    """What a row is: how a message names such rows, and what to do if they were meant as cards."""

    CARD = "cards", ""
    TITLE = "rows above the header", ""
    HEADER = "repeats of the header", ""
    NOTE = "rows with nothing in the deck's columns", ""
    SPARE = "rows of zeros, dashes or empty checkboxes", ""
    EXCLUDED = "rows that `where` leaves out", ""
    ABOVE = "rows above the header that look like cards", "Keep one header, above all the cards."
    BESIDE = "rows that lie beside the deck's columns", "Move any card under the headings."
    OTHER_HEADER = "headers with other columns", "Keep one header, or give each table a sheet."
    SECTION = "section headings and other rows without values", "Give any card its values."
    TOTALS = "rows of totals", "If one is a card, rename it."
    UNNAMED = "rows without a name after the last card", "Give any card a name."
    UNMARKED = "rows that are blank in the column of `where`", "Fill it in for each card."

    def __init__(self, words: str, remedy: str) -> None:
        self.words, self.remedy = words, remedy


class Row:
    """A row's cells in the columns that are read.

    `values` are those that could be read, with their `units`, and `faults` say why others could
    not. `filled` are the columns in which the row has something of its own, be it only a dash.
    It `is_vacant` if it has nothing there but zeros and noes, and it `has_values` if it holds what
    no heading would: a number, a yes or no, or one of the choices.
    """

    def __init__(self, grid: Grid, header: Header, schema: Schema, number: int) -> None:
        self.number, self.cells = number, grid.rows[number]
        self.name, self.kind = "", Kind.CARD
        self.values: dict[str, Scalar] = {}
        self.units: dict[str, str] = {}
        self.faults: dict[str, str] = {}
        self.filled: set[str] = set()
        self.is_vacant = True
        self.has_values = False
        for column, index in header.places.items():
            cell, fault = _unguarded(grid.cell(number, index)), grid.fault(number, index)
            if (cell or fault not in (None, MERGED_SIDEWAYS)) and (
                (number, index) not in grid.continued
            ):
                self.filled.add(column)
            if fault:
                self.faults[column] = fault
            elif column == NAME:
                self.name = cell
            elif not is_blank(cell):
                self._read(schema, column, cell)

    def _read(self, schema: Schema, column: str, cell: str) -> None:
        declared = schema.columns[column]
        if column == COPIES:
            cell = plain_count(plainly_typed(cell))
        elif isinstance(declared, Number | Decimal):
            cell, self.units[column] = split_unit(cell)
        try:
            self.values[column] = value = declared.parse_cell(cell)
        except InputError as error:
            if fold(cell) != "none":
                self.faults[column] = str(error)
                self.is_vacant &= read_whole_number(cell) == 0
        else:
            self.is_vacant &= not value
            self.has_values |= isinstance(declared, Number | Decimal | Switch | Choice)

    @property
    def label(self) -> str:
        return self.name or next(filter(None, self.cells), "")

    @property
    def has_numbers(self) -> bool:
        return any(read_whole_number(cell) for cell in self.cells if cell)

    @property
    def width(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def is_totals(self) -> bool:
        labels = [self.name] if self.name else self.cells
        return any(TOTALS.fullmatch(fold(label)) for label in labels)

    @property
    def is_comment(self) -> bool:
        return any(map(_COMMENT.match, (self.name, *self.cells[:1])))


def read_rows(grid: Grid, header: Header, schema: Schema) -> list[Row]:
    rows = [Row(grid, header, schema, at) for at in sorted(grid.rows) if at != header.row]
    sorter = _Sorter(header, schema, rows)
    for row in rows:
        row.kind = sorter.kind(row)
    return rows


class _Sorter:
    """Decides the kind of each row of one table."""

    def __init__(self, header: Header, schema: Schema, rows: list[Row]) -> None:
        self.header, self.schema, self.has_names = header, schema, NAME in header.places
        # A formula that copies an empty cell shows 0, also in the column of names. But one such row
        # may be a card called 0 that has been taken out.
        zeros = {r.number for r in rows if r.name == "0" and r.is_vacant and COPIES in r.values}
        self.zeros = zeros if len(zeros) > 1 else set()
        named = (row.number for row in rows if row.name and row.number > header.row)
        self.last_named = max(named, default=math.inf)
        # Every card has something in one of these columns. Checkboxes and optional cells may all
        # be blank, so they are left out.
        self.required = {
            column
            for column, declared in schema.columns.items()
            if column in header.places and not (declared.optional or isinstance(declared, Switch))
        }

    def kind(self, row: Row) -> Kind:
        if row.number < self.header.row:
            is_like_a_card = row.width > 1 and (row.has_values or row.has_numbers)
            is_doubtful = (is_like_a_card or not self.required) and not row.is_totals
            return Kind.ABOVE if is_doubtful else Kind.TITLE
        if _headings(row.cells) == _headings(self.header.headings):
            return Kind.HEADER
        if not row.has_values and row.faults and self.schema.count_headings(row.cells) > 1:
            return Kind.OTHER_HEADER
        if not row.filled:
            is_like_a_card = row.has_numbers and row.width >= max(len(self.header.places), 3)
            return Kind.BESIDE if is_like_a_card else Kind.NOTE
        if row.is_totals:
            return Kind.TOTALS
        if any(unmatched := self._unmatched(row)):
            return Kind.EXCLUDED
        if row.is_vacant and self._is_spare(row):
            return Kind.SPARE
        if self._is_section(row):
            return Kind.SECTION
        if unmatched:
            return Kind.UNMARKED
        if row.number > self.last_named and (NAME not in row.filled or row.is_vacant):
            return Kind.UNNAMED
        return Kind.CARD

    def _unmatched(self, row: Row) -> list[str]:
        """Its cells that are not what `where` asks for."""
        cells = {h: "".join(row.cells[at : at + 1]) for h, at in self.header.filters.items()}
        return [
            cell
            for heading, cell in cells.items()
            if not any(_is(cell, wanted) for wanted in self.schema.layout.wanted(heading))
        ]

    def _is_spare(self, row: Row) -> bool:
        """Whether a vacant row is only formulas or checkboxes that wait for a card."""
        if self.required and not row.faults and all(map(is_blank, row.cells)):
            return True
        if not self.has_names:
            return bool(self.required) and not row.filled & self.required
        return NAME not in row.filled or row.number in self.zeros

    def _is_section(self, row: Row) -> bool:
        """Whether it is a name without values, or words without a name."""
        if row.is_vacant and self.has_names:
            return bool(self.required) and not row.filled & self.required and NAME not in row.faults
        if row.is_vacant:
            return not self.required <= row.values.keys()
        is_words = bool(row.faults) and not row.has_values and not row.has_numbers
        is_nameless = NAME not in row.filled if self.has_names else row.width == 1
        return is_words and (is_nameless or row.is_comment)


def doubts(
    grid: Grid, header: Header, schema: Schema, cards: list[Row]
) -> Iterator[tuple[str, list[Row], str]]:
    """Cards that are played but may not be meant to be: words for them, the rows and a remedy."""
    first = header.places.get(NAME, min(header.places.values()))
    yield "hidden rows", [row for row in cards if row.number in grid.hidden_rows], _TAKE_OUT
    yield "struck-through rows", [r for r in cards if (r.number, first) in grid.struck], _TAKE_OUT
    yield "rows that start with # or //", [row for row in cards if row.is_comment], _TAKE_OUT
    zeros = [row for row in cards if row.name in ("0", "") and row.is_vacant]
    if len(zeros) > 1:
        yield "rows of nothing but zeros", zeros, "Delete formulas that run past the last card."
    if _sums_the_others(cards):
        yield "rows that hold the sums of those above", cards[-1:], "Delete a row of totals."
    needed = [at for c, at in header.places.items() if c == NAME or not schema.columns[c].optional]
    usual = max(len(header.headings), min((len(row.cells) for row in cards), default=0))
    uneven = [row for row in cards if not max(needed, default=0) < len(row.cells) <= usual]
    remedy = "Their values may have slipped into other columns, so check their commas."
    yield "rows with too many or too few cells", uneven, remedy


def _sums_the_others(cards: list[Row]) -> bool:
    if len(cards) < 3:
        return False
    *others, last = cards
    numbers = {c: value for c, value in last.values.items() if type(value) is int and value}
    sums = {c: sum(int(row.values.get(c) or 0) for row in others) for c in numbers}
    # With few numbers, one is often the sum of the others by chance.
    return numbers == sums and len(numbers) * len(others) >= 4


def _headings(cells: list[str]) -> dict[int, str]:
    return {index: fold(cell) for index, cell in enumerate(cells) if cell}


def _is(cell: str, wanted: object) -> bool:
    if isinstance(wanted, bool):
        return (False if is_blank(cell) else read_mark(cell)) is wanted
    if isinstance(wanted, int):
        return read_whole_number(cell) == wanted
    return fold(plainly_typed(cell)) == fold(plainly_typed(str(wanted)))


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell
