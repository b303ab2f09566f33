"""The `verify-game` command: every check, at every table that a game allows."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

from ....simcore.contract.phrases import player
from ....simcore.engine.match import Match
from ....simcore.errors import InputError, listed, whole_number
from ....simcore.files import home_expanded, write_whole
from ....simcore.rules.changes import Changes
from ....simcore.rules.loading import load_rules
from ....simcore.rules.ruleset import RuleSet
from ....simcore.runs.folders import new_folder, writing_to
from ....simcore.usercode.plain import is_plain, plain_python
from ....strategies.lineup import RANDOM, default_strategy, line_up
from ...runner.folders import name_for_folders
from ...runner.request import (
    DEFAULT_SEED,
    GAMES,
    MODE,
    NO_JIT,
    PLAYER_COUNT,
    SEED,
    STRATEGIES,
    as_list,
    change_options,
    command_line,
    read_game_count,
)
from ..narration import FAILED, UNFINISHED, narrate_game
from .checks import check_match, idle_seats
from .faults import FaultError
from .stored import FILE, CheckedTable, Fault, Verification

USUAL_GAMES = 1000


def verify_game(
    rules: RuleSet | str | os.PathLike[str],
    *,
    mode: str | None = None,
    players: int | None = None,
    changes: Changes = (),
    strategies: str | Iterable[str] = (),
    games: int | float | str | None = None,
    seed: int = DEFAULT_SEED,
    jit: bool = True,
    out: str | os.PathLike[str] | None = None,
) -> Verification:
    """Check that a game ends, is repeatable, stays in bounds, leaks nothing and is never stuck.

    It plays `games` games in every mode and player count, unless one is named or `rules` is
    already loaded, with random players and with the game's own, unless `strategies` are named.
    It stops at the first fault, and writes that game to `out`, for `replay`.
    """
    count = USUAL_GAMES if games is None else read_game_count(games)
    named = tuple(as_list(strategies))
    tables: list[CheckedTable] = []
    notes: list[str] = []
    settings = _settings(rules, mode, players, changes, notes)
    game, found = settings[0].game, {}
    if not game.plugin and os.environ.get("NUMBA_BOUNDSCHECK") != "1":
        notes.append("A built-in game's list indices are checked only if NUMBA_BOUNDSCHECK=1.")
    with plain_python(not jit):
        for setting, specs in _tables(settings, named):
            match = Match(setting, line_up(setting, specs), whole_number(seed, "The seed"))
            where: dict[str, Any] = {"mode": setting.mode, "players": setting.players}
            # Stubborn players can stall a sound game. Random ones find the end, if there is one.
            may_stall = any(each.base != RANDOM for each in match.players)
            try:
                stalled = check_match(match, count, may_stall=may_stall)
            except FaultError as fault:
                found = _describe(match, fault, where | {"strategies": specs}, count)
                break
            tables.append(CheckedTable(**where, strategies=specs, games=count, stalled=stalled))
            if game.plugin and not may_stall and (idle := idle_seats(match, count)):
                notes.append(
                    f"With {setting.players} players in the {setting.mode} mode, "
                    f"{listed(map(player, idle))} never had a move. Does `apply` call kit.end_turn?"
                )
    verification = Verification(
        title=game.title,
        tables=tuple(tables),
        notes=tuple(notes),
        **found,
    )
    if verification.passed:
        return verification
    name = f"{name_for_folders(game)}-verify"
    with new_folder(None if out is None else home_expanded(out), name) as folder:
        with writing_to(folder):
            write_whole(folder / FILE, verification.model_dump_json(indent=1).encode())
        return verification.model_copy(update={"folder": folder})


def _settings(
    rules: RuleSet | str | os.PathLike[str],
    mode: str | None,
    players: int | None,
    changes: Changes,
    notes: list[str],
) -> list[RuleSet]:
    if isinstance(rules, RuleSet):
        if mode is not None:
            raise InputError(
                "These rules are already loaded for one mode. Give their file instead."
            )
        return [rules.changed(changes, players=players)]
    usual = load_rules(rules, mode=mode, players=players, changes=changes)
    settings = []
    for known in usual.game.modes:
        for count in known.players:
            if (mode is None or known.name == usual.mode) and players in (None, count):
                try:
                    settings.append(
                        load_rules(rules, mode=known.name, players=count, changes=changes)
                    )
                except InputError as error:
                    notes.append(f"Not checked: {known.name} with {count} players. {error}")
    return settings


def _tables(
    settings: list[RuleSet], named: tuple[str, ...]
) -> Iterator[tuple[RuleSet, tuple[str, ...]]]:
    game = settings[0].game
    own = [strategy.__name__ for strategy in game.strategies] or [default_strategy(game)]
    for specs in [named] if named else [(name,) for name in dict.fromkeys([RANDOM, *own])]:
        for setting in settings:
            yield setting, specs[: setting.players]


def _describe(match: Match, fault: FaultError, table: dict[str, Any], games: int) -> dict[str, Any]:
    rules, story = match.rules, narrate_game(match, fault.game, fault.steps)
    last = story["steps"][-1]
    if story["end"] in (FAILED, UNFINISHED):
        story["steps"].pop()
    story["steps"].append(last | {"seat": None, "text": f"Fault: {fault}"})
    given = {
        MODE: rules.mode,
        PLAYER_COUNT: rules.players,
        GAMES: games,
        SEED: match.seed,
        STRATEGIES: table["strategies"],
        **change_options(rules.changes),
        NO_JIT: is_plain(),
    }
    described = Fault(
        check=fault.check,
        text=str(fault),
        game=fault.game,
        step=fault.steps,
        command=command_line("verify-game", rules.origin, given),
        **table,
    )
    return {"fault": described, "story": story}
