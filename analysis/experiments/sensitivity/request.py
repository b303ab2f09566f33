"""What `sensitivity` takes."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, ClassVar

from ...runner.request import METRICS, VARY, Option, Request, Texts, Varied

STEPS = "steps"
_METHOD = Option(
    "--method",
    "NAME",
    "steps moves each value alone. morris and sobol move those in --vary together.",
)
_SAMPLES = Option("--samples", "N", "How often morris (20) or sobol (256) samples the ranges.", int)


@dataclass(frozen=True)
class SensitivityRequest(Request):
    """Rank the rules and card values by how much they matter.

    "steps" moves each value alone, one step each way: those in `vary`, or else all. "morris" and
    "sobol" move those in `vary` together, to find interactions. Each rule set plays `games` games.
    """

    command: ClassVar[str] = "sensitivity"

    vary: Annotated[Varied, VARY] = ()
    _: KW_ONLY
    method: Annotated[str, _METHOD] = STEPS
    metrics: Annotated[Texts, METRICS] = ()
    samples: Annotated[int | None, _SAMPLES] = None
