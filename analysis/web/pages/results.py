"""What the draft does to the game, sharpening as the games come in."""

from collections.abc import Callable
from typing import Any

from nicegui import ui

from ....simcore.errors import listed
from ...formatting import code
from ..project import Project
from ..tasks.games import Search
from ..tasks.live import Result
from .charts import course_chart, length_chart
from .widgets import Drawn, Region, box, button, command_box, heading, sentence


class Results:
    def __init__(self, project: Project, go_to_watch: Callable[[], None]) -> None:
        self._project, self._go_to_watch = project, go_to_watch
        self._shown: Result | None = None
        self._status = Drawn("results.status", "result-status").props("role=status")
        self._notice = Region("stack")
        with box("figures") as self._figures:
            self._headlines = Drawn("results.headlines")
            self._tables = Drawn("results.tables")
            with box("panels"):
                self._charts = Region("contents")
                self._panels = Drawn("results.panels", "contents", self._watch_like)
            self._verdict = Drawn("results.verdict", on_button=self._watch_game)
            self._notes = Region("notes")

    def update(self) -> None:
        project, result = self._project, self._project.result
        assert project.sheet
        self._status.show(project)
        files_changed = project.sheet.files_changed and not project.draft.before
        notices = files_changed, project.sheet.table_changes
        self._notice.show(notices, lambda: self._build_notices(*notices))
        is_final = bool(result and result.command)
        state = "stale" if not project.is_current else "final" if is_final else "provisional"
        self._figures.classes(replace=f"figures {state}")
        self._tables.show(project.by_table, bool(project.sheet.table))
        self._verdict.show(result, project.is_current)
        if result is None:
            self._headlines.show(None)
        elif result is not self._shown:
            self._shown = result
            self._show(result)
        shown = project.by_table.values() or (result,)
        commands = [each.command for each in shown if each and each.command]
        self._notes.show(
            (commands, result and result.warnings), lambda: self._build_notes(commands)
        )

    def _build_notices(self, files_changed: bool, table_changes: tuple[str, ...]) -> None:
        if files_changed:
            with box("banner"):
                ui.icon("sync")
                text = "Your files have changed. Before is how they were when you opened them."
                ui.label(text).classes("grow")
                button("Make this the new Before", self._project.accept_files)
        if table_changes:
            with box("banner"):
                ui.icon("info_outline")
                changes = listed(map(code, table_changes))
                text = f"This table makes its own changes on top of your edits: {changes}."
                sentence(text).classes("grow")

    def _show(self, result: Result) -> None:
        figures = result.figures
        self._headlines.show(figures)
        self._panels.show(figures, bool(result.command))
        band = "The line is the middle game, and the band holds the middle half."
        charts = {
            (course.title, band): course_chart(course, figures.round_word)
            for course in figures.courses
        }
        charts = {
            **dict(list(charts.items())[:1]),
            ("How long games last", ""): length_chart(figures),
            **charts,
        }
        self._charts.show(list(charts), lambda: self._build_charts(charts))
        for chart, options in zip(self._drawn, charts.values(), strict=True):
            chart.options.update(options)

    def _build_charts(self, charts: dict[tuple[str, str], dict[str, Any]]) -> None:
        self._drawn = []
        for place, ((title, note), options) in enumerate(charts.items()):
            with box("card chart later" if place > 1 else "card chart"):
                heading(title, 3).props["title"] = note
                self._drawn.append(ui.echart(options, renderer="svg"))

    def _build_notes(self, commands: list[str]) -> None:
        if commands and self._shown:
            for warning in self._shown.warnings:
                sentence(warning).classes("caution")
            ui.label("To get the same figures in a terminal:").classes("quiet")
            for command in commands:
                command_box(command)
            ui.label(
                "Computer players played these games, and people play differently. Ranges are 95% "
                "intervals, which cover the luck of this sample only. In a chart, the line is the "
                "middle game and the band holds the middle half."
            ).classes("quiet")

    def _watch_game(self, game: str) -> None:
        self._project.watch(int(game))
        self._go_to_watch()

    def _watch_like(self, metric: str) -> None:
        assert self._shown
        if figure := self._shown.figures.by_metric.get(metric):
            self._project.find(Search(**figure.games_like))
            self._go_to_watch()
