"""All of it, in one report."""

from pathlib import Path

from ....simcore.errors import find, fold
from ....simcore.rules.ruleset import RuleSet, settle_mode
from ....strategies.lineup import strategies_of
from ...statistics.study.evidence import Evidence
from ...statistics.study.gathering import problems_in, worst_of
from ...statistics.study.problems import MOST_LISTED, Problem
from ...statistics.study.stored import StoredMode, StoredStudy, StoredTweak
from ...statistics.wording import counted
from ..lab.arms import Arm
from ..lab.bench import Bench, Folder, GameCount, RulesGiven, Texts
from ..lab.calls import load_rules, resumable
from ..lab.entrants import pace_of
from ..lab.experiment import Experiment
from ..lab.robust import styles_of
from ..simulation import DEFAULT_SEED, read_game_count
from .budget import EFFORTS, FULL, Budget
from .desk import Desk, rules_for
from .parts import open_rulings, play_parts
from .retrying import retry
from .tweaking import find_tweak

ALL = "all"


@resumable
def study(
    rules: RulesGiven,
    *,
    mode: str | None = None,
    players: int | None = None,
    effort: str = FULL,
    strategies: Texts = (),
    games: GameCount = None,
    seed: int = DEFAULT_SEED,
    roles: Texts = (),
    threads: int | None = None,
    scheduler: str | None = None,
    out: Folder = None,
) -> Experiment:
    """Study each player count of a mode, retest what is found, and try to mend the worst of it.

    `mode` may be "all", and `players` keeps to one count. `effort` is "quick" or "full"; `games`
    replaces it with about that many games in all.
    """
    effort, in_all = find(effort, EFFORTS, "effort"), games is not None and read_game_count(games)
    given = rules if isinstance(rules, RuleSet) else load_rules(rules)
    is_all = fold(mode or "") == ALL
    modes = [rules_for(given, name, players) for name in _modes(given, mode, players, is_all)]
    bench = Bench(modes[0], strategies, roles, seed, threads, scheduler)
    desk = Desk(bench)
    tables = {each: _tables(desk, each, players) for each in modes}
    seconds = EFFORTS[effort]
    whole = {each.mode: Budget(in_all or seconds * pace_of(each)) for each in modes}
    with bench.working("study", out) as folder:
        evidence = [
            _gather(desk, each, arms, whole[each.mode] * (1 / len(modes)), folder)
            for each, arms in tables.items()
            if each.players in arms
        ]
        problems = problems_in(evidence)
        probes = {each.key: each.probe for each in problems[:MOST_LISTED] if each.probe}
        retrials = tuple(retry(desk, probes, whole))
        worst = worst_of(problems)
        tweak = _tweak(desk, worst, evidence, whole[worst.mode].share("tweak")) if worst else None
        stored = StoredStudy(
            effort="" if in_all else effort,
            games=desk.games,
            modes=tuple(each.stored for each in evidence),
            retrials=retrials,
            tweak=tweak,
        )
        options: dict[str, list[object]] = {
            "--mode": [ALL if is_all else modes[0].mode],
            "-p": [players] if players else [],
            "-n" if in_all else "--effort": [in_all or effort],
        }
        return bench.finish(options, **stored.model_dump(mode="json"))


def _modes(given: RuleSet, mode: str | None, players: int | None, is_all: bool) -> list[str]:
    if mode is None and (players is None or players in given.declared_mode.players):
        return [given.mode]
    first, _ = settle_mode(given.game, None if is_all else mode, players)
    seating = (each.name for each in given.game.modes if players is None or players in each.players)
    return list(seating) if is_all else [first]


def _tables(desk: Desk, rules: RuleSet, only: int | None) -> dict[int, Arm]:
    """These play the study's own seed, so `run` gives the same games."""
    arms = {}
    for count in [only] if only else rules.declared_mode.players:
        label = f"the {rules.mode} mode with {counted(count, 'player')}"
        with desk.bench.unless_forbidden(label):
            arms[count] = Arm(label, desk.bench.match_for(rules.changed(players=count)))
    return arms


def _gather(
    desk: Desk, rules: RuleSet, arms: dict[int, Arm], budget: Budget, folder: Path
) -> Evidence:
    desk.announce(f"each player count, {rules.mode} mode")
    played = desk.play(list(arms.values()), budget.share("tables").each(len(arms)))
    parts = play_parts(desk, rules, budget, folder / rules.mode)
    columns = {
        f"{deck}.{column}": declared
        for deck, known in rules.game.columns.items()
        for column, declared in known.items()
    }
    stored = StoredMode(
        name=rules.mode,
        usual=rules.players,
        tables={count: desk.numbers[arm] for count, arm in arms.items()},
        parts={name: f"{rules.mode}/{name}" for name in parts},
        meanings={name: each.description for name, each in (rules.game.values | columns).items()},
        styles={name: strategies_of(rules.game)[name] for name in styles_of(rules.game)},
        rulings=open_rulings(rules),
    )
    return Evidence(stored, dict(zip(arms, played, strict=True)), parts)


def _tweak(desk: Desk, worst: Problem, evidence: list[Evidence], budget: Budget) -> StoredTweak:
    counts = next(list(each.tables) for each in evidence if each.mode == worst.mode)
    desk.announce("tweaks for the worst finding")
    return find_tweak(desk, worst, counts, budget)
