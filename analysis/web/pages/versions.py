"""The versions that a designer has kept, side by side."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from ....simcore.errors import InputError
from ..project import Project
from ..stored import Version
from ..worker import TaskError
from .edits import edits_of
from .widgets import (
    Drawn,
    Region,
    Status,
    address_of,
    box,
    button,
    command_box,
    empty_state,
    heading,
    text_box,
)


class VersionsView:
    def __init__(self, project: Project, go_to_tweak: Callable[[], None]) -> None:
        self._project, self._go_to_tweak = project, go_to_tweak
        with box("page"):
            with box("card"):
                heading("Keep the rules as you have them now")
                with box("line"):
                    self._name = text_box("Name", maxlength=80).on("keydown.enter", self._keep)
                    self._note = text_box("Note").classes("grow").on("keydown.enter", self._keep)
                    button("Keep version", self._keep, "primary")
                    self._export_menu(None, "Export")
                self._problem = ui.label().classes("problem").props("role=alert")
                self._written = Region("stack")
            self._status = Status(project.comparing, "Playing every version on the same deals.")
            self._table = Drawn("results.side_by_side")
            self._list = Region("version-cards")
            self._command = Region("stack")

    def update(self) -> None:
        project = self._project
        project.compare_versions()
        compared = project.side_by_side
        self._status.update()
        self._table.show(compared, project.versions)
        self._list.show(project.versions, self._build_list)
        command = compared.command if compared else ""
        self._command.show(command, lambda: command_box(command) if command else None)

    def _build_list(self) -> None:
        if not self._project.versions:
            empty_state(
                "bookmark_border",
                "No versions yet",
                "Keep one whenever you like what you see. Versions are played side by side here, "
                "and each is a rules folder that every command reads.",
            )
        for folder, version in reversed(self._project.versions.items()):
            with box("card version"):
                heading(version.name, 3)
                ui.label(f"{version.saved:%d %b %Y, %H:%M}").classes("quiet")
                ui.label(version.note)
                with box("chips"):
                    for change in version.changes:
                        ui.label(change).classes("chip plain")
                ui.label(folder).classes("code quiet")
                with box("line"):
                    button("Go back to this", partial(self._go_back, folder))
                    button("Use as Before", partial(self._compare_with, folder))
                    self._export_menu(folder, "Export")

    def _export_menu(self, folder: str | None, text: str) -> None:
        with button(text, lambda: None).props("icon-right=expand_more"), ui.menu():
            ui.menu_item("As a rules folder", partial(self._export, folder, False))
            ui.menu_item("With the cards in a workbook", partial(self._export, folder, True))

    def _go_back(self, folder: str) -> None:
        self._project.start_from(folder, self._project.draft.before)
        self._go_to_tweak()

    def _compare_with(self, folder: str) -> None:
        self._project.edit(before=folder)
        self._go_to_tweak()

    async def _keep(self) -> None:
        changes = tuple(edit.text for edit in edits_of(self._project) if edit.is_in_rules)
        version = Version(name=self._name.value.strip(), note=self._note.value, changes=changes)
        try:
            await self._project.keep(version)
        except (InputError, TaskError, OSError) as error:
            self._problem.set_text(str(error))
        else:
            self._problem.text = self._name.value = self._note.value = ""

    async def _export(self, folder: str | None, xlsx: bool) -> None:
        try:
            written = (await self._project.export(folder, xlsx)).as_posix()
        except TaskError as error:
            self._problem.set_text(str(error))
            return

        def show() -> None:
            with box("banner").props("role=status"):
                ui.icon("check_circle_outline")
                ui.label(f"Written to {written}").classes("grow")
                ui.link("Open it here, and follow its files", address_of(written))

        self._written.show(written, show)
