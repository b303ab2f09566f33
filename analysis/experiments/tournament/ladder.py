"""Whether better play wins more: each rung of the ladder against the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from ....strategies.lineup import RANDOM
from ...formatting import strategy_name
from ...statistics.effects import SHARE_TOLERANCE
from ...statistics.intervals import Estimate
from ...statistics.measured import Measured
from ...statistics.rows import columns
from ..shared.pooling import pooled
from .contrasts import Contrast, Rate, correlation
from .luck import Replayed, most_informative
from .tables import games_won, share_of_wins, wins_a_game

TRAINING = "training"


@dataclass(frozen=True)
class Rung:
    """One player among others where players compete, and otherwise a whole team."""

    arm: Measured

    @property
    def label(self) -> str:
        return str(next(iter(self.arm.tags["seats"])))

    @property
    def title(self) -> str:
        return strategy_name(self.label)

    @cached_property
    def rate(self) -> Rate:
        is_contest = self.arm.outline.competitive
        return share_of_wins(self.arm, self.label) if is_contest else games_won(self.arm)

    @property
    def ratio(self) -> Estimate:
        """Its share of the wins as a multiple of a fair share."""
        return Estimate(*(each * self.arm.players for each in self.rate.unadjusted))

    def over(self, other: "Rung", tests: int) -> Contrast:
        shared = correlation(self.arm, other.arm)
        return Contrast(self.rate, other.rate, tests, SHARE_TOLERANCE, shared)

    def row(self) -> dict[str, Any]:
        row = {"variant": self.arm.number, "rung": self.label, "games": self.arm.games}
        row |= self.rate.unadjusted._asdict()
        if self.arm.outline.competitive:
            row |= columns("ratio", self.ratio)
            row |= columns("wins_a_game", wins_a_game(self.arm, self.label).unadjusted)
            row |= columns("games_won", games_won(self.arm).unadjusted)
        return row


Climbs = dict[tuple[Rung, Rung], Contrast]


class Ladder:
    """Players from the weakest to the strongest, and how each did.

    `climbs` set each rung against each lower one, and `leads` against the `standard` player.
    """

    def __init__(self, arms: Sequence[Measured], labels: Sequence[str]) -> None:
        def tagged(tag: str) -> dict[Any, Measured]:
            return {arm.tags[tag]: arm for arm in arms if tag in arm.tags}

        self.arms, self.rungs = arms, [Rung(tagged("rung")[label]) for label in labels]
        (self.standard,) = map(Rung, tagged("standard").values())
        self.among_random = next(map(Rung, tagged("among_random").values()), None)
        self.trainings = list(map(Rung, tagged(TRAINING).values()))
        pairs = list(combinations(self.rungs, 2))
        self.climbs = {(low, high): high.over(low, len(pairs)) for low, high in pairs}
        self.falls = {pair: each for pair, each in self.climbs.items() if each.shows("lower")}
        others = [rung for rung in self.rungs if rung != self.standard]
        self.leads = {rung: rung.over(self.standard, len(others)) for rung in others}
        self.replays = [Replayed(arm) for arm in tagged("replay").values()]
        self.luck = most_informative(self.replays)

    @property
    def learned(self) -> Estimate:
        """Learned players' multiple of the fair share, or their team's share of games won."""
        if not self.trainings:
            return Estimate()
        is_contest = self.standard.arm.outline.competitive
        each = [rung.ratio if is_contest else rung.rate.unadjusted for rung in self.trainings]
        most = self.standard.arm.players if is_contest else 1
        return Estimate(*(min(max(end, 0), most) for end in pooled(each)))

    @property
    def rises(self) -> bool:
        return any(each.order == "higher" for each in self.climbs.values())

    @property
    def is_flat(self) -> bool:
        """Whether random play is shown to do as well as every other rung."""
        orders = {each.order for each in self.climbs.values()}
        return orders == {"even"} and any(rung.label == RANDOM for rung in self.rungs)
