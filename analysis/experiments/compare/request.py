"""What `compare` takes."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated, ClassVar

from ...runner.request import ROBUSTNESS, Option, TablesRequest, Texts

if TYPE_CHECKING:
    from ..shared.variants import VariantGiven

_TRY = Option(
    "--try",
    "CHANGE",
    "A variant: PATH=VALUE (join several with ;), another RULES, or a workbook or card table.",
    list,
    is_required=True,
)
_NAMES = Option(
    "--name", "TEXT", "What to call a variant. Give one for each --try, in order.", list
)
_CHAIN = Option("--chain", "", "Measure each variant against the one before it.", bool)
_PRECISION = Option(
    "--precision",
    "SHARE",
    "Play enough games to know the changes in wins to within this, such as 0.002.",
    float,
)
_EFFORT = Option("--effort", "TIMES", "Multiplies the practice that --retrain gives.", float)
_RETRAIN = Option(
    "--retrain", "", "Also compare with players who have learned each rule set.", bool
)


@dataclass(frozen=True)
class CompareRequest(TablesRequest):
    """Measure what a tweak does.

    The same games are played under `rules` and under each variant. A variant is changes, as
    "PATH=VALUE;PATH+=1" or {path: value}, or another rule set, or a workbook or card table.
    `names` has a name for each. With `chain`, each is measured against the one before it, and
    changes are laid over that one.
    """

    command: ClassVar[str] = "compare"

    variants: Annotated["VariantGiven | Iterable[VariantGiven]", _TRY]
    _: KW_ONLY
    names: Annotated[Texts, _NAMES] = ()
    chain: Annotated[bool, _CHAIN] = False
    precision: Annotated[float | None, _PRECISION] = None
    effort: Annotated[float | None, _EFFORT] = None
    retrain: Annotated[bool, _RETRAIN] = False
    robust: Annotated[bool, ROBUSTNESS] = False
