"""The questions that take longer, and their answers."""

from collections.abc import Callable
from functools import partial
from urllib.parse import quote

from nicegui import ui

from ..project import Project
from ..stored import Answer
from ..tasks.questions import QUESTIONS, TUNE, Question, QuestionDetails
from .widgets import (
    Drawn,
    Region,
    Status,
    box,
    button,
    choice,
    command_box,
    empty_state,
    heading,
    text_box,
)

_EFFORTS = {True: "Quick", False: "Full"}


class AskView:
    def __init__(self, project: Project, go_to_tweak: Callable[[], None]) -> None:
        self._project, self._go_to_tweak = project, go_to_tweak
        self._buttons: list[ui.button] = []
        with box("page split"):
            with box("stack"):
                heading("Ask about the rules as you have them")
                last = project.question_details or QuestionDetails("")
                with box("line"):
                    self._games = text_box(
                        "Games for a question", last.games or "", placeholder="The usual number"
                    ).classes("grow")
                    self._is_quick = choice("Effort", _EFFORTS, last.is_quick, lambda _: None)
                    self._is_quick.props["title"] = "How long learned players and a study work."
                with box("card questions"):
                    for name, question in QUESTIONS.items():
                        self._add_question(name, question)
            with box("stack"):
                heading("Answers")
                self._running = Region("stack")
                self._answers = Region("stack")
        self._dialog = ui.dialog()

    def _add_question(self, name: str, question: Question) -> None:
        with box("question"):
            with box("grow"):
                heading(question.title, 3)
                ui.label(question.about).classes("quiet")
            ask = button("Ask", self._open_goals if name == TUNE else partial(self._ask, name))
            ask.props["aria-label"] = question.title
            self._buttons.append(ask)

    def update(self) -> None:
        project, asking = self._project, self._project.asking
        for each in self._buttons:
            each.set_enabled(not asking.is_busy)
        self._running.show(
            (asking.is_busy, asking.error, project.question_details), self._build_running
        )
        if self._status:
            self._status.update()
        self._answers.show((list(project.answers), project.question_details), self._build_answers)

    def _ask(self, question: str, goals: tuple[str, ...] = (), vary: tuple[str, ...] = ()) -> None:
        games = self._games.value.strip() or None
        self._project.ask(QuestionDetails(question, games, self._is_quick.value, goals, vary))

    def _build_running(self) -> None:
        project, self._status = self._project, None
        if project.question_details and (project.asking.is_busy or project.asking.error):
            with box("card"):
                with box("line"):
                    heading(QUESTIONS[project.question_details.question].title, 3).classes("grow")
                    if project.asking.is_busy:
                        button("Cancel", project.stop_asking)
                self._status = Status(project.asking, "Playing.")
        elif project.question_details and project.asking.was_cancelled:
            ui.label(f"Cancelled: {QUESTIONS[project.question_details.question].title}").classes(
                "quiet"
            )

    def _build_answers(self) -> None:
        if not self._project.answers and not self._project.question_details:
            empty_state(
                "forum",
                "Nothing asked yet",
                "An answer takes from seconds to minutes. You can go on tweaking meanwhile.",
            )
        for answer in self._project.answers:
            with box("card answer"):
                with box("line"):
                    heading(answer.title, 3).classes("grow")
                    ui.label(f"{answer.asked:%d %b, %H:%M}").classes("quiet")
                Drawn("results.answer", "stack").show(answer)
                with box("line"):
                    if answer.changes:
                        button("Apply these changes", partial(self._apply, answer), "primary")
                    address = quote(f"/report/{self._project.home.name}/{answer.report}")
                    ui.link("Open the report", address, new_tab=True).classes("button plain")
                command_box(answer.command)

    def _apply(self, answer: Answer) -> None:
        self._project.set_values(answer.changes)
        self._go_to_tweak()

    def _open_goals(self) -> None:
        project, sheet = self._project, self._project.sheet
        assert sheet
        figures = project.result.figures if project.result else None
        now = {each.metric: each for each in figures.headlines} if figures else {}
        groups = [panel for panel in figures.panels if panel.fair] if figures else []
        ends: dict[str, tuple[ui.input, ui.input]] = {}
        margins: dict[str, ui.input] = {}

        def tune() -> None:
            goals = []
            for metric, boxes in ends.items():
                low, high = (each.value.strip().removesuffix("%") for each in boxes)
                if low or high:
                    sign = "%" if now[metric].is_share else ""
                    goals.append(f"{metric}={low and low + sign}..{high and high + sign}")
            for family, typed in margins.items():
                if margin := typed.value.strip().removesuffix("%"):
                    goals.append(f"{family}.*=fair+-{margin}%")
            if not (goals or sheet.goals or sheet.table) or not vary.value:
                problem.set_text("Set at least one goal, and choose what may change.")
                return
            self._dialog.close()
            self._ask(TUNE, tuple(goals), tuple(vary.value))

        self._dialog.clear()
        with self._dialog.open(), box("card dialog"):
            heading("Tune to my goals")
            for metric, figure in now.items():
                with box("line goal"):
                    with box("grow"):
                        ui.label(figure.title)
                        ui.label(f"Now {figure.after.text}").classes("quiet")
                    low, high = (
                        text_box(end, suffix="%" if figure.is_share else "")
                        for end in ("From", "To")
                    )
                    low.props["aria-label"] = f"{figure.title}, from"
                    high.props["aria-label"] = f"{figure.title}, to"
                    ends[metric] = low, high
            for panel in groups:
                with box("line goal"):
                    title = f"Wins by {panel.group}, in points from fair"
                    ui.label(title).classes("grow")
                    margins[panel.family] = text_box("At most", **{"aria-label": title})
            if sheet.goals:
                kept = ", ".join(f"{metric} {bounds}" for metric, bounds in sheet.goals.items())
                ui.label(f"Your rules file adds these goals: {kept}.").classes("quiet")
            numbers = {c.path: c.title for c in sheet.cells.values() if c.field.kind == "number"}
            vary = ui.select(numbers, label="What may change", multiple=True, with_input=True)
            vary.props("outlined dense options-dense stack-label use-chips")
            problem = ui.label().classes("problem").props("role=alert")
            with box("line end"):
                button("Cancel", self._dialog.close)
                button("Tune", tune, "primary")
