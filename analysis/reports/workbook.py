"""A report's tables as a spreadsheet."""

import io
import math
from collections.abc import Mapping, Sequence

from xlsxwriter import Workbook

_WIDEST_COLUMN = 110


def workbook(sheets: Mapping[str, Sequence[Sequence[object]]]) -> bytes:
    content = io.BytesIO()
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
                    elif not math.isnan(cell):
                        sheet.write_number(row, column, cell, decimal)
    return content.getvalue()
