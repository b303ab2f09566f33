"""An experiment's folder while it is being played."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ....simcore.engine.stopping import uninterrupted
from ....simcore.errors import InputError, RunError
from ....simcore.runs.folders import (
    UNFINISHED,
    SetbackError,
    holding,
    new_folder,
    resume_command,
    writing_to,
)
from ...statistics.lab.robust import ROBUST
from .calls import CALL, Call, current_call, has_call
from .journal import Journal, OtherPlayersError

log = logging.getLogger(__name__)

# The journal comes and goes by way of this, so that it is never there without its call.
_ASIDE = f".{UNFINISHED}.00000000.tmp"


@contextmanager
def journalled(command: str, out: Path | None, name: str) -> Iterator[tuple[Path, Journal]]:
    """Hold the folder `out`, or a new one called after `name`, with a journal in it."""
    call = current_call()
    # A run's robust findings are resumed with the run, and a part with its whole.
    is_resumed = command == ROBUST or bool(call and call.is_resumed)
    own = call if call and call.command == command else None
    with (
        _reopened(out) if is_resumed and out else new_folder(out, name) as folder,
        _saying_how_to_go_on(folder, is_needed=bool(own and not own.within)),
        writing_to(folder),
    ):
        journal = Journal(folder / UNFINISHED)
        if not (folder / UNFINISHED).exists():
            _begin_journal(folder, own)
        try:
            yield folder, journal
        except BaseException as error:
            if is_resumed or _is_worth_resuming(error):
                with suppress(OSError):
                    journal.save()
            else:
                _remove_journal(folder)
            if isinstance(error, OtherPlayersError):
                raise InputError(str(error)) from None
            raise
        _remove_journal(folder)


@contextmanager
def _reopened(folder: Path) -> Iterator[Path]:
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with holding(folder):
        yield folder


def _is_worth_resuming(error: BaseException) -> bool:
    """Bad input, or a game that fails, would only fail again."""
    return isinstance(error, SetbackError) or not isinstance(error, InputError | RunError)


@uninterrupted()
def _begin_journal(folder: Path, call: Call | None) -> None:
    shutil.rmtree(folder / _ASIDE, ignore_errors=True)
    (folder / _ASIDE).mkdir()
    if call:
        call.save(folder / _ASIDE / CALL.name)
    (folder / _ASIDE).rename(folder / UNFINISHED)


@uninterrupted()
def _remove_journal(folder: Path) -> None:
    shutil.rmtree((folder / UNFINISHED).rename(folder / _ASIDE), ignore_errors=True)


@contextmanager
def _saying_how_to_go_on(folder: Path, is_needed: bool) -> Iterator[None]:
    advice = f"The games finished so far are kept. To go on: {resume_command(folder)}"
    try:
        yield
    except SetbackError as error:
        if is_needed and has_call(folder):
            error.add_note(advice)
        raise
    except KeyboardInterrupt:
        if is_needed and has_call(folder):
            log.warning("Stopped. %s", advice)
        raise
