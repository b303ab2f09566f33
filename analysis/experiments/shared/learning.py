"""Learned players for an experiment. Trainings differ, so there are always several."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ....simcore.engine.executor import thread_count
from ....simcore.engine.match import Match, Player
from ....simcore.rules.ruleset import RuleSet
from ....strategies.learned.cache import taught
from ....strategies.learned.network import Network
from ....strategies.learned.training import LEAST_EFFORT, Training
from ....strategies.lineup import guide_for, learned_player, line_up
from ...formatting import counted
from ...runner.events import Progress, Stage
from ...runner.runner import Runner

TRAININGS = 3
STEPS = 100
# With less, a learned player is no better than its guide, and checking with it would mislead.
LEAST_USEFUL_EFFORT = 0.1
_USUAL_CHECKING_EFFORT = 0.5
_SHARE_FOR_ADAPTING = 1 / 3
# About how many decisions learned players make on one core in a second.
_PACE = 200_000
_FEWEST_GAMES = 200


def checking_effort(rules: RuleSet, games: int | None) -> float:
    """The effort of learned players who check a result of so many games, or 0 for no such check."""
    share = 1.0 if games is None else min(games / rules.game.default_games, 1.0)
    return useful_effort(rules, _USUAL_CHECKING_EFFORT * share)


def useful_effort(rules: RuleSet, effort: float) -> float:
    """`effort`, or 0 if a player taught with it would be too weak to check anything with."""
    return round(effort, 2) if effort >= LEAST_USEFUL_EFFORT and can_learn(rules) else 0.0


def can_learn(rules: RuleSet) -> bool:
    """Whether the game has choices. An experiment that 0.2.0 began resumes without learners."""
    if rules.lookup.former_weights:
        return False
    match = Match(rules, line_up(rules, "random"), 0)
    # The first game nearly always settles it.
    batches = range(1), range(1, _FEWEST_GAMES)
    return any(match.play(games).outcomes["decisions"].any() for games in batches)


def seconds_of_thought(players: Sequence[Player]) -> float:
    """What the learned players among these add to one game, roughly. No clock is read."""
    networks = (each.learned for each in players if isinstance(each.learned, Network))
    return sum(network.header.decisions for network in networks) / _PACE


def games_within(seconds: float, match: Match, most: int) -> int:
    """How many games of a table with learned players take about so long."""
    games = float(f"{seconds / seconds_of_thought(match.players):.2g}")
    return min(max(int(games), _FEWEST_GAMES), most)


def seating_all(match: Match, learner: Player) -> Match:
    """The match with `learner` in every seat.

    It takes over the table's label if there is only one, so that the same metrics exist.
    """
    label, *others = match.labels
    seated = learner if others else replace(learner, label=label)
    return replace(match, players=[seated] * match.rules.players)


def teach(runner: Runner, trainings: Sequence[Training], what: str) -> list[Network]:
    """Carry out `trainings` with a progress bar. This machine does it, even with a cluster."""
    shares, lock = dict[int, float](), threading.Lock()

    def report(training: int, of: int, share: float) -> None:
        with lock:
            if not shares:
                runner.monitor.emit(Stage(f"Teaching {counted(of, 'player')} {what}..."))
            shares[training] = share
            runner.monitor.emit(Progress(int(STEPS * sum(shares.values()) / of), STEPS, "steps"))

    threads = thread_count(None) if runner.executor.is_remote else runner.executor.workers
    return taught(trainings, threads, report)


class Learners:
    """Players who have each taught themselves `rules`, by self-play from a seed of their own."""

    def __init__(self, runner: Runner, rules: RuleSet, effort: float, seed: int) -> None:
        self._runner, self._rules, self.effort = runner, rules, effort
        guide, seeds = guide_for(rules), range(TRAININGS * seed, TRAININGS * (seed + 1))
        self._trainings = [Training(rules, guide, effort=effort, seed=each) for each in seeds]

    @cached_property
    def _networks(self) -> list[Network]:
        return teach(self._runner, self._trainings, "these rules")

    def under(self, rule_sets: Sequence[RuleSet]) -> list[list[Player]]:
        """For each training, its player for each rule set.

        All go on from the players of the first rules. Those rules' own do so too when they are
        compared with others, so that every side has had as much practice.
        """
        if len(rule_sets) == 1 and _is_alike(rule_sets[0], self._rules):
            return [[learned_player(rule_sets[0], network)] for network in self._networks]
        effort = max(self.effort * _SHARE_FOR_ADAPTING, LEAST_EFFORT)
        more = [
            replace(first, rules=rules, guide=guide_for(rules), effort=effort, start=network)
            for first, network in zip(self._trainings, self._networks, strict=True)
            for rules in rule_sets
        ]
        networks = iter(teach(self._runner, more, "to adapt"))
        return [
            [learned_player(rules, next(networks)) for rules in rule_sets] for _ in self._trainings
        ]


def _is_alike(one: RuleSet, other: RuleSet) -> bool:
    return (one.mode, one.players, one.book) == (other.mode, other.players, other.book)
