"""One finding of a study, said once however many player counts show it.

Sizes are all shares, so that findings of different kinds can be put in one order.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...statistics.balance import BalanceTest
from ...statistics.effects import Effect
from ...statistics.intervals import Estimate
from ..cards.analyse import Worth
from .evidence import Evidence
from .probes import Probe

MOST_LISTED = 6
OUTCOME, STYLES, CARDS, RULINGS, PLAY = "outcome", "styles", "cards", "rulings", "play"
ENDINGS, LEAD, LEADER = "endings", "lead", "midgame_leader_win_share"


@dataclass(frozen=True, kw_only=True, eq=False)
class Problem:
    """One finding.

    `topic` is a grouping's name or one of the above. `metric` is as measured with `players`.
    `probe` tests it again, and `to_repair` is what a tweak should shrink. One that `is_one_count`
    is absent at the other player counts. Each kind of problem adds what shows it.
    """

    evidence: Evidence
    name: str
    topic: str
    size: float
    metric: str
    players: int
    probe: Probe | None = None
    to_repair: Probe | None = None
    is_one_count: bool = False

    @property
    def mode(self) -> str:
        return self.evidence.mode

    @property
    def key(self) -> str:
        return f"{self.mode} {self.name}"


@dataclass(frozen=True, kw_only=True, eq=False)
class TableProblem(Problem):
    """`failed` has the tests that show it at each player count, the largest first."""

    failed: Mapping[int, Sequence[BalanceTest]]


@dataclass(frozen=True, kw_only=True, eq=False)
class CountProblem(Problem):
    """The game is won much more or less often with `players` than at the usual count."""


@dataclass(frozen=True, kw_only=True, eq=False)
class StyleProblem(Problem):
    """`shares` are those of the styles that beat the usual one, the largest first."""

    shares: Mapping[str, Estimate]


@dataclass(frozen=True, kw_only=True, eq=False)
class CardProblem(Problem):
    """Its `name` is the card's verdict."""

    card: Worth


@dataclass(frozen=True, kw_only=True, eq=False)
class RulingProblem(Problem):
    """`effects` has the largest of each ruling that matters, the largest first."""

    effects: Sequence[Effect]
