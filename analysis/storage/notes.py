"""The note on a result. It is a plain text file, so that it can be added or changed later."""

from contextlib import suppress
from pathlib import Path

from ...simcore.files import read_whole, write_whole
from ...simcore.runs.folders import DESIGN, MANIFEST, UNFINISHED

NOTE_FILE = "note.txt"


def holds_a_result(folder: Path) -> bool:
    """Finished or not."""
    return any((folder / name).exists() for name in (MANIFEST, DESIGN, UNFINISHED))


def keep_note(folder: Path, note: str | None) -> None:
    """Not by itself, since a command that fails on bad input leaves no folder."""
    if note and holds_a_result(folder):
        write_whole(folder / NOTE_FILE, f"{note}\n".encode(errors="replace"))


def read_note(folder: Path) -> str:
    with suppress(FileNotFoundError):
        return read_whole(folder / NOTE_FILE).decode("utf-8-sig", errors="replace").strip()
    return ""
