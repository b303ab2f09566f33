"""What `study` takes."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from ...runner.request import MODE, PLAYER_COUNT, Option, Request

ALL, FULL = "all", "full"
_EFFORT = Option("--effort", "NAME", "quick takes about a minute on two cores, and full up to ten.")


@dataclass(frozen=True, kw_only=True)
class StudyRequest(Request):
    """Study the whole balance of a game, in one report.

    It plays each player count of a mode, tests what it finds again, and tries to repair the worst
    of it. `games` replaces `effort` with about that many games in all.
    """

    command: ClassVar[str] = "study"

    mode: Annotated[str | None, replace(MODE, help="One mode, or all. By default, the first.")] = (
        None
    )
    players: Annotated[int | None, replace(PLAYER_COUNT, help="By default, every count.")] = None
    effort: Annotated[str, _EFFORT] = FULL
