"""Reading a sheet of a workbook as a grid: its values from fastexcel, the rest from a survey."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

from ..errors import InputError
from .grids import MERGED_SIDEWAYS, MOST_COLUMNS, MOST_ROWS, Grid, tidy
from .surveys import (
    BECAME_A_DATE,
    YES,
    Place,
    Survey,
    attributes,
    ods_extent,
    ods_styles,
    refuse_beyond_limit,
    survey_ods,
    survey_xlsx,
)

SUFFIXES = (".xlsx", ".xlsm", ".ods", ".xls")
MOST_UNPACKED_BYTES = 20_000_000
_MOST_ODS_CELLS = 5_000_000
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_BOOK = "xl/workbook.xml"
_LINKS = "xl/_rels/workbook.xml.rels"
_STYLES = "xl/styles.xml"
_CONTENT = "content.xml"
_DATE = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d(\.\d+)?")


class Workbook:
    """`sheets` are the names of all its sheets, and `visible` of those that are not hidden."""

    path: Path
    sheets: list[str]
    visible: list[str]

    def grid(self, sheet: str) -> Grid:
        where = f"{self.path}, sheet {sheet}"
        with _reading(self.path):
            content, survey = self._surveyed(where, sheet)
            rows = _values(where, content, sheet)
        grid = Grid(where, rows, survey.faults, set(), survey.hidden_rows, survey.struck)
        for place in survey.numbers:
            if not grid.cell(*place) or _DATE.fullmatch(grid.cell(*place)):
                grid.faults[place] = BECAME_A_DATE
        width = max(map(len, rows.values()), default=0)
        for row, _ in grid.faults:
            rows.setdefault(row, [""] * width)
        for first, last in survey.merged:
            _spread(grid, first, last)
        return grid

    def _surveyed(self, where: str, sheet: str) -> tuple[bytes, Survey]:
        """A workbook that holds the sheet and is safe to hand to fastexcel, and its survey."""
        raise NotImplementedError


def open_workbook(path: Path) -> Workbook | None:
    """None if it is no workbook, since some programs give delimited text such an extension."""
    if path.name.startswith("~$"):
        raise InputError(f"{path} is Excel's lock file. The workbook is {path.name[2:]}.")
    with _reading(path):
        with path.open("rb") as file:
            start = file.read(4)
        if start == _ZIP:
            return _Ods(path) if _unpack(path, _CONTENT) else _Xlsx(path)
        return _Xls(path) if start == _OLD_EXCEL else None


class _Xlsx(Workbook):
    def __init__(self, path: Path) -> None:
        self.path, self.visible = path, []
        self._shared = _unpack(path, _BOOK, _LINKS, _STYLES, "_rels/.rels", "xl/sharedStrings.xml")
        book, links = (ElementTree.fromstring(self._shared[part]) for part in (_BOOK, _LINKS))
        targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
        self._parts = {}
        for sheet in map(attributes, book.iterfind("{*}sheets/{*}sheet")):
            self._parts[sheet["name"]] = posixpath.join("/xl", targets[sheet["id"]])[1:]
            if sheet.get("state", "visible") == "visible":
                self.visible.append(sheet["name"])
        self.sheets = list(self._parts)
        self._styles = ElementTree.fromstring(self._shared.get(_STYLES, b"<none/>"))
        # A script's workbook asks for this, and holds 0 for each formula until it is done.
        self._awaits_calculation = any(
            each.get("fullCalcOnLoad") in YES for each in book.iterfind("{*}calcPr")
        )

    def _surveyed(self, where: str, sheet: str) -> tuple[bytes, Survey]:
        part = self._parts[sheet]
        parts = self._shared | _unpack(self.path, part)
        return _pack(parts), survey_xlsx(where, parts[part], self._styles, self._awaits_calculation)


class _Ods(Workbook):
    def __init__(self, path: Path) -> None:
        self.path = path
        self._parts = _unpack(path, "mimetype", "META-INF/manifest.xml", _CONTENT)
        self._content = ElementTree.fromstring(self._parts[_CONTENT])
        tables = self._content.iterfind("{*}body/{*}spreadsheet/{*}table")
        self._tables = {attributes(table)["name"]: table for table in tables}
        self.sheets = list(self._tables)
        hidden = ods_styles(self._content, "display", "true")
        self.visible = [
            name
            for name, table in self._tables.items()
            if attributes(table).get("style-name") not in hidden
        ]

    def _surveyed(self, where: str, sheet: str) -> tuple[bytes, Survey]:
        survey = survey_ods(where, self._content, self._tables[sheet])
        # fastexcel reads all the sheets of such a workbook at once.
        extents = map(ods_extent, self._tables.values())
        if sum(rows * (column + 1) for rows, column in extents) > _MOST_ODS_CELLS:
            raise _too_large(self.path, f"{_MOST_ODS_CELLS:,} cells")
        return _pack(self._parts), survey


class _Xls(Workbook):
    """Excel's format until 2007. It is not XML, so there is no survey."""

    def __init__(self, path: Path) -> None:
        import fastexcel

        if path.stat().st_size > MOST_UNPACKED_BYTES:
            raise _too_large(path, f"{MOST_UNPACKED_BYTES // 10**6} MB")
        self.path, self._content = path, path.read_bytes()
        reader = fastexcel.read_excel(self._content)
        self.sheets = reader.sheet_names
        self.visible = [
            name for name in self.sheets if reader.load_sheet(name, n_rows=0).visible == "visible"
        ]

    def _surveyed(self, where: str, sheet: str) -> tuple[bytes, Survey]:
        return self._content, Survey()

    def grid(self, sheet: str) -> Grid:
        grid = super().grid(sheet)
        for number, row in grid.rows.items():
            dates = [(number, index) for index, cell in enumerate(row) if _DATE.fullmatch(cell)]
            grid.faults.update(dict.fromkeys(dates, BECAME_A_DATE))
        grid.cautions.append(
            f"{self.path}: in an .xls file, an error or a merged cell reads as a blank, and hidden "
            "or struck-through rows are played unnoticed. Save it as .xlsx to have them checked."
        )
        return grid


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    import fastexcel

    damage = (zipfile.BadZipFile, zlib.error, EOFError, ElementTree.ParseError, RuntimeError)
    try:
        yield
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from None
    except (*damage, LookupError, ValueError, fastexcel.FastExcelError):
        raise InputError(
            f"{path} is damaged, has a password or is no workbook. "
            "Open it, and save it again as an Excel workbook."
        ) from None


