"""Stopping a run or an experiment at a chosen moment, and comparing what it leaves."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from tippingpoint.analysis.jobs.progress import ProgressBar
from tippingpoint.simcore.runs.run import Run


@contextmanager
def on_progress(act):
    """Calls `act` with the number of games played so far, whenever the bar would move."""

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ProgressBar, "show", lambda bar, progress: act(progress.done))
        yield


@contextmanager
def ctrl_c_after(games):
    def interrupt(done):
        if done >= games:
            raise KeyboardInterrupt

    with on_progress(interrupt), pytest.raises(KeyboardInterrupt):
        yield


@contextmanager
def killed_copies(folder):
    """Copies of `folder` as `kill -9` would leave it, just before and after each file's rename."""
    copies, rename = [], Path.replace

    def copy():
        copies.append(shutil.copytree(folder, f"{folder}-killed-{len(copies)}"))

    def watched(source, target):
        is_inside = source.resolve().is_relative_to(Path(folder).resolve())
        if is_inside and copies:
            copy()
        rename(source, target)
        if is_inside:
            copy()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", watched)
        yield copies


def results_of(played):
    """All that must not depend on how, where or in how many sittings the games were played."""
    if not isinstance(played, Run):
        stored = played.design.model_dump(exclude={"play_seconds"})
        return stored, (played.folder / "totals.json").read_bytes()
    tables = ("games", "seats", "rounds") if played.manifest.rows else ()
    return played.totals, [played.scan(table).collect().rows() for table in tables]
