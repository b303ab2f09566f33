"""The result of a tournament in a game that is played for score, or for a quick win."""

from collections.abc import Sequence
from functools import partial
from itertools import permutations

from ...statistics.effects import tolerance_of
from ...statistics.measured import Measured
from .contrasts import Contrast, Rate
from .ranking import Ranking
from .standings import standing
from .tables import by_seats, sums_of


class Aims:
    """A tournament that is ranked by score, or by the rounds until a win.

    `metric` is the mean that players aim at, by strategy. `standings` are best first. `gains[a, b]`
    is how much better a player does by playing `a` than by playing `b`: alone among `b` players if
    they compete, or else with the whole team changing over.
    """

    def __init__(
        self, arms: Sequence[Measured], labels: Sequence[str], metric: str, is_more_better: bool
    ) -> None:
        self.arms, self.metric, self.family = arms, metric, arms[0].families[metric]
        self.is_contest, self.is_more_better = arms[0].outline.competitive, is_more_better
        found = {
            label: standing(arms, label, lambda arm, own: sums_of(arm, metric, own), is_rate=False)
            for label in labels
        }
        best_first = sorted(found, key=lambda label: found[label].value, reverse=is_more_better)
        self.standings = {label: found[label] for label in best_first}
        self.tests = len(labels) * (len(labels) - 1)
        self.gains = {pair: self._gain(*pair) for pair in permutations(best_first, 2)}
        self.ranking = Ranking.of(best_first, {pair: g.order for pair, g in self.gains.items()})

    def _gain(self, own: str, rest: str) -> Contrast:
        tables, seats = by_seats(self.arms), self.arms[0].players
        changed = {(own, 1), (rest, seats - 1)} if self.is_contest else {(own, seats)}
        home = tables[frozenset({(rest, seats)})]
        after, before = self._mean(tables[frozenset(changed)], own), self._mean(home, rest)
        sides = (after, before) if self.is_more_better else (before, after)
        return Contrast(*sides, self.tests, tolerance_of(home, before.subject))

    def _mean(self, arm: Measured, label: str) -> Rate:
        metric = f"{self.metric}.{label}"
        return Rate(metric, partial(arm.at, metric), arm.games)
