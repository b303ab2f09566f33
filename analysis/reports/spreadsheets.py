"""A document's tables as CSV files, and as a workbook."""

import csv
import io
import math
from collections.abc import Mapping
from pathlib import Path

from ...simcore.files import write_whole
from ...simcore.rules.rows import FORMULA_STARTS
from ..statistics.rows import Rows
from .document import Document

_WIDEST_COLUMN = 110


def _as_sheet(rows: Rows) -> list[list[object]]:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return [list(columns), *([row.get(column) for column in columns] for row in rows)]


def write_tables(tables: Mapping[str, Rows], folder: Path, *, if_missing: bool = False) -> None:
    for name, rows in tables.items():
        if rows and not (if_missing and (folder / f"{name}.csv").exists()):
            text = io.StringIO()
            csv.writer(text).writerows(map(_cell, row) for row in _as_sheet(rows))
            # Without the byte-order mark, Excel misreads every letter outside ASCII.
            write_whole(folder / f"{name}.csv", text.getvalue().encode("utf-8-sig"))


def _cell(value: object) -> object:
    if isinstance(value, str) and value.startswith(FORMULA_STARTS):
        return f"'{value}"
    return None if isinstance(value, float) and math.isnan(value) else value


def workbook(document: Document) -> bytes:
    from xlsxwriter import Workbook

    sheets, content = _sheets(document), io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        bold, prose = book.add_format({"bold": True}), book.add_format({"text_wrap": True})
        decimal = book.add_format({"num_format": "0.0000"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for column, cells in enumerate(zip(*rows, strict=True)):
                longest = max(len(cell) for cell in cells if isinstance(cell, str))
                sheet.set_column(column, column, min(max(longest + 2, 10), _WIDEST_COLUMN))
                for row, cell in enumerate(cells):
                    # Always as a string, so that a card called "=1+1" is no formula.
                    if isinstance(cell, str):
                        style = prose if len(cell) > _WIDEST_COLUMN else None
                        sheet.write_string(row, column, cell, style if row else bold)
                    elif not isinstance(cell, float):
                        sheet.write(row, column, cell)
                    elif math.isfinite(cell):
                        sheet.write_number(row, column, cell, decimal)
    return content.getvalue()


def _sheets(document: Document) -> dict[str, list[list[object]]]:
    """A summary, then each table that has rows, then the rule values."""
    about = [document.title, document.subtitle, *document.warnings, document.overview]
    about += [*(finding.text for finding in document.findings), *document.notes]
    about += [*document.assumptions, document.command]
    values = [
        {"path": path, "value": each.value, "source": each.source.value}
        for path, each in (document.rules.values if document.rules else {}).items()
    ]
    tables = {**document.tables, **document.more_sheets(), "rules": values}
    summary: list[list[object]] = [[line] for line in about]
    return {"Summary": summary} | {
        name.replace("_", " ").capitalize(): _as_sheet(rows)
        for name, rows in tables.items()
        if rows
    }
