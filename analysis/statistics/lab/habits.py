"""What a trained player does differently, in words."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ....simcore.errors import listed
from ..findings import Finding
from ..intervals import ALPHA, Estimate
from ..wording import percent
from .measured import Measured

# A family is NAME.SORT: how many are taken in a game; the share of offers that are taken; a kind's
# share of all that is taken from its deck; and that as a multiple of its share of the copies.
# For a column of numbers, TAKEN is its mean over the cards taken.
TAKEN, UPTAKE, SHARE, FAVOUR = "taken", "uptake", "share", "favour"
ACTION, KIND, CARD, NUMBER = "action", "kind", "card", "number"

SMALLEST_CHANGE, SMALLEST_SHARE = 0.05, 0.05
_FAVOURED, _MOST_FAVOURITES = 1.5, 2
_SELDOM = 0.25
_MOST_NAMED = 3
# A change that is under this share of the largest of its sort only clutters the sentence.
_MINOR = 0.2
_CLAUSES = {
    ACTION: ("more often chooses {}", "less often chooses {}"),
    KIND: ("takes more {}", "takes fewer {}"),
    CARD: ("more often takes {}", "less often takes {}"),
}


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
        return (self.change.low > 0 or self.change.high < 0) and abs(self.change.value) >= least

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
    """The largest change first."""
    families = {
        sort: watched.families.get(f"{TAKEN}.{sort}") for sort in (ACTION, KIND, CARD, NUMBER)
    }
    named = [(sort, label) for sort, f in families.items() if f for label in f.labels or ()]
    habits = (Habit(watched, sort, label, len(named)) for sort, label in named)
    return sorted((each for each in habits if each.change.is_defined), key=lambda each: -each.size)


def habit_findings(habits: Sequence[Habit]) -> Iterator[Finding]:
    for sort in KIND, ACTION, CARD, NUMBER:
        if found := [habit for habit in habits if habit.sort == sort and habit.differs]:
            major = [habit for habit in found if habit.size >= _MINOR * found[0].size]
            yield Finding(found[0].metric, _sentence(sort, major), found[0].size)


def _sentence(sort: str, habits: Sequence[Habit]) -> str:
    if sort == NUMBER:
        means = (f"{h.label} {h.after:,.2f} (was {h.before:,.2f})" for h in habits[:_MOST_NAMED])
        return f"On average: {'; '.join(means)}."
    more, less = _CLAUSES[sort]
    sentences = []
    for clause, is_up in (more, True), (less, False):
        if some := [each for each in habits if (each.change.value > 0) == is_up][:_MOST_NAMED]:
            sentences.append(f"It {clause.format(listed(map(_counted, some)))}.")
    return " ".join(sentences)


def _counted(habit: Habit) -> str:
    name = f'"{habit.label}"' if habit.sort == ACTION else habit.label
    return f"{name} ({habit.after:,.2f} a game, was {habit.before:,.2f})"


def favourites(habits: Sequence[Habit], arm: Measured, who: str) -> Iterator[Finding]:
    """The kinds of card that `arm`'s player takes well beyond their share of the deck.

    A bargain that the starting player already takes shows here, though nothing changes.
    """
    favoured = [
        habit
        for habit in habits
        if habit.sort == KIND
        and arm[habit.metric].value >= _SELDOM
        and habit.read(arm, FAVOUR).low > _FAVOURED
    ]
    favoured.sort(key=lambda habit: -habit.read(arm, FAVOUR).value)
    for habit in favoured[:_MOST_FAVOURITES]:
        share, times = (habit.read(arm, of).value for of in (SHARE, FAVOUR))
        before = habit.read(arm.reference, SHARE) if arm is habit.arm else Estimate()
        was = f" (was {percent(before.value, 0)})" if before.is_defined else ""
        text = (
            f"{who} leans on {habit.label}: they are {percent(share / times, 0)} of their "
            f"deck, but {percent(share, 0)} of what it takes from it{was}."
        )
        yield Finding(f"{SHARE}.{KIND}.{habit.label}", text, times)
