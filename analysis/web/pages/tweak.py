"""The rules, cards and house rules on one side, and what they do to the game on the other."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from ...formatting import capitalised
from ..project import Project
from .cards import CardsEditor
from .edits import house_title
from .results import Results
from .rules import RulesEditor
from .widgets import Region, View, box, empty_state, tab_bar

_RULES, _CARDS, _HOUSES = "Rules", "Cards", "House rules"


class TweakView:
    def __init__(self, project: Project, go_to_watch: Callable[[], None]) -> None:
        assert project.sheet
        self._project = project
        self._editors: dict[str, Callable[[Project], View]] = {_RULES: RulesEditor}
        if project.sheet.decks:
            self._editors[_CARDS] = CardsEditor
        if project.sheet.takes_house_rules:
            self._editors[_HOUSES] = _HousesEditor
        with box("tweak") as self._layout:
            with box("editor", "section").props('aria-label="What you can change"'):
                self._tabs = tab_bar(_RULES, lambda _: self.update())
                with self._tabs.props("align=left").classes("pills"):
                    for name in self._editors:
                        ui.tab(name).props(":ripple=false")
                self._tabs.set_visibility(len(self._editors) > 1)
                self._editing = Region("editing")
            with box("results", "section").props('aria-label="Results" tabindex=0'):
                self._results = Results(project, go_to_watch)

    def update(self) -> None:
        self._editing.show(self._tabs.value, self._build_editor)
        self._editor.update()
        self._results.update()

    def _build_editor(self) -> None:
        name = str(self._tabs.value)
        self._editor = self._editors[name](self._project)
        self._layout.classes(replace="tweak with-cards" if name == _CARDS else "tweak")


class _HousesEditor:
    def __init__(self, project: Project) -> None:
        self._project, self._list = project, Region("scrolling")
        self._switches: dict[str, ui.switch] = {}

    def update(self) -> None:
        project = self._project
        assert project.sheet
        self._list.show((project.found.houses, project.sheet.houses), self._build)
        for file, switch in self._switches.items():
            switch.set_value(file in project.draft.houses)

    def _build(self) -> None:
        project, self._switches = self._project, {}
        assert project.sheet
        in_files = {house_title(name): about for name, about in project.sheet.houses.items()}
        for title, about in in_files.items():
            self._row(title, f"{about} Your rules file switches it on.").set_value(True).disable()
        for file, about in project.found.houses.items():
            if house_title(file) not in in_files:
                switch = self._switches[file] = self._row(house_title(file), about, file)
                switch.set_value(file in project.draft.houses)
                switch.on_value_change(partial(self._switch, file))
        if not in_files and not self._switches:
            empty_state(
                "extension",
                "No house rules yet",
                "A house rule is a few lines of Python that add to the game, such as a tax or "
                "another order of play. Save one in this folder, and it appears here. The manual's "
                "page on house rules has examples to copy.",
            )

    def _row(self, title: str, about: str, file: str = "") -> ui.switch:
        with box("rule"):
            ui.label(capitalised(title)).classes("name")
            switch = ui.switch().props("dense").classes("control")
            switch.props["aria-label"] = capitalised(title)
            ui.label(about).classes("about")
            ui.label(file).classes("about code")
        return switch

    def _switch(self, file: str) -> None:
        houses, is_on = self._project.draft.houses, self._switches[file].value
        if is_on != (file in houses):
            others = tuple(each for each in houses if each != file)
            self._project.edit(houses=(*others, file) if is_on else others)
