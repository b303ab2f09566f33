"""Find numbers that meet my goals."""

import shutil
from dataclasses import replace

from ....simcore.contract.game import Mode
from ....simcore.errors import InputError
from ....simcore.files import write_whole
from ....simcore.rules.conditions import read_condition
from ....simcore.rules.goals import GoalsGiven
from ....simcore.rules.provenance import sourced_values
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.values import Scalar
from ....simcore.rules.writing import write_rules
from ...statistics.lab.tune import DIFF_FILE, RULES_FOLDER, change_lines, winner_among
from ..simulation import DEFAULT_SEED
from .arms import Arm
from .bench import BASELINE, Bench, Folder, GameCount, RulesGiven, Texts
from .calls import resumable
from .check import as_options, as_stored, goals_of
from .dials import Dial, Varied, read_dials, texts_of
from .experiment import Experiment
from .search import MOST_FINALISTS, Search
from .variants import differences

USUAL_TRIALS = 150
MOST_TRIALS = 5_000
_USUAL_STEPS = 3
_SEARCH_SHARE = 10
_FEWEST_SEARCH_GAMES = 1_000


@resumable
def tune(
    rules: RulesGiven,
    vary: Varied,
    goals: GoalsGiven = (),
    *,
    trials: int = USUAL_TRIALS,
    strategies: Texts = (),
    games: GameCount = None,
    seed: int = DEFAULT_SEED,
    roles: Texts = (),
    threads: int | None = None,
    scheduler: str | None = None,
    out: Folder = None,
) -> Experiment:
    """Search the values in `vary` for the fewest and smallest changes that meet `goals`.

    Up to `trials` rule sets are tried briefly. The best few then play `games` fresh games, and the
    winner is written to the result's `rules` folder, whether or not it meets every goal.
    """
    bench, texts = Bench(rules, strategies, roles, seed, threads, scheduler), texts_of(vary)
    wanted, count = goals_of(bench, goals), bench.game_count(games)
    dials = [_for_this_table(bench.rules, d) for d in read_dials(bench.rules, texts, _USUAL_STEPS)]
    if not dials:
        raise InputError("Say what may change, as in --vary PATH or --vary PATH=1..8.")
    if not 2 <= trials <= MOST_TRIALS:
        raise InputError(f"--trials must be from 2 to {MOST_TRIALS:,}, not {trials}.")
    brief = min(count, max(count // _SEARCH_SHARE, _FEWEST_SEARCH_GAMES))
    search = Search(bench, dials, wanted, brief, trials)
    with bench.working("tune", out) as folder:
        with bench.progress(search.most_trials * brief + (MOST_FINALISTS + 1) * count):
            arms = [baseline := Arm(BASELINE, bench.match, only=wanted, tags=_UNCHANGED)]
            for found in search.finalists():
                tags = {"cost": found.cost, "differs": differences(bench.rules, found.match.rules)}
                arms.append(Arm(found.label, found.match, baseline, wanted, tags))
            winner = winner_among(bench.play(arms, count), wanted)
        best = arms[winner.number].match.rules
        book = replace(best.book, goals=wanted)
        # A resumed search may have got this far before.
        shutil.rmtree(folder / RULES_FOLDER, ignore_errors=True)
        write_rules(RuleSet(book, best.mode, best.players, best.origin), folder / RULES_FOLDER)
        write_whole(
            folder / DIFF_FILE, "".join(f"{line}\n" for line in change_lines(winner)).encode()
        )
        options = {"--vary": texts, "--goal": as_options(wanted)}
        return bench.finish(
            {**options, "--trials": [trials], "-n": [count]},
            goals=as_stored(wanted),
            tried=search.tried,
            possible=search.possible if search.possible <= MOST_TRIALS else None,
            search_games=brief,
            other_modes=_other_modes_changed(bench.rules, best),
        )


_UNCHANGED = {"cost": 0, "differs": {}}


def _for_this_table(rules: RuleSet, dial: Dial) -> Dial:
    """A value that differs by mode or player count is changed only for those that were played."""
    name, _, rest = dial.path.partition(".")
    if name not in rules.game.values:
        return dial
    condition = read_condition(rest, rules.game, dial.declared)
    table = {s: value for s, value in rules.book.values[name].items() if condition.holds(s)}
    here = {value for setting, value in table.items() if setting[:2] == (rules.mode, rules.players)}
    if not here or here.issuperset(table.values()):
        return dial
    seat = f".seat.{condition.seat}" if condition.seat else ""
    return replace(dial, path=f"{name}.{rules.mode}.players.{rules.players}{seat}")


def _other_modes_changed(before: RuleSet, after: RuleSet) -> list[str]:
    def read_in(mode: Mode, rules: RuleSet) -> list[dict[str, Scalar]]:
        tables = (sourced_values(rules.book, mode.name, count) for count in mode.players)
        return [{path: each.value for path, each in table.items()} for table in tables]

    others = (mode for mode in before.game.modes if mode.name != before.mode)
    return [mode.name for mode in others if read_in(mode, before) != read_in(mode, after)]
