"""The data files of a run, each known by its checksum."""

import hashlib
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import polars as pl
from pydantic import TypeAdapter

from ..errors import InputError
from ..files import is_half_written, read_whole, remove, remove_own, write_whole
from .folders import MANIFEST, resume_command
from .forks import refuse_polars_after_fork
from .manifest import INDEX, Manifest, Shard
from .rows import TABLES

# So many shards move from the manifest, which is written again and again, to a file of their own.
SHARDS_IN_AN_INDEX = 128
_TOTALS_FILE, _SHARD_FILE = r"totals-\d+\.json", r"\d{12}\.(parquet|json)"
_DATA_FILE = re.compile(rf"{_TOTALS_FILE}|\w+/{_SHARD_FILE}")
_SHARDS = TypeAdapter(tuple[Shard, ...])

Rows = dict[str, pl.DataFrame]


class DamagedError(InputError):
    """A file of a run is missing, or is not what was written."""


def write_checked(folder: Path, name: str, content: bytes) -> dict[str, str]:
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    write_whole(path, content)
    return {name: hashlib.sha256(content).hexdigest()}


def read_checked(folder: Path, name: str, checksum: str) -> bytes:
    path = folder / name
    try:
        content = read_whole(path)
    except FileNotFoundError:
        problem = "is missing"
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    else:
        if hashlib.sha256(content).hexdigest() == checksum:
            return content
        problem = "is damaged: it is not the file that the run wrote"
    raise DamagedError(f"{path} {problem}. To play its games again: {resume_command(folder)}")


def write_shard(folder: Path, games: range, parts: Sequence[Rows]) -> Shard:
    refuse_polars_after_fork()
    files: dict[str, str] = {}
    for table in TABLES:
        if frames := [rows[table] for rows in parts if table in rows]:
            content = io.BytesIO()
            pl.concat(frames).write_parquet(content, compression_level=1)
            files |= write_checked(folder, f"{table}/{games.start:012}.parquet", content.getvalue())
    return Shard(first_game=games.start, games=len(games), files=files)


def write_index(folder: Path, shards: Sequence[Shard]) -> Shard:
    first = shards[0].first_game
    files = write_checked(folder, f"{INDEX}/{first:012}.json", _SHARDS.dump_json(tuple(shards)))
    return Shard(first_game=first, games=sum(shard.games for shard in shards), files=files)


def with_shard(folder: Path, entries: Sequence[Shard], new: Shard) -> tuple[Shard, ...]:
    indexes = [entry for entry in entries if entry.is_index]
    loose = [*entries[len(indexes) :], new]
    return *indexes, *([write_index(folder, loose)] if len(loose) >= SHARDS_IN_AN_INDEX else loose)


def shards_in(folder: Path, entries: Iterable[Shard]) -> Iterator[Shard]:
    for entry in entries:
        if entry.is_index:
            ((name, checksum),) = entry.files.items()
            yield from _SHARDS.validate_json(read_checked(folder, name, checksum))
        else:
            yield entry


def remove_strays(folder: Path, manifest: Manifest) -> None:
    """Remove what a killed run wrote but did not get to name in its manifest."""
    shards = *manifest.shards, *shards_in(folder, manifest.shards)
    named = {*manifest.totals, *(name for shard in shards for name in shard.files)}
    for place in folder, *(folder / name for name in (*TABLES, INDEX)):
        for path in place.iterdir() if place.is_dir() else ():
            name = path.relative_to(folder).as_posix()
            is_unnamed = _DATA_FILE.fullmatch(name) and name not in named
            if path.is_file() and (is_unnamed or is_half_written(path)):
                remove(path)


def remove_run(folder: Path) -> None:
    """Delete what a run wrote, and nothing that its user has put there."""
    remove(folder / MANIFEST)
    for name in *TABLES, INDEX:
        remove_own(folder / name, _SHARD_FILE)
    remove_own(folder, _TOTALS_FILE)
