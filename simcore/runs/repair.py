"""Making a run whole again, before it goes on."""

import logging
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import polars as pl

from ..contract.outline import Outline
from ..engine.executor import Executor, in_chunks, pieces
from ..engine.match import Match
from ..totals.ratios import outline_of
from ..version import package_version
from . import recording
from .manifest import Manifest, Shard
from .shards import (
    DamagedError,
    Rows,
    read_checked,
    remove_strays,
    shards_in,
    write_index,
    write_shard,
)

log = logging.getLogger(__name__)


def repaired(match: Match, manifest: Manifest, folder: Path, executor: Executor) -> Manifest:
    """Play lost rows again. Where that cannot repair the run, it goes back to its first game."""
    repairer = _Repairer(match, manifest, folder, executor)
    lost = [place for place, entry in enumerate(manifest.shards) if not repairer.is_whole(entry)]
    has_games_to_add = bool(lost) or manifest.games_done < manifest.games_asked
    if not repairer.has_whole(manifest.totals):
        log.warning("The totals are damaged or missing, so every game is played again.")
        manifest = _emptied(match, manifest, folder)
    elif has_games_to_add and manifest.games_done and repairer.measures_otherwise():
        log.warning(
            "This version of tippingpoint measures other things than the one that began the run, "
            "so every game is played again."
        )
        manifest = _emptied(match, manifest, folder)
    elif not manifest.games_done:
        manifest = _emptied(match, manifest, folder)
    else:
        for place in lost:
            shards = list(manifest.shards)
            shards[place] = repairer.repair(shards[place])
            manifest = manifest.saved_in(folder, shards=tuple(shards))
    remove_strays(folder, manifest)
    return manifest


def _emptied(match: Match, manifest: Manifest, folder: Path) -> Manifest:
    return manifest.saved_in(
        folder,
        package_version=package_version(),
        games_done=0,
        play_seconds=0.0,
        totals={},
        shards=(),
        outline=outline_of(match),
    )


def _measures(outline: Outline) -> list[object]:
    families = [(family.name, family.labels) for family in outline.families]
    return [sorted(families), sorted(curve.name for curve in outline.curves)]


class _Repairer:
    def __init__(self, match: Match, manifest: Manifest, folder: Path, executor: Executor) -> None:
        self._manifest, self._folder, self._executor = manifest, folder, executor
        self._work = recording.Logging(match, manifest.games_done, manifest.round_sample)

    def has_whole(self, files: dict[str, str]) -> bool:
        try:
            for name, checksum in files.items():
                read_checked(self._folder, name, checksum)
        except DamagedError:
            return False
        return True

    def is_whole(self, entry: Shard) -> bool:
        return all(map(self._has_its_rows, self._shards_in(entry)))

    def measures_otherwise(self) -> bool:
        """Whether new totals or rows would not fit those that are there."""
        if _measures(outline_of(self._work.match)) != _measures(self._manifest.outline):
            return True
        shards = (shard for entry in self._manifest.shards for shard in self._shards_in(entry))
        if (kept := next(filter(self._has_its_rows, shards), None)) is None:
            return False
        (rows,) = self._rows_of(range(1))
        return any(
            pl.read_parquet_schema((self._folder / name).read_bytes())
            != rows[name.partition("/")[0]].schema
            for name in kept.files
        )

    def repair(self, entry: Shard) -> Shard:
        shards = [
            shard if self._has_its_rows(shard) else self._played_again(shard)
            for shard in self._shards_in(entry)
        ]
        return write_index(self._folder, shards) if entry.is_index else shards[0]

    def _has_its_rows(self, shard: Shard) -> bool:
        return bool(shard.files) and self.has_whole(shard.files)

    def _shards_in(self, entry: Shard) -> list[Shard]:
        """Those of a lost index have no files."""
        try:
            return list(shards_in(self._folder, [entry]))
        except DamagedError:
            return [
                Shard(first_game=games.start, games=len(games), files={})
                for games in pieces(_games_of(entry), recording.GAMES_IN_A_SHARD)
            ]

    def _played_again(self, shard: Shard) -> Shard:
        games = _games_of(shard)
        log.warning(
            "The logs of games %s to %s are damaged or missing, so those are played again.",
            *(f"{games[0]:,}", f"{games[-1]:,}"),
        )
        return write_shard(self._folder, games, list(self._rows_of(games)))

    def _rows_of(self, games: range) -> Iterator[Rows]:
        self._executor.prepare(self._work)
        with closing(in_chunks(self._work, games, self._executor)) as chunks:
            for _, parts in chunks:
                yield from parts


def _games_of(shard: Shard) -> range:
    return range(shard.first_game, shard.first_game + shard.games)
