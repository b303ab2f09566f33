"""The charts and tables of a training."""

from collections.abc import Iterator
from functools import partial

from ....simcore.rules.values import in_words
from ...charts.effects import effect_chart, in_units
from ...formatting import capitalised, change_with_span, code
from ...reports.document import Exhibit, Section, Table
from ...reports.effects import effect_table
from ..shared.training.exhibits import behaviour_exhibits, curve_exhibits
from .analyse import Training, worths_of


def training_sections(training: Training) -> list[Section]:
    everyone = []
    if training.all_at_once:
        title = "A table of starting players, then of trained ones"
        everyone.append(Exhibit("whole-table", title, effect_table(training.all_at_once)))
    behaviour = behaviour_exhibits(training.changed_habits, ("Start", "Trained"))
    curve = curve_exhibits(training.gain, training.parameters["curve"], "generation")
    return [
        Section("What it does differently", list(behaviour)),
        Section("The weights behind the gain", list(_weights(training))),
        Section("If everybody plays this way", everyone),
        Section("How training went", list(curve)),
    ]


def _weights(training: Training) -> Iterator[Exhibit]:
    if moved := training.weights:
        family, title = training.gain.family, "What each weight's move is worth"
        rows = [
            (
                f"{code(row['weight'])}: {row['start']:g} → {row['trained']:g}",
                *(
                    change_with_span(each, family) if each.is_defined else "not measured"
                    for each in worths_of(row)
                ),
            )
            for row in moved
        ]
        measured = [
            (f"{capitalised(in_words(row['weight']))}, {how}", worth)
            for row in moved
            for how, worth in zip(("by itself", "on top"), worths_of(row), strict=True)
            if worth.is_defined
        ]
        axis = f"{in_units('Gain', family)}, with corrected 95% intervals"
        tolerance = training.gain.tolerance
        band = (-tolerance, tolerance), "too small to count as a finding"
        yield Exhibit(
            "weights",
            title,
            Table(("Weight", "By itself", "On top of the others"), rows),
            partial(effect_chart, title, axis, family, measured, *band),
            "By itself is with every other weight as it started; on top is with all of them moved.",
        )
