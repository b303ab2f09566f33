"""What `sweep` takes."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, ClassVar

from ...runner.request import METRICS, VARY, TablesRequest, Texts, Varied


@dataclass(frozen=True)
class SweepRequest(TablesRequest):
    """Play a range of one value, or a grid of two.

    `vary` is texts such as "PATH=1..8", "PATH=0..20:5" and "players=3,4", or {path: values}.
    `games` are played at each setting.
    """

    command: ClassVar[str] = "sweep"

    vary: Annotated[Varied, VARY]
    _: KW_ONLY
    metrics: Annotated[Texts, METRICS] = ()
