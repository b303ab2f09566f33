"""What a trained player does differently, in words."""

from collections.abc import Iterator, Sequence

from .....simcore.contract.outline import Family
from .....simcore.errors import listed
from ....formatting import counted, percent, signed, signed_span
from ....reports.document import Statement
from ....reports.effects import told
from ....statistics.effects import Effect
from ....statistics.intervals import Estimate
from ....statistics.measured import Measured
from .habits import (
    ACTION,
    CARD,
    FAVOUR,
    KIND,
    NUMBER,
    SHARE,
    SMALLEST_CHANGE,
    SMALLEST_SHARE,
    TAKES_ONLY,
    Habit,
    favoured,
)

_MOST_NAMED = 3
# A change that is under this share of the largest of its sort only clutters the sentence.
_MINOR = 0.2
_CLAUSES = {
    ACTION: ("more often chooses {}", "less often chooses {}"),
    KIND: ("takes more {}", "takes fewer {}"),
    CARD: ("more often takes {}", "less often takes {}"),
}


def unit_of(family: Family) -> str:
    """What follows a change in this family, with the space before it."""
    return " percentage points" if family.kind == "rate" else ""


def change_in_words(change: Estimate, family: Family) -> str:
    """As in "+5.3 percentage points (+4.2 to +6.4)"."""
    return f"{signed(change.value, family)}{unit_of(family)} ({signed_span(change, family)})"


def habit_findings(habits: Sequence[Habit]) -> Iterator[Statement]:
    for sort in KIND, ACTION, CARD, NUMBER:
        if found := [habit for habit in habits if habit.sort == sort and habit.differs]:
            major = [habit for habit in found if habit.size >= _MINOR * found[0].size]
            text = _sentence(sort, major)
            if sort in (KIND, CARD) and TAKES_ONLY not in found[0].arm.tags:
                text += " An earlier version made these counts, and included cards played."
            yield Statement(found[0].metric, text, found[0].size)


def _sentence(sort: str, habits: Sequence[Habit]) -> str:
    if sort == NUMBER:
        means = (f"{h.title} {h.after:,.2f} (was {h.before:,.2f})" for h in habits[:_MOST_NAMED])
        return f"On average: {'; '.join(means)}."
    more, less = _CLAUSES[sort]
    sentences = []
    for clause, is_up in (more, True), (less, False):
        if some := [each for each in habits if (each.change.value > 0) == is_up][:_MOST_NAMED]:
            sentences.append(f"It {clause.format(listed(map(_counted, some)))}.")
    return " ".join(sentences)


def _counted(habit: Habit) -> str:
    name = f'"{habit.title}"' if habit.sort == ACTION else habit.title
    return f"{name} ({habit.after:,.2f} a game, was {habit.before:,.2f})"


def favourite_findings(habits: Sequence[Habit], arm: Measured, who: str) -> Iterator[Statement]:
    for habit in favoured(habits, arm):
        share, times = (habit.read(arm, of).value for of in (SHARE, FAVOUR))
        before = habit.read(arm.reference, SHARE) if arm is habit.arm else Estimate()
        was = f" (was {percent(before.value, 0)})" if before.is_defined else ""
        text = (
            f"{who} leans on {habit.title}: they are {percent(share / times, 0)} of their "
            f"deck, but {percent(share, 0)} of what it takes from it{was}."
        )
        yield Statement(f"{SHARE}.{KIND}.{habit.label}", text, times)


def table_findings(table: Sequence[Effect]) -> Iterator[Statement]:
    if table and (wins := table[0]).verdict == "matters":
        disasters = {f"end.{end.name}" for end in wins.arm.outline.endings if end.disaster}
        worse = [
            f" {effect.title}: {told(effect)}."
            for effect in table
            if effect.metric in disasters and effect.verdict == "matters"
        ]
        fares = "worse" if wins.unadjusted.value < 0 else "better"
        text = (
            f"When every seat plays this way, the table fares {fares}. {wins.title}: {told(wins)}."
        )
        yield Statement(wins.metric, text + "".join(worse), wins.size)


def habit_method(watched: int) -> str:
    return (
        f"Behaviour counts choices among two or more options in {counted(watched, 'game')}. A "
        f"difference is named if it is at least {SMALLEST_SHARE:.0%} (and {SMALLEST_CHANGE:g}) and "
        "luck does not explain it, after correcting for all that was checked. Not every "
        "difference need be a cause of the gain."
    )
