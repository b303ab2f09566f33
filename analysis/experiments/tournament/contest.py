"""The result of a tournament in which the players compete."""

from collections.abc import Sequence

from ...statistics.measured import Measured
from .commons import Commons
from .matchups import Matchups
from .standings import standings
from .tables import credit_of_games, credit_of_wins


class Contest:
    """A tournament that is ranked by each strategy's share of the wins.

    `sides` name the co-operator and the free rider, if the game has them.
    """

    def __init__(
        self, arms: Sequence[Measured], labels: Sequence[str], sides: Sequence[str]
    ) -> None:
        self.arms = arms
        self.standings = standings(arms, labels, credit_of_wins)
        self.wins_a_game = standings(arms, labels, credit_of_games)
        self.matchups = Matchups(arms, list(self.standings))
        self.ranking = self.matchups.ranking
        self.commons = Commons(arms, *sides) if sides else None
        self.has_lost_games = any(arm["win_rate"].value < 1 for arm in arms)
