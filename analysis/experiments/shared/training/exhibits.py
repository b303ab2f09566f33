"""The charts of how a training went, and of what it changed."""

from collections.abc import Iterator, Sequence
from functools import partial

from .....simcore.contract.outline import Family
from ....charts.training import behaviour_chart, learning_chart
from ....formatting import capitalised, change_with_span, figure
from ....reports.document import Exhibit, Table
from ....statistics.effects import Effect
from ....statistics.intervals import Estimate
from ....statistics.rows import Rows
from .habits import ACTION, CARD, KIND, NUMBER, Habit

_MOST_ROWS = 10
_COUNT = Family(name="count", title="Times a game", kind="mean")
_TITLES = {
    KIND: "The kinds of card that it takes",
    ACTION: "The actions that it chooses",
    CARD: "The cards that it takes",
    NUMBER: "The average card that it takes",
}


def behaviour_exhibits(changed: Sequence[Habit], sides: tuple[str, str]) -> Iterator[Exhibit]:
    for sort, title in _TITLES.items():
        if habits := [each for each in changed if each.sort == sort][:_MOST_ROWS]:
            bars = [
                (capitalised(each.title), each.arm.reference[each.metric], each.arm[each.metric])
                for each in habits
            ]
            yield Exhibit(
                f"behaviour-{sort}",
                title,
                Table(("", " → ".join(sides), "Change (corrected interval)"), [*map(_row, habits)]),
                None if sort == NUMBER else partial(behaviour_chart, title, bars, sides),
                "The largest changes come first. Both players had the same deals.",
            )


def _row(habit: Habit) -> tuple[str, str, str]:
    return (
        capitalised(habit.title),
        f"{figure(habit.before, _COUNT)} → {figure(habit.after, _COUNT)}",
        change_with_span(habit.change, _COUNT),
    )


def curve_exhibits(gain: Effect, curve: Rows, step: str) -> Iterator[Exhibit]:
    """Each row of `curve` has its number under the name `step`."""
    title = "The gain as training went on"
    stages = {row[step]: Estimate(row["gain"], row["low"], row["high"]) for row in curve}
    if stages:
        rows = [(str(at), change_with_span(each, gain.family)) for at, each in stages.items()]
        rows.append(("End", change_with_span(gain.unadjusted, gain.family)))
        unit = " in percentage points" if gain.family.kind == "rate" else ""
        yield Exhibit(
            "learning-curve",
            title,
            Table((capitalised(step), f"Gain{unit} (95% interval)"), rows),
            partial(learning_chart, title, gain.family, stages, gain.unadjusted, capitalised(step)),
            "The stages share one set of games, so their errors are alike. A curve that is still "
            "rising at the end suggests that a larger --effort would find more.",
        )
