"""The first page: choosing what to work on."""

from functools import partial

from nicegui import ui

from ....simcore.errors import InputError
from ....simcore.registry import find_game, game_names
from ...formatting import counted
from ..workbench import Workbench
from .widgets import ICON, Region, address_of, box, button, heading, sentence, style_page, text_box

_MOST_LISTED = 12


def start_page(workbench: Workbench, problem: str = "") -> None:
    style_page("tippingpoint")
    with box("start", "main"):
        with box("brand"):
            ui.html(ICON, sanitize=False).classes("logo")
            ui.label("tippingpoint")
        heading("Change a rule, and watch the game change.", 1)
        ui.label(
            "Choose a game. Computer players play it thousands of times after every edit you make."
        ).classes("lead")
        if problem:
            _show_problem(problem)
        if recent := workbench.recent()[:_MOST_LISTED]:
            heading("Carry on")
            with box("links"):
                for file in recent:
                    edits = len(file.draft.changes) + len(file.draft.houses) + len(file.draft.decks)
                    _link(file.source, "history", counted(edits, "edit") if edits else "")
        heading("Built-in games")
        with box("games"):
            for game in map(find_game, game_names()):
                counts = sorted({count for mode in game.modes for count in mode.players})
                with ui.link(target=address_of(game.name)).classes("card game"):
                    heading(game.title, 3)
                    ui.label(game.description)
                    modes = counted(len(game.modes), "mode")
                    ui.label(f"{counts[0]} to {counts[-1]} players, {modes}").classes("quiet")
        _own_files(workbench)


def _show_problem(text: str) -> None:
    sentence(text).classes("problem").props("role=alert")


def _link(source: str, icon: str, note: str = "") -> None:
    with ui.link(target=address_of(source)).classes("file"):
        ui.icon(icon)
        ui.label(source)
        ui.label(note).classes("quiet")


def _own_files(workbench: Workbench) -> None:
    def open_typed() -> None:
        try:
            ui.navigate.to(address_of(workbench.folders.checked(path.value.strip().strip('"'))))
        except InputError as error:
            problem.show(error, partial(_show_problem, str(error)))

    heading("Your own")
    if found := workbench.folders.search().rules[:_MOST_LISTED]:
        with box("links"):
            for source in found:
                _link(source, "code" if source.endswith(".py") else "folder_open")
    with box("line"):
        path = text_box("A rules folder, a workbook or a game's .py file").classes("grow")
        path.on("keydown.enter", open_typed)
        button("Open", open_typed)
    problem = Region()
