"""What happens to the table, and to each side, as free riders take the co-operators' seats."""

from collections.abc import Sequence
from functools import cached_property

from ...statistics.intervals import Estimate
from ...statistics.measured import Measured
from ...statistics.rows import Rows, columns
from ...statistics.significance import TOLERANCE
from .contrasts import Contrast
from .tables import games_won, survival, wins_a_game


class Commons:
    """The tables of co-operators and free riders.

    `tables` are in order of their number of free riders, from none to all.
    """

    def __init__(self, arms: Sequence[Measured], cooperator: str, free_rider: str) -> None:
        by_riders = {arm.tags["free_riders"]: arm for arm in arms}
        self.tables = [by_riders[riders] for riders in range(arms[0].players + 1)]
        self.cooperator, self.free_rider = cooperator, free_rider
        # Each switch, and the table's survival and a player's wins from one end to the other.
        self.tests = arms[0].players + 2

    @property
    def survival(self) -> list[Estimate]:
        return [survival(arm).unadjusted for arm in self.tables]

    def wins(self, side: str) -> list[Estimate]:
        return [
            wins_a_game(arm, side).unadjusted if side in arm.tags["seats"] else Estimate()
            for arm in self.tables
        ]

    def turning_selfish(self, before: Measured, after: Measured) -> Contrast:
        selfish, loyal = wins_a_game(after, self.free_rider), wins_a_game(before, self.cooperator)
        return Contrast(selfish, loyal, self.tests, TOLERANCE)

    @cached_property
    def switches(self) -> list[Contrast]:
        """What a co-operator gains by becoming the first free rider, the second, and so on."""
        return list(map(self.turning_selfish, self.tables, self.tables[1:]))

    def rows(self) -> Rows:
        sides = zip(self.wins(self.cooperator), self.wins(self.free_rider), strict=True)
        return [
            {
                "variant": arm.number,
                "free_riders": riders,
                "games": arm.games,
                **columns("survival", survival(arm).unadjusted),
                **columns("games_won", games_won(arm).unadjusted),
                **columns("cooperator_wins", loyal),
                **columns("free_rider_wins", selfish),
                **(self.switches[riders - 1].row() if riders else {}),
            }
            for riders, (arm, (loyal, selfish)) in enumerate(zip(self.tables, sides, strict=True))
        ]
