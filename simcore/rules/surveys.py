"""What a sheet's XML says beyond its values.

fastexcel gives an error cell or an uncalculated formula as a blank, knows nothing of merged, hidden
or struck-through cells, and allocates the whole rectangle up to the farthest cell. So a sheet is
surveyed before fastexcel reads it.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from xml.etree.ElementTree import Element, iterparse

from ..errors import InputError
from .grids import MOST_COLUMNS, MOST_ROWS, shows_error, tidy

YES = ("1", "true")
BECAME_A_DATE = "is a date or a time. Format the cell as text and type it again."
_NEVER_CALCULATED = (
    "is a formula that was never calculated. "
    "Open the workbook in a spreadsheet, recalculate it and save it."
)

Place = tuple[int, int]


@dataclass
class Survey:
    """What a sheet says about its cells. A `merged` range is given by its first and last cell."""

    numbers: set[Place] = field(default_factory=set)
    faults: dict[Place, str] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    struck: set[Place] = field(default_factory=set)
    merged: list[tuple[Place, Place]] = field(default_factory=list)


def refuse_beyond_limit(where: str, place: Place, cell: str = "a cell") -> None:
    if place[0] > MOST_ROWS or place[1] >= MOST_COLUMNS:
        raise InputError(
            f"{where}, row {place[0]}: {cell} is filled, and the limit is "
            f"{MOST_ROWS:,} rows and {MOST_COLUMNS} columns. Delete what lies beyond."
        )


def attributes(element: Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}


def survey_xlsx(where: str, xml: bytes, styles: Element, awaits_calculation: bool) -> Survey:
    survey, number, struck_styles = Survey(), 0, _struck_xlsx_styles(styles)
    for _, element in iterparse(io.BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]
        if tag == "mergeCell":
            corners = element.attrib["ref"].split(":")
            survey.merged.append((_place(corners[0]), _place(corners[-1])))
        elif tag == "row":
            number, column = int(element.get("r", number + 1)), -1
            if element.get("hidden") in YES:
                survey.hidden_rows.add(number)
            for cell in element:
                place = _place(cell.attrib["r"]) if cell.get("r") else (number, column + 1)
                column = place[1]
                if len(cell):
                    refuse_beyond_limit(where, place, f"cell {cell.get('r', '')}")
                    _survey_xlsx_cell(survey, cell, place, awaits_calculation)
                    if cell.get("s") in struck_styles:
                        survey.struck.add(place)
            element.clear()
    return survey


def _survey_xlsx_cell(survey: Survey, cell: Element, place: Place, is_stale: bool) -> None:
    kind, value = cell.get("t", "n"), cell.findtext("{*}v")
    is_missing = value is None or (not value and kind != "str")
    if kind == "e":
        survey.faults[place] = shows_error(tidy(value or ""))
    elif cell.find("{*}f") is not None and (is_missing or (is_stale and value == "0")):
        survey.faults[place] = _NEVER_CALCULATED
    elif kind in ("n", "d") and value:
        survey.numbers.add(place)


def _struck_xlsx_styles(styles: Element) -> set[str]:
    fonts = {
        str(number)
        for number, font in enumerate(styles.iterfind("{*}fonts/{*}font"))
        if any(strike.get("val", "1") in YES for strike in font.iterfind("{*}strike"))
    }
    formats = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(number) for number, each in formats if each.get("fontId") in fonts}


def _place(reference: str) -> tuple[int, int]:
    ((letters, digits),) = re.findall(r"^([A-Z]{1,3})([0-9]+)$", reference.upper())
    column = 0
    for letter in letters:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(digits), column - 1


def ods_styles(content: Element, key: str, *unless: str) -> set[str]:
    """The names of the styles that set the property `key`, other than to one of `unless`."""
    return {
        attributes(style)["name"]
        for style in content.iterfind(".//{*}style")
        if any(attributes(each).get(key) not in (None, *unless) for each in style)
    }


def ods_extent(table: Element) -> Place:
    """The last row and the last column that hold a value."""
    spans = [(rows[-1], columns[-1]) for rows, columns, _, _ in _ods_cells(table)]
    return max((row for row, _ in spans), default=0), max((at for _, at in spans), default=0)


def survey_ods(where: str, content: Element, table: Element) -> Survey:
    refuse_beyond_limit(where, ods_extent(table))
    survey, struck_styles = Survey(), ods_styles(content, "text-line-through-style", "none")
    for rows, columns, row, cell in _ods_cells(table):
        kinds = {value for key, value in cell.items() if key.endswith("}value-type")}
        given, places = attributes(cell), list(product(rows, columns))
        if attributes(row).get("visibility", "visible") != "visible":
            survey.hidden_rows.update(rows)
        if {given.get("style-name")} & struck_styles:
            survey.struck.update(places)
        if "error" in kinds:
            survey.faults |= dict.fromkeys(places, shows_error(tidy("".join(cell.itertext()))))
        elif kinds & {"date", "time"}:
            survey.faults |= dict.fromkeys(places, BECAME_A_DATE)
        elif not kinds and not len(cell):
            survey.faults |= dict.fromkeys(places, _NEVER_CALCULATED)
        down, across = (int(given.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns"))
        if down * across > 1:
            survey.merged.append((places[0], (rows[0] + down - 1, columns[0] + across - 1)))
    return survey


def _ods_cells(table: Element) -> Iterator[tuple[range, range, Element, Element]]:
    """Each cell with a value or a formula, its row, and the rows and columns that repeat it."""
    rows = range(1)
    for row in table.iterfind(".//{*}table-row"):
        rows, columns = _following(rows, row, "rows"), range(0)
        for cell in row:
            columns = _following(columns, cell, "columns")
            if attributes(cell).keys() & {"value-type", "value", "formula"}:
                yield rows, columns, row, cell


def _following(before: range, element: Element, way: str) -> range:
    repeats = max(int(attributes(element).get(f"number-{way}-repeated", 1)), 1)
    return range(before.stop, before.stop + repeats)
