"""Paths and files on a user's own machine, where other programs and power cuts get in the way."""

import os
import re
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_PAUSES_IN_SECONDS = 0.05, 0.25, 1, 3
# What Finder and Explorer leave in any folder that they have shown.
_CLUTTER = re.compile(r"\.DS_Store|\._.*|\.localized|Thumbs\.db|desktop\.ini", re.I)


def home_expanded(path: str | os.PathLike[str]) -> Path:
    """Neither Python nor Windows' shells take ~ for the home folder, but polars does."""
    text = os.fspath(path)
    # Only a ~ by itself: Excel's lock files start with one too.
    return Path(text).expanduser() if re.match(r"~($|[/\\])", text) else Path(text)


def user_path(path: str | os.PathLike[str]) -> Path:
    """A path as a user gave it, in a form that survives a change of directory."""
    return home_expanded(path).absolute()


class Folder:
    """A folder that is still found after a change of directory."""

    def __init__(self, given: str | os.PathLike[str]) -> None:
        self._given, self.absolute = home_expanded(given), user_path(given)

    @property
    def path(self) -> Path:
        """As the user named it, for as long as that leads there."""
        with suppress(OSError):
            if self._given.absolute() == self.absolute:
                return self._given
        return self.absolute


def patiently(action: Callable[[], T]) -> T:
    """Windows refuses access to a file while a virus scanner, OneDrive or a reader has it open."""
    for pause in _PAUSES_IN_SECONDS:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def read_whole(path: Path) -> bytes:
    return patiently(path.read_bytes)


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that no reader meets half of it, even after a power cut."""
    unfinished = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")
    try:
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        try:
            patiently(lambda: unfinished.replace(path))
        except PermissionError as error:
            reason = f"{path.name} is read-only or open in another program, such as Excel. Close it"
            raise PermissionError(error.errno, reason, str(path)) from None
    except BaseException:
        remove(unfinished)
        raise
    _flush_folder(path.parent)


def _flush_folder(folder: Path) -> None:
    """So that the new name is on disk before anything relies on it. Windows cannot do this."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def remove(path: Path) -> None:
    """Delete a file that is no longer needed. One that stays held does no harm, so it is left."""
    with suppress(OSError):
        patiently(path.unlink)


def remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def remove_own(folder: Path, pattern: str) -> None:
    """Delete the files in `folder` whose names match, and the folder if the user has none there."""
    with suppress(OSError):
        files = [path for path in folder.iterdir() if not path.is_dir()]
        for path in files:
            if re.fullmatch(pattern, path.name) or is_half_written(path):
                remove(path)
        remove_if_empty(folder)


def is_half_written(path: Path) -> bool:
    """Whether `path` is what `write_whole` leaves when its process is killed."""
    return re.fullmatch(r"\..+\.[0-9a-f]{8}\.tmp", path.name) is not None


def is_clutter(path: Path) -> bool:
    """Whether a folder with only such files is empty to its user."""
    return is_half_written(path) or _CLUTTER.fullmatch(path.name) is not None
