"""What the workbench keeps in a project's folder, so that it survives a restart."""

import re
from datetime import datetime
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, Field, ValidationError

from ...simcore.contract.outline import Stored
from ...simcore.errors import InputError
from ...simcore.files import write_whole
from ..runner.request import DEFAULT_SEED

PROJECT_FILE, VERSION_FILE = "project.json", "version.json"
VERSIONS, REPORTS, EXPORTS, DRAFTS, SCRATCH = "versions", "reports", "exports", "drafts", ".scratch"
_LONGEST_FOLDER_NAME = 40
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
M = TypeVar("M", bound=BaseModel)


class Draft(Stored):
    """The rules being tried, and the table that plays them.

    The `houses`, then the pasted `decks`, then the `changes` by path are laid over the rules
    `base`. That is compared with the rules `before`. Either is the project's own if it is "".
    `table` is the label of a table that the rules file names. None is the first of those, if there
    are any, and "" is the plain rules in the `mode` with so many `players`.
    """

    base: str = ""
    before: str = ""
    houses: tuple[str, ...] = ()
    decks: dict[str, str] = {}
    changes: dict[str, str] = {}
    mode: str | None = None
    players: int | None = None
    table: str | None = None
    every_count: bool = False
    strategies: tuple[str, ...] = ()
    games: int | None = None
    seed: int = DEFAULT_SEED


class Answer(Stored):
    """What a question found. The first row of its `grid` is the header.

    `report` is a path inside the project's reports, and `changes` can be applied to the draft.
    """

    title: str
    overview: str
    findings: tuple[str, ...]
    command: str
    report: str
    grid: tuple[tuple[str, ...], ...] = ()
    warnings: tuple[str, ...] = ()
    changes: dict[str, str] = {}
    asked: datetime = Field(default_factory=datetime.now)


class ProjectFile(Stored):
    format: Literal[1] = 1
    source: str
    draft: Draft = Draft()
    answers: tuple[Answer, ...] = ()


class Version(Stored):
    """The name and note of a kept version. Its file lies in the rules folder that it describes."""

    format: Literal[1] = 1
    name: str
    note: str = ""
    changes: tuple[str, ...] = ()
    saved: datetime = Field(default_factory=datetime.now)


def read(kind: type[M], path: Path) -> M:
    try:
        return kind.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        raise InputError(
            f"{path} is damaged, or was written by a newer tippingpoint. Upgrade, or delete it."
        ) from None


def write(stored: BaseModel, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, stored.model_dump_json(indent=1).encode())


def unused(path: Path) -> Path:
    """`path`, with a number added if that is needed to overwrite nothing."""
    found, number = path, 1
    while found.exists():
        number += 1
        found = path.with_name(f"{path.name}-{number}")
    return found


def folder_name(name: str) -> str:
    """A form of `name` that every system takes."""
    words = re.findall(r"[^\W_]+", name.casefold())
    safe = "-".join(words)[:_LONGEST_FOLDER_NAME] or "unnamed"
    return f"{safe}-rules" if _WINDOWS_DEVICE.fullmatch(safe) else safe
