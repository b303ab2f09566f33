"""What verify-game found, and the folder that keeps a fault's game.

The game is kept as told, not as a seed: by the time it is read, its file may have been mended,
and a game that is not repeatable would go differently.
"""

import os
from pathlib import Path
from typing import Any

from ....simcore.contract.outline import Stored
from ....simcore.errors import InputError
from ....simcore.runs.manifest import read_versioned
from .faults import Check

FORMAT = 1
FILE = "verification.json"


class CheckedTable(Stored):
    """A mode, a player count and a line-up that passed, and how many of its games stalled."""

    mode: str
    players: int
    strategies: tuple[str, ...]
    games: int
    stalled: int


class Fault(Stored):
    """It shows after `step` actions of game number `game`. `command` finds it again."""

    check: Check
    text: str
    mode: str
    players: int
    strategies: tuple[str, ...]
    game: int
    step: int
    command: str


class Verification(Stored):
    """What `verify_game` found: whether the game `passed`, the `tables` checked, and `notes`.

    If it failed, `fault` describes the first fault, and that game is kept in `folder`.
    """

    format: int = FORMAT
    title: str
    tables: tuple[CheckedTable, ...]
    notes: tuple[str, ...]
    fault: Fault | None = None
    folder: Path | None = None
    story: dict[str, Any] | None = None

    @property
    def passed(self) -> bool:
        return self.fault is None

    def story_of(self, game: int) -> dict[str, Any]:
        if not self.story or self.story["game"] != game:
            held = f"only game {self.story['game']}" if self.story else "no game"
            raise InputError(f"This folder was written by verify-game, and holds {held}.")
        return self.story


def is_verification(folder: Path) -> bool:
    return os.path.isfile(folder / FILE)  # noqa: PTH113 (Path.is_file raises on a very long name)


def read_verification(folder: Path) -> Verification:
    return read_versioned(folder / FILE, Verification, "verification", FORMAT)
