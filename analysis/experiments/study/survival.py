"""Whether a finding survives other stand-in values, and other players."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from ...statistics.measured import Measured
from ..shared.robustness.analyse import Robustness, Standing
from .probes import Probe
from .stored import StoredCheck

# Of the sets of stand-in values. As games are added, every finding falls on one side of this.
SURVIVES_IN = 0.8
_FEWEST_SETS = 3
Outcome = Literal["survives", "depends", "unclear", "untested"]
# The worst first.
_OUTCOMES: dict[Standing | None, Outcome] = {
    "fails": "depends",
    "unclear": "unclear",
    "holds": "survives",
}


class Survival:
    """What the `check` of one finding showed. `sets` counts the card sets by their standing."""

    def __init__(self, arms: Sequence[Measured], check: StoredCheck, probe: Probe) -> None:
        self.check, self.probe = check, probe
        own = [arms[number] for number in check.arms]
        self.robustness = Robustness(check.robust, own, 1 if probe.is_paired else None)
        self.sets = Counter(probe.claim.standing(arm) for arm in self.robustness.draws)
        self.measured_sets = self.sets.total() - self.sets["undefined"]
        self.tables = {
            self.robustness.sides[arm].label: probe.claim.standing(arm)
            for arm in self.robustness.tables
        }

    @property
    def of_stand_ins(self) -> Outcome:
        sets = self.measured_sets
        if not sets:
            return "untested"
        if (sets - self.sets["fails"]) / sets < SURVIVES_IN:
            return "depends"
        is_found = self.sets["holds"] / sets >= SURVIVES_IN and sets >= _FEWEST_SETS
        return "survives" if is_found else "unclear"

    @property
    def of_players(self) -> Outcome:
        found = (_OUTCOMES[each] for each in _OUTCOMES if each in self.tables.values())
        return next(found, "untested")

    @property
    def with_learners(self) -> Standing | None:
        trainings = self.robustness.learned
        return self.probe.claim.standing_with_learners(trainings) if trainings else None

    @property
    def of_learners(self) -> Outcome:
        return _OUTCOMES.get(self.with_learners, "untested")
