"""The report on a sweep: curves for one value, and heat maps for two."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from ....simcore.errors import listed
from ....simcore.rules.titles import value_in_words
from ...charts.ranges import grid_chart, range_chart
from ...formatting import UNDEFINED, capitalised, counted, figure, span, with_span
from ...reports.document import Document, Exhibit, Point, Section, Statement, Table, headed
from ...reports.effects import effect_method, saving_note, the_rest
from ...statistics.effects import Effect
from ...statistics.intervals import ALPHA, Estimate
from ...statistics.measured import Measured
from ...statistics.rows import columns, metrics_of
from .analyse import Swept

_MOST_ROWS_PRINTED = 40


def present(swept: Swept) -> Document:
    baseline, cells, metrics = swept.baseline, swept.cells, list(swept.effects)
    names, tests = [factor["name"] for factor in swept.factors], swept.effects[metrics[0]][0].tests
    findings, notes = [], list[str]()
    for effects in swept.effects.values():
        if moved := [effect for effect in effects if effect.verdict == "matters"]:
            findings.append(_finding(moved, effects, swept))
        else:
            notes += the_rest([e for e in effects if not e.arm.identical], "other settings")
    rows = [
        {
            "variant": cell.number,
            **dict(zip(names, cell.tags["settings"], strict=True)),
            "metric": metric,
            **estimate._asdict(),
            **columns("difference", cell.difference(metric)),
        }
        for cell in cells
        for metric, (_, estimate) in cell.described.items()
    ]
    points = [
        {
            "variant": cell.number,
            "label": cell.label,
            "settings": dict(zip(names, cell.tags["settings"], strict=True)),
            "metrics": metrics_of(cell),
        }
        for cell in cells
    ]
    skipped = f", and the rules forbid {swept.forbidden} more" if swept.forbidden else ""
    subject = listed(f"the {swept.titles.of(name)}" for name in names)
    return Document(
        title="across a range",
        overview=f"We played {counted(len(cells), 'setting')} of {subject}{skipped}.",
        findings=sorted(findings, key=lambda finding: -finding.size),
        notes=notes + saving_note(cells),
        assumptions=[effect_method(tests), "Each setting is compared with the current rules."],
        asides=["The ranges in the table are 95% intervals."],
        headlines=_headlines(swept),
        briefs=[headed(_brief(swept))],
        tables={"sweep": rows},
        json={"baseline": {"metrics": metrics_of(baseline)}, "points": points},
        sections=partial(_sections, swept),
    )


def _headlines(swept: Swept) -> dict[str, Point]:
    """The first metric at each setting."""
    metric, effects = next(iter(swept.effects.items()))
    return {
        f"{effect.title}, with {swept.titles.phrase(effect.arm.label)}": Point(
            _cell(effect.arm, metric)
        )
        for effect in effects[:_MOST_ROWS_PRINTED]
    }


def _finding(moved: Sequence[Effect], effects: Sequence[Effect], swept: Swept) -> Statement:
    first = moved[0]
    metric, family = first.metric, first.family
    defined = [effect.arm for effect in effects if effect.arm.at(metric).is_defined]
    ranked = sorted(defined, key=lambda arm: arm[metric].value)
    ends = [
        f"{figure(arm[metric].value, family)} "
        f"({span(arm.at(metric, ALPHA / first.tests), family)}) {_where(arm, swept)}"
        for arm in dict.fromkeys((ranked[0], ranked[-1]))
    ]
    now = figure(first.arm.reference[metric].value, family)
    stretch = f"from {ends[0]} to {ends[1]}" if len(ends) > 1 else ends[0]
    text = f"{first.title}: {stretch}. It is now {now}."
    return Statement(metric, text, max(effect.size for effect in moved))


def _where(cell: Measured, swept: Swept) -> str:
    """The overview has named a lone value already."""
    setting, *others = _settings(cell)
    return f"with {swept.titles.phrase(cell.label)}" if others else f"at {setting}"


def _cell(arm: Measured, metric: str) -> str:
    if not arm.at(metric).is_defined:
        return UNDEFINED
    return with_span(arm[metric], arm.family_of(metric))


def _axes(swept: Swept) -> list[str]:
    return [capitalised(swept.titles.of(factor["name"])) for factor in swept.factors]


def _settings(cell: Measured) -> list[str]:
    return list(map(value_in_words, cell.tags["settings"]))


def _brief(swept: Swept) -> Iterator[list[str]]:
    baseline, cells, axes = swept.baseline, swept.cells, _axes(swept)
    yield [*axes, *(baseline.title_of(metric) for metric in swept.effects)]
    for arm in [baseline, *cells[:_MOST_ROWS_PRINTED]]:
        settings = ["as now"] * len(axes) if arm is baseline else _settings(arm)
        yield [*settings, *(_cell(arm, metric) for metric in swept.effects)]
    if len(cells) > _MOST_ROWS_PRINTED:
        yield [f"{len(cells) - _MOST_ROWS_PRINTED} more in sweep.csv"]


def _sections(swept: Swept) -> list[Section]:
    exhibits = _curves(swept) if len(swept.factors) == 1 else _heat_maps(swept)
    return [Section("Across the range", list(exhibits))]


def _table(swept: Swept, metrics: Mapping[str, str]) -> Table:
    rows = [
        (*_settings(cell), *(_cell(cell, metric) for metric in metrics.values()))
        for cell in swept.cells
    ]
    return Table((*_axes(swept), *(f"{name} (95% interval)" for name in metrics)), rows)


def _curves(swept: Swept) -> Iterator[Exhibit]:
    (factor,), baseline = swept.factors, swept.baseline
    charts = {baseline.title_of(metric): {"Value": metric} for metric in swept.effects}
    charts["How games end"] = {
        baseline.title_of(metric): metric
        for metric in baseline.families["end"].metrics
        if any(cell[metric].value for cell in swept.cells)
    }
    if baseline.outline.competitive:
        seats = range(1, max(cell.players for cell in swept.cells) + 1)
        charts["Share of wins, by seat"] = {f"Seat {n}": f"win_share.seat.{n}" for n in seats}
    cells = {cell.tags["settings"][0]: cell for cell in swept.cells}
    for place, (title, metrics) in enumerate(charts.items(), start=1):
        series = {
            name: [cells[at].at(metric) if at in cells else Estimate() for at in factor["settings"]]
            for name, metric in metrics.items()
        }
        family = baseline.family_of(next(iter(metrics.values())))
        if any(each.is_defined for estimates in series.values() for each in estimates):
            draw = partial(
                range_chart,
                title,
                family,
                _axes(swept)[0],
                factor["settings"],
                factor["current"],
                series,
            )
            yield Exhibit(f"sweep-{place}", title, _table(swept, metrics), draw)


def _heat_maps(swept: Swept) -> Iterator[Exhibit]:
    settings, current = ([each[key] for each in swept.factors] for key in ("settings", "current"))
    for place, metric in enumerate(swept.effects, start=1):
        title, family = swept.baseline.title_of(metric), swept.baseline.family_of(metric)
        values = {tuple(cell.tags["settings"]): cell.at(metric) for cell in swept.cells}
        if any(each.is_defined for each in values.values()):
            yield Exhibit(
                f"sweep-{place}",
                title,
                _table(swept, {"Value": metric}),
                partial(grid_chart, title, family, _axes(swept), settings, current, values),
                "An outline marks the current rules. A white cell is forbidden or has no value. "
                "Each cell's 95% interval is under The numbers.",
            )
