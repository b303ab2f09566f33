"""`explain` as a Python function. It begins from a folder, where other commands take rules."""

from typing import cast

from ..experiments.explain.request import ExplainRequest
from ..experiments.shared.procedure import FolderGiven, folder_of
from ..runner.request import Folder, GameCount
from .job import wait_for
from .results import Experiment


def explain(
    folder: FolderGiven,
    *,
    variant: int | None = None,
    players: int | None = None,
    ending: str | None = None,
    who: int | str | None = None,
    games: GameCount = None,
    threads: int | None = None,
    scheduler: str | None = None,
    out: Folder = None,
    jit: bool = True,
) -> Experiment:
    """Say why the games of a run or an experiment went as they did, and test the rules behind it.

    The result's `findings` are the reasons. `ending` asks about one ending, and `who` about a role
    or a seat's number. `variant` or `players` chooses among the set-ups that the folder holds.
    """
    given = dict(locals())
    return cast(Experiment, wait_for(ExplainRequest(folder_of(given.pop("folder")), **given)))
