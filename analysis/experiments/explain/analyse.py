"""A finished `explain`, read back: its patterns, and what each experiment showed."""

from dataclasses import dataclass

from pydantic import ValidationError

from ....simcore.contract.outline import Outline, Stored
from ....simcore.errors import InputError
from ...statistics.differences import negated
from ...statistics.intervals import ALPHA
from ...statistics.measured import Measured
from ...statistics.significance import TOLERANCE, Finding
from ...storage.experiment import Design, Record
from ..shared.reasons.stored import FORMAT, Asked, Explanation
from ..shared.singling import TESTED
from .levers import Lever

OWN_SHARE = f"win_share_per_seat.strategy.{TESTED}"


class StoredTrial(Stored):
    """The `arm` that pulled a `lever` on the `reason` at this place of the question `asked`."""

    asked: Asked
    reason: int
    lever: Lever
    arm: int


class StoredExplain(Stored):
    """What `explain` keeps about the games in `folder`. `label` names them."""

    folder: str
    variant: int | None
    label: str
    who: str | None
    ending: str | None
    explanation: Explanation
    trials: tuple[StoredTrial, ...]


@dataclass(frozen=True)
class Trial:
    """How often the outcome came `before` and `after` the change. `effect` is the difference."""

    lever: Lever
    variant: int
    before: float
    after: float
    effect: Finding


@dataclass(frozen=True)
class Explained:
    """A finished `explain`.

    `trials` are by question, and by the place of the reason that each tests.
    """

    design: Design
    stored: StoredExplain
    outline: Outline
    trials: dict[tuple[Asked, int], Trial]


def analyse(record: Record) -> Explained:
    if (found := record.parameters.get("explanation", {}).get("format")) != FORMAT:
        raise InputError(
            f"{record.folder} has explanation format {found!r}, but this version of tippingpoint "
            f"reads format {FORMAT}. Upgrade tippingpoint to open it."
        )
    try:
        stored = StoredExplain.model_validate(record.parameters)
    except ValidationError as error:
        raise InputError(f"{record.folder} is damaged: {error.errors()[0]['msg']}.") from None
    alpha = ALPHA / max(len(stored.trials), 1)
    trials = {
        (each.asked, each.reason): _trial(each, record.arms[each.arm], stored.ending, alpha)
        for each in stored.trials
    }
    return Explained(record.design, stored, record.design.outlines[0], trials)


def _trial(stored: StoredTrial, arm: Measured, ending: str | None, alpha: float) -> Trial:
    metric = metric_of(stored.asked, ending)
    before, after = arm.reference.at(metric).value, arm.at(metric).value
    effect = arm.difference(metric, alpha)
    if stored.asked == "lost":
        before, after, effect = 1 - before, 1 - after, negated(effect)
    tolerance = min(TOLERANCE, before / 4)
    return Trial(stored.lever, arm.number, before, after, Finding(metric, effect, tolerance))


def metric_of(asked: Asked, ending: str | None) -> str:
    return {"lost": "win_rate", "ending": f"end.{ending}", "winner": OWN_SHARE}[asked]
