"""Taking a folder to write in, so that no other process writes there at the same time."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from ..errors import InputError, RunError
from ..files import is_clutter, remove_if_empty
from ..shell import command

RUNS_FOLDER = Path("runs")
MANIFEST = "manifest.json"
# What an experiment's folder has in its place.
DESIGN = "experiment.json"
# Inside an experiment's folder until it is finished.
UNFINISHED = "unfinished"
_LOCK = ".lock"


class InUseError(InputError):
    """Another process has the folder."""


class SetbackError(RunError):
    """The disk or the cluster failed, and not a game, so it is worth trying again."""


def resume_command(folder: Path) -> str:
    return command("resume", folder)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetbackError(f"Cannot write to {folder}: {error.strerror or error}.") from error


@contextmanager
def holding(folder: Path, *, wait: bool = False) -> Iterator[None]:
    """The system frees the lock when its process ends, however that happens."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / _LOCK, blocking=wait)
    with writing_to(folder):
        try:
            lock.acquire()
        except Timeout:
            raise InUseError(
                f"{folder} is in use: another tippingpoint is playing games into it. "
                "Wait for that one, or stop it."
            ) from None
    try:
        yield
    finally:
        with suppress(OSError):
            (folder / _LOCK).unlink()
        lock.release()


@contextmanager
def new_folder(out: Path | None, name: str) -> Iterator[Path]:
    """Hold `out`, or else the first free folder under runs/. It must be new or empty.

    A folder that was made here is removed again if it is left empty.
    """
    numbered = (RUNS_FOLDER / f"{name}-{number:03}" for number in count(1))
    for folder in numbered if out is None else [out]:
        with ExitStack() as held:
            if not os.path.exists(folder):  # noqa: PTH110 (Path.exists can raise)
                held.callback(remove_if_empty, folder)
            if _is_free(folder) and _take(folder, held) and _is_free(folder):
                yield folder
                return
    assert out is not None
    stopped = f" To go on with what is there: {resume_command(out)}" if _can_be_resumed(out) else ""
    raise InputError(
        f"{out} is not empty, and a run never overwrites anything. Name a new folder.{stopped}"
    )


def _take(folder: Path, held: ExitStack) -> bool:
    try:
        held.enter_context(holding(folder))
    except InUseError:
        return False
    except SetbackError as error:
        raise InputError(str(error)) from None
    return True


def _is_free(folder: Path) -> bool:
    """Makes the folder if it is not there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return all(path.name == _LOCK or is_clutter(path) for path in folder.iterdir())
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from None


def _can_be_resumed(folder: Path) -> bool:
    return (folder / MANIFEST).is_file() or (folder / UNFINISHED).is_dir()
