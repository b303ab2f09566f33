"""The games that are played after every edit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ....simcore.runs.run import Run
from ...experiments.compare.request import CompareRequest
from ...experiments.run.request import RunRequest
from ...jobs.job import start
from ...jobs.results import Experiment, document_of
from ...reports.context import assumed_warning
from ...reports.document import FEWEST_GAMES
from ...reports.house_rules import house_warnings
from ...runner.arms import BASELINE
from ...runner.events import Event, Progress, Provisional
from ...runner.request import Request
from ...statistics.arm_totals import ArmTotals
from ...statistics.measured import Measured
from ..worker import Channel
from .figures import Figures, figures_of
from .sheet import Sheet, sheet_of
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


def carry_out(
    channel: Channel, request: Request, hear: Callable[[Event], None]
) -> Run | Experiment:
    job = start(request)
    channel.on_cancel(job.cancel)
    for event in job.events():
        hear(event)
    return job.result()


def warm_up(channel: Channel) -> None:
    """Does nothing. A new process that is sent it loads its libraries before a page needs them."""


def describe(channel: Channel, inputs: Inputs) -> Sheet:
    return sheet_of(Sides(inputs))


def measure(channel: Channel, inputs: Inputs, out: Path) -> Result | Problems:
    """Play the draft, and send a provisional Result as games come in."""
    sides = Sides(inputs)
    if sides.edited is None:
        return Problems(sides.problems)
    for rules in dict.fromkeys([sides.before, sides.after]):
        sides.match(channel, rules)
    games = sides.options["games"]

    def hear(event: Event) -> None:
        if isinstance(event, Progress):
            channel.send(event)
        elif isinstance(event, Provisional) and event.arms and event.arms[-1].games >= FEWEST_GAMES:
            channel.send(Result(figures_of(event.arms), games))

    request: Request = RunRequest(sides.before, rows=0, out=out, **sides.options)
    if sides.variant:
        request = CompareRequest(sides.before, sides.variant, out=out, **sides.options)
    return _finished(carry_out(channel, sides.at_table(request), hear), games)


def _finished(played: Run | Experiment, games: int) -> Result:
    document, differing = document_of(played), []
    if isinstance(played, Run):
        manifest, totals = played.manifest, ArmTotals(played.totals)
        arm = Measured(0, BASELINE, {}, manifest.outline, totals, None, identical=False)
        figures, drawn = figures_of([arm], {}), {}
        # The run's own warnings also say that it keeps no logs, which the page chose for speed.
        warnings = house_warnings([arm], manifest.lineup)
        warnings += assumed_warning(manifest.rules, manifest.outline.stand_ins)
    else:
        (compared,) = played.result.variants
        figures = figures_of(played.arms, compared.effects)
        drawn, warnings = figures.by_metric, list(document.warnings)
        differing = [example["game"] for example in compared.examples]
    return Result(
        figures,
        games,
        document.command,
        Path(played.folder),
        [each.text for each in document.findings if each.metric not in drawn],
        warnings,
        differing,
    )
