"""Opening a run folder."""

import hashlib
import os
from functools import cached_property
from pathlib import Path

import polars as pl

from ..errors import InputError, find
from ..totals.totals import Totals
from .manifest import read_manifest
from .rows import TABLES


class Run:
    """A finished or stopped run: its `folder`, how many `games` it holds, and their logs."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        self.manifest = read_manifest(self.folder)
        self.games = self.manifest.games_done
        if not self.games:
            raise InputError(f"The run in {self.folder} stopped before it finished any games.")

    def __repr__(self) -> str:
        return f"<Run of {self.games:,} games of {self.manifest.outline.title} in {self.folder}>"

    @cached_property
    def totals(self) -> Totals:
        ((name, checksum),) = self.manifest.totals.items()
        return Totals.from_json(self._verified(name, checksum).read_bytes())

    def scan(self, table: str) -> pl.LazyFrame:
        """The "games", "seats" or "rounds" log, checked against its checksums."""
        prefix = f"{find(table, TABLES, 'log')}/"
        files = [
            self._verified(name, checksum)
            for shard in self.manifest.shards
            for name, checksum in shard.files.items()
            if name.startswith(prefix)
        ]
        return pl.scan_parquet(files, glob=False)

    def _verified(self, name: str, checksum: str) -> Path:
        path = self.folder / name
        try:
            with path.open("rb") as file:
                is_whole = hashlib.file_digest(file, "sha256").hexdigest() == checksum
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from None
        if not is_whole:
            raise InputError(f"{path} is damaged: it is not the file that the run wrote.")
        return path


def load_run(run: Run | str | os.PathLike[str]) -> Run:
    """Open a run folder."""
    return run if isinstance(run, Run) else Run(run)
