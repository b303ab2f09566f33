"""The result of a tournament in which all seats win or lose together, or there is only one."""

from collections.abc import Sequence
from itertools import permutations

from ...statistics.measured import Measured
from ...statistics.significance import TOLERANCE
from .contrasts import Contrast, correlation
from .ranking import Ranking
from .standings import standings
from .tables import games_won, wins_of_games


class Teams:
    """A tournament that is ranked by how often each team wins.

    `teams` are best first. `pure` ones have one strategy, and `pairs` sets them side by side.
    `mixing` sets each mixed team beside the `best` pure one.
    """

    def __init__(self, arms: Sequence[Measured], labels: Sequence[str]) -> None:
        teams = sorted(arms, key=lambda arm: -arm["win_rate"].value)
        pure = {next(iter(arm.tags["seats"])): arm for arm in teams if len(arm.tags["seats"]) == 1}
        mixed = [arm for arm in teams if len(arm.tags["seats"]) > 1]
        tests = len(pure) * (len(pure) - 1) // 2 + len(pure) * len(mixed)

        def compared(one: Measured, other: Measured) -> Contrast:
            return Contrast(
                games_won(one), games_won(other), tests, TOLERANCE, correlation(one, other)
            )

        pairs = {(a, b): compared(pure[a], pure[b]) for a, b in permutations(pure, 2)}
        self.ranking = Ranking(
            list(pure),
            beats={pair for pair, each in pairs.items() if each.order == "higher"},
            might_beat={pair for pair, each in pairs.items() if each.order == "unclear"},
            is_even=all(each.order == "even" for each in pairs.values()),
        )
        self.best = next(iter(pure.values()))
        self.mixing = {arm: compared(arm, self.best) for arm in mixed}
        self.standings = standings(arms, labels, wins_of_games)
        self.arms, self.teams, self.pure, self.pairs, self.tests = arms, teams, pure, pairs, tests
