"""A finding put as a measurement, so that it can be taken again under other rules and players."""

import math
from typing import Literal, Self

from ....simcore.contract.outline import Stored
from ...statistics.balance import over
from ...statistics.differences import negated
from ...statistics.intervals import ALPHA, Estimate
from ...statistics.measured import Measured
from ...statistics.significance import TOLERANCE
from ..shared.robustness.analyse import Claim


class Probe(Stored):
    """A finding as a claim that can be measured again.

    `metric` lies more than `tolerance` to one `side` of `level`, or of fair if there is none. With
    a `family`, the claim is about whichever of its metrics lies furthest either way. With a
    `change` or a `forbidden` card (its deck and name), it is about the difference that this makes.
    `strategies` replace the study's own. `subject` is the label or card that the finding names. A
    tweak should bring the excess down to `aim` and no further, if there is one.
    """

    mode: str
    players: int
    metric: str
    side: Literal["above", "below", "either"]
    level: float | None = None
    tolerance: float = TOLERANCE
    family: str = ""
    aim: float | None = None
    subject: str = ""
    strategies: tuple[str, ...] = ()
    change: str = ""
    forbidden: tuple[str, str] | None = None

    @property
    def games_key(self) -> tuple[object, ...]:
        """Probes that agree in this can be read from the same games."""
        return self.mode, self.players, self.strategies, self.change, self.forbidden

    @property
    def is_paired(self) -> bool:
        return bool(self.change or self.forbidden)

    @property
    def who(self) -> str:
        return f"seat {self.subject}" if self.family.endswith(".seat") else self.subject

    @property
    def is_two_sided(self) -> bool:
        return bool(self.family) or self.side == "either"

    @property
    def claim(self) -> Claim:
        return Claim(self.family or self.metric, self.excess, self.tolerance)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def is_gone_from(self, arm: Measured) -> bool:
        """Whether `arm` has nothing left to measure, as when nobody is dealt a starting card."""
        return bool(self.family) and self.family not in arm.families

    def offsets(self, arm: Measured) -> list[Estimate]:
        """Those that have a value, with intervals that hold all at once."""
        family = arm.families.get(self.family)
        metrics = family.metrics if family else [self.metric]
        alpha = ALPHA / len(metrics)
        each = (
            arm.difference(m, alpha) if self.is_paired else over(arm, m, self.level, alpha)
            for m in metrics
        )
        return [offset for offset in each if offset.is_defined]

    def excess(self, arm: Measured) -> Estimate:
        if self.is_gone_from(arm):
            return Estimate(0.0, 0.0, 0.0)
        offsets = self.offsets(arm)
        mirrored = [negated(offset) for offset in offsets]
        one_way = offsets if self.side == "above" else mirrored
        reaching = offsets + mirrored if self.is_two_sided else one_way
        if not reaching:
            return Estimate()
        value, low, high = map(max, zip(*reaching, strict=True))
        return Estimate(value, max(low, 0.0) if self.is_two_sided else low, high)


def typical_offset(offsets: list[Estimate]) -> float:
    """The root mean square, which unlike the largest notices when any one of them shrinks."""
    return math.sqrt(sum(offset.value**2 for offset in offsets) / len(offsets))
