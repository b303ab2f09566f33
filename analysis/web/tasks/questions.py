"""The questions that a designer can ask. Each is a command, played into a folder of reports."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...experiments.cards.request import CardsRequest
from ...experiments.compare.request import CompareRequest
from ...experiments.explain.request import ExplainRequest
from ...experiments.learn.request import LearnRequest
from ...experiments.run.request import RunRequest
from ...experiments.sensitivity.request import SensitivityRequest
from ...experiments.study.request import ALL, StudyRequest
from ...experiments.tune.request import TuneRequest
from ...formatting import shown
from ...jobs.reporting import write_report
from ...jobs.results import document_of
from ...runner.events import Event, Progress, Stage
from ...runner.request import Request, TablesRequest
from ..stored import Answer
from ..worker import Doing, Line
from .live import carry_out
from .sheet import path_here
from .sides import Inputs, Sides

TUNE, _EXPLAIN = "tune", "explain"


@dataclass(frozen=True)
class Asked:
    """The `question` with its details. Only tuning has `goals` and paths to `vary`."""

    question: str
    games: str | None = None
    goals: Sequence[str] = ()
    vary: Sequence[str] = ()


@dataclass(frozen=True)
class Question:
    """`request` is given the options that every command shares."""

    title: str
    about: str
    request: Callable[..., Request]


def _full_report(sides: Sides, asked: Asked, **shared: Any) -> Request:
    if sides.variant:
        return CompareRequest(sides.before, sides.variant, **shared)
    return RunRequest(sides.after, **shared)


def _learned(sides: Sides, asked: Asked, **shared: Any) -> Request:
    if sides.variant:
        return CompareRequest(sides.before, sides.variant, retrain=True, **shared)
    # Given strategies, it would learn to beat those, and not to play against itself.
    return replace(LearnRequest(sides.after, **shared), strategies=())


QUESTIONS = {
    "sensitivity": Question(
        "What matters most?",
        "Moves every rule and card value one step each way, and ranks them.",
        lambda sides, asked, **shared: SensitivityRequest(sides.after, **shared),
    ),
    "cards": Question(
        "What is each card worth?",
        "Takes each card out of the game, and forbids it to one player.",
        lambda sides, asked, **shared: CardsRequest(sides.after, **shared),
    ),
    _EXPLAIN: Question(
        "Why are games lost?",
        "Finds what sets lost games and winners apart, and tests the rules behind it.",
        lambda sides, asked, **shared: RunRequest(sides.after, **shared),
    ),
    TUNE: Question(
        "Tune to my goals",
        "Searches for the smallest changes that meet the goals you set.",
        lambda sides, asked, **shared: TuneRequest(sides.after, asked.vary, asked.goals, **shared),
    ),
    "learned": Question(
        "Check with learned players",
        "Players teach themselves the rules, to see whether a change holds once people adapt.",
        _learned,
    ),
    "study": Question(
        "A whole study",
        "Every player count, with the worst problems tested again and a repair tried.",
        lambda sides, asked, **shared: StudyRequest(sides.after, **shared),
    ),
    "report": Question(
        "The full report",
        "Every chart and table for the rules as you have them, or for what your changes do.",
        _full_report,
    ),
}


def answer(line: Line, inputs: Inputs, asked: Asked, out: Path) -> Answer:
    """Sends Progress, and what it is Doing."""

    def hear(event: Event) -> None:
        if isinstance(event, Progress):
            line.send(event)
        elif isinstance(event, Stage):
            line.send(Doing(event.text))

    sides, question = Sides(inputs), QUESTIONS[asked.question]
    sides.match(line, sides.after)
    shared = {"strategies": inputs.draft.strategies, "games": asked.games, "out": out}
    request = question.request(sides, asked, **shared)
    if asked.question == _EXPLAIN:
        request = replace(request, rules=sides.alone(sides.after))
    elif inputs.draft.every_count and isinstance(request, TablesRequest):
        request = replace(request, players=ALL)
    # A command may compile other players, or think for long between two batches of games.
    with line.slowly(""):
        played = carry_out(line, request, hear)
        if asked.question == _EXPLAIN:
            played = carry_out(
                line, ExplainRequest(out, out=out.with_name(f"{out.name}-why")), hear
            )
        line.send(Doing("Drawing the report."))
        page, document = write_report(played, None), document_of(played)
    return Answer(
        title=question.title,
        overview=document.overview,
        findings=tuple(each.text for each in document.findings or document.listed),
        command=document.command,
        report=page.resolve().relative_to(out.parent.resolve()).as_posix(),
        changes=_tuned(sides, played) if asked.question == TUNE else {},
    )


def _tuned(sides: Sides, played: Any) -> dict[str, str]:
    """The winner's values, under the paths that the sheet has for them."""
    changes = {}
    for path, (_, value) in played.result.winner.differs.items():
        name, _, seat = path.partition(".seat.")
        is_rule = name in sides.unchanged.game.values
        changes[path_here(sides.unchanged, name, int(seat or 0)) if is_rule else path] = shown(
            value
        )
    return changes
