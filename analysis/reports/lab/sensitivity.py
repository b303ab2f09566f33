"""The charts of a sensitivity study: a tornado, or ranked indices, for each metric."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...charts.lab.effects import effect_chart, in_units, tornado_chart
from ...statistics.lab.effects import Effect, signed, signed_span
from ...statistics.lab.interactions import Indices, Interactions
from ...statistics.lab.sensitivity import Ranking, by_path
from ...statistics.wording import shown
from ..document import Exhibit, Section, Table

_MOST_VALUES = 14
_MOST_SETTINGS = 4
_MOST_ROWS = 60


def sections(answer: Ranking | Interactions) -> list[Section]:
    if isinstance(answer, Interactions):
        exhibits = [_indices(place, each, answer) for place, each in enumerate(answer.indices, 1)]
    else:
        ranked = enumerate(answer.ranked.values(), start=1)
        exhibits = [exhibit for place, effects in ranked for exhibit in _tornado(place, effects)]
    return [Section("What moves each number", exhibits)]


def _tornado(place: int, effects: Sequence[Effect]) -> Iterator[Exhibit]:
    if not (effects := [effect for effect in effects if effect.plain.is_defined]):
        return
    family, title = effects[0].family, f"{effects[0].title}: what moves it most"
    values = {
        path: [
            (each.arm.tags["lower"], (shown(each.arm.tags["to"]), each.widened))
            for each in sorted(settings[:_MOST_SETTINGS], key=lambda effect: effect.arm.number)
        ]
        for path, settings in list(by_path(effects).items())[:_MOST_VALUES]
    }
    rows = [
        (e.arm.label, signed(e.plain.value, family), signed_span(e.widened, family), e.verdict)
        for e in effects[:_MOST_ROWS]
    ]
    axis = f"{in_units('Change', family)}, with corrected 95% intervals"
    yield Exhibit(
        f"tornado-{place}",
        title,
        Table(("Change", "Effect", "Corrected interval", "Verdict"), rows),
        partial(tornado_chart, title, axis, family, values),
        "The setting tried is on the right. A bar whose line crosses zero may be only luck. "
        "Every value is in effects.csv.",
    )


def _indices(place: int, each: Indices, answer: Interactions) -> Exhibit:
    title = f"{each.title}: what moves it most"
    if answer.is_morris:
        axis = in_units("Typical change when the value jumps across most of its range", each.family)
    else:
        axis = "Share of the variation that it has a hand in, in percent"
    rows = [
        (index.path + " (lost in noise)" * each.is_swamped(index), index.total)
        for index in each.ranked
    ]
    band = "what luck alone scores"
    return Exhibit(
        f"indices-{place}",
        title,
        Table(answer.columns, [each.cells(index) for index in each.ranked]),
        partial(effect_chart, title, axis, each.family, rows, (0, each.luck), band),
    )
