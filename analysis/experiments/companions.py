"""The smaller runs beside a run, such as at other player counts, that its report compares."""

import logging
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from typing import TypeVar

from ...simcore.contract.outline import Companion
from ...simcore.engine.executor import Executor
from ...simcore.engine.match import Match
from ...simcore.errors import InputError
from ...simcore.runs.folders import holding, writing_to
from ...simcore.runs.recording import describe_run
from ...simcore.runs.run import Run
from .progress import record_with_progress
from .restoring import match_of

log = logging.getLogger(__name__)

T = TypeVar("T")
FOLDER = "companions"
MOST_GAMES = 20_000


@dataclass(frozen=True)
class CompanionRun:
    topic: str
    label: str
    run: Run


def companions_of(run: Run, executor: Executor | int) -> list[CompanionRun]:
    """Each is played once and kept in the run's folder. One that cannot be played is left out."""
    found = []
    for place, companion in enumerate(run.manifest.outline.companions):
        try:
            found.append(
                CompanionRun(companion.topic, companion.label, _run_of(run, place, executor))
            )
        except InputError as error:
            log.warning("The report leaves out %s: %s", companion.label, error)
    return found


def _run_of(run: Run, place: int, executor: Executor | int) -> Run:
    folder, games = run.folder / FOLDER / str(place + 1), min(run.games, MOST_GAMES)
    companion = run.manifest.outline.companions[place]
    values, players = run.manifest.rules.values, run.manifest.rules.players
    if companion.players in (None, players) and all(
        path in values and values[path].value == value for path, value in companion.changes.items()
    ):
        return run
    if kept := _kept(folder, games):
        return kept
    match = _match_for(companion, match_of(run.manifest, run.folder))
    with writing_to(folder):
        folder.parent.mkdir(exist_ok=True)
    # Another report may be playing it just now.
    with holding(folder.parent, wait=True), writing_to(folder):
        if not _kept(folder, games):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            log.info("Playing %s games with %s for the report...", f"{games:,}", companion.label)
            record_with_progress(
                match, describe_run(match, games, run.manifest.rows), folder, executor
            )
        return Run(folder)


def _kept(folder: Path, games: int) -> Run | None:
    with suppress(InputError):
        if (kept := Run(folder)).totals.games == games:
            return kept
    return None


def _match_for(companion: Companion, match: Match) -> Match:
    rules = match.rules.changed(companion.changes, players=companion.players)
    named = as_named([(player.label, player.spec) for player in match.players])
    if len(named) > rules.players:
        raise InputError("it has fewer seats than this run has strategies.")
    players = list(islice(cycle(match.players[: len(named)]), rules.players))
    return replace(match, rules=rules, players=players)


def as_named(seats: Sequence[T]) -> Sequence[T]:
    """The shortest list that, repeated, fills the seats like this."""
    return next(
        seats[:count]
        for count in range(1, len(seats) + 1)
        if list(islice(cycle(seats[:count]), len(seats))) == list(seats)
    )
