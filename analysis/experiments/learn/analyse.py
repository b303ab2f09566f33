"""How strong a learned player is, and what it does differently."""

from dataclasses import dataclass
from typing import Any

from ...formatting import strategy_name
from ...statistics.effects import Effect
from ...statistics.intervals import Estimate
from ...statistics.measured import Measured
from ...storage.experiment import Record
from ..shared.training.habits import Habit, habits_of
from ..shared.training.trainee import OBJECTIVE
from ..shared.training.watching import ALL_AT_ONCE, PART, WATCHED, table_effects

LEARNER, USUAL = "the learner", "the usual player"
SHARE = "win_share_per_seat.strategy"
OUTNUMBERED = "outnumbered"


@dataclass(frozen=True)
class Learning:
    """A finished `learn`.

    `gain` is over the usual player in the same seats and deals. Where players compete, `multiple`
    is the learner's share of wins over a fair share, and `outnumbered` the usual player's among
    learners. `all_at_once` is for a table of learners.
    """

    parameters: dict[str, Any]
    gain: Effect
    multiple: Estimate
    outnumbered: Estimate
    watched: Measured
    habits: list[Habit]
    all_at_once: list[Effect]

    @property
    def usual(self) -> str:
        return strategy_name(self.parameters["usual"])

    @property
    def rivals(self) -> list[str]:
        return list(map(strategy_name, self.parameters["rivals"]))


def analyse(record: Record) -> Learning:
    learner = record.arms[1]
    parts = {arm.tags[PART]: arm for arm in record.arms if PART in arm.tags}
    return Learning(
        record.parameters,
        Effect(learner, OBJECTIVE, 1),
        _multiple(learner, LEARNER),
        _multiple(parts[OUTNUMBERED], USUAL) if OUTNUMBERED in parts else Estimate(),
        parts[WATCHED],
        habits_of(parts[WATCHED]),
        table_effects(parts[ALL_AT_ONCE]) if ALL_AT_ONCE in parts else [],
    )


def _multiple(arm: Measured, label: str) -> Estimate:
    if not arm.outline.competitive:
        return Estimate()
    return Estimate(*(share * arm.players for share in arm.at(f"{SHARE}.{label}")))
