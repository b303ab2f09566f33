"""An experiment's folder: experiment.json says what was played, and totals.json how it went."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import Field

from ...simcore.contract.outline import Outline, Stored
from ...simcore.errors import InputError
from ...simcore.files import Folder, read_whole, write_whole
from ...simcore.rules.book import HOUSE_FILES
from ...simcore.runs.folders import DESIGN, UNFINISHED
from ...simcore.runs.manifest import StoredPlayer, StoredRules, read_versioned
from ..statistics.arm_totals import ArmTotals
from ..statistics.measured import Measured

# Format 2 has several tables, house rules, or a tuning's list of finalists.
PLAIN_FORMAT, FORMAT = 1, 2
TOTALS = "totals.json"


class StoredArm(Stored):
    """`against`, `outline` and `lineup` are places in the design's lists.

    `book` holds the values, cards and house rules that differ from the design's rules, with null
    for a card that is gone. `forbidden` is a card that the line-up's first player may not take,
    and `forced` one that it must take once.
    """

    label: str
    against: int | None = None
    identical: bool = False
    tags: dict[str, Any] = {}
    outline: int
    lineup: int
    seed: int
    player_seed: int | None = None
    mode: str
    players: int
    book: dict[str, Any] = {}
    forbidden: str | None = None
    forced: str | None = None
    absent_role: str | None = None


class Skipped(Stored):
    label: str
    reason: str


class Part(Stored):
    """One of several tables, which has a run or an experiment of its own in `folder`."""

    label: str
    mode: str
    players: int
    folder: str


class Design(Stored):
    """`parameters` hold what only this `command` needs. Each arm played its games from 0.

    `other_rules` are those that were read from other files than `rules`, for their warnings.
    One with `parts` played no arms itself, and each part is one of `among` judged together.
    """

    format: int = PLAIN_FORMAT
    package_version: str
    command: str
    command_line: str
    play_seconds: float
    totals_sha256: str = ""
    parameters: dict[str, Any] = Field(alias="asked")
    skipped: tuple[Skipped, ...]
    roles: tuple[str, ...]
    rules: StoredRules
    other_rules: tuple[StoredRules, ...] = ()
    lineups: tuple[tuple[StoredPlayer, ...], ...]
    outlines: tuple[Outline, ...]
    arms: tuple[StoredArm, ...]
    parts: tuple[Part, ...] = ()
    among: int = 1


class Record:
    """A finished experiment. Its `totals` are read from `folder` when needed, unless given."""

    def __init__(self, folder: Path, design: Design, totals: Sequence[ArmTotals] = ()) -> None:
        self._folder, self.design, self._totals = Folder(folder), design, totals
        self.parameters = design.parameters

    @property
    def folder(self) -> Path:
        return self._folder.path

    @cached_property
    def arms(self) -> list[Measured]:
        design, found = self.design, list[Measured]()
        totals = self._totals or _read_totals(self.folder, design)
        for arm, each in zip(design.arms, totals, strict=True):
            outline = design.outlines[arm.outline]
            reference = None if arm.against is None else found[arm.against]
            found.append(
                Measured(len(found), arm.label, arm.tags, outline, each, reference, arm.identical)
            )
        return found


def read_record(folder: Path) -> Record:
    return Record(folder, read_versioned(folder / DESIGN, Design, "experiment", FORMAT))


def is_experiment(folder: Path) -> bool:
    return os.path.isfile(folder / DESIGN)  # noqa: PTH113 (Path.is_file can raise)


def is_finished_experiment(folder: Path) -> bool:
    return is_experiment(folder) and not (folder / UNFINISHED).exists()


def save(folder: Path, design: Design, totals: Sequence[ArmTotals]) -> Record:
    content = json.dumps([each.as_json() for each in totals], separators=(",", ":")).encode()
    design = design.model_copy(update={"totals_sha256": hashlib.sha256(content).hexdigest()})
    if any(HOUSE_FILES in each.book for each in design.arms) or design.rules.house_rules:
        design = design.model_copy(update={"format": FORMAT})
    write_whole(folder / TOTALS, content)
    write_whole(folder / DESIGN, written := design.model_dump_json(by_alias=True).encode())
    # As it will be read back, with lists for tuples, so that the results are the same either way.
    return Record(folder, Design.model_validate_json(written), totals)


def _read_totals(folder: Path, design: Design) -> list[ArmTotals]:
    path = folder / TOTALS
    try:
        content = read_whole(path)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if hashlib.sha256(content).hexdigest() != design.totals_sha256:
        raise InputError(f"{path} is damaged: it is not the file that the experiment wrote.")
    return [ArmTotals.from_json(each) for each in json.loads(content)]


def book_changes(base: Mapping[str, Any], book: Mapping[str, Any]) -> dict[str, Any]:
    """What `book` has instead of `base`. Both are from `RuleBook.as_json`."""

    def differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
        return {key: new.get(key) for key in {**old, **new} if old.get(key) != new.get(key)}

    decks = {deck: differing(base["decks"][deck], cards) for deck, cards in book["decks"].items()}
    files = book.get(HOUSE_FILES, [])
    return {
        "values": differing(base["values"], book["values"]),
        "decks": {deck: cards for deck, cards in decks.items() if cards},
    } | ({} if files == base.get(HOUSE_FILES, []) else {HOUSE_FILES: files})


def changed_book(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """The inverse of `book_changes`."""
    values = base["values"] | changes["values"]
    decks = {deck: cards | changes["decks"].get(deck, {}) for deck, cards in base["decks"].items()}
    return {
        "values": {name: value for name, value in values.items() if value is not None},
        "decks": {
            deck: {name: card for name, card in cards.items() if card is not None}
            for deck, cards in decks.items()
        },
        HOUSE_FILES: changes.get(HOUSE_FILES, base.get(HOUSE_FILES, [])),
    }
