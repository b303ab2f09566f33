"""A command's folder while games are being played into it."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...simcore.contract.game import Game
from ...simcore.engine.stopping import uninterrupted
from ...simcore.errors import InputError, RunError
from ...simcore.files import patiently, remove, remove_if_empty, remove_own, write_whole
from ...simcore.runs.folders import (
    DESIGN,
    MANIFEST,
    UNFINISHED,
    SetbackError,
    holding,
    resume_command,
    writing_to,
)
from ...simcore.runs.manifest import read_manifest
from ..storage.experiment import TOTALS
from ..storage.players import remove_players
from ..storage.request import REQUEST, StoredRequest, has_request
from .checkpoint import Checkpoint, OtherPlayersError

log = logging.getLogger(__name__)
# The checkpoint comes and goes by way of this, so that it is never there without its request.
_ASIDE = f".{UNFINISHED}.00000000.tmp"
_LONGEST_NAME = 40
_CHECKPOINT_FILE = rf"{REQUEST.name}|\d{{6}}\.json\.gz|stage-\d+\.npz|\.DS_Store"


def name_for_folders(game: Game) -> str:
    """A game file is known by its file's name. One called game.py is known by its title instead."""
    if game.name != "game":
        return game.name
    return "-".join(re.findall(r"\w+", game.title.lower()))[:_LONGEST_NAME] or game.name


@contextmanager
def reopened(folder: Path) -> Iterator[Path]:
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with holding(folder):
        yield folder


@contextmanager
def checkpointed(
    folder: Path, request: StoredRequest | None, is_resumed: bool
) -> Iterator[Checkpoint]:
    """Keep in `folder` all that `resume` needs, until the block is done."""
    checkpoint = Checkpoint(folder / UNFINISHED)
    if not (folder / UNFINISHED).exists():
        _begin_checkpoint(folder, request)
    try:
        yield checkpoint
    except BaseException as error:
        if is_resumed or _is_worth_resuming(error):
            with suppress(OSError):
                checkpoint.save()
        else:
            _remove_checkpoint(folder)
        if isinstance(error, OtherPlayersError):
            raise InputError(str(error)) from None
        raise
    _remove_checkpoint(folder)


@uninterrupted()
def _begin_checkpoint(folder: Path, request: StoredRequest | None) -> None:
    aside, content = folder / _ASIDE, request.model_dump_json().encode() if request else None
    _clear_aside(folder)
    aside.mkdir(exist_ok=True)
    if content:
        write_whole(aside / REQUEST.name, content)
    patiently(lambda: aside.rename(folder / UNFINISHED))


def _is_worth_resuming(error: BaseException) -> bool:
    """Bad input, or a game that fails, would only fail again."""
    return isinstance(error, SetbackError) or not isinstance(error, InputError | RunError)


@uninterrupted()
def _remove_checkpoint(folder: Path) -> None:
    _clear_aside(folder)
    patiently(lambda: (folder / UNFINISHED).rename(folder / _ASIDE))
    _clear_aside(folder)


def _clear_aside(folder: Path) -> None:
    """Whatever the user had put among a checkpoint's files moves up beside the results."""
    aside = folder / _ASIDE
    remove_own(aside, _CHECKPOINT_FILE)
    with suppress(OSError):
        for path in list(aside.iterdir()):
            if not (folder / path.name).exists():
                path.rename(folder / path.name)
    remove_if_empty(aside)


def remove_experiment(folder: Path, tables: Iterable[str]) -> None:
    """Delete what an experiment wrote, and nothing that its user has put there."""
    if (folder / UNFINISHED).is_dir():
        _remove_checkpoint(folder)
    remove(folder / DESIGN)
    remove_players(folder)
    remove_own(folder, "|".join([TOTALS, *(rf"{table}\.csv" for table in tables)]))


@contextmanager
def saying_what_is_kept(folder: Path) -> Iterator[None]:
    try:
        yield
    except RunError as error:
        error.add_note(_what_is_kept(folder, can_go_on=isinstance(error, SetbackError)))
        raise
    except KeyboardInterrupt:
        log.warning("Stopped. %s", _what_is_kept(folder, can_go_on=True))
        raise


def _what_is_kept(folder: Path, can_go_on: bool) -> str:
    kept = "The games finished so far are kept." if has_request(folder) else "No games were saved."
    if games := games_in(folder):
        kept = f"The {games:,} games finished so far are in {folder}."
    if can_go_on and (has_request(folder) or (folder / MANIFEST).is_file()):
        return f"{kept} To go on: {resume_command(folder)}"
    return kept


def games_in(folder: Path) -> int:
    with suppress(InputError):
        return read_manifest(folder).games_done
    return 0
