"""A table as rows of text, whatever it was read from, and splitting delimited text into one."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ..errors import InputError

MOST_ROWS = 5_000
MOST_COLUMNS = 256
HEADER_WITHIN_ROWS = 100
MERGED_SIDEWAYS = "is merged with the cell to its left. Unmerge them."
_ERROR = re.compile(r"#(N/A|(DIV/0|NULL|NUM|REF|VALUE|ERROR|SPILL|CALC)!|NAME\?)|Err:5\d\d")
_DELIMITERS = ",;\t|"
_INVISIBLE = dict.fromkeys([*range(9), *range(14, 28), 127, *map(ord, "\u200b\u2060\ufeff")])


@dataclass(frozen=True)
class Grid:
    """The cells of one table, as text.

    `rows` are those that hold something, by the number that a spreadsheet shows. A cell's place is
    that number and its index in the row. `faults` says why a cell has no usable value, and
    `continued` are the cells that are merged with the one above. `cautions` say what may have been
    lost in reading the file.
    """

    where: str
    rows: dict[int, list[str]]
    faults: dict[tuple[int, int], str] = field(default_factory=dict)
    continued: set[tuple[int, int]] = field(default_factory=set)
    hidden_rows: set[int] = field(default_factory=set)
    struck: set[tuple[int, int]] = field(default_factory=set)
    cautions: list[str] = field(default_factory=list)

    def cell(self, row: int, index: int) -> str:
        return "".join(self.rows.get(row, [])[index : index + 1])

    def fault(self, row: int, index: int) -> str | None:
        cell = self.cell(row, index)
        return shows_error(cell) if _ERROR.fullmatch(cell) else self.faults.get((row, index))


def shows_error(error: str) -> str:
    return f"shows the error {error}. Mend its formula."


def tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split())


def text_grid(where: str, text: str, headings_in: Callable[[Sequence[str]], int]) -> Grid:
    """Split by whichever delimiter shows the most known headings in one row, then most cells."""

    def best_header(delimiter: str) -> tuple[int, int]:
        try:
            top = islice(_records(text, delimiter), HEADER_WITHIN_ROWS)
            return max(((headings_in(row[:MOST_COLUMNS]), len(row)) for row in top), default=(0, 0))
        except csv.Error:
            return 0, 0

    delimiter = max(_DELIMITERS, key=best_header)
    (headings, _), is_well_quoted = best_header(delimiter), _is_well_quoted(text, delimiter)
    rows: dict[int, list[str]] = {}
    number = 0
    try:
        for number, row in enumerate(_records(text, delimiter), start=1):
            if not is_well_quoted and _holds_whole_rows(row, delimiter, headings):
                raise InputError(f"{where}, row {number}: a quotation mark is never closed.")
            if "".join(row[MOST_COLUMNS:]).strip():
                raise InputError(f"{where}, row {number}: the limit is {MOST_COLUMNS} columns.")
            if "".join(row).strip() and any(cells := [tidy(cell) for cell in row[:MOST_COLUMNS]]):
                rows[number] = cells
            if len(rows) > MOST_ROWS:
                raise InputError(f"{where} has more than the limit of {MOST_ROWS:,} filled rows.")
    except csv.Error:
        raise InputError(
            f"{where}, row {number + 1}: a cell is too long. Is a quotation mark never closed?"
        ) from None
    return Grid(where, rows)


def _records(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _is_well_quoted(text: str, delimiter: str) -> bool:
    try:
        for _ in _records(text, delimiter, strict=True) if '"' in text else ():
            pass
    except csv.Error:
        return False
    return True


def _holds_whole_rows(row: Sequence[str], delimiter: str, headings: int) -> bool:
    """An unclosed quote swallows the rows after it, which would silently take their cards away."""
    later_lines = (line for cell in row if "\n" in cell for line in cell.split("\n")[1:])
    return any(line.count(delimiter) >= max(headings - 1, 1) for line in later_lines)
