"""What `train` takes."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from ...runner.request import Option, Request

_START = Option("--start", "SPEC", "The strategy to start from, as -s takes it.")
_OBJECTIVE = Option(
    "--objective",
    "NAME",
    "first: one seat, to come first. win: one seat, for any win, shared or not. "
    "team: every seat, for the table's win rate. "
    "own: one seat, for a game file's own objective, which `team` follows too.",
)
_EFFORT = Option("--effort", "TIMES", "Multiplies the games spent on training.", float)


@dataclass(frozen=True, kw_only=True)
class TrainRequest(Request):
    """Hunt for the weights that do best against the table, or as a team.

    One seat is trained among `strategies`, or all seats together. The result is measured on
    `games` fresh games, and saved as trained.toml.
    """

    command: ClassVar[str] = "train"

    start: Annotated[str | None, _START] = None
    objective: Annotated[str | None, _OBJECTIVE] = None
    effort: Annotated[float, _EFFORT] = 1.0
