"""Opening a run folder."""

import logging
import os
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from ..errors import InputError, find
from ..files import Folder
from ..totals.totals import Totals
from .folders import resume_command
from .forks import refuse_polars_after_fork
from .manifest import read_manifest
from .rows import TABLES
from .shards import read_checked, shards_in

log = logging.getLogger(__name__)

_LOOKS = 3


class Run:
    """A finished or stopped run: its `folder`, how many `games` it holds, and their logs."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._folder, self._stored_totals = Folder(folder), b""
        # A run that is still going replaces its totals, at worst just after the manifest is read.
        for _ in range(_LOOKS):
            self.manifest = read_manifest(self.folder)
            self.games = self.manifest.games_done
            if not self.games:
                raise InputError(
                    f"The run in {self.folder} has not finished any games. If it was stopped, "
                    f"go on with: {resume_command(self.folder)}"
                )
            with suppress(InputError):
                self._stored_totals = self._read_totals()
                break

    @property
    def folder(self) -> Path:
        return self._folder.path

    def __repr__(self) -> str:
        return f"<Run of {self.games:,} games of {self.manifest.outline.title} in {self.folder}>"

    @cached_property
    def totals(self) -> Totals:
        return Totals.from_json(self._stored_totals or self._read_totals())

    def _read_totals(self) -> bytes:
        ((name, checksum),) = self.manifest.totals.items()
        return read_checked(self.folder, name, checksum)

    def scan(self, table: str) -> pl.LazyFrame:
        """The "games", "seats" or "rounds" log, checked against its checksums.

        It warns if the run kept rows for only some of its games.
        """
        table, logged = find(table, TABLES, "log"), self.manifest.games_logged
        if not logged:
            raise InputError(
                f"The run in {self.folder} was played with --rows 0, so it has totals but no logs."
            )
        usual = min(self.games, self.manifest.round_sample) if table == "rounds" else self.games
        if logged < usual:
            log.warning(
                "The logs in %s hold the first %s of its %s games.",
                *(self.folder, f"{logged:,}", f"{self.games:,}"),
            )
        refuse_polars_after_fork()
        files: list[Any] = []
        # polars reads them later, perhaps from another directory, and only by a name in UTF-8.
        folder = self._folder.absolute
        is_openable = not re.search("[\ud800-\udfff]", str(folder))
        for shard in shards_in(self.folder, self.manifest.shards):
            for name, checksum in shard.files.items():
                if name.startswith(f"{table}/"):
                    content = read_checked(self.folder, name, checksum)
                    files.append(folder / name if is_openable else content)
        return pl.scan_parquet(files, glob=False)
