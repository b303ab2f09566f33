"""Metrics across the settings of one value, or of two."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ...simcore.contract.outline import Family
from ...simcore.rules.values import Scalar
from ..formatting import figure, shown
from ..statistics.intervals import Estimate
from .canvas import (
    GREY,
    INK,
    MARKERS,
    SERIES,
    VERMILION,
    as_png,
    canvas,
    error_bars,
    percent_ticks,
    round_ticks,
    wrapped,
)

if TYPE_CHECKING:
    from matplotlib.axis import Axis

_MOST_TICKS = 11
_MOST_WRITTEN_CELLS = 9, 14


def value_axis(axis: "Axis", family: Family) -> None:
    round_ticks(axis, 5)
    if family.kind == "rate":
        percent_ticks(axis)


def _label_settings(axis: "Axis", places: Sequence[float], settings: Sequence[Scalar]) -> None:
    every = math.ceil(len(settings) / _MOST_TICKS)
    letters = max(48 // len(settings[::every]), 8)
    labels = [wrapped(shown(setting), letters, 3) for setting in settings[::every]]
    axis.set_ticks(places[::every], labels, fontsize=9.5)


def range_chart(
    title: str,
    family: Family,
    name: str,
    settings: Sequence[Scalar],
    current: Scalar,
    series: Mapping[str, Sequence[Estimate]],
) -> bytes:
    """Numbers are joined by a line in a band; choices have no order, and stand apart."""
    numbers = [setting for setting in settings if type(setting) is int]
    is_scale = len(numbers) == len(settings) > 1
    places = numbers if is_scale else list(range(len(settings)))
    with canvas(title, 3.1 + 0.25 * (len(series) > 1) * math.ceil(len(series) / 2)) as chart:
        axes = chart.subplots()
        for place, (label, estimates) in enumerate(series.items()):
            value, low, high = np.array(estimates).T
            colour, marker = SERIES[place % len(SERIES)], MARKERS[place % len(MARKERS)]
            if is_scale:
                axes.fill_between(places, low, high, color=colour, alpha=0.25, lw=0)
            axes.errorbar(
                np.array(places) + (not is_scale) * 0.08 * (place - (len(series) - 1) / 2),
                value,
                yerr=error_bars(value, low, high),
                fmt=f"{marker}-" if is_scale else marker,
                color=colour,
                markersize=4.5,
                elinewidth=0.8,
                label=wrapped(label, 28),
            )
        if current in settings or (is_scale and type(current) is int):
            at = int(current or 0) if is_scale else settings.index(current)
            if places[0] <= at <= places[-1]:
                axes.axvline(at, color=GREY, linestyle="--", linewidth=1, zorder=0)
                where = axes.get_xaxis_transform()
                axes.text(at, 1.01, "Now", transform=where, ha="center", va="bottom", fontsize=9.5)
        _label_settings(axes.xaxis, places, settings)
        if not is_scale:
            axes.set_xlim(-0.5, len(places) - 0.5)
        value_axis(axes.yaxis, family)
        axes.set_xlabel(wrapped(name, 50))
        axes.set_ylabel(f"{'Share' if family.kind == 'rate' else 'Value'}, with 95% intervals")
        axes.grid(axis="y")
        if len(series) > 1:
            chart.legend(loc="outside lower center", ncols=2)
        return as_png(chart)


def grid_chart(
    title: str,
    family: Family,
    names: Sequence[str],
    settings: Sequence[Sequence[Scalar]],
    current: Sequence[Scalar],
    values: Mapping[tuple[Scalar, ...], Estimate],
) -> bytes:
    """The first value runs across and the second up. A cell that was not played is left blank."""
    across, up = settings
    cells = np.array([[values.get((x, y), Estimate()).value for x in across] for y in up])
    half_widths = [each.high - each.low for each in values.values() if not math.isnan(each.low)]
    with canvas(title, 1.9 + min(0.36 * len(up), 4.2)) as chart:
        axes, lowest, highest = chart.subplots(), np.nanmin(cells), np.nanmax(cells)
        # Stretched to the noise, the colours would show a pattern where there is none.
        spare = max(2 * max(half_widths, default=0) - (highest - lowest), 1e-9) / 2
        lowest, highest = lowest - spare, highest + spare
        if family.kind == "rate":
            lowest, highest = max(lowest, 0), min(highest, 1)
        image = axes.imshow(
            cells, cmap="cividis", origin="lower", aspect="auto", vmin=lowest, vmax=highest
        )
        if len(across) <= _MOST_WRITTEN_CELLS[0] and len(up) <= _MOST_WRITTEN_CELLS[1]:
            for (row, column), value in np.ndenumerate(cells):
                ink = "white" if value < (lowest + highest) / 2 else INK
                text = figure(value, family)
                axes.text(column, row, text, ha="center", va="center", color=ink, fontsize=8)
        if current[0] in across and current[1] in up:
            left, bottom = across.index(current[0]) - 0.5, up.index(current[1]) - 0.5
            axes.bar(left, 1, 1, bottom, align="edge", fill=False, ec=VERMILION, lw=2.5)
        axes.set(xlim=(-0.5, len(across) - 0.5), ylim=(-0.5, len(up) - 0.5))
        _label_settings(axes.xaxis, range(len(across)), across)
        _label_settings(axes.yaxis, range(len(up)), up)
        axes.set_xlabel(wrapped(names[0], 50))
        axes.set_ylabel(wrapped(names[1], 14 + 3 * min(len(up), 10), 3))
        key = chart.colorbar(image, location="bottom", shrink=0.8, aspect=30)
        value_axis(key.ax.xaxis, family)
        return as_png(chart)
