"""Searching for rule sets that meet the goals, and playing the best few on fresh games."""

import shutil
from dataclasses import replace

from ....simcore.contract.game import Mode
from ....simcore.errors import InputError
from ....simcore.files import write_whole
from ....simcore.rules.conditions import read_condition
from ....simcore.rules.provenance import sourced_values
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.values import Scalar
from ....simcore.rules.writing import write_rules
from ...runner.arms import BASELINE, Arm
from ...runner.runner import Runner
from ...storage.experiment import Record
from ..shared.factors import Factor, read_factors, texts_of
from ..shared.goals import goal_options, goals_of, stored_goals
from ..shared.procedure import Procedure
from ..shared.variants import differences
from .analyse import analyse, winner_among
from .present import DIFF_FILE, RULES_FOLDER, change_lines, present
from .request import TuneRequest
from .search import MOST_FINALISTS, TuningSearch

MOST_TRIALS = 5_000
_USUAL_STEPS = 3
_SEARCH_SHARE = 10
_FEWEST_SEARCH_GAMES = 1_000
_UNCHANGED = {"cost": 0, "differs": {}}


def play(request: TuneRequest, runner: Runner) -> Record:
    setup, texts, trials = runner.setup, texts_of(request.vary), request.trials
    wanted, count = goals_of(setup, request.goals), setup.game_count(request.games)
    factors = [
        _for_this_table(setup.rules, d) for d in read_factors(setup.rules, texts, _USUAL_STEPS)
    ]
    if not factors:
        raise InputError("Say what may change, as in --vary PATH or --vary PATH=1..8.")
    if not 2 <= trials <= MOST_TRIALS:
        raise InputError(f"--trials must be from 2 to {MOST_TRIALS:,}, not {trials}.")
    brief = min(count, max(count // _SEARCH_SHARE, _FEWEST_SEARCH_GAMES))
    search = TuningSearch(runner, factors, wanted, brief, trials)
    with runner.progress(search.most_trials * brief + (MOST_FINALISTS + 1) * count):
        arms = [baseline := Arm(BASELINE, setup.match, only=wanted, tags=_UNCHANGED)]
        for found in search.finalists():
            tags = {"cost": found.cost, "differs": differences(setup.rules, found.match.rules)}
            arms.append(Arm(found.label, found.match, baseline, wanted, tags))
        winner = winner_among(runner.play(arms, count), wanted)
    folder, best = runner.folder, arms[winner.number].match.rules
    book = replace(best.book, goals=wanted)
    # A resumed search may have got this far before.
    shutil.rmtree(folder / RULES_FOLDER, ignore_errors=True)
    write_rules(RuleSet(book, best.mode, best.players, best.origin), folder / RULES_FOLDER)
    write_whole(folder / DIFF_FILE, "".join(f"{line}\n" for line in change_lines(winner)).encode())
    return runner.finish(
        replace(request, vary=texts, goals=goal_options(wanted), games=count),
        goals=stored_goals(wanted),
        tried=search.tried,
        possible=search.possible if search.possible <= MOST_TRIALS else None,
        search_games=brief,
        other_modes=_other_modes_changed(setup.rules, best),
    )


def _for_this_table(rules: RuleSet, factor: Factor) -> Factor:
    """A value that differs by mode or player count is changed only for those that were played."""
    name, _, rest = factor.path.partition(".")
    if name not in rules.game.values:
        return factor
    condition = read_condition(rest, rules.game, factor.declared)
    table = {s: value for s, value in rules.book.values[name].items() if condition.holds(s)}
    here = {value for setting, value in table.items() if setting[:2] == (rules.mode, rules.players)}
    if not here or here.issuperset(table.values()):
        return factor
    seat = f".seat.{condition.seat}" if condition.seat else ""
    return replace(factor, path=f"{name}.{rules.mode}.players.{rules.players}{seat}")


def _other_modes_changed(before: RuleSet, after: RuleSet) -> list[str]:
    def read_in(mode: Mode, rules: RuleSet) -> list[dict[str, Scalar]]:
        tables = (sourced_values(rules.book, mode.name, count) for count in mode.players)
        return [{path: each.value for path, each in table.items()} for table in tables]

    others = (mode for mode in before.game.modes if mode.name != before.mode)
    return [mode.name for mode in others if read_in(mode, before) != read_in(mode, after)]


PROCEDURE = Procedure(TuneRequest, play, analyse, present)
