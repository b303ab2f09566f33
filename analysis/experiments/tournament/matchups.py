"""Each strategy alone against a table of each other, and what that says of each pair."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations
from statistics import NormalDist
from typing import Any

from ...statistics.intervals import ALPHA
from ...statistics.measured import Measured
from ...statistics.rows import columns
from ...statistics.significance import TOLERANCE, games_advised
from .contrasts import Contrast, Rate
from .ranking import NO_WINNERS, Ranking
from .tables import by_seats, games_won, share_of_wins, wins_a_game


@dataclass(frozen=True)
class Matchup:
    """One `lone` player at the table `arm`, whose other seats hold `rest`. At `home` all do."""

    lone: str
    rest: str
    arm: Measured
    home: Measured
    tests: int

    @cached_property
    def share(self) -> Contrast:
        """The lone player's share of the wins that there were, against a fair share."""
        fair = Rate.exactly(1 / self.arm.players)
        return Contrast(share_of_wins(self.arm, self.lone), fair, self.tests, TOLERANCE)

    @cached_property
    def switching(self) -> Contrast:
        """Wins a game, against what that player would get by playing like the rest."""
        own, conforming = wins_a_game(self.arm, self.lone), wins_a_game(self.home, self.rest)
        return Contrast(own, conforming, self.tests, TOLERANCE)

    @cached_property
    def verdict(self) -> str:
        has_few_winners = games_won(self.arm).at(ALPHA / self.tests).high < TOLERANCE
        return NO_WINNERS if has_few_winners else self.share.order

    @property
    def games_needed(self) -> int:
        """How many games would place the lone player, or show that the table has few winners."""
        won, z = games_won(self.arm).unadjusted.value, NormalDist().inv_cdf(ALPHA / self.tests / 2)
        if won >= TOLERANCE:
            return self.share.games_needed
        to_show_few = games_advised(TOLERANCE * (2 * z / (TOLERANCE - won)) ** 2)
        return min(self.share.games_needed, to_show_few)

    def row(self) -> dict[str, Any]:
        corrected = self.share.own.at(ALPHA / self.tests)
        return {
            "variant": self.arm.number,
            "strategy": self.lone,
            "among": self.rest,
            "games": self.arm.games,
            **self.share.own.unadjusted._asdict(),
            "fair": 1 / self.arm.players,
            "corrected_low": corrected.low,
            "corrected_high": corrected.high,
            "verdict": self.verdict,
            **columns("games_won", games_won(self.arm).unadjusted),
            **columns("wins_a_game", self.switching.own.unadjusted),
            **columns("wins_a_game_like_the_rest", self.switching.other.unadjusted),
            "switching": self.switching.order,
        }


class Matchups:
    """`cells` has the match-up of each lone strategy among each other."""

    def __init__(self, arms: Sequence[Measured], labels: Sequence[str]) -> None:
        tables, seats = by_seats(arms), arms[0].players
        self.labels, self.pairs = labels, list(combinations(labels, 2))
        # With two seats, both ways round are one table.
        self.tests = len(self.pairs) * min(seats - 1, 2)
        self.homes = {label: tables[frozenset({(label, seats)})] for label in labels}
        self.cells = {
            (lone, rest): Matchup(
                lone,
                rest,
                tables[frozenset({(lone, 1), (rest, seats - 1)})],
                self.homes[rest],
                self.tests,
            )
            for lone, rest in permutations(labels, 2)
        }

    def verdicts(self, one: str, other: str) -> set[str]:
        return {self.cells[one, other].verdict, self.cells[other, one].verdict}

    def with_verdict(self, verdict: str) -> list[Matchup]:
        return [cell for cell in self.cells.values() if cell.verdict == verdict]

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking.of(self.labels, {pair: cell.verdict for pair, cell in self.cells.items()})
