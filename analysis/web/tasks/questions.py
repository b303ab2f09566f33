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
from ...experiments.study.request import ALL, FULL, StudyRequest
from ...experiments.tune.request import TuneRequest
from ...formatting import shown
from ...jobs.reporting import write_report
from ...jobs.results import document_of
from ...runner.events import Event, Progress, Stage
from ...runner.request import Request, TablesRequest
from ..stored import Answer
from ..worker import Channel
from .live import carry_out
from .sheet import in_seats, path_here
from .sides import Inputs, Sides

TUNE, _EXPLAIN = "tune", "explain"
# As much practice as the learned players of a quick study get.
_QUICK_LEARNING = 0.25


@dataclass(frozen=True)
class QuestionDetails:
    """A `question` as it was asked. Only tuning has `goals` and paths to `vary`.

    `is_quick` lowers the effort of learned players and of a study.
    """

    question: str
    games: str | None = None
    is_quick: bool = True
    goals: Sequence[str] = ()
    vary: Sequence[str] = ()


@dataclass(frozen=True)
class Question:
    """`request` is given the options that every command shares."""

    title: str
    about: str
    request: Callable[..., Request]


def _full_report(sides: Sides, details: QuestionDetails, **shared: Any) -> Request:
    if sides.variant:
        return CompareRequest(sides.before, sides.variant, **shared)
    return RunRequest(sides.after, **shared)


def _learned(sides: Sides, details: QuestionDetails, **shared: Any) -> Request:
    # Given strategies, `learn` would learn to beat them, and `compare` would only adapt them.
    shared |= {"strategies": (), "effort": _QUICK_LEARNING if details.is_quick else 1.0}
    if sides.variant:
        return CompareRequest(sides.before, sides.variant, retrain=True, **shared)
    return LearnRequest(sides.after, **shared)


QUESTIONS = {
    "sensitivity": Question(
        "What matters most?",
        "Moves every rule and card value one step each way, and ranks them.",
        lambda sides, details, **shared: SensitivityRequest(sides.after, **shared),
    ),
    "cards": Question(
        "What is each card worth?",
        "Takes each card out of the game, and forbids it to one player.",
        lambda sides, details, **shared: CardsRequest(sides.after, **shared),
    ),
    _EXPLAIN: Question(
        "Why are games lost?",
        "Finds what sets lost games and winners apart, and tests the rules behind it.",
        lambda sides, details, **shared: RunRequest(sides.after, **shared),
    ),
    TUNE: Question(
        "Tune to my goals",
        "Searches for the smallest changes that meet the goals you set.",
        lambda sides, details, **shared: TuneRequest(
            sides.after, details.vary, details.goals, **shared
        ),
    ),
    "learned": Question(
        "Check with learned players",
        "Players teach themselves the rules, to see whether a change holds once people adapt.",
        _learned,
    ),
    "study": Question(
        "A whole study",
        "Every player count, with the worst problems tested again and a repair tried.",
        lambda sides, details, **shared: StudyRequest(
            sides.after, effort="quick" if details.is_quick else FULL, **shared
        ),
    ),
    "report": Question(
        "The full report",
        "Every chart and table for the rules as you have them, or for what your changes do.",
        _full_report,
    ),
}


def request_for(sides: Sides, details: QuestionDetails, out: Path) -> Request:
    """The command for a question, at the page's table or at all if the page plays them all."""
    shared = sides.options | {"games": details.games, "out": out}
    request = QUESTIONS[details.question].request(sides, details, **shared)
    if (
        sides.draft.every_count
        and isinstance(request, TablesRequest)
        and details.question != _EXPLAIN
    ):
        return request if sides.seating.name else sides.at_table(replace(request, players=ALL))
    return sides.at_table(request)


def answer(channel: Channel, inputs: Inputs, details: QuestionDetails, out: Path) -> Answer:
    """Carry out the question, and send each Stage and Progress on the way."""

    def hear(event: Event) -> None:
        if isinstance(event, Progress | Stage):
            channel.send(event.text if isinstance(event, Stage) else event)

    sides = Sides(inputs)
    sides.match(channel, sides.after)
    request = request_for(sides, details, out)
    # A command may compile other players, or think for long between two batches of games.
    with channel.long_timeout():
        played = carry_out(channel, request, hear)
        if details.question == _EXPLAIN:
            played = carry_out(
                channel, ExplainRequest(out, out=out.with_name(f"{out.name}-why")), hear
            )
        channel.send("Drawing the report.")
        page, document = write_report(played, None), document_of(played)
    grid = document.scorecard and document.scorecard.as_table()
    return Answer(
        title=QUESTIONS[details.question].title,
        grid=tuple(map(tuple, (grid.columns, *grid.rows))) if grid else (),
        warnings=tuple(document.warnings),
        overview=document.overview,
        findings=tuple(each.text for each in document.listed or document.findings),
        command=document.command,
        report=page.resolve().relative_to(out.parent.resolve()).as_posix(),
        changes=_tuned(sides, played) if details.question == TUNE else {},
    )


def _tuned(sides: Sides, played: Any) -> dict[str, str]:
    """The winner's values by their paths on the page. Those of a named table cannot be edited."""
    rules, changes = in_seats(sides, sides.unchanged), {}
    for path, (_, value) in played.result.winner.differs.items():
        if path.partition(":")[0] in rules.book.tables:
            return {}
        name, _, seat = path.partition(".seat.")
        is_rule = name in rules.game.values
        changes[path_here(rules, name, int(seat or 0)) if is_rule else path] = shown(value)
    return changes
