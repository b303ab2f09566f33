"""Playing one game of a run again. No moves are stored: a game follows from its number."""

import operator
from collections.abc import Mapping
from itertools import groupby
from typing import TYPE_CHECKING, Any

from ...simcore.errors import InputError
from ...simcore.runs.manifest import read_manifest
from ..experiments.shared.procedure import FolderGiven, folder_of
from ..experiments.shared.source import match_of_variant, refuse_variant
from ..reports.terminal import say
from ..storage.experiment import is_experiment, read_record
from ..storage.restoring import match_of
from .narration import narrate_game
from .verification.stored import is_verification, read_verification

if TYPE_CHECKING:
    import pandas as pd


def replay_document(run: FolderGiven, game: int, variant: int | None = None) -> dict[str, Any]:
    """The document that `replay --json` prints."""
    folder = folder_of(run)
    if is_experiment(folder):
        played = read_record(folder)
        match, arm = (
            match_of_variant(played.design, variant or 0, folder),
            played.arms[variant or 0],
        )
        games, which = arm.games, {"variant": arm.number, "label": arm.label}
    elif is_verification(folder):
        refuse_variant(folder, variant)
        return read_verification(folder).story_of(game)
    else:
        # Also those not yet played, so that the one which made a run fail can be looked into.
        manifest = read_manifest(folder)
        refuse_variant(folder, variant)
        match, games, which = match_of(manifest, folder), manifest.games_asked, {}
    if not 0 <= game < games:
        raise InputError(f"This run holds games 0 to {games - 1}, so there is no game {game}.")
    return narrate_game(match, game) | which


def replay(run: FolderGiven, game: int, *, variant: int | None = None) -> "pd.DataFrame":
    """Game number `game`, from 0: a row for each step, with `round`, `seat`, `text` and `state`.

    In an experiment, `variant` says under which rule set; 0 is the baseline.
    """
    import pandas as pd

    steps = replay_document(run, operator.index(game), variant)["steps"]
    return pd.DataFrame(steps).astype({"seat": "Int64"})


def print_replay(told: Mapping[str, Any]) -> None:
    variant = f", variant {told['variant']} ({told['label']})" if "variant" in told else ""
    say(f"{told['title']}, game {told['game']}{variant}", "bold")
    for seat in told["seats"]:
        role = f", {seat['role']}" if seat["role"] else ""
        say(f"Player {seat['seat']}: {seat['strategy']}{role}", indent=2)
    for number, steps in groupby(told["steps"], lambda step: step["round"]):
        say()
        say(f"{told['round_word'].capitalize()} {number}" if number else "Set-up", "bold")
        for step in steps:
            say(step["text"], indent=2)
