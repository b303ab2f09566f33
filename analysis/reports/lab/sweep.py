"""The charts of a sweep: curves for one value, heat maps for two."""

from collections.abc import Iterator, Mapping
from functools import partial

from ...charts.lab.ranges import grid_chart, range_chart
from ...statistics.intervals import Estimate
from ...statistics.lab.sweep import Swept, with_interval
from ..document import Exhibit, Section, Table


def sections(swept: Swept) -> list[Section]:
    exhibits = _curves(swept) if len(swept.dials) == 1 else _heat_maps(swept)
    return [Section("Across the range", list(exhibits))]


def _table(swept: Swept, metrics: Mapping[str, str]) -> Table:
    rows = [
        (cell.label, *(with_interval(cell, metric) for metric in metrics.values()))
        for cell in swept.cells
    ]
    return Table(("Setting", *(f"{name} (95% interval)" for name in metrics)), rows)


def _curves(swept: Swept) -> Iterator[Exhibit]:
    (dial,), baseline = swept.dials, swept.baseline
    charts = {baseline.title_of(metric): {"Value": metric} for metric in swept.metrics}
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
            name: [cells[at].at(metric) if at in cells else Estimate() for at in dial["settings"]]
            for name, metric in metrics.items()
        }
        family = baseline.family_of(next(iter(metrics.values())))
        if any(each.is_defined for estimates in series.values() for each in estimates):
            draw = partial(
                range_chart, title, family, dial["name"], dial["settings"], dial["current"], series
            )
            yield Exhibit(f"sweep-{place}", title, _table(swept, metrics), draw)


def _heat_maps(swept: Swept) -> Iterator[Exhibit]:
    names, settings, current = (
        [dial[key] for dial in swept.dials] for key in ("name", "settings", "current")
    )
    for place, metric in enumerate(swept.metrics, start=1):
        title, family = swept.baseline.title_of(metric), swept.baseline.family_of(metric)
        values = {tuple(cell.tags["settings"]): cell.at(metric) for cell in swept.cells}
        if any(each.is_defined for each in values.values()):
            yield Exhibit(
                f"sweep-{place}",
                title,
                _table(swept, {"Value": metric}),
                partial(grid_chart, title, family, names, settings, current, values),
                "An outline marks the current rules. A white cell is forbidden or has no value. "
                "Each cell's 95% interval is under The numbers.",
            )
