"""Stepping through one game, under each rule set."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from nicegui import ui

from ..project import Project
from ..tasks.games import PICKS, Frame, Replay, Search
from .widgets import Drawn, Region, Status, box, button, choice, icon_button, text_box

_MOST_DIGITS = 12


def timeline(sides: Mapping[str, Sequence[Frame]]) -> list[dict[str, Frame]]:
    """The sides start each round together. One with fewer steps in it waits for the other."""
    rounds = {
        name: {number: list(steps) for number, steps in groupby(frames, lambda each: each.round)}
        for name, frames in sides.items()
    }
    moments = [{name: frames[0] for name, frames in sides.items()}]
    for number in sorted({number for side in rounds.values() for number in side} - {0}):
        steps = {name: side.get(number, []) for name, side in rounds.items()}
        for place in range(max(map(len, steps.values()))):
            moved = {name: some[place] for name, some in steps.items() if place < len(some)}
            moments.append(moments[-1] | moved)
    return moments


class WatchView:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._replay: Replay | None = None
        self._moments: list[dict[str, Frame]] = []
        with box("page wide"):
            with box("card"):
                self._finder = Region("line")
                self._found = Drawn("table.found", on_button=lambda game: project.watch(int(game)))
            self._status = Status(project.watching, "Playing the game again.")
            with box("transport") as self._transport:
                self._number = text_box("Game", inputmode="numeric").classes("game-number")
                self._number.on("change", self._choose_game)
                icon_button("first_page", "To the start", lambda: self._go(0))
                icon_button("chevron_left", "Step back", lambda: self._go(self._place - 1))
                icon_button("chevron_right", "Step on", lambda: self._go(self._place + 1))
                icon_button("last_page", "To the end", lambda: self._go(len(self._moments)))
                self._slider = ui.slider(min=0, max=1, value=0, on_change=self._draw).classes(
                    "grow"
                )
                self._slider.props('dense aria-label="Step"')
                self._parting = button("First difference", self._go_to_parting)
            self._tables = Drawn("table.moment")

    @property
    def _place(self) -> int:
        return int(self._slider.value or 0)

    def update(self) -> None:
        project, replay = self._project, self._project.replay
        project.keep_watching()
        self._status.update()
        figures = project.result.figures if project.result else None
        panels = (
            [[(f.title, f.games_like) for f in p.figures] for p in figures.panels]
            if figures
            else []
        )
        self._finder.show((panels, project.search), self._build_finder)
        self._found.show(project.matches, replay and replay.game)
        self._transport.set_visibility(replay is not None)
        if replay and replay is not self._replay:
            self._replay, self._moments = replay, timeline(replay.sides)
            self._number.set_value(str(replay.game))
            self._slider.max = len(self._moments) - 1
            self._parting.set_visibility(len(replay.sides) > 1)
            self._go(0)
            self._draw()

    def _build_finder(self) -> None:
        project, search = self._project, self._project.search
        panels = project.result.figures.panels if project.result else []
        likes = [(f.title, f.games_like) for panel in panels for f in panel.figures]
        boxes = {}
        for key, label in ("ending", "Ending"), ("winner", "Winner"):
            options = {"": "Any"} | {like[key]: title for title, like in likes if key in like}
            value = getattr(search, key)
            boxes[key] = choice(label, options, value if value in options else "", lambda _: None)
        pick = choice("Pick", PICKS, search.pick, lambda _: None)
        happened = text_box("A card or action in it", search.happened).classes("grow")

        def find() -> None:
            chosen = (
                boxes["ending"].value,
                boxes["winner"].value,
                happened.value.strip(),
                pick.value,
            )
            project.find(Search(*chosen))

        happened.on("keydown.enter", find)
        button("Find games", find, icon="search")

    def _choose_game(self) -> None:
        given = self._number.value.strip()
        if given.isdecimal() and len(given) <= _MOST_DIGITS:
            self._project.watch(int(given))
        else:
            ui.notify("A game's number is a whole number from 0.", type="warning")

    def _go(self, place: int) -> None:
        self._slider.set_value(max(0, min(place, len(self._moments) - 1)))

    def _go_to_parting(self) -> None:
        for place, moment in enumerate(self._moments):
            if len({frame.text for frame in moment.values()}) > 1:
                self._go(place)
                return
        ui.notify("This game goes the same way under both rule sets.")

    def _draw(self) -> None:
        if self._replay:
            place = min(self._place, len(self._moments) - 1)
            self._tables.show(self._moments[place], self._replay.round_word)
