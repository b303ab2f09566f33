"""The smaller runs beside a run, such as at other player counts, that its report compares."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path

from ....simcore.contract.outline import Companion
from ....simcore.engine.executor import Executor
from ....simcore.engine.match import Match
from ....simcore.errors import InputError
from ....simcore.files import remove, remove_if_empty
from ....simcore.runs.folders import holding, writing_to
from ....simcore.runs.recording import describe_run
from ....simcore.runs.run import Run
from ....simcore.runs.shards import remove_run
from ...reports.pages import remove_document
from ...runner.events import Monitor, Stage
from ...runner.recording import record
from ...storage.players import remove_players
from ...storage.restoring import as_named, match_of
from .why import WHY

log = logging.getLogger(__name__)
REFERENCE_FOLDER = "companions"
MOST_REFERENCE_GAMES = 20_000


@dataclass(frozen=True)
class ReferenceRun:
    topic: str
    label: str
    run: Run


def reference_runs(run: Run) -> list[ReferenceRun]:
    """The reference runs that have been played."""
    return [
        ReferenceRun(other.topic, other.label, kept)
        for other, folder in _folders(run)
        if (kept := _kept(run, other, folder))
    ]


def play_reference_runs(run: Run, executor: Executor, monitor: Monitor) -> None:
    """Each is played once and kept in the run's folder. One that cannot be played is left out."""
    for other, folder in _folders(run):
        try:
            if not _kept(run, other, folder):
                _play(run, other, folder, executor, monitor)
        except InputError as error:
            log.warning("The report leaves out %s: %s", other.label, error)


def remove_reference_runs(run_folder: Path) -> None:
    for folder in (run_folder / REFERENCE_FOLDER).glob("*"):
        if folder.name.isdigit() and not folder.is_symlink():
            _remove(folder)
    remove_if_empty(run_folder / REFERENCE_FOLDER)


def _remove(folder: Path) -> None:
    if folder.is_dir():
        remove_document(folder)
        remove(folder / WHY)
        remove_players(folder)
        remove_run(folder)


def _folders(run: Run) -> Iterator[tuple[Companion, Path]]:
    for number, other in enumerate(run.manifest.outline.companions, start=1):
        yield other, run.folder / REFERENCE_FOLDER / str(number)


def _kept(run: Run, other: Companion, folder: Path) -> Run | None:
    values, players = run.manifest.rules.values, run.manifest.rules.players
    if other.players in (None, players) and all(
        path in values and values[path].value == value for path, value in other.changes.items()
    ):
        return run
    with suppress(InputError):
        if (kept := Run(folder)).totals.games == min(run.games, MOST_REFERENCE_GAMES):
            return kept
    return None


def _play(run: Run, other: Companion, folder: Path, executor: Executor, monitor: Monitor) -> None:
    match, games = (
        _match_for(other, match_of(run.manifest, run.folder)),
        min(run.games, MOST_REFERENCE_GAMES),
    )
    with writing_to(folder):
        folder.parent.mkdir(exist_ok=True)
    # Another report may be playing it just now.
    with holding(folder.parent, wait=True), writing_to(folder):
        if not _kept(run, other, folder):
            _remove(folder)
            folder.mkdir(exist_ok=True)
            monitor.emit(Stage(f"Playing {games:,} games with {other.label} for the report..."))
            record(match, describe_run(match, games, run.manifest.rows), folder, executor, monitor)


def _match_for(other: Companion, match: Match) -> Match:
    rules = match.rules.changed(other.changes, players=other.players)
    named = as_named([(player.label, player.spec) for player in match.players])
    if len(named) > rules.players:
        raise InputError("it has fewer seats than this run has strategies.")
    players = list(islice(cycle(match.players[: len(named)]), rules.players))
    return replace(match, rules=rules, players=players)
