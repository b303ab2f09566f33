"""What `check` takes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, ClassVar

from ...runner.request import GOALS, TablesRequest

if TYPE_CHECKING:
    from ....simcore.rules.goals import GoalsGiven


@dataclass(frozen=True)
class CheckRequest(TablesRequest):
    """Test goals: exit 0 if all are met, 1 if one is missed, 4 if undecided.

    The `verdict` column says of each goal whether it is "met", "missed" or "undecided". `goals`
    are texts such as "win_rate=0.5..0.7", or {metric: (low, high)}. Without `games`, play
    stops as soon as every goal is decided.
    """

    command: ClassVar[str] = "check"

    goals: Annotated["GoalsGiven", GOALS] = ()
