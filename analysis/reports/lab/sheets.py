"""An experiment's tables as CSV files, and as a workbook's sheets."""

import csv
import io
import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from ....simcore.files import write_whole
from ....simcore.rules.tables import FORMULA_STARTS
from ....simcore.runs.manifest import StoredRules
from ...statistics.lab.answer import Rows


def as_sheet(rows: Rows) -> list[list[object]]:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return [list(columns), *([row.get(column) for column in columns] for row in rows)]


def workbook_sheets(
    title: str, about: Sequence[str], tables: Mapping[str, Rows], rules: StoredRules
) -> dict[str, list[list[object]]]:
    """A summary, then each table that has rows, then the rule values."""
    values = [
        {"path": path, "value": each.value, "source": each.source.value}
        for path, each in rules.values.items()
    ]
    named = {
        name.replace("_", " ").capitalize(): as_sheet(rows)
        for name, rows in {**tables, "rules": values}.items()
        if rows
    }
    return {"Summary": [[line] for line in (title, *about)], **named}


def write_tables(tables: Mapping[str, Rows], folder: Path) -> None:
    for name, rows in tables.items():
        if rows:
            text = io.StringIO()
            csv.writer(text).writerows(map(_cell, row) for row in as_sheet(rows))
            # Without the byte-order mark, Excel misreads every letter outside ASCII.
            write_whole(folder / f"{name}.csv", text.getvalue().encode("utf-8-sig"))


def _cell(value: object) -> object:
    if isinstance(value, str) and value.startswith(FORMULA_STARTS):
        return f"'{value}"
    return None if isinstance(value, float) and math.isnan(value) else value
