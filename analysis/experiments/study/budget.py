"""How many games each part of a study gets. Nothing here reads a clock."""

from dataclasses import dataclass

from ...statistics.significance import rounded_up

# Seconds of one core, at the pace that a mode declares.
EFFORTS = {"quick": 90, "full": 1_250}
# A study that has so many seconds for a mode teaches its learned players at the usual effort.
_SECONDS_FOR_LEARNING = 360
_SHARES = {
    "tables": 0.14,
    "tournament": 0.1,
    "ladder": 0.1,
    "cards": 0.16,
    "rules": 0.12,
    "checks": 0.19,
    "tweak": 0.19,
}
_FEWEST_GAMES = 20
_DRAWS = 5, 30
_GAMES_FOR_A_DRAW = 4_000


def learning_effort(seconds: float) -> float:
    return round(min(seconds / _SECONDS_FOR_LEARNING, 1.0), 2)


@dataclass(frozen=True)
class Budget:
    """So many `games` to spend. Learned players are taught on top of those, with this `effort`."""

    games: float
    effort: float = 0.0

    def share(self, part: str) -> "Budget":
        return self * _SHARES[part]

    def __mul__(self, share: float) -> "Budget":
        return Budget(self.games * share, self.effort)

    def each(self, arms: int) -> int:
        """The games for each of so many set-ups."""
        return rounded_up(max(self.games / max(arms, 1), _FEWEST_GAMES))

    @property
    def draws(self) -> int:
        """How many sets of stand-in values to try. Fewer sets get more games each."""
        fewest, most = _DRAWS
        return min(fewest * max(int(self.games / _GAMES_FOR_A_DRAW / fewest), 1), most)
