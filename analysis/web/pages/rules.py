"""The rule values, each with its slider, switch or list."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from ....simcore.errors import fold
from ..project import Project
from ..tasks.sheet import Cell
from .edits import house_title
from .widgets import Region, box, button, choice, text_box

_SHORTEST_SLIDE = 5
_GROUPS = "From house rules", "Rules", "Where the rulebook is unclear"


class _Slider(ui.slider):
    # The server's echo of an earlier value would drag the thumb back during quick key presses.
    LOOPBACK = False


class RulesEditor:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._rows: list[_Row] = []
        cells = project.sheet.rules if project.sheet else []
        self._unfolded = {cell.whole for cell in cells if cell.path in project.draft.changes}
        self._headings: dict[str, ui.label] = {}
        self._search = text_box("", placeholder="Search the rules", **{"aria-label": "Search"})
        with self._search.classes("search").on_value_change(self._filter).add_slot("prepend"):
            ui.icon("search", size="18px")
        self._list = Region("scrolling")

    def update(self) -> None:
        assert self._project.sheet
        self._list.show(self._project.sheet.rules, self._build)
        for row in self._rows:
            row.update()

    def _build(self) -> None:
        assert self._project.sheet
        self._rows, self._headings = [], {}
        for group in _GROUPS:
            cells = [cell for cell in self._project.sheet.rules if _group_of(cell) == group]
            self._headings[group] = ui.label(group).classes("group")
            for cell in cells:
                has_seats = any(each.whole == cell.path for each in cells)
                unfold = partial(self._unfold, cell.path) if has_seats else None
                self._rows.append(_Row(self._project, cell, unfold))
        self._nothing = ui.label("No rule has those words.").classes("empty")
        self._filter()

    def _unfold(self, path: str) -> None:
        self._unfolded ^= {path}
        self._filter()

    def _filter(self) -> None:
        words, shown = fold(self._search.value or "").split(), set()
        for row in self._rows:
            text = fold(f"{row.cell.title} {row.cell.field.description} {row.cell.path}")
            is_folded = row.cell.whole and row.cell.whole not in self._unfolded
            row.box.set_visibility(not is_folded and all(word in text for word in words))
            if row.box.visible:
                shown.add(_group_of(row.cell))
        for group, label in self._headings.items():
            label.set_visibility(group in shown and shown != {"Rules"})
        self._nothing.set_visibility(not shown)


def _group_of(cell: Cell) -> str:
    return _GROUPS[0 if cell.field.house else 2 if cell.field.is_ruling else 1]


class _Row:
    def __init__(self, project: Project, cell: Cell, unfold: Callable[[], None] | None) -> None:
        self._project, self.cell, field = project, cell, cell.field
        self._shown: tuple[str, str] | None = None
        self._is_catching_up = False
        self._slider: ui.slider | None = None
        with box("rule part" if cell.whole else "rule") as self.box:
            with box("name"):
                ui.label(cell.title)
                if field.house:
                    ui.label(house_title(field.house)).classes("tag")
                elif cell.is_stand_in:
                    ui.label("stand-in").classes("tag assumed")
                if cell.scope:
                    ui.label(cell.scope).classes("tag")
                self._was = ui.label().classes("tag was")
            self._control = self._build_control().classes("control")
            self._control.props["aria-label"] = cell.title
            if not cell.whole:
                ui.label(field.description).classes("about")
            if field.kind == "number" and field.high > field.low:
                self._slider = self._build_slider()
            if unfold:
                button("Seat by seat", unfold, "text")
            self._problem = ui.label().classes("problem").props("role=alert")

    def _build_control(self) -> Any:
        cell, field = self.cell, self.cell.field
        if field.kind == "switch":
            return ui.switch(on_change=lambda e: self._set(str(e.value).lower())).props("dense")
        if field.kind == "choice":
            options = {each: each.replace("-", " ") for each in field.choices}
            return choice("", options, cell.value, self._set)
        if field.kind == "file":
            return ui.label(cell.value).props('title="Export the rules, and edit its text file."')
        # A value that is set later arrives once the page connects, over anything typed by then.
        value = self._project.value_of(cell)
        typed = text_box("", value, inputmode="numeric", title=field.allowed).classes("number")
        return typed.on("change", lambda event: self._set(str(event.args)))

    def _build_slider(self) -> ui.slider:
        """A declared range is mostly far wider than anybody would try, so it covers a part."""
        field, usual = self.cell.field, int(self.cell.value)
        reach = max(_SHORTEST_SLIDE, abs(usual) // field.step) * field.step
        low = max(usual - reach, usual - (usual - field.low) // field.step * field.step)
        slider = _Slider(min=low, max=min(field.high, usual + reach), step=field.step, value=usual)
        slider.props("dense track-size=3px thumb-size=14px").props["aria-label"] = self.cell.title
        return slider.on_value_change(lambda event: self._set(str(int(event.value or 0))))

    def _set(self, given: str) -> None:
        if not self._is_catching_up:
            self._project.set_values({self.cell.path: given})

    def update(self) -> None:
        cell, project = self.cell, self._project
        value, problem = project.value_of(cell), project.problems.get(cell.path, "")
        if (value, problem) == self._shown:
            return
        self._shown, self._is_catching_up = (value, problem), True
        if cell.field.kind == "switch":
            self._control.set_value(value == "true")
        elif cell.field.kind != "file":
            self._control.set_value(value)
        if self._slider and re.fullmatch(r"-?[0-9]{1,9}", value):
            self._slider.set_value(int(value))
        self._is_catching_up = False
        earlier = cell.value if cell.before is None else cell.before
        words = {"true": "on", "false": "off"}
        self._was.set_text(f"was {words.get(earlier, earlier)}" if value != earlier else "")
        self._problem.set_text(problem)
        state = "wrong" if problem else "changed" if value != earlier else ""
        self.box.classes(add=state, remove="wrong changed")
