"""Playing a match into a run folder."""

import hashlib
import io
import time
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path

import polars as pl

from ..batch import in_chunks
from ..errors import InputError, RunError
from ..files import write_whole
from ..match import Match
from ..totals.played import Played
from ..totals.ratios import outline_of, ratios_of
from ..totals.totals import Totals
from ..version import package_version
from .manifest import MANIFEST, Manifest, Shard, StoredPlayer, StoredRules
from .rows import TABLES, rows_of

GAMES_IN_A_SHARD = 131_072
ROUND_SAMPLE = 10_000
RUNS_FOLDER = Path("runs")

Rows = dict[str, pl.DataFrame]


def claim_folder(out: Path | None, name: str) -> Path:
    """A folder that no other run has, or can take from now on."""
    numbered = (RUNS_FOLDER / f"{name}-{number:03}" for number in count(1))
    for folder in numbered if out is None else [out]:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not any(folder.iterdir()):
                (folder / MANIFEST).touch(exist_ok=False)
                return folder
        except OSError as error:
            if not isinstance(error, FileExistsError) or not folder.is_dir():
                raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from None
    raise InputError(f"{out} is not empty, and a run never overwrites anything. Name a new folder.")


def record_run(
    match: Match,
    games: int,
    folder: Path,
    threads: int,
    on_progress: Callable[[int], None] = lambda games_done: None,
    chunk_size: int | None = None,
) -> None:
    """However it ends, the folder is left as a whole run of the games finished so far."""
    ratios = ratios_of(match)

    def work(chunk: range) -> tuple[Totals, Rows]:
        played = Played(match, match.play(chunk))
        return Totals.of(played, ratios), rows_of(played, ROUND_SAMPLE)

    try:
        recorder = _Recorder(folder, _describe(match, games))
        match.warm_up()
        recorder.began = time.perf_counter()
        on_progress(0)
        with closing(in_chunks(work, range(games), threads, chunk_size)) as chunks:
            try:
                for chunk in chunks:
                    recorder.add(chunk)
                    on_progress(recorder.games_seen)
            finally:
                recorder.flush()
    except OSError as error:
        raise RunError(f"Cannot write to {folder}: {error.strerror}.") from error


class _Recorder:
    """A shard counts once the manifest names it, so an interrupted flush can simply be repeated."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._folder = folder
        self._saved: tuple[Manifest, Totals, list[tuple[Totals, Rows]]] = manifest, Totals(), []
        self.began = time.perf_counter()
        self.games_seen = 0
        write_whole(folder / MANIFEST, manifest.model_dump_json(indent=1).encode())

    def add(self, chunk: tuple[Totals, Rows]) -> None:
        manifest, _, waiting = self._saved
        waiting.append(chunk)
        self.games_seen += chunk[0].games
        if self.games_seen - manifest.games_done >= GAMES_IN_A_SHARD:
            self.flush()

    def flush(self) -> None:
        before, saved_totals, waiting = self._saved
        if not waiting:
            return
        totals = Totals()
        for part in saved_totals, *(part for part, _ in waiting):
            totals.add(part)
        first = before.games_done
        files: dict[str, str] = {}
        for table in TABLES:
            if frames := [rows[table] for _, rows in waiting if table in rows]:
                content = io.BytesIO()
                pl.concat(frames, rechunk=True).write_parquet(content, compression_level=1)
                files |= self._write(f"{table}/{first:012}.parquet", content.getvalue())
        shard = Shard(first_game=first, games=totals.games - first, files=files)
        after = before.model_copy(
            update={
                "totals": self._write(f"totals-{totals.games}.json", totals.to_json()),
                "games_done": totals.games,
                "shards": (*before.shards, shard),
                "play_seconds": time.perf_counter() - self.began,
            }
        )
        write_whole(self._folder / MANIFEST, after.model_dump_json(indent=1).encode())
        self._saved = after, totals, []
        for outdated in before.totals:
            (self._folder / outdated).unlink()

    def _write(self, name: str, content: bytes) -> dict[str, str]:
        path = self._folder / name
        path.parent.mkdir(exist_ok=True)
        write_whole(path, content)
        return {name: hashlib.sha256(content).hexdigest()}


def _describe(match: Match, games: int) -> Manifest:
    return Manifest(
        package_version=package_version(),
        seed=match.seed,
        games_asked=games,
        round_sample=ROUND_SAMPLE,
        lineup=StoredPlayer.lineup_of(match),
        roles=tuple(match.roles),
        rules=StoredRules.of(match.rules),
        outline=outline_of(match),
    )
