"""Playing a batch of games."""

import logging
import os
import re
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path

from ...simcore.batch import thread_count
from ...simcore.errors import InputError, RunError
from ...simcore.match import Match
from ...simcore.rules.loading import load_rules
from ...simcore.rules.ruleset import RuleSet
from ...simcore.runs.recording import claim_folder, record_run
from ...simcore.runs.run import Run
from ...strategies.lineup import line_up
from .progress import progress_bar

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
    """
    rules = rules if isinstance(rules, RuleSet) else load_rules(rules)
    count = rules.game.default_games if games is None else read_game_count(games)
    cast = [roles] if isinstance(roles, str) else list(roles)
    specs = [strategies] if isinstance(strategies, str) else list(strategies)
    match = Match(rules, line_up(rules, specs), seed, cast)
    run = play(match, count, thread_count(threads), None if out is None else Path(out))
    if robust:
        # The lab builds on this module.
        from .lab.bench import Bench
        from .lab.robust import retry_run

        retry_run(Bench(rules, specs, cast, seed, threads), count, run.folder)
    return run


def play(match: Match, games: int, threads: int, out: Path | None) -> Run:
    rules = match.rules
    folder = claim_folder(out, f"{rules.game.name}-{rules.mode}-{rules.players}p")
    try:
        with progress_bar(games) as show_progress:
            record_run(match, games, folder, threads, show_progress)
    except RunError as error:
        error.add_note(_what_is_kept(folder))
        raise
    except KeyboardInterrupt:
        log.warning("Stopped. %s", _what_is_kept(folder))
        raise
    return Run(folder)


def _what_is_kept(folder: Path) -> str:
    try:
        return f"The {Run(folder).games:,} games finished so far are in {folder}."
    except InputError:
        return "No games were saved."


def read_game_count(given: int | float | str) -> int:
    text = str(given).strip().lower().replace("_", "")
    if re.fullmatch(r"\d{1,3}(,\d{3})+", text):
        text = text.replace(",", "")
    match = re.fullmatch(r"(\d+(?:\.\d+)?(?:e\+?\d{1,2})?)([kmb]?)", text)
    count = Decimal(match[1]) * _SUFFIXES[match[2]] if match else Decimal(0)
    if not 1 <= count <= MOST_GAMES or count != int(count):
        raise InputError(
            f"The number of games must be a whole number from 1 to {MOST_GAMES:,}, "
            f"such as 50000, 1e6 or 2M; not {given!r}."
        )
    return int(count)
