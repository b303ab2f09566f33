"""What a new run and a resumed one have in common."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...simcore.engine.executor import Executor
from ...simcore.engine.match import Match
from ...simcore.errors import InputError, RunError
from ...simcore.runs.folders import MANIFEST, SetbackError, new_folder, resume_command
from ...simcore.runs.manifest import Manifest, read_manifest
from ...simcore.runs.run import Run
from ..statistics.lab.robust import FOLDER as ROBUST_FOLDER
from .companions import as_named, companions_of
from .lab.calls import current_call
from .lab.stored import is_finished_experiment
from .progress import record_with_progress

log = logging.getLogger(__name__)


@contextmanager
def folder_for(manifest: Manifest, out: Path | None) -> Iterator[Path]:
    """A new folder, which is given up again if not even the first games can be played."""
    rules = manifest.rules
    with new_folder(out, f"{rules.game}-{rules.mode}-{rules.players}p") as folder:
        try:
            yield folder
        except (InputError, RunError) as error:
            if not isinstance(error, SetbackError) and not _games_in(folder):
                (folder / MANIFEST).unlink(missing_ok=True)
            raise


def finish_run(match: Match, manifest: Manifest, folder: Path, executor: Executor) -> Run:
    if manifest.games_done < manifest.games_asked:
        record_with_progress(match, manifest, folder, executor)
    run = Run(folder)
    if manifest.robust and not is_finished_experiment(folder / ROBUST_FOLDER):
        # The lab builds on this module.
        from .lab.bench import Bench
        from .lab.robust import retry_run

        typed = [each.typed for each in as_named(manifest.lineup)]
        retry_run(Bench.around(match, typed, executor), run.games, folder)
    if executor.is_remote:
        # Otherwise the report would play these on this machine alone.
        companions_of(run, executor)
    return run


@contextmanager
def saying_what_is_kept(folder: Path) -> Iterator[None]:
    """A run that is part of an experiment leaves it to that to say how to go on."""
    try:
        yield
    except RunError as error:
        if not current_call():
            error.add_note(_what_is_kept(folder, can_go_on=isinstance(error, SetbackError)))
        raise
    except KeyboardInterrupt:
        if not current_call():
            log.warning("Stopped. %s", _what_is_kept(folder, can_go_on=True))
        raise


def _games_in(folder: Path) -> int:
    with suppress(InputError):
        return read_manifest(folder).games_done
    return 0


def _what_is_kept(folder: Path, can_go_on: bool) -> str:
    games = _games_in(folder)
    kept = (
        f"The {games:,} games finished so far are in {folder}." if games else "No games were saved."
    )
    can_go_on &= (folder / MANIFEST).is_file()
    return f"{kept} To go on: {resume_command(folder)}" if can_go_on else kept
