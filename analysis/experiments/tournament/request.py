"""What `tournament` takes."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from ...runner.request import Option, Request

_LADDER = Option("--ladder", "", "Measure skill and luck, from random play to search.", bool)


@dataclass(frozen=True, kw_only=True)
class TournamentRequest(Request):
    """Play strategies against each other, and see whether one dominates.

    `strategies`, or else the game's presets, meet in every seating. With `ladder`, they are
    instead the rungs of a ladder of skill, weakest first, and deals are replayed to see how much
    they decide. `games` is for each table; without it, tables with a `search` player get far
    fewer than the rest.
    """

    command: ClassVar[str] = "tournament"

    ladder: Annotated[bool, _LADDER] = False
