"""Reading a sheet of an .xlsx workbook as a grid.

fastexcel gives the values. It gives an error cell or an uncalculated formula as a blank, knows
nothing of merged or hidden cells, and allocates the whole rectangle up to the farthest cell, so
each sheet's XML is surveyed first.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from ..errors import InputError
from .grids import MOST_COLUMNS, MOST_ROWS, Grid, tidy

SUFFIXES = (".xlsx", ".xlsm")
MOST_UNPACKED_BYTES = 20_000_000
_BOOK = "xl/workbook.xml"
_LINKS = "xl/_rels/workbook.xml.rels"
_SHARED_PARTS = (_BOOK, _LINKS, "_rels/.rels", "xl/sharedStrings.xml", "xl/styles.xml")
_YES = ("1", "true")
_DATE = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d(\.\d+)?")
_BECAME_A_DATE = "is a date or a time. Format the cell as text and type it again."


@dataclass
class _Survey:
    numbers: set[tuple[int, int]] = field(default_factory=set)
    faults: dict[tuple[int, int], str] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    merged: list[str] = field(default_factory=list)


class Workbook:
    """`sheets` are the names of all its sheets, and `visible` of those that are not hidden."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if path.name.startswith("~$"):
            raise InputError(f"{path} is Excel's lock file. The workbook is {path.name[2:]}.")
        with self._reading():
            self._shared = self._unpack(*_SHARED_PARTS)
            book, links = (ElementTree.fromstring(self._shared[part]) for part in (_BOOK, _LINKS))
            targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
            self._parts, self.visible = dict[str, str](), list[str]()
            for sheet in book.iterfind("{*}sheets/{*}sheet"):
                link = {key.rpartition("}")[2]: value for key, value in sheet.items()}["id"]
                self._parts[sheet.attrib["name"]] = posixpath.join("/xl", targets[link])[1:]
                if sheet.get("state", "visible") == "visible":
                    self.visible.append(sheet.attrib["name"])
        self.sheets = list(self._parts)
        # A script's workbook asks for this, and holds 0 for each formula until it is done.
        self._awaits_calculation = any(
            each.get("fullCalcOnLoad") in _YES for each in book.iterfind("{*}calcPr")
        )

    def grid(self, sheet: str) -> Grid:
        where, part = f"{self.path}, sheet {sheet}", self._parts[sheet]
        with self._reading():
            parts = self._shared | self._unpack(part)
            survey = self._survey(where, parts[part])
            rows = self._values(sheet, parts)
            grid = Grid(where, rows, survey.faults, hidden_rows=survey.hidden_rows, is_sheet=True)
            for row, column in survey.numbers:
                cells = rows.get(row, [])
                if column >= len(cells) or not cells[column] or _DATE.fullmatch(cells[column]):
                    grid.faults[row, column] = _BECAME_A_DATE
            for row, _ in grid.faults:
                rows.setdefault(row, [])
            for span in survey.merged:
                _spread(grid, span)
        return grid

    @contextmanager
    def _reading(self) -> Iterator[None]:
        import fastexcel

        damage = (zipfile.BadZipFile, zlib.error, EOFError, ElementTree.ParseError, RuntimeError)
        try:
            yield
        except InputError:
            raise
        except OSError as error:
            raise InputError(f"Cannot read {self.path}: {error.strerror or error}.") from None
        except (*damage, LookupError, ValueError, fastexcel.FastExcelError):
            raise InputError(
                f"{self.path} is damaged, has a password or is no .xlsx workbook. "
                "Open it, and save it again as an Excel workbook."
            ) from None

    def _unpack(self, *names: str) -> dict[str, bytes]:
        """Pictures and other sheets stay packed, so their size does not matter."""
        parts, room = {}, MOST_UNPACKED_BYTES
        with zipfile.ZipFile(self.path) as archive:
            packed = {name.replace("\\", "/").casefold(): name for name in archive.namelist()}
            for name in names:
                if name.casefold() in packed:
                    with archive.open(packed[name.casefold()]) as part:
                        parts[name] = part.read(room + 1)
                    room -= len(parts[name])
                if room < 0:
                    raise InputError(
                        f"{self.path} unpacks to more than the limit of "
                        f"{MOST_UNPACKED_BYTES // 10**6} MB. Copy the cards into a new workbook."
                    )
        return parts

    def _survey(self, where: str, xml: bytes) -> _Survey:
        survey, number = _Survey(), 0
        for _, element in ElementTree.iterparse(io.BytesIO(xml)):
            tag = element.tag.rpartition("}")[2]
            if tag == "mergeCell":
                survey.merged.append(element.attrib["ref"])
            elif tag == "row":
                number, column = int(element.get("r", number + 1)), -1
                if element.get("hidden") in _YES:
                    survey.hidden_rows.add(number)
                for cell in element:
                    row, column = (
                        _place(cell.attrib["r"]) if cell.get("r") else (number, column + 1)
                    )
                    if len(cell):
                        self._survey_cell(where, cell, (row, column), survey)
                element.clear()
        return survey

    def _survey_cell(
        self, where: str, cell: ElementTree.Element, place: tuple[int, int], survey: _Survey
    ) -> None:
        if place[0] > MOST_ROWS or place[1] >= MOST_COLUMNS:
            raise InputError(
                f"{where}, row {place[0]}: cell {cell.get('r', '')} is filled, and the limit is "
                f"{MOST_ROWS:,} rows and {MOST_COLUMNS} columns. Delete what lies beyond."
            )
        kind, value = cell.get("t", "n"), cell.findtext("{*}v")
        is_missing = value is None or (not value and kind != "str")
        if kind == "e":
            survey.faults[place] = f"shows the error {tidy(value or '')}. Mend its formula."
        elif cell.find("{*}f") is not None and (
            is_missing or (self._awaits_calculation and value == "0")
        ):
            survey.faults[place] = (
                "is a formula that was never calculated. "
                "Open the workbook in a spreadsheet, recalculate it and save it."
            )
        elif kind in ("n", "d") and value:
            survey.numbers.add(place)

    def _values(self, sheet: str, parts: dict[str, bytes]) -> dict[int, list[str]]:
        import fastexcel
        import polars as pl

        # Packed again, so that fastexcel meets only what was measured and surveyed.
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        loaded = fastexcel.read_excel(packed.getvalue()).load_sheet(
            sheet, header_row=None, skip_rows=0, dtypes="string"
        )
        if not loaded.width:
            return {}
        margin = [""] * loaded.selected_columns[0].absolute_index
        rows = ([tidy(cell) if cell else "" for cell in row] for row in pl.DataFrame(loaded).rows())
        return {number: margin + row for number, row in enumerate(rows, start=1) if any(row)}


def _place(reference: str) -> tuple[int, int]:
    ((letters, digits),) = re.findall(r"^([A-Z]{1,3})([0-9]+)$", reference.upper())
    column = 0
    for letter in letters:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(digits), column - 1


def _spread(grid: Grid, span: str) -> None:
    """A value that is merged down several rows belongs to each. One merged sideways is unclear."""
    corners = span.split(":")
    (top, left), (bottom, right) = _place(corners[0]), _place(corners[-1])
    value = "".join(grid.rows.get(top, [])[left : left + 1])
    if not value and (top, left) not in grid.faults:
        return
    for row in range(top, min(bottom, MOST_ROWS) + 1):
        for column in range(left + 1, min(right + 1, MOST_COLUMNS)):
            grid.faults[row, column] = "is merged with the cell to its left. Unmerge them."
        if row > top and left < len(grid.rows.get(row, [])):
            grid.rows[row][left] = value
            grid.continued.add((row, left))
            if (top, left) in grid.faults:
                grid.faults[row, left] = grid.faults[top, left]
