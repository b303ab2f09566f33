"""manifest.json: all that is needed to understand a run, and to play any of its games again."""

import json
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import ValidationError

from ..errors import InputError
from ..match import Match
from ..outline import Outline, Stored
from ..plugins import StoredPlugin
from ..rules.ruleset import RuleSet
from ..rules.values import Scalar, Source

S = TypeVar("S", bound=Stored)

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
    plugin: StoredPlugin | None = None

    @classmethod
    def of(cls, rules: RuleSet) -> Self:
        values = {
            path: StoredValue(value=each.value, source=each.source, plausible=each.plausible)
            for path, each in rules.values.items()
        }
        return cls(
            game=rules.game.name,
            behaviour=rules.game.behaviour,
            mode=rules.mode,
            players=rules.players,
            origin=rules.origin,
            changes=rules.changes,
            values=values,
            book=rules.book.as_json(),
            plugin=StoredPlugin.of(rules.game.plugin),
        )


class StoredPlayer(Stored):
    label: str
    spec: str
    weights: dict[str, float]
    base: str = ""
    plugin: StoredPlugin | None = None
    behaviour: int = 0

    @classmethod
    def lineup_of(cls, match: Match) -> tuple[Self, ...]:
        return tuple(
            cls(
                label=each.label,
                spec=each.spec,
                weights=each.settings,
                base=each.base,
                plugin=StoredPlugin.of(each.plugin),
                behaviour=each.behaviour,
            )
            for each in match.players
        )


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


def read_versioned(path: Path, model: type[S], what: str, known_format: int) -> S:
    """Read the file that describes a folder. `what` is the folder's kind, such as "run"."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != known_format:
            raise InputError(
                f"{path} has {what} format {stored['format']!r}, but this version of tippingpoint "
                f"reads format {known_format}. Upgrade tippingpoint to open it."
            )
        return model.model_validate(stored)
    except OSError as error:
        raise InputError(f"{path.parent} holds no {what}: {path.name}: {error.strerror}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise InputError(f"{path} is damaged at {where}: {first['msg']}.") from None
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError):
        raise InputError(f"{path} is damaged, or describes no {what}.") from None


def read_manifest(folder: Path) -> Manifest:
    return read_versioned(folder / MANIFEST, Manifest, "run", FORMAT)
