"""The charts and tables of a training."""

from collections.abc import Iterator
from functools import partial

from ....simcore.contract.outline import Family
from ...charts.effects import effect_chart, in_units
from ...charts.training import behaviour_chart, learning_chart
from ...formatting import capitalised, figure, signed, signed_span
from ...reports.document import Exhibit, Section, Table
from ...reports.effects import effect_table
from ...statistics.effects import SHARE_TOLERANCE
from ...statistics.intervals import Estimate
from .analyse import Training, worths_of
from .habits import ACTION, CARD, KIND, NUMBER, Habit

_MOST_ROWS = 10
_COUNT = Family(name="count", title="Times a game", kind="mean")
_TITLES = {
    KIND: "The kinds of card that it takes",
    ACTION: "The actions that it chooses",
    CARD: "The cards that it takes",
    NUMBER: "The average card that it takes",
}


def training_sections(training: Training) -> list[Section]:
    everyone = []
    if training.all_at_once:
        title = "A table of starting players, then of trained ones"
        everyone.append(Exhibit("whole-table", title, effect_table(training.all_at_once)))
    return [
        Section("What it does differently", list(_behaviour(training))),
        Section("The weights behind the gain", list(_weights(training))),
        Section("If everybody plays this way", everyone),
        Section("How training went", list(_curve(training))),
    ]


def _behaviour(training: Training) -> Iterator[Exhibit]:
    for sort, title in _TITLES.items():
        if habits := [each for each in training.changed_habits if each.sort == sort][:_MOST_ROWS]:
            bars = [
                (capitalised(each.label), each.arm.reference[each.metric], each.arm[each.metric])
                for each in habits
            ]
            yield Exhibit(
                f"behaviour-{sort}",
                title,
                Table(("", "Start → trained", "Change (corrected interval)"), [*map(_row, habits)]),
                None if sort == NUMBER else partial(behaviour_chart, title, bars),
                "The largest changes come first. Both players had the same deals.",
            )


def _row(habit: Habit) -> tuple[str, str, str]:
    return (
        capitalised(habit.label),
        f"{figure(habit.before, _COUNT)} → {figure(habit.after, _COUNT)}",
        _change(habit.change, _COUNT),
    )


def _change(estimate: Estimate, family: Family) -> str:
    if not estimate.is_defined:
        return "not measured"
    return f"{signed(estimate.value, family)} ({signed_span(estimate, family)})"


def _weights(training: Training) -> Iterator[Exhibit]:
    if moved := training.weights:
        family, title = training.gain.family, "What each weight's move is worth"
        rows = [
            (
                f"{row['weight']}: {row['start']:g} → {row['trained']:g}",
                *(_change(worth, family) for worth in worths_of(row)),
            )
            for row in moved
        ]
        measured = [
            (f"{row['weight']}, {how}", worth)
            for row in moved
            for how, worth in zip(("by itself", "on top"), worths_of(row), strict=True)
            if worth.is_defined
        ]
        axis = f"{in_units('Gain', family)}, with corrected 95% intervals"
        band = (-SHARE_TOLERANCE, SHARE_TOLERANCE), "under 1 point"
        yield Exhibit(
            "weights",
            title,
            Table(("Weight", "By itself", "On top of the others"), rows),
            partial(effect_chart, title, axis, family, measured, *band),
            "By itself is with every other weight as it started; on top is with all of them moved.",
        )


def _curve(training: Training) -> Iterator[Exhibit]:
    gain, title = training.gain, "The gain as training went on"
    stages = {
        row["generation"]: Estimate(row["gain"], row["low"], row["high"])
        for row in training.parameters["curve"]
    }
    if stages:
        rows = [(str(at), _change(each, gain.family)) for at, each in stages.items()]
        rows.append(("End", _change(gain.unadjusted, gain.family)))
        yield Exhibit(
            "learning-curve",
            title,
            Table(("Generation", "Gain in points (95% interval)"), rows),
            partial(learning_chart, title, gain.family, stages, gain.unadjusted),
            "The stages share one set of games, so their errors are alike. A curve that is still "
            "rising at the end suggests that a larger --effort would find more.",
        )