def _too_large(path: Path, limit: str) -> InputError:
    return InputError(
        f"{path} holds more than the limit of {limit}. Copy the cards into a new workbook."
    )


def _unpack(path: Path, *names: str) -> dict[str, bytes]:
    """Pictures and other sheets stay packed, so their size does not matter."""
    parts, room = {}, MOST_UNPACKED_BYTES
    with zipfile.ZipFile(path) as archive:
        packed = {name.replace("\\", "/").casefold(): name for name in archive.namelist()}
        for name in names:
            if name.casefold() in packed:
                with archive.open(packed[name.casefold()]) as part:
                    parts[name] = part.read(room + 1)
                room -= len(parts[name])
            if room < 0:
                raise _too_large(path, f"{MOST_UNPACKED_BYTES // 10**6} MB when unpacked")
    return parts


def _pack(parts: dict[str, bytes]) -> bytes:
    """Packed again, so that fastexcel meets only what was measured and surveyed."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def _values(where: str, content: bytes, sheet: str) -> dict[int, list[str]]:
    import fastexcel
    import polars as pl

    reader = fastexcel.read_excel(content)
    loaded = reader.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="string")
    if not loaded.width:
        return {}
    refuse_beyond_limit(where, (loaded.height, loaded.width - 1))
    margin = [""] * loaded.selected_columns[0].absolute_index
    rows = ([tidy(cell) if cell else "" for cell in row] for row in pl.DataFrame(loaded).rows())
    return {number: margin + row for number, row in enumerate(rows, start=1) if any(row)}


def _spread(grid: Grid, first: Place, last: Place) -> None:
    """A value that is merged down several rows belongs to each. One merged sideways is unclear."""
    (top, left), (bottom, right), value = first, last, grid.cell(*first)
    if not value and first not in grid.faults:
        return
    for row in range(top, min(bottom, MOST_ROWS) + 1):
        for column in range(left + 1, min(right + 1, MOST_COLUMNS)):
            grid.faults[row, column] = MERGED_SIDEWAYS
        if row > top and left < len(grid.rows.get(row, [])):
            grid.rows[row][left] = value
            grid.continued.add((row, left))
            if first in grid.faults:
                grid.faults[row, left] = grid.faults[first]
