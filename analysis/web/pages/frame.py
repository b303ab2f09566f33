"""What surrounds every view of a project: its name, the tabs, the table and the edits so far."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from nicegui import events, ui

from ...formatting import capitalised
from ..project import Project
from ..stored import Draft
from ..tasks.sheet import Sheet
from .ask import AskView
from .edits import edits_of
from .play import PlayView
from .tweak import TweakView
from .versions import VersionsView
from .watch import WatchView
from .widgets import (
    ICON,
    Region,
    View,
    address_of,
    box,
    button,
    choice,
    heading,
    icon_button,
    sentence,
    style_page,
    tab_bar,
)

_GAME_COUNTS = 200, 2_000, 10_000, 50_000, 200_000, 1_000_000
_MOST_CHIPS = 8
_TWEAK, _WATCH = "tweak", "watch"


def project_page(project: Project, view: str) -> None:
    style_page("tippingpoint")
    frame = _Frame(project, view)
    project.changed.subscribe(frame.update)
    frame.update()


class _Frame:
    def __init__(self, project: Project, view: str) -> None:
        self._project = project
        self._views: dict[str, Callable[[], View]] = {
            _TWEAK: lambda: TweakView(project, partial(self._go_to, _WATCH)),
            "versions": lambda: VersionsView(project, partial(self._go_to, _TWEAK)),
            "ask": lambda: AskView(project, partial(self._go_to, _TWEAK)),
            _WATCH: lambda: WatchView(project),
            "play": lambda: PlayView(project),
        }
        self._name = view if view in self._views else _TWEAK
        self._view: View | None = None
        with box("bar", "header"):
            with ui.link(target="/start").props('aria-label="All games" title="All games"'):
                ui.html(ICON, sanitize=False).classes("logo")
            self._title = heading(project.source, 1)
            self._tabs = tab_bar(self._name, self._go_to)
            with self._tabs.props("narrow-indicator"):
                for name in self._views:
                    ui.tab(name, name.capitalize()).props(":ripple=false")
            with box("tools"):
                self._undo = icon_button("undo", "Undo", project.undo)
                self._redo = icon_button("redo", "Redo", project.redo)
        with box("setup"):
            self._table, self._chips = Region("table-choices"), Region("chips")
        self._failure = Region("failure")
        with box("view", "main"):
            self._body = Region("body")
        ui.keyboard(self._on_key, ignore=["input", "textarea"])

    def update(self) -> None:
        project, sheet, draft = self._project, self._project.sheet, self._project.draft
        self._undo.set_enabled(project.can_undo)
        self._redo.set_enabled(project.can_redo)
        self._failure.show(project.measuring.error, self._show_failure)
        if sheet is None:
            self._body.show(project.measuring.is_busy, self._show_opening)
            return
        if self._title.text != sheet.title:
            self._title.set_text(sheet.title)
            ui.page_title(f"{sheet.title} - tippingpoint")
        table = sheet.mode, sheet.players, sheet.modes, sheet.table, sheet.tables
        players = (
            sheet.strategies,
            sheet.table_strategies,
            project.found.strategies,
            draft.strategies,
        )
        self._table.show(
            (table, players, draft.every_count, draft.games), partial(self._choose, sheet)
        )
        self._chips.show([(e.text, e.is_wrong) for e in edits_of(project)], self._show_edits)
        self._body.show(self._name, self._build_view)
        if self._view:
            self._view.update()

    def _build_view(self) -> None:
        self._view = self._views[self._name]()

    def _go_to(self, name: str) -> None:
        if name != self._name:
            self._name = name
            self._tabs.set_value(name)
            with self._tabs:
                ui.navigate.history.replace(address_of(self._project.source, name).lstrip("/"))
            self.update()

    def _on_key(self, event: events.KeyEventArguments) -> None:
        is_command = event.action.keydown and (event.modifiers.ctrl or event.modifiers.meta)
        if is_command and event.key.name.lower() == "z":
            (self._project.redo if event.modifiers.shift else self._project.undo)()

    def _show_opening(self) -> None:
        if self._project.measuring.is_busy:
            with box("empty").props("role=status"):
                ui.spinner(size="28px")
                heading(f"Opening {self._project.source}", 3)
                ui.label("Reading its rules and cards.")

    def _show_failure(self) -> None:
        project = self._project
        if not project.measuring.error:
            return
        with box("banner bad").props("role=alert"):
            ui.icon("error_outline")
            with box("grow"):
                sentence(project.measuring.error).classes("message")
                kept = " The last good result stays below." if project.result else ""
                ui.label(
                    f"The games start again when you save a file or make an edit.{kept}"
                ).classes("quiet")
            button("Try again", project.reread)
            if project.draft != (fresh := Draft(games=project.draft.games)):
                button("Drop my edits", lambda: project.edit(**dict(fresh)))

    def _choose(self, sheet: Sheet) -> None:
        project, draft = self._project, self._project.draft
        if sheet.tables:
            tables = {label: capitalised(label) for label in sheet.tables} | {"": "Plain rules"}
            choice("Table", tables, sheet.table, lambda t: project.edit(table=t)).classes("wide")
        if not sheet.table:
            self._choose_seats(sheet)
        if not sheet.table_strategies:
            named = [*sheet.strategies, *project.found.strategies, *draft.strategies]
            choice(
                "Who plays",
                {name: name if name in sheet.strategies else Path(name).name for name in named},
                list(draft.strategies or [sheet.default_strategy]),
                lambda chosen: project.edit(strategies=tuple(chosen)),
            ).classes("wide").props["max-values"] = sheet.players
        games = draft.games or sheet.default_games
        sizes = {count: f"{count:,}" for count in sorted({*_GAME_COUNTS, games})}
        choice("Games", sizes, games, lambda count: project.edit(games=count))
        deal = button("New deals", lambda: project.edit(seed=project.draft.seed + 1), "text")
        deal.props["title"] = "Play other games, to see whether what you have found was luck."
        if len(sheet.every_table) > 1:
            ui.switch(
                "Every table" if sheet.table else "Every player count",
                value=draft.every_count,
                on_change=lambda event: project.edit(every_count=event.value),
            ).props("dense size=sm")

    def _choose_seats(self, sheet: Sheet) -> None:
        project = self._project

        def seat(mode: str, players: int) -> None:
            counts = sheet.modes[mode]
            chosen = players if players in counts else None
            strategies = project.draft.strategies[: chosen or min(counts)]
            project.edit(mode=mode, players=chosen, strategies=strategies)

        if len(sheet.modes) > 1:
            modes = {name: capitalised(name) for name in sheet.modes}
            choice("Mode", modes, sheet.mode, lambda m: seat(m, sheet.players)).classes("wide")
        counts = {count: str(count) for count in sheet.modes[sheet.mode]}
        choice("Players", counts, sheet.players, partial(seat, sheet.mode))

    def _show_edits(self) -> None:
        project, edits = self._project, edits_of(self._project)
        for edit in edits[-_MOST_CHIPS:]:
            with box("chip wrong" if edit.is_wrong else "chip"):
                ui.label(edit.text)
                icon_button("close", f"Take back: {edit.text}", edit.take_back)
        if len(edits) > _MOST_CHIPS:
            ui.label(f"and {len(edits) - _MOST_CHIPS} earlier").classes("quiet")
        if edits:
            button("Reset", lambda: project.start_from("", ""), "text")
