"""Playing one match into a run folder, with its logs."""

from pathlib import Path

from ...simcore.engine.executor import Executor
from ...simcore.engine.match import Match
from ...simcore.runs.folders import writing_to
from ...simcore.runs.manifest import Manifest
from ...simcore.runs.recording import record_run
from ...simcore.totals.totals import Totals
from ..statistics.arm_totals import ArmTotals
from ..statistics.measured import Measured
from ..storage.players import keep_players
from .arms import BASELINE
from .events import Monitor, Progress


def record(
    match: Match, manifest: Manifest, folder: Path, executor: Executor, monitor: Monitor
) -> None:
    """Play the games that `manifest` still lacks."""

    def so_far(totals: Totals) -> list[Measured]:
        copied = ArmTotals()
        copied.own.add(totals)
        return [Measured(0, BASELINE, {}, manifest.outline, copied, None, identical=False)]

    def report(totals: Totals) -> None:
        monitor.emit(Progress(totals.games, manifest.games_asked))
        if totals.games:
            monitor.offer(lambda: so_far(totals))

    with writing_to(folder):
        keep_players(folder, match.players)
    record_run(match, manifest, folder, executor, report)
