"""Taking a seat."""

from dataclasses import replace

from nicegui import ui

from ....simcore.contract.phrases import player
from ...inspection.play import new_deal
from ..project import Project
from ..tasks.games import PlayRequest, PlayState
from .widgets import Drawn, Region, Status, box, button, choice, empty_state


class PlayView:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._shown: PlayState | None = None
        with box("page wide"):
            self._seating = Region("card line")
            self._status = Status(project.playing, "The other players are thinking.")
            self._notice = Region()
            with box("sitting") as self._sitting:
                self._table = Drawn("table.table", on_button=self._move)
                with box("stack side"):
                    with box("card turn"):
                        self._offers = Drawn("table.offers", on_button=self._move)
                        with box("line"):
                            self._hint = button(
                                "What would the bot do?", self._show_hint, icon="lightbulb_outline"
                            )
                            self._undo = button("Take back", self._take_back, icon="undo")
                    self._log = Drawn("table.log", "card log").props("tabindex=0")

    def update(self) -> None:
        project, state, sheet = self._project, self._project.play_state, self._project.sheet
        assert sheet
        self._seating.show((sheet.players, sheet.strategies), self._build_seating)
        self._status.update()
        is_outdated = state is not None and not state.request.inputs.has_rules_of(project.inputs)
        self._notice.show((state is None, is_outdated), lambda: self._build_notice(is_outdated))
        self._sitting.set_visibility(state is not None)
        if state and state is not self._shown:
            self._shown = state
            self._draw(with_hint=False)
            self._log.show(state)
            self._hint.set_enabled(bool(state.position.offers))
            self._undo.set_enabled(bool(state.request.moves))

    def _build_seating(self) -> None:
        project, sheet = self._project, self._project.sheet
        assert sheet
        last = project.play_state.request if project.play_state else None
        seats = {seat: player(seat) for seat in range(sheet.players)}
        seat = choice(
            "Your seat", seats, last.seat if last and last.seat in seats else 0, lambda _: None
        )
        chosen = list(
            last.opponents if last else project.draft.strategies[: max(sheet.players - 1, 1)]
        )
        named = [*sheet.strategies, *project.found.strategies, *chosen]
        against = choice(
            "Against" if sheet.players > 1 else "Hints from",
            {name: name for name in named},
            chosen or [sheet.default_strategy],
            lambda _: None,
        ).classes("wide")

        def deal() -> None:
            project.sit(PlayRequest(project.inputs, seat.value, tuple(against.value), new_deal()))

        button("Deal a new game", deal, "primary")

    def _build_notice(self, is_outdated: bool) -> None:
        if self._project.play_state is None:
            empty_state(
                "event_seat",
                "Sit down with the players",
                "Play the rules as you have them, and see only what your seat may. It is the best "
                "way to judge whether the computer players are sensible enough to trust.",
            )
        elif is_outdated:
            with box("banner"):
                ui.icon("info_outline")
                ui.label("This game goes on under the rules that it began with.")

    def _draw(self, with_hint: bool) -> None:
        self._table.show(self._shown, with_hint)
        self._offers.show(self._shown, with_hint)

    def _show_hint(self) -> None:
        self._draw(with_hint=True)

    def _move(self, chosen: str) -> None:
        """`chosen` also says how many moves came before, so that a double click is one move."""
        assert self._shown
        request, (made, place) = self._shown.request, map(int, chosen.split())
        if made == len(request.moves):
            self._project.sit(replace(request, moves=(*request.moves, place)))

    def _take_back(self) -> None:
        assert self._shown
        self._project.sit(replace(self._shown.request, moves=self._shown.request.moves[:-1]))
