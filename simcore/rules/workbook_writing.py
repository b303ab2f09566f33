"""A rule book's decks as one workbook that is pleasant to edit."""

import io
import textwrap
from collections import ChainMap
from collections.abc import Callable
from functools import cache
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import quote_sheetname

from .book import RuleBook
from .headers import NAME
from .provenance import assumed_columns
from .values import Choice, Number, Reference, Source, Switch, Value

GUIDE = "Read me"
_GUIDE_WIDTHS = (16, 22, 48, 70)
_LINE_HEIGHT = 15
_WIDEST = 44
# Excel's own limits.
_LONGEST_SHEET_NAME = 31
_LONGEST_MESSAGE = 255
_LOOKS: dict[str, dict[str, Any]] = {
    "heading": {"bold": True, "font_color": "#FFFFFF", "bg_color": "#1F4E79"},
    # As text, so that a spreadsheet makes no date of 3-4 and no formula of +1 Card.
    "name": {"num_format": "@", "bold": True},
    "text": {"num_format": "@"},
    "number": {"align": "center"},
    "stand-in": {"bg_color": "#FFF2CC", "border": 1, "border_color": "#D9D9D9"},
    "quiet": {"font_color": "#767676"},
    "prose": {"text_wrap": True, "valign": "top"},
}
_ADVICE = (
    "Each sheet is a deck, and each row a card. Add, rename, sort and delete rows as you like, "
    "and add columns of your own. Save, then run the folder that holds this file.",
    "Yellow cells were our stand-ins when this file was written, and the column “assumed” names "
    "them again. Neither is read back: a cell counts as yours once its value differs.",
    "When a whole deck matches the real cards, add its name to “checked” in rules.toml. That file "
    "also holds the rules that are not on cards.",
)


def sheet_names(book: RuleBook) -> dict[str, str]:
    return {
        deck: deck if len(deck) <= _LONGEST_SHEET_NAME else f"{deck[:27]} {place}"
        for place, deck in enumerate(book.decks, start=1)
    }


def deck_workbook(book: RuleBook) -> bytes:
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        style = cache(
            lambda *looks: workbook.add_format(dict(ChainMap(*map(_LOOKS.__getitem__, looks))))
        )
        for deck, name in sheet_names(book).items():
            _write_deck(workbook.add_worksheet(name), book, deck, style)
        _write_guide(workbook.add_worksheet(GUIDE), book, style)
        for sheet in workbook.worksheets():
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)
    return content.getvalue()


def _write_deck(sheet: Any, book: RuleBook, deck: str, style: Callable[..., Any]) -> None:
    cards, columns = book.decks[deck], book.game.columns[deck]
    assumed = {name: assumed_columns(book, deck, name) for name in cards}
    table: dict[str, list[Any]] = {NAME: list(cards)}
    table |= {column: [card[column] for card in cards.values()] for column in columns}
    if any(assumed.values()):
        table[Source.ASSUMED.value] = [" ".join(each) or None for each in assumed.values()]
    for index, (column, cells) in enumerate(table.items()):
        kind = "number" if isinstance(columns.get(column), Number) else "text"
        look = {NAME: "name", Source.ASSUMED.value: "quiet"}.get(column, kind)
        longest = max(len(column) + 2, *(len(str(cell or "")) for cell in cells), 0)
        sheet.set_column(index, index, min(longest + 3, _WIDEST), style(look))
        sheet.write_string(0, index, column, style("heading", kind))
        for row, (name, cell) in enumerate(zip(cards, cells, strict=True), start=1):
            # A word, because TRUE is shown in the spreadsheet's language.
            shown = ("yes" if cell else "no") if isinstance(cell, bool) else cell
            write = sheet.write_string if isinstance(shown, str) else sheet.write
            looks = (look, "stand-in") if column in assumed[name] else (look,)
            write(row, index, shown, style(*looks))
        if column in columns:
            _guide_typing(sheet, book, deck, index, columns[column])
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(cards), len(table) - 1)


def _guide_typing(sheet: Any, book: RuleBook, deck: str, index: int, declared: Value) -> None:
    """A note on the heading, and a range or a drop-down list for the cells."""
    takes = f"Takes {_allowed(declared)}."
    note = f"{declared.description} {takes}"[:_LONGEST_MESSAGE]
    sheet.data_validation(0, index, 0, index, {"validate": "any", "input_message": note})
    rule: dict[str, Any] = {}
    if isinstance(declared, Number):
        limits = {"minimum": declared.low, "maximum": declared.high}
        rule = {"validate": "integer", "criteria": "between", **limits}
    elif isinstance(declared, Switch):
        rule = {"validate": "list", "source": ["yes", "no"]}
    elif isinstance(declared, Choice) and len(declared.allowed) <= _LONGEST_MESSAGE:
        rule = {"validate": "list", "source": list(declared.choices)}
    elif isinstance(declared, Reference):
        other = quote_sheetname(sheet_names(book)[declared.deck])
        last = book.game.decks[declared.deck].shape[0] + 1
        rule = {"validate": "list", "source": f"={other}!$A$2:$A${last}"}
    if rule:
        rule |= {"error_type": "warning", "error_message": takes[:_LONGEST_MESSAGE]}
        sheet.data_validation(1, index, book.game.decks[deck].shape[0], index, rule)


def _allowed(declared: Value) -> str:
    allowed = "yes, no" if isinstance(declared, Switch) else declared.allowed
    return f"{allowed}, or a blank" if declared.optional else allowed


def _write_guide(sheet: Any, book: RuleBook, style: Callable[..., Any]) -> None:
    for index, width in enumerate(_GUIDE_WIDTHS):
        sheet.set_column(index, index, width, style("prose"))
    sheet.write_string(0, 0, f"The cards of {book.game.title}", style("name"))
    # A user's own game has no stand-ins.
    advised = _ADVICE[:1] if book.game.plugin else _ADVICE
    for row, advice in enumerate(advised, start=1):
        sheet.merge_range(row, 0, row, 3, advice, style("prose"))
        sheet.set_row(row, 2 * _LINE_HEIGHT + 2)
    row = len(advised) + 2
    sheet.write_row(row, 0, ("Sheet", "Column", "Takes", "Means"), style("heading"))
    for deck, name in sheet_names(book).items():
        for column, declared in book.game.columns[deck].items():
            row += 1
            texts = name, column, _allowed(declared), declared.description
            lines = max(map(len, map(textwrap.wrap, texts, _GUIDE_WIDTHS)))
            sheet.set_row(row, lines * _LINE_HEIGHT + 1)
            for index, text in enumerate(texts):
                sheet.write_string(row, index, text, style("prose"))
