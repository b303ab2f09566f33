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

# A family is NAME.SORT: how many are taken in a game, the share of offers that are taken, and that
# share for the rest of the deck. For a column of numbers, TAKEN is its mean over the cards taken.
TAKEN, UPTAKE, OTHERS = "taken", "uptake", "others"
ACTION, KIND, CARD, NUMBER = "action", "kind", "card", "number"

SMALLEST_CHANGE, SMALLEST_SHARE = 0.05, 0.05
_FAVOURED = 2.0
_SELDOM = 0.25
_MOST_NAMED = 3
# A change that is under this share of the largest of its sort only clutters the sentence.
_MINOR = 0.3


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

    def uptake(self, arm: Measured, of: str = UPTAKE) -> Estimate:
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
            "start_uptake": self.uptake(self.arm.reference).value,
            "trained_uptake": self.uptake(self.arm).value,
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
        means = (
            f"the {each.label} that it takes is {each.after:,.2f} (was {each.before:,.2f})"
            for each in habits[:_MOST_NAMED]
        )
        return f"On average, {listed(means)}."
    more, less = (
        ("chooses {} more often", "chooses {} less often")
        if sort == ACTION
        else ("takes more {}", "takes fewer {}")
        if sort == KIND
        else ("takes more of {}", "takes less of {}")
    )
    sentences = []
    for clause, is_up in (more, True), (less, False):
        if some := [each for each in habits if (each.change.value > 0) == is_up][:_MOST_NAMED]:
            sentences.append(f"It {clause.format(listed(map(_counted, some)))}.")
    return " ".join(sentences)


def _counted(habit: Habit) -> str:
    name = f'"{habit.label}"' if habit.sort == ACTION else habit.label
    return f"{name} ({habit.after:,.2f} a game, was {habit.before:,.2f})"


def favourite(habits: Sequence[Habit], arm: Measured, who: str) -> Iterator[Finding]:
    """The kind of card that `arm`'s player most prefers to the rest of its deck.

    A bargain that the starting player already takes shows here, though nothing changes.
    """
    favoured = [
        habit
        for habit in habits
        if habit.sort == KIND
        and arm[habit.metric].value >= _SELDOM
        and habit.uptake(arm).low > _FAVOURED * habit.uptake(arm, OTHERS).high
    ]
    if favoured:
        best = max(favoured, key=lambda h: h.uptake(arm).value - h.uptake(arm, OTHERS).value)
        own, others = best.uptake(arm).value, best.uptake(arm, OTHERS).value
        text = (
            f"{who} favours {best.label}: offered one, it takes it {percent(own, 0)} of the time, "
            f"against {percent(others, 0)} for the rest of that deck."
        )
        if arm is best.arm:
            was = (percent(best.uptake(arm.reference, of).value, 0) for of in (UPTAKE, OTHERS))
            text += f" Before training, those were {listed(was)}."
        yield Finding(best.metric, text, own - others)
