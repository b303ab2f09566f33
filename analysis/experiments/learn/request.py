"""What `learn` takes."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from ...runner.request import Option, Request

_EFFORT = Option("--effort", "TIMES", "Multiplies the practice. 1 is about half a minute.", float)
_START = Option("--start", "FILE.npz", "A learned player to go on from.")
_UNGUIDED = Option("--unguided", "", "Learn from nothing, without the game's heuristic.", bool)


@dataclass(frozen=True, kw_only=True)
class LearnRequest(Request):
    """Teach a player these rules, and save it as player.npz.

    It practises against itself or, given `strategies`, learns the best reply to them. It is then
    measured on `games` fresh games.
    """

    command: ClassVar[str] = "learn"

    effort: Annotated[float, _EFFORT] = 1.0
    start: Annotated[str | None, _START] = None
    unguided: Annotated[bool, _UNGUIDED] = False
