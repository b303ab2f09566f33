"""manifest.json: all that is needed to understand a run, and to play any of its games again."""

import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ..errors import InputError
from ..outline import Outline, Stored
from ..rules.values import Scalar, Source

FORMAT = 1
MANIFEST = "manifest.json"


class StoredValue(Stored):
    value: Scalar
    source: Source
    plausible: list[Scalar] | None = None


class StoredRules(Stored):
    """`values` are those in play. `book` is the whole rule set, for every mode."""

    game: str
    behaviour: int
    mode: str
    players: int
    origin: str
    changes: tuple[str, ...]
    values: dict[str, StoredValue]
    book: dict[str, Any]


class StoredPlayer(Stored):
    label: str
    spec: str
    weights: dict[str, float]


class Shard(Stored):
    """Some games in a row, and the SHA-256 of each file that holds them."""

    first_game: int
    games: int
    files: dict[str, str]


class Manifest(Stored):
    """The games done are always the first ones. `totals` names a file and gives its SHA-256."""

    format: int = FORMAT
    package_version: str
    seed: int
    games_asked: int
    games_done: int = 0
    round_sample: int
    play_seconds: float = 0.0
    lineup: tuple[StoredPlayer, ...]
    roles: tuple[str, ...]
    totals: dict[str, str] = {}
    shards: tuple[Shard, ...] = ()
    rules: StoredRules
    outline: Outline


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != FORMAT:
            raise InputError(
                f"{path} has run format {stored['format']!r}, but this version of tippingpoint "
                f"reads format {FORMAT}. Upgrade tippingpoint to open it."
            )
        return Manifest.model_validate(stored)
    except OSError as error:
        raise InputError(f"{folder} is not a run folder: {MANIFEST}: {error.strerror}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise InputError(f"{path} is damaged at {where}: {first['msg']}.") from None
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError):
        raise InputError(f"{path} is damaged, or is not a run's manifest.") from None
