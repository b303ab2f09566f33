"""What `run` takes."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from ...runner.request import ROBUSTNESS, GameCount, Option, TablesRequest

_ROWS = Option(
    "--rows", "N", "Log only the first N games; by default, 100M. The results cover all."
)


@dataclass(frozen=True, kw_only=True)
class RunRequest(TablesRequest):
    """Play many games and report on their balance.

    `strategies` are repeated to fill the seats, and `roles` are in every game; both move through
    the seats evenly. The results depend on `seed`, and not on `threads`.
    """

    command: ClassVar[str] = "run"

    rows: Annotated[GameCount, _ROWS] = None
    robust: Annotated[bool, replace(ROBUSTNESS, is_last=True)] = False
