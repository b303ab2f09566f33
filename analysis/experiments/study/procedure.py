"""Playing a study: each mode's tables and parts, the checks of its findings, and a tweak."""

from dataclasses import replace

from ....simcore.errors import find, fold
from ....simcore.rules.ruleset import RuleSet, settle_mode
from ....simcore.rules.titles import Titles, titles_of
from ....strategies import learned
from ....strategies.learned.training import LEAST_EFFORT
from ....strategies.lineup import heuristic_of, strategies_of
from ...formatting import counted
from ...runner.arms import Arm
from ...runner.request import as_list, read_game_count
from ...runner.runner import Runner
from ...storage.experiment import Record
from ..shared.learning import can_learn, seconds_of_thought
from ..shared.procedure import Procedure
from ..shared.reasons.explaining import brief_explanation
from ..shared.robustness.play import styles_of
from ..tournament.entrants import pace_of
from .analyse import analyse
from .budget import EFFORTS, Budget, learning_effort
from .checks import check_findings
from .evidence import Evidence
from .finding_problems import problems_in, worst_of
from .parts import open_rulings, play_parts
from .present import present
from .problems import MOST_LISTED, Problem
from .request import ALL, FULL, StudyRequest
from .setups import rules_for
from .stored import StoredMode, StoredStudy, StoredTweak
from .tweak_search import find_tweak


def play(request: StudyRequest, runner: Runner) -> Record:
    effort, players = find(request.effort, EFFORTS, "effort"), request.players
    in_all = None if request.games is None else read_game_count(request.games)
    given, is_all = (
        runner.seatings[0].rules_from(runner.load_rules(request.rules)),
        fold(request.mode or "") == ALL,
    )
    modes = [
        rules_for(given, name, players) for name in _modes(given, request.mode, players, is_all)
    ]
    seating = replace(runner.seatings[0], mode=modes[0].mode, players=modes[0].players)
    runner.setup = seating.set_up(modes[0], _with_players(request, modes[0], effort, in_all))
    tables = {each: _tables(runner, each, players) for each in modes}
    whole = {each.mode: _budget(runner, each, effort, in_all, len(modes)) for each in modes}
    evidence = [
        _gather(runner, each, arms, whole[each.mode] * (1 / len(modes)))
        for each, arms in tables.items()
        if each.players in arms
    ]
    problems = problems_in(evidence)
    probes = {each.key: each.probe for each in problems[:MOST_LISTED] if each.probe}
    checks, worst = tuple(check_findings(runner, probes, whole)), worst_of(problems)
    tweak = _tweak(runner, worst, evidence, whole[worst.mode].share("tweak")) if worst else None
    stored = StoredStudy(
        effort="" if in_all else effort,
        games=runner.games_played,
        modes=tuple(each.stored for each in evidence),
        retrials=checks,
        tweak=tweak,
    )
    mode = ALL if is_all else modes[0].mode
    settled = replace(request, mode=mode, effort=stored.effort, games=in_all)
    return runner.finish(settled, **stored.model_dump(mode="json"))


def _with_players(
    request: StudyRequest, rules: RuleSet, effort: str, in_all: int | None
) -> StudyRequest:
    """Random play says little, so a game with no strategy of its own gets a learned player."""
    if as_list(request.strategies) or heuristic_of(rules.game) or not can_learn(rules):
        return request
    share = in_all / rules.game.default_games if in_all else 1.0 if effort == FULL else 0.5
    share = max(round(min(share, 1.0), 2), LEAST_EFFORT)
    return replace(request, strategies=f"{learned.NAME}={learned.NAME}:effort={share:g}")


def _budget(runner: Runner, rules: RuleSet, effort: str, in_all: int | None, modes: int) -> Budget:
    """The games of a whole study of this mode, and the effort that is this mode's share."""
    pace, thought = pace_of(rules), seconds_of_thought(runner.setup.match.players)
    pace = 1 / (1 / pace + thought) if thought else pace
    games = in_all or EFFORTS[effort] * pace
    return Budget(games, learning_effort(games / pace / modes))


def _modes(given: RuleSet, mode: str | None, players: int | None, is_all: bool) -> list[str]:
    if mode is None and (players is None or players in given.declared_mode.players):
        return [given.mode]
    first, _ = settle_mode(given.game, None if is_all else mode, players)
    seating = (each.name for each in given.game.modes if players is None or players in each.players)
    return list(seating) if is_all else [first]


def _tables(runner: Runner, rules: RuleSet, only: int | None) -> dict[int, Arm]:
    """These play the study's own seed, so `run` gives the same games."""
    arms = {}
    for count in [only] if only else rules.declared_mode.players:
        label = f"the {rules.mode} mode with {counted(count, 'player')}"
        with runner.unless_forbidden(label):
            arms[count] = Arm(label, runner.setup.match_for(rules.changed(players=count)))
    return arms


def _gather(runner: Runner, rules: RuleSet, arms: dict[int, Arm], budget: Budget) -> Evidence:
    runner.announce(f"each player count, {rules.mode} mode")
    played = runner.play(list(arms.values()), budget.share("tables").each(len(arms)))
    parts = play_parts(runner, rules, budget)
    columns = {
        f"{deck}.{column}": declared
        for deck, known in rules.game.columns.items()
        for column, declared in known.items()
    }
    stored = StoredMode(
        name=rules.mode,
        usual=rules.players,
        tables={count: runner.number_of(arm) for count, arm in arms.items()},
        parts={name: f"{rules.mode}/{name}" for name in parts},
        meanings={name: each.description for name, each in (rules.game.values | columns).items()},
        styles={name: strategies_of(rules.game)[name] for name in styles_of(rules.game)},
        rulings=open_rulings(rules),
        explanation=brief_explanation(arms[rules.players].match, played[0].games, runner.executor),
    )
    titles = Titles(titles_of(rules.game), rules.book.decks)
    return Evidence(stored, dict(zip(arms, played, strict=True)), parts, titles)


def _tweak(runner: Runner, worst: Problem, evidence: list[Evidence], budget: Budget) -> StoredTweak:
    counts = next(list(each.tables) for each in evidence if each.mode == worst.mode)
    runner.announce("tweaks for the worst finding")
    return find_tweak(runner, worst, counts, budget)


PROCEDURE = Procedure(StudyRequest, play, analyse, present)
