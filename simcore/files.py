"""Writing a file so that a reader never meets half of it."""

import re
import time
import uuid
from contextlib import suppress
from pathlib import Path

_PAUSES_IN_SECONDS = 0.05, 0.25, 1, 3


def write_whole(path: Path, content: bytes) -> None:
    unfinished = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")
    try:
        unfinished.write_bytes(content)
        _replace(path, unfinished)
    finally:
        unfinished.unlink(missing_ok=True)


def _replace(path: Path, new: Path) -> None:
    """Windows refuses while a virus scanner, a backup or a reader has either file open."""
    for pause in _PAUSES_IN_SECONDS:
        with suppress(PermissionError):
            new.replace(path)
            return
        time.sleep(pause)
    new.replace(path)


def is_half_written(path: Path) -> bool:
    """Whether `path` is what `write_whole` leaves when its process is killed."""
    return re.fullmatch(r"\..+\.[0-9a-f]{8}\.tmp", path.name) is not None
