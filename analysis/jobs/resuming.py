"""Going on with a stopped run or experiment, by making its stored request again."""

from dataclasses import replace
from pathlib import Path

from ...simcore.errors import InputError
from ...simcore.rules.lookup import Lookup
from ...simcore.runs.manifest import read_manifest
from ..experiments.run.analyse import request_of
from ..experiments.shared.procedure import FolderGiven, folder_of
from ..runner.request import GameCount, Request
from ..runner.runner import Resumed
from ..storage.experiment import is_experiment
from ..storage.request import FIRST_FORMAT, REQUEST, has_request, read_request
from .job import wait_for
from .registry import COMMANDS, procedure_of
from .results import Experiment, Run


def resume(
    folder: FolderGiven,
    *,
    games: GameCount = None,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Run | Experiment:
    """Finish a stopped run or experiment, with the results that it would have had unbroken.

    A run's damaged files are played again, and an experiment's lost tables are written again.
    `games` extends it to that many in all.
    """
    folder = folder_of(folder)
    if games is not None and (has_request(folder) or is_experiment(folder)):
        raise InputError(
            f"{folder} holds an experiment, and only a run can be extended. Leave out --games, "
            "or start the experiment again with more."
        )
    if has_request(folder):
        request, resumed = _stored_request(folder)
    elif is_experiment(folder):
        return _checked(Experiment(folder))
    else:
        request = replace(request_of(read_manifest(folder)), games=games)
        resumed = Resumed(Lookup(untrusted=folder))
    return wait_for(replace(request, threads=threads, scheduler=scheduler, out=folder), resumed)


def _stored_request(folder: Path) -> tuple[Request, Resumed]:
    stored = read_request(folder)
    if stored.command not in COMMANDS:
        raise InputError(
            f"{folder} was begun by `{stored.command}`, which this version of tippingpoint cannot "
            "resume. Upgrade tippingpoint to go on."
        )
    try:
        arguments, loaded = stored.restored(folder)
        request = procedure_of(stored.command).request(**arguments)
    except InputError:
        raise
    except (TypeError, ValueError, KeyError):
        raise InputError(f"{folder / REQUEST} is damaged. Start the experiment again.") from None
    # Strategy files and boards may have been named from there.
    began = Path(stored.started_in)
    lookup = Lookup(
        began if began.is_dir() else Path(),
        untrusted=folder,
        former_weights=stored.format == FIRST_FORMAT,
    )
    return request, Resumed(lookup, loaded)


def _checked(finished: Experiment) -> Experiment:
    try:
        finished.arms  # noqa: B018 (reads the totals, and checks them)
    except InputError as error:
        error.add_note(f"To play it again in a new folder: {finished.design.command_line}")
        raise
    finished.restore_files()
    return finished
