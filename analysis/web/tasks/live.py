"""The games that are played after every edit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ....simcore.runs.run import Run
from ...experiments.compare.request import CompareRequest
from ...experiments.run.request import RunRequest
from ...jobs.job import start
from ...jobs.results import Experiment, document_of
from ...reports.document import FEWEST_GAMES
from ...runner.arms import BASELINE
from ...runner.events import Event, Progress, Provisional
from ...runner.request import Request
from ...statistics.arm_totals import ArmTotals
from ...statistics.measured import Measured
from ..worker import Line
from .figures import Figures, figures_of
from .sheet import Sheet, sheet_of, usual_games
from .sides import Inputs, Sides


@dataclass(frozen=True)
class Problems:
    by_path: dict[str, str]


@dataclass(frozen=True)
class Result:
    """Figures of some of the `planned` games. Only a finished result has a `command`.

    `findings` are those that the figures do not show. `differing` are games that end another way
    under the two rule sets.
    """

    figures: Figures
    planned: int
    command: str = ""
    folder: Path | None = None
    findings: Sequence[str] = ()
    warnings: Sequence[str] = ()
    differing: Sequence[int] = ()


def carry_out(line: Line, request: Request, hear: Callable[[Event], None]) -> Run | Experiment:
    job = start(request)
    line.on_cancel(job.cancel)
    for event in job.events():
        hear(event)
    return job.result()


def warm_up(line: Line) -> None:
    """Being sent this makes a new process load its libraries, before a page needs them."""


def describe(line: Line, inputs: Inputs) -> Sheet:
    return sheet_of(Sides(inputs))


def measure(line: Line, inputs: Inputs, out: Path) -> Result | Problems:
    """Sends a provisional Result as games come in."""
    sides = Sides(inputs)
    if sides.edited is None:
        return Problems(sides.problems)
    for rules in dict.fromkeys([sides.before, sides.after]):
        sides.match(line, rules)
    games, strategies = inputs.draft.games or usual_games(sides.source), inputs.draft.strategies

    def hear(event: Event) -> None:
        if isinstance(event, Progress):
            line.send(event)
        elif isinstance(event, Provisional) and event.arms and event.arms[-1].games >= FEWEST_GAMES:
            line.send(Result(figures_of(event.arms), games))

    shared: dict[str, Any] = {"strategies": strategies, "games": games, "out": out}
    request: Request = RunRequest(sides.alone(sides.before), rows=0, **shared)
    if sides.variant:
        request = CompareRequest(sides.alone(sides.before), sides.variant, **shared)
    return _finished(carry_out(line, request, hear), games)


def _finished(played: Run | Experiment, games: int) -> Result:
    document, differing = document_of(played), []
    if isinstance(played, Run):
        totals = ArmTotals(played.totals)
        arm = Measured(0, BASELINE, {}, played.manifest.outline, totals, None, identical=False)
        figures, drawn = figures_of([arm]), {}
    else:
        (compared,) = played.result.variants
        figures = figures_of(played.arms, compared.effects)
        drawn = figures.by_metric
        differing = [example["game"] for example in compared.examples]
    return Result(
        figures,
        games,
        document.command,
        Path(played.folder),
        [each.text for each in document.findings if each.metric not in drawn],
        document.warnings,
        differing,
    )
