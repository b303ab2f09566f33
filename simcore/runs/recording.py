"""Playing a match into a run folder."""

import logging
import shutil
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl

from ..engine.executor import LARGEST_QUICK_CHUNK, Executor, as_executor, in_chunks, pieces
from ..engine.match import Match
from ..engine.stopping import uninterrupted
from ..files import remove
from ..totals.played import Played
from ..totals.ratios import Ratio, outline_of, ratios_of
from ..totals.totals import Totals
from ..version import package_version
from .checkpoints import Checkpoints
from .folders import writing_to
from .manifest import USUAL_ROWS, Manifest, Shard, StoredPlayer, StoredRules, totals_file
from .rows import rows_of
from .shards import Rows, read_checked, with_shard, write_checked, write_shard

log = logging.getLogger(__name__)

GAMES_IN_A_SHARD = 131_072
ROUND_SAMPLE = 10_000
# A shard with fewer games is mostly headings, and says little about the size of the rest.
_ENOUGH_TO_JUDGE_SIZE = 10_000
_LARGE_LOGS_BYTES = 5 * 10**9

Progress = Callable[[Totals], None]


@dataclass(frozen=True)
class Logging:
    """Plays games for their totals, and for their rows if they are among the first `rows`."""

    match: Match
    rows: int
    round_sample: int

    @cached_property
    def _ratios(self) -> list[Ratio]:
        return ratios_of(self.match)

    def warm_up(self) -> None:
        self.match.warm_up()

    def __call__(self, games: range) -> tuple[Totals, list[Rows]]:
        (totals, parts), *others = map(self._play, pieces(games, LARGEST_QUICK_CHUNK))
        for more_totals, more_parts in others:
            totals.add(more_totals)
            parts += more_parts
        return totals, parts

    def _play(self, games: range) -> tuple[Totals, list[Rows]]:
        played = Played(self.match, self.match.play(games))
        parts = [rows_of(played, self.round_sample)] if games.start < self.rows else []
        if games.stop > self.rows:
            is_kept = pl.col("game") < self.rows
            parts = [{name: rows.filter(is_kept) for name, rows in part.items()} for part in parts]
        return Totals.of(played, self._ratios), parts


def describe_run(
    match: Match, games: int, rows: int = USUAL_ROWS, robust: bool = False
) -> Manifest:
    return Manifest(
        package_version=package_version(),
        seed=match.seed,
        games_asked=games,
        rows=rows,
        round_sample=ROUND_SAMPLE,
        robust=robust,
        lineup=StoredPlayer.lineup_of(match),
        roles=tuple(match.roles),
        rules=StoredRules.of(match.rules),
        outline=outline_of(match),
    )


def record_run(
    match: Match,
    manifest: Manifest,
    folder: Path,
    executor: Executor | int,
    on_progress: Progress = lambda so_far: None,
    chunk_size: int | None = None,
) -> None:
    """Play the games that `manifest` still lacks.

    However it ends, the folder is left as a whole run of the games finished so far.
    """
    work, executor = Logging(match, manifest.rows, manifest.round_sample), as_executor(executor)
    left = range(manifest.games_done, manifest.games_asked)
    with writing_to(folder):
        manifest.saved_in(folder)
        executor.prepare(work)
        recorder = _Recorder(folder, manifest)
        on_progress(recorder.totals)
        try:
            with closing(in_chunks(work, left, executor, chunk_size)) as chunks:
                for totals, parts in chunks:
                    recorder.add(totals, parts)
                    on_progress(recorder.totals)
        finally:
            recorder.flush()


class _Recorder:
    """A file counts once the manifest names it, so a flush that fails can simply be repeated."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._folder, self._manifest = folder, manifest
        self.totals = Totals()
        for name, checksum in manifest.totals.items():
            self.totals = Totals.from_json(read_checked(folder, name, checksum))
        self._waiting: list[Rows] = []
        self._checkpoints, self._has_judged_size = Checkpoints(), False
        self._began = time.perf_counter() - manifest.play_seconds

    def add(self, totals: Totals, parts: list[Rows]) -> None:
        with uninterrupted():
            self.totals.add(totals)
            self._waiting += parts
        unsaved = self.totals.games - self._manifest.games_done
        if (self._waiting and unsaved >= GAMES_IN_A_SHARD) or self._checkpoints.is_due:
            self.flush()

    @uninterrupted()
    def flush(self) -> None:
        before, folder, done = self._manifest, self._folder, self.totals.games
        if done == before.games_done:
            return
        shards = before.shards
        if self._waiting:
            logged = range(before.games_done, min(done, before.rows))
            shards = with_shard(folder, shards, shard := write_shard(folder, logged, self._waiting))
            self._warn_of_large_logs(shard)
        self._manifest = before.saved_in(
            folder,
            totals=write_checked(folder, totals_file(done), self.totals.to_json()),
            games_done=done,
            shards=shards,
            play_seconds=time.perf_counter() - self._began,
        )
        self._waiting = []
        self._checkpoints.passed()
        remove(folder / totals_file(before.games_done))

    def _warn_of_large_logs(self, shard: Shard) -> None:
        if self._has_judged_size or shard.games < _ENOUGH_TO_JUDGE_SIZE:
            return
        self._has_judged_size, manifest = True, self._manifest
        files = (self._folder / name for name in shard.files if not name.startswith("rounds/"))
        to_come = min(manifest.games_asked, manifest.rows) - shard.first_game - shard.games
        needed = sum(path.stat().st_size for path in files) * to_come / shard.games
        free = shutil.disk_usage(self._folder).free
        if needed > min(free / 2, _LARGE_LOGS_BYTES):
            log.warning(
                "The logs of this run will take about %.1f GB more, and %.1f GB is free. Reports "
                "do not need them: to keep fewer, start again with --rows 1M.",
                *(needed / 1e9, free / 1e9),
            )
