"""manifest.json: all that is needed to understand a run, and to play any of its games again."""

import json
import os
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import ValidationError, ValidationInfo, field_validator

from ..contract.outline import Outline, Stored
from ..engine.match import Match, Player
from ..errors import InputError
from ..files import read_whole, write_whole
from ..registry import find_game
from ..rules.book import HOUSE_FILES
from ..rules.ruleset import RuleSet
from ..rules.titles import Titles, titles_of
from ..rules.values import Scalar, Source
from ..usercode.plugins import StoredPlugin
from .folders import DESIGN, MANIFEST, UNFINISHED, resume_command

S = TypeVar("S", bound=Stored)

# A reader of format 1 takes the Parquet files that the manifest names to be all the games. So a run
# with rows for only some of them, or with an index, is format 2, which that reader refuses.
# A reader of format 2 would play a run again without its house rules, so such a run is format 3.
PLAIN_FORMAT, SAMPLED_FORMAT, FORMAT = 1, 2, 3
INDEX = "index"
# A few gigabytes. More must be asked for.
USUAL_ROWS = 100_000_000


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
    value_titles: dict[str, str] = {}

    @property
    def titles(self) -> Titles:
        """Release 0.2.0 stored none, but a built-in game still has its own."""
        is_stored = self.value_titles or self.plugin
        known = self.value_titles if is_stored else titles_of(find_game(self.game))
        return Titles(known, self.book["decks"])

    @property
    def house_rules(self) -> list[StoredPlugin]:
        return [StoredPlugin.model_validate(each) for each in self.book.get(HOUSE_FILES, ())]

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
            value_titles=titles_of(rules.game),
        )


class StoredPlayer(Stored):
    label: str
    spec: str
    weights: dict[str, float]
    base: str = ""
    plugin: StoredPlugin | None = None
    behaviour: int = 0
    # The checksum of a learned player's file.
    learned: str = ""

    @property
    def typed(self) -> str:
        return self.spec if self.label == self.spec else f"{self.label}={self.spec}"

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls(
            label=player.label,
            spec=player.spec,
            weights=player.settings,
            base=player.base,
            plugin=StoredPlugin.of(player.plugin),
            behaviour=player.behaviour,
            learned=player.checksum,
        )

    @classmethod
    def lineup_of(cls, match: Match) -> tuple[Self, ...]:
        return tuple(map(cls.of, match.players))


class Shard(Stored):
    """Some games in a row, and the SHA-256 of each file that holds or lists their rows."""

    first_game: int
    games: int
    files: dict[str, str]

    @property
    def is_index(self) -> bool:
        return any(name.startswith(f"{INDEX}/") for name in self.files)


def totals_file(games: int) -> str:
    return f"totals-{games}.json"


class Manifest(Stored):
    """The games done are always the first ones. `totals` names a file and gives its SHA-256.

    The logs are kept for the first `rows` games. The run is one of `among` judged together.
    """

    format: int = PLAIN_FORMAT
    package_version: str
    seed: int
    games_asked: int
    games_done: int = 0
    rows: int = USUAL_ROWS
    round_sample: int
    robust: bool = False
    among: int = 1
    play_seconds: float = 0.0
    lineup: tuple[StoredPlayer, ...]
    roles: tuple[str, ...]
    totals: dict[str, str] = {}
    shards: tuple[Shard, ...] = ()
    rules: StoredRules
    outline: Outline

    @field_validator("totals")
    @classmethod
    def _fits_games_done(cls, totals: dict[str, str], known: ValidationInfo) -> dict[str, str]:
        done = known.data.get("games_done")
        if list(totals) != ([totals_file(done)] if done else []):
            raise ValueError("it does not fit games_done")
        return totals

    @property
    def games_logged(self) -> int:
        return sum(shard.games for shard in self.shards)

    @property
    def _oldest_format(self) -> int:
        if self.rules.house_rules:
            return FORMAT
        is_sampled = self.games_logged < self.games_done
        has_index = any(each.is_index for each in self.shards)
        return SAMPLED_FORMAT if is_sampled or has_index else PLAIN_FORMAT

    def saved_in(self, folder: Path, **changes: Any) -> Self:
        changed = self.model_copy(update=changes)
        changed = changed.model_copy(update={"format": changed._oldest_format})
        write_whole(folder / MANIFEST, changed.model_dump_json(indent=1).encode())
        return changed


def read_versioned(path: Path, model: type[S], what: str, newest_format: int) -> S:
    """Read the file that describes a folder. `what` is the folder's kind, such as "run"."""
    try:
        stored = json.loads(read_whole(path))
        if stored["format"] not in range(1, newest_format + 1):
            raise InputError(
                f"{path} has {what} format {stored['format']!r}, but this version of tippingpoint "
                f"reads up to format {newest_format}. Upgrade tippingpoint to open it."
            )
        return model.model_validate(stored)
    except OSError as error:
        if os.path.isdir(path.parent / UNFINISHED):  # noqa: PTH112 (Path.is_dir can raise)
            raise InputError(
                f"The experiment in {path.parent} is not finished, so it has no results yet. "
                f"If it was stopped, finish it with: {resume_command(path.parent)}"
            ) from None
        raise InputError(f"{path.parent} holds no {what}: {path.name}: {error.strerror}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise InputError(f"{path} is damaged at {where}: {first['msg']}.") from None
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError):
        raise InputError(f"{path} is damaged, or describes no {what}.") from None


def read_manifest(folder: Path) -> Manifest:
    if os.path.isfile(folder / DESIGN):  # noqa: PTH113 (Path.is_file can raise)
        raise InputError(f"{folder} holds an experiment, not a run. Open it with tp.Experiment.")
    return read_versioned(folder / MANIFEST, Manifest, "run", FORMAT)
