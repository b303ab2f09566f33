"""What a trained player does differently."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ....statistics.intervals import ALPHA, Estimate
from ....statistics.measured import Measured
from ....statistics.significance import Finding

# A family is NAME.SORT: how many are taken in a game; the share of offers that are taken; a kind's
# share of all that is taken from its deck; and that as a multiple of its share of the copies.
# For a column of numbers, TAKEN is its mean over the cards taken.
TAKEN, UPTAKE, SHARE, FAVOUR = "taken", "uptake", "share", "favour"
ACTION, KIND, CARD, NUMBER = "action", "kind", "card", "number"
# Tags an arm that counts a card when it is taken, and not again whenever it is played.
TAKES_ONLY = "takes only"
SMALLEST_CHANGE, SMALLEST_SHARE = 0.05, 0.05
_FAVOURED, _MOST_FAVOURITES = 1.5, 2
_SELDOM = 0.25


@dataclass(frozen=True)
class Habit:
    """One thing that a player does, as one of `tests` that were looked at."""

    arm: Measured
    sort: str
    label: str
    tests: int

    @property
    def metric(self) -> str:
        return f"{TAKEN}.{self.sort}.{self.label}"

    @property
    def title(self) -> str:
        return self.arm.label_of(self.metric)

    @property
    def before(self) -> float:
        return self.arm.reference[self.metric].value

    @property
    def after(self) -> float:
        return self.arm[self.metric].value

    @cached_property
    def change(self) -> Estimate:
        return self.arm.difference(self.metric, ALPHA / self.tests)

    @property
    def differs(self) -> bool:
        least = max(SMALLEST_CHANGE, SMALLEST_SHARE * abs(self.before))
        return Finding(self.metric, self.change, least).verdict == "matters"

    @property
    def size(self) -> float:
        """Against the usual scatter of a count, so that neither common nor rare things dominate."""
        scale = math.sqrt(abs(self.before) + abs(self.after))
        return abs(self.change.value) / scale if scale > 0 else 0.0

    def read(self, arm: Measured, of: str) -> Estimate:
        return arm.at(f"{of}.{self.sort}.{self.label}", ALPHA / self.tests)

    def row(self) -> dict[str, Any]:
        return {
            "sort": self.sort,
            "name": self.label,
            "start": self.before,
            "trained": self.after,
            "difference": self.change.value,
            "corrected_low": self.change.low,
            "corrected_high": self.change.high,
            "differs": self.differs,
            "start_uptake": self.read(self.arm.reference, UPTAKE).value,
            "trained_uptake": self.read(self.arm, UPTAKE).value,
        }


def habits_of(watched: Measured) -> list[Habit]:
    """All that the watched player does, the largest change first."""
    families = {
        sort: watched.families.get(f"{TAKEN}.{sort}") for sort in (ACTION, KIND, CARD, NUMBER)
    }
    named = [(sort, label) for sort, f in families.items() if f for label in f.labels or ()]
    habits = (Habit(watched, sort, label, len(named)) for sort, label in named)
    return sorted((each for each in habits if each.change.is_defined), key=lambda each: -each.size)


def favoured(habits: Sequence[Habit], arm: Measured) -> list[Habit]:
    """The kinds of card that `arm`'s player takes well beyond their share of the deck.

    A bargain that the starting player already takes shows here, though nothing changes.
    """
    found = [
        habit
        for habit in habits
        if habit.sort == KIND
        and arm[habit.metric].value >= _SELDOM
        and habit.read(arm, FAVOUR).low > _FAVOURED
    ]
    found.sort(key=lambda habit: -habit.read(arm, FAVOUR).value)
    return found[:_MOST_FAVOURITES]
