"""Going on with a run or an experiment."""

import os
import shutil
from contextlib import closing
from pathlib import Path

from ...simcore.errors import InputError
from ...simcore.runs.folders import holding, writing_to
from ...simcore.runs.manifest import Manifest, read_manifest
from ...simcore.runs.repair import repaired
from ...simcore.runs.run import Run
from ..statistics.lab.robust import FOLDER as ROBUST_FOLDER
from . import companions
from .crews import hire
from .lab.calls import call_again, has_call
from .lab.experiment import Experiment
from .lab.stored import is_experiment, is_finished_experiment, read_totals
from .restoring import match_of
from .running import finish_run, saying_what_is_kept
from .simulation import read_game_count

_REPORT = "report.html", "report.md", "results.xlsx", "charts"


def resume(
    folder: Run | Experiment | str | os.PathLike[str],
    *,
    games: int | float | str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Run | Experiment:
    """Finish a stopped run or experiment, with the results that it would have had unbroken.

    A run's damaged files are played again, and `games` extends it to that many in all.
    """
    folder = folder.folder if isinstance(folder, Run | Experiment) else Path(folder)
    if not has_call(folder) and not is_experiment(folder):
        return resume_run(folder, games, threads, scheduler)
    if games is not None:
        raise InputError(
            f"{folder} holds an experiment, and only a run can be extended. Leave out --games, "
            "or start the experiment again with more."
        )
    if has_call(folder):
        return call_again(folder, threads, scheduler)
    finished = Experiment(folder)
    try:
        read_totals(folder, finished.design)
    except InputError as error:
        error.add_note(f"To play it again in a new folder: {finished.design.command_line}")
        raise
    return finished


def resume_run(
    folder: Path, games: int | float | str | None, threads: int | None, scheduler: str | None
) -> Run:
    # Before the lock, which must not be made in a folder that is not ours.
    read_manifest(folder)
    with holding(folder):
        before = read_manifest(folder)
        asked, match = _games_asked(before, games), match_of(before, folder)
        with (
            closing(hire(threads, scheduler)) as executor,
            saying_what_is_kept(folder),
            writing_to(folder),
        ):
            robust = before.robust or is_experiment(folder / ROBUST_FOLDER)
            if (asked, robust) != (before.games_asked, before.robust):
                _remove(folder, *_REPORT)
                before = before.saved_in(folder, games_asked=asked, robust=robust)
            manifest = repaired(match, before, folder, executor)
            if manifest.games_done < asked or not _has_whole_totals(folder / ROBUST_FOLDER):
                _remove(folder, *_REPORT, ROBUST_FOLDER)
            if manifest.games_done < min(asked, companions.MOST_GAMES):
                _remove(folder, companions.FOLDER)
            return finish_run(match, manifest, folder, executor)


def _games_asked(manifest: Manifest, games: int | float | str | None) -> int:
    asked = manifest.games_asked if games is None else read_game_count(games)
    if asked < manifest.games_done:
        raise InputError(
            f"This run already holds {manifest.games_done:,} games, and --games is the number in "
            f"all. For {asked:,} more, give {manifest.games_done + asked}."
        )
    return asked


def _has_whole_totals(folder: Path) -> bool:
    """Of an experiment, if the folder holds a finished one."""
    try:
        return not is_finished_experiment(folder) or bool(Experiment(folder).arms)
    except InputError:
        return False


def _remove(folder: Path, *outdated: str) -> None:
    for path in (folder / name for name in outdated):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
