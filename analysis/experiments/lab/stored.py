"""An experiment's folder: experiment.json says what was played, and totals.json how it went."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ....simcore.contract.outline import Outline, Stored
from ....simcore.errors import InputError
from ....simcore.files import write_whole
from ....simcore.runs.folders import DESIGN, UNFINISHED
from ....simcore.runs.manifest import StoredPlayer, StoredRules, read_versioned
from .totals import ArmTotals

FORMAT = 1
TOTALS = "totals.json"


class StoredArm(Stored):
    """`against`, `outline` and `lineup` are places in the design's lists.

    `book` holds the values and cards that differ from the design's rules, with null for a card
    that is gone. `forbidden` is a card that the line-up's first player may not take.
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
    absent_role: str | None = None


class Skipped(Stored):
    label: str
    reason: str


class Design(Stored):
    """`asked` holds what only this `command` needs. Each arm played its games from 0.

    `other_rules` are those that were read from other files than `rules`, for their warnings.
    """

    format: int = FORMAT
    package_version: str
    command: str
    command_line: str
    play_seconds: float
    totals_sha256: str = ""
    asked: dict[str, Any]
    skipped: tuple[Skipped, ...]
    roles: tuple[str, ...]
    rules: StoredRules
    other_rules: tuple[StoredRules, ...] = ()
    lineups: tuple[tuple[StoredPlayer, ...], ...]
    outlines: tuple[Outline, ...]
    arms: tuple[StoredArm, ...]


def is_experiment(folder: Path) -> bool:
    return os.path.isfile(folder / DESIGN)  # noqa: PTH113 (Path.is_file can raise)


def is_finished_experiment(folder: Path) -> bool:
    return is_experiment(folder) and not (folder / UNFINISHED).exists()


def save(folder: Path, design: Design, totals: Sequence[ArmTotals]) -> None:
    content = json.dumps([each.as_json() for each in totals], separators=(",", ":")).encode()
    design = design.model_copy(update={"totals_sha256": hashlib.sha256(content).hexdigest()})
    write_whole(folder / TOTALS, content)
    write_whole(folder / DESIGN, design.model_dump_json().encode())


def read_design(folder: Path) -> Design:
    return read_versioned(folder / DESIGN, Design, "experiment", FORMAT)


def read_totals(folder: Path, design: Design) -> list[ArmTotals]:
    path = folder / TOTALS
    try:
        content = path.read_bytes()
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
    return {
        "values": differing(base["values"], book["values"]),
        "decks": {deck: cards for deck, cards in decks.items() if cards},
    }


def changed_book(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """The inverse of `book_changes`."""
    decks = {deck: cards | changes["decks"].get(deck, {}) for deck, cards in base["decks"].items()}
    return {
        "values": base["values"] | changes["values"],
        "decks": {
            deck: {name: card for name, card in cards.items() if card is not None}
            for deck, cards in decks.items()
        },
    }
