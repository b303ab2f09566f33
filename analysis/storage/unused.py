"""unused.json: the options that the players of a run or an experiment passed over."""

from pathlib import Path

from ...simcore.contract.outline import Stored
from ...simcore.files import write_whole
from ...simcore.runs.manifest import read_versioned

FORMAT = 1
_FILE = "unused.json"


class UnusedOption(Stored):
    """An action in words, or a card's name, and the decisions in which it was offered and taken."""

    name: str
    is_card: bool
    offered: int
    taken: int


class Unused(Stored):
    """Counted in the first so many `games` of a table of these `players`."""

    format: int = FORMAT
    players: tuple[str, ...]
    games: int
    options: tuple[UnusedOption, ...]


def save_unused(folder: Path, unused: Unused) -> None:
    write_whole(folder / _FILE, unused.model_dump_json(indent=1).encode())


def read_unused(folder: Path) -> Unused | None:
    path = folder / _FILE
    return read_versioned(path, Unused, "list of options", FORMAT) if path.is_file() else None
