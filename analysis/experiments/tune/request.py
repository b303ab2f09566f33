"""What `tune` takes."""

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated, ClassVar

from ...runner.request import GOALS, VARY, Option, TablesRequest, Varied

if TYPE_CHECKING:
    from ....simcore.rules.goals import GoalsGiven

USUAL_TRIALS = 150
_TRIALS = Option("--trials", "N", "The most rule sets to try.", int)


@dataclass(frozen=True)
class TuneRequest(TablesRequest):
    """Search for the smallest changes that meet your goals.

    Up to `trials` rule sets are tried briefly. The best few then play `games` fresh games, and the
    winner is written to the result's `rules` folder, whether or not it meets every goal.
    """

    command: ClassVar[str] = "tune"

    vary: Annotated[Varied, VARY]
    goals: Annotated["GoalsGiven", GOALS] = ()
    _: KW_ONLY
    trials: Annotated[int, _TRIALS] = USUAL_TRIALS
