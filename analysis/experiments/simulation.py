"""Playing a batch of games."""

import logging
import os
import re
from collections.abc import Iterable
from contextlib import closing
from decimal import Decimal
from pathlib import Path

from ...simcore.engine.match import Match
from ...simcore.errors import InputError
from ...simcore.rules.loading import load_rules
from ...simcore.rules.ruleset import RuleSet
from ...simcore.runs.folders import MANIFEST
from ...simcore.runs.manifest import USUAL_ROWS
from ...simcore.runs.recording import describe_run
from ...simcore.runs.run import Run
from ...simcore.usercode.plain import plain_python
from ...strategies.lineup import line_up
from .crews import hire
from .lab.calls import current_call
from .running import finish_run, folder_for, saying_what_is_kept

log = logging.getLogger(__name__)

DEFAULT_SEED = 0
MOST_GAMES = 10**12
_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


def simulate(
    rules: RuleSet | str | os.PathLike[str],
    *,
    strategies: str | Iterable[str] = (),
    games: int | float | str | None = None,
    seed: int = DEFAULT_SEED,
    roles: str | Iterable[str] = (),
    robust: bool = False,
    rows: int | float | str | None = None,
    jit: bool = True,
    threads: int | None = None,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
) -> Run:
    """Play `games` games into the folder `out` (by default, a new one under runs/).

    `strategies` are repeated to fill the seats, and `roles` are in every game; both move through
    the seats evenly. The results depend on `seed`, and not on `threads`. With `robust`, each
    finding is tested again with other plausible cards and other kinds of player.

    The logs hold the first `rows` games; the results always cover all. `scheduler` is the address
    of a Dask cluster to play on. Without `jit`, a designer's own files run as plain Python.
    """
    within = current_call()
    if within and within.is_resumed and out is not None and Path(out, MANIFEST).is_file():
        # resuming.py builds on this module.
        from .resuming import resume_run

        return resume_run(Path(out), None, threads, scheduler)
    with plain_python(not jit):
        rules = rules if isinstance(rules, RuleSet) else load_rules(rules)
        rules.game.refuse_if_unrepeatable()
        count = rules.game.default_games if games is None else read_game_count(games)
        cast = [roles] if isinstance(roles, str) else list(roles)
        match = Match(rules, line_up(rules, strategies), seed, cast)
        manifest = describe_run(match, count, _rows_to_keep(rows, count), robust)
        with (
            closing(hire(threads, scheduler)) as executor,
            folder_for(manifest, None if out is None else Path(out)) as folder,
            saying_what_is_kept(folder),
        ):
            return finish_run(match, manifest, folder, executor)


def _rows_to_keep(asked: int | float | str | None, games: int) -> int:
    if asked is not None:
        return read_game_count(asked, "--rows", fewest=0)
    if games > USUAL_ROWS:
        log.warning(
            "To spare the disk, the logs will hold the first %s games; --rows changes that. "
            "The results will cover every game.",
            f"{USUAL_ROWS:,}",
        )
    return USUAL_ROWS


def read_game_count(
    given: int | float | str, what: str = "The number of games", fewest: int = 1
) -> int:
    text = str(given).strip().lower().replace("_", "")
    if re.fullmatch(r"\d{1,3}(,\d{3})+", text):
        text = text.replace(",", "")
    match = re.fullmatch(r"(\d+(?:\.\d+)?(?:e\+?\d{1,2})?)([kmb]?)", text)
    count = Decimal(match[1]) * _SUFFIXES[match[2]] if match else Decimal(-1)
    if not fewest <= count <= MOST_GAMES or count != int(count):
        raise InputError(
            f"{what} must be a whole number from {fewest} to {MOST_GAMES:,}, "
            f"such as 50000, 1e6 or 2M; not {given!r}."
        )
    return int(count)
