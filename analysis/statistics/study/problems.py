"""One finding of a study, said once however many player counts show it.

Sizes are all shares, so that findings of different kinds can be put in one order.
"""

from dataclasses import dataclass

from ..wording import capitalised, counted
from .evidence import Evidence
from .probes import Probe

MOST_LISTED = 6
OUTCOME, STYLES, CARDS, RULINGS, PLAY = "outcome", "styles", "cards", "rulings", "play"
ENDINGS, LEAD, LEADER = "endings", "lead", "midgame_leader_win_share"
IN_WORDS = {
    "win_rate": "how often the game is won",
    "rounds.mean": "how long it lasts",
    "seat_gap": "the gap between the seats",
}


@dataclass(frozen=True, kw_only=True)
class Problem:
    """`topic` is a grouping's name or one of the above. `metric` is as measured with `players`.

    `probe` tests it again, and `to_mend` is what a tweak should shrink. One that `is_one_count`
    is absent at the other player counts. A `brief` is its gist, for the scorecard.
    """

    mode: str
    name: str
    topic: str
    title: str
    text: str
    brief: str
    size: float
    metric: str
    players: int
    probe: Probe | None = None
    to_mend: Probe | None = None
    is_one_count: bool = False

    @property
    def key(self) -> str:
        return f"{self.mode} {self.name}"

    def heading(self, name_mode: bool) -> str:
        return f"{capitalised(self.mode)} mode: " * name_mode + self.title


def with_count(evidence: Evidence, players: int, text: str) -> str:
    return f"With {counted(players, 'player')}: {text}" if len(evidence.tables) > 1 else text
