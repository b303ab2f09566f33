"""What training found: the gain, the behaviour behind it and the weights that account for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ...statistics.differences import negated
from ...statistics.effects import Effect
from ...statistics.intervals import ALPHA, Estimate
from ...statistics.measured import Measured
from ...statistics.rows import Rows, columns
from ...storage.experiment import Record
from ..shared.training.habits import Habit, habits_of
from ..shared.training.trainee import OBJECTIVE, is_better
from ..shared.training.watching import ALL_AT_ONCE, PART, WATCHED, table_effects

ALONE, PUT_BACK = "alone", "put back"


@dataclass(frozen=True)
class Training:
    """A finished `train`.

    `parameters` say how the search went. `watched` counted the trained player's choices. `weights`
    has a row for each that moved, and `all_at_once` the effects of every seat playing so.
    """

    parameters: dict[str, Any]
    gain: Effect
    watched: Measured
    habits: list[Habit]
    weights: Rows
    all_at_once: list[Effect]

    @property
    def changed_habits(self) -> list[Habit]:
        """The habits, unless nothing better was found, when they would describe only drift."""
        return self.habits if is_better(self.gain.arm) else []


def analyse(record: Record) -> Training:
    trained = record.arms[1]

    def part(name: str) -> list[Measured]:
        return [arm for arm in record.arms if arm.tags.get(PART) == name]

    watched, moved = part(WATCHED)[-1], record.parameters["weights"] if is_better(trained) else []
    return Training(
        record.parameters,
        Effect(trained, OBJECTIVE, 1),
        watched,
        habits_of(watched),
        list(_weights(moved, part(ALONE), part(PUT_BACK))),
        [effect for arm in part(ALL_AT_ONCE) for effect in table_effects(arm)],
    )


def _weights(
    moved: Rows, alone: Sequence[Measured], put_back: Sequence[Measured]
) -> Iterator[dict[str, Any]]:
    """`alone` is a weight's gain with no other moved, and `on_top` with all the others moved.

    One that gains only on top may merely make up for the others' drift.
    """
    alpha = ALPHA / max(2 * len(alone), 1)
    worths = {
        one.tags["weight"]: (
            one.difference(OBJECTIVE, alpha),
            negated(other.difference(OBJECTIVE, alpha)),
        )
        for one, other in zip(alone, put_back, strict=True)
    }
    for row in moved:
        first, last = worths.get(row["weight"], (Estimate(), Estimate()))
        matters = min(first.value, last.value) > 0 and max(first.low, last.low) > 0
        yield {
            **row,
            **columns("alone", first),
            **columns("on_top", last),
            "matters": matters or len(moved) == 1,
        }


def worths_of(weight: dict[str, Any]) -> list[Estimate]:
    return [
        Estimate(weight[k], weight[f"{k}_low"], weight[f"{k}_high"]) for k in ("alone", "on_top")
    ]


def proven(weights: Rows) -> Rows:
    shown = [row for row in weights if row["matters"]]
    return sorted(shown, key=lambda row: -row["alone"] - row["on_top"])
