"""Each deck as a grid that can be edited, and pasted into from a spreadsheet."""

import csv
import io
from collections.abc import Mapping
from typing import Any

from nicegui import events, ui

from ....simcore.errors import InputError, find
from ....simcore.rules.headers import NAME, Schema
from ....simcore.rules.layouts import Layout
from ....simcore.rules.values import Value, in_words
from ...formatting import capitalised
from ..project import Project
from ..tasks.sheet import Cell, Deck, Field
from .widgets import Region, box, choice

# Pasting is a part of AG Grid's paid edition, so the page takes the text itself.
_ON_PASTE = """(event) => {
    const cell = document.activeElement.closest(".ag-cell");
    if (cell && !cell.classList.contains("ag-cell-inline-editing")) {
        event.preventDefault();
        const row = cell.closest("[row-id]").getAttribute("row-id");
        emit(row, cell.getAttribute("col-id"), event.clipboardData.getData("text/plain"));
    }
}"""
_MARKS = "assumed", "changed", "wrong"


class CardsEditor:
    def __init__(self, project: Project) -> None:
        assert project.sheet
        self._project, self._name = project, project.sheet.decks[0].name
        self._rows: list[dict[str, Any]] = []
        with box("line deck-line"):
            self._choosing = Region()
            with box("key"):
                ui.label("Stand-in").classes("swatch assumed")
                ui.label("Changed").classes("swatch changed")
        self._problems = ui.label().classes("problem").props("role=alert")
        self._holder = Region("grid").on("paste", self._paste, js_handler=_ON_PASTE)
        ui.label(
            "Type in a cell, or select one and paste from a spreadsheet. "
            "A paste that starts with a header row replaces the whole deck."
        ).classes("hint")

    @property
    def _deck(self) -> Deck:
        assert self._project.sheet
        decks = self._project.sheet.decks
        return next((deck for deck in decks if deck.name == self._name), decks[0])

    def update(self) -> None:
        project, deck = self._project, self._deck
        assert project.sheet
        titles = {each.name: each.title for each in project.sheet.decks}
        self._choosing.show(titles, lambda: choice("Deck", titles, deck.name, self._choose))
        rows = [self._row(at, name, cells) for at, (name, cells) in enumerate(deck.cards.items())]
        self._holder.show((deck.name, deck.columns, list(deck.cards)), lambda: self._build(rows))
        if rows != self._rows:
            self._rows = rows
            # Not through its options, which would build the grid again and lose the focus.
            with self._grid.props.suspend_updates():
                self._grid.options["rowData"] = rows
            self._grid.run_grid_method("setGridOption", "rowData", rows)
            self._grid.run_grid_method("refreshCells", {"force": True, "suppressFlash": True})
        cells = [cell for card in deck.cards.values() for cell in card]
        wrong = [
            f"{c.title}. {project.problems[c.path]}" for c in cells if c.path in project.problems
        ]
        self._problems.set_text("\n".join(wrong))

    def _choose(self, name: str) -> None:
        self._name = name
        self.update()

    def _row(self, place: int, name: str, cells: list[Cell]) -> dict[str, Any]:
        row: dict[str, Any] = {"id": str(place), NAME: name, "marks": {}, "tips": {}}
        for column, cell in enumerate(cells):
            key, value = str(column), self._project.value_of(cell)
            earlier = cell.value if cell.before is None else cell.before
            mark, tip = "", ""
            if problem := self._project.problems.get(cell.path):
                mark, tip = "wrong", problem
            elif value != earlier:
                mark, tip = "changed", f"Was {earlier or 'blank'}."
            elif cell.is_stand_in:
                mark, tip = "assumed", "Our stand-in: the rulebook does not show this value."
            row[key], row["marks"][key], row["tips"][key] = value, mark, tip
        return row

    def _build(self, rows: list[dict[str, Any]]) -> None:
        name = {"field": NAME, "headerName": "Card", "pinned": "left", "editable": False}
        options = {
            "columnDefs": [name, *(_column(at, f) for at, f in enumerate(self._deck.columns))],
            "defaultColDef": {
                "editable": True,
                "sortable": False,
                "suppressMovable": True,
                "cellDataType": False,
                "cellClassRules": {
                    f":{mark}": f"p => p.data.marks[p.colDef.field] === '{mark}'" for mark in _MARKS
                },
            },
            "rowData": rows,
            ":getRowId": "p => p.data.id",
            "readOnlyEdit": True,
            "stopEditingWhenCellsLoseFocus": True,
            "enterNavigatesVerticallyAfterEdit": True,
            "enableBrowserTooltips": True,
            "suppressColumnVirtualisation": True,
            "autoSizeStrategy": {"type": "fitCellContents"},
            "rowHeight": 32,
            "headerHeight": 36,
        }
        self._rows, self._grid = rows, ui.aggrid(options, auto_size_columns=False)
        self._grid.on("cellEditRequest", self._edit, ["rowId", "colId", "newValue"])

    def _edit(self, event: events.GenericEventArguments) -> None:
        card = list(self._deck.cards.values())[int(event.args["rowId"])]
        given = event.args.get("newValue")
        path = card[int(event.args["colId"])].path
        self._project.set_values({path: "" if given is None else str(given)})

    def _paste(self, event: events.GenericEventArguments) -> None:
        (row, column, text), project, deck = event.args, self._project, self._deck
        try:
            block = list(csv.reader(io.StringIO(text, newline=""), delimiter="\t"))
            if block and _is_header(deck, block[0]):
                paths = {cell.path for card in deck.cards.values() for cell in card}
                changes = {p: v for p, v in project.draft.changes.items() if p not in paths}
                project.edit(decks=project.draft.decks | {deck.name: text}, changes=changes)
            else:
                place = None if column == NAME else int(column)
                project.set_values(pasted_values(deck, int(row), place, block))
        except (InputError, csv.Error) as error:
            ui.notify(f"Nothing was pasted. {error}", type="warning", multi_line=True)


def _column(place: int, field: Field) -> dict[str, Any]:
    column: dict[str, Any] = {
        "field": str(place),
        "headerName": capitalised(in_words(field.name)),
        "headerTooltip": f"{field.description} It takes {field.allowed}.",
        ":tooltip": "p => p.data.tips[p.colDef.field]",
    }
    if field.choices:
        column |= {
            "cellEditor": "agSelectCellEditor",
            "cellEditorParams": {"values": field.choices},
        }
    return column | ({"type": "rightAligned"} if field.kind == "number" else {})


def _is_header(deck: Deck, row: list[str]) -> bool:
    columns = dict.fromkeys((field.name for field in deck.columns), Value(description=""))
    return Schema(columns, Layout(deck.name)).count_headings(row) > 1


def pasted_values(
    deck: Deck, row: int, column: int | None, block: list[list[str]]
) -> Mapping[str, str]:
    """By path. With no `column`, each line of the `block` starts with its card's name."""
    names = list(deck.cards)[row : row + len(block)]
    if column is None:
        block = [line for line in block if line]
        try:
            names = [find(line[0], deck.cards, "card") for line in block]
        except InputError as error:
            raise InputError(f"{error} To add cards, paste the deck with its header row.") from None
        block, column = [line[1:] for line in block], 0
    width = max(map(len, block), default=0)
    if len(names) < len(block) or column + width > len(deck.columns):
        raise InputError(f"{len(block)} rows of {width} columns do not fit from that cell on.")
    return {
        cell.path: given
        for name, line in zip(names, block, strict=True)
        for cell, given in zip(deck.cards[name][column:], line or [""], strict=False)
    }
