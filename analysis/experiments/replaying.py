"""Playing one game of a run again. No moves are stored: a game follows from its number."""

import operator
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...simcore.errors import InputError
from ...simcore.runs.manifest import read_manifest
from ...simcore.runs.run import Run
from .lab.experiment import Experiment
from .lab.stored import is_experiment
from .restoring import match_of, match_of_variant
from .telling import tell_match
from .verifying.stored import is_verification, read_verification

if TYPE_CHECKING:
    import pandas as pd


def tell_game(
    run: Run | Experiment | str | os.PathLike[str], game: int, variant: int | None = None
) -> dict[str, Any]:
    """The document that `replay --json` prints."""
    folder = run.folder if isinstance(run, Run | Experiment) else Path(run)
    if is_experiment(folder):
        played = Experiment(folder)
        match, arm = (
            match_of_variant(played.design, variant or 0, folder),
            played.arms[variant or 0],
        )
        games, which = arm.games, {"variant": arm.number, "label": arm.label}
    elif variant:
        raise InputError(f"{folder} holds one run, not an experiment, so it has no variants.")
    elif is_verification(folder):
        return read_verification(folder).story_of(game)
    else:
        # Also those not yet played, so that the one which made a run fail can be looked into.
        manifest = read_manifest(folder)
        match, games, which = match_of(manifest, folder), manifest.games_asked, {}
    if not 0 <= game < games:
        raise InputError(f"This run holds games 0 to {games - 1}, so there is no game {game}.")
    return tell_match(match, game) | which


def replay(
    run: Run | Experiment | str | os.PathLike[str], game: int, *, variant: int | None = None
) -> "pd.DataFrame":
    """Game number `game`, from 0: a row for each step, with `round`, `seat`, `text` and `state`.

    In an experiment, `variant` says under which rule set; 0 is the baseline.
    """
    import pandas as pd

    steps = tell_game(run, operator.index(game), variant)["steps"]
    return pd.DataFrame(steps).astype({"seat": "Int64"})
