"""Estimates side by side, each with its interval."""

import math
from collections.abc import Collection, Mapping

import numpy as np

from ...simcore.contract.outline import Family
from ..formatting import figure
from ..statistics.intervals import Estimate
from .canvas import (
    BLUE,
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

_LABEL_LETTERS = 26


def bar_chart(
    family: Family,
    estimates: Mapping[str, Estimate],
    reference: tuple[str, float] | None = None,
    alarming: Collection[str] = (),
) -> bytes:
    """`family` gives the title, the axis and the kind of number."""
    from matplotlib.transforms import offset_copy

    labels = [wrapped(label, _LABEL_LETTERS) for label in estimates]
    row_height = 0.38 if any("\n" in label for label in labels) or len(labels) < 7 else 0.23
    value, low, high = np.nan_to_num(np.array(list(estimates.values())).T)
    low, high = np.minimum(low, value), np.maximum(high, value)
    height = 1.0 + row_height * len(labels) + 0.25 * bool(reference)
    with canvas(family.title, height) as chart:
        axes, rows = chart.subplots(), np.arange(len(labels))
        axes.barh(
            rows, value, 0.68, color=[VERMILION if k in alarming else BLUE for k in estimates]
        )
        axes.errorbar(
            value, rows, xerr=error_bars(value, low, high), fmt="none", ecolor=INK, capsize=2.5
        )
        right = max(high.max(), reference[1] if reference else 0.0) if value.any() else 1.0
        axes.set_xlim(min(low.min(), 0) * 1.04, right * 1.04)
        axes.set_ylim(len(labels) - 0.45, -0.55)
        axes.set_yticks(rows, labels, fontsize=9.5 if len(labels) > 6 else None)
        axes.tick_params(axis="y", length=0)
        beside = offset_copy(axes.get_yaxis_transform(), chart, x=3.5, units="points")
        for row, each in enumerate(estimates.values()):
            text = figure(each.value, family)
            axes.text(1, row, text, transform=beside, va="center_baseline", fontsize=9.5)
        round_ticks(axes.xaxis, 4)
        if family.kind == "rate":
            percent_ticks(axes.xaxis, None if right < 0.03 else 0)
        axes.grid(axis="x")
        chart.supxlabel(
            wrapped(f"{family.axis or family.title}, with 95% intervals", 56, 3), fontsize=10
        )
        if reference:
            axes.axvline(reference[1], color=INK, linestyle="--", linewidth=1)
            axes.annotate(
                reference[0],
                (reference[1], 1),
                xycoords=("data", "axes fraction"),
                xytext=(0, 3),
                textcoords="offset points",
                ha="center",
                fontsize=9.5,
            )
        return as_png(chart)


def dot_chart(family: Family, series: Mapping[str, Mapping[str, Estimate]]) -> bytes:
    """Several series over the same labels, told apart by both colour and shape."""
    labels = list(dict.fromkeys(label for estimates in series.values() for label in estimates))
    height = 1.4 + len(labels) * (0.12 + 0.13 * len(series))
    with canvas(family.title, height) as chart:
        axes, rows = chart.subplots(), np.arange(len(labels))
        for place, (name, estimates) in enumerate(series.items()):
            value, low, high = np.array([estimates.get(label, Estimate()) for label in labels]).T
            axes.errorbar(
                value,
                rows + 0.7 * ((place + 0.5) / len(series) - 0.5),
                xerr=error_bars(value, low, high),
                fmt=MARKERS[place % len(MARKERS)],
                color=SERIES[place % len(SERIES)],
                markersize=5,
                label=name,
            )
        axes.set_yticks(rows, [wrapped(label, _LABEL_LETTERS) for label in labels])
        axes.set_yticks(rows + 0.5, minor=True)
        axes.set_ylim(len(labels) - 0.5, -0.5)
        axes.tick_params(axis="y", which="both", length=0)
        axes.set_xlim(left=0)
        round_ticks(axes.xaxis, 5)
        percent_ticks(axes.xaxis, 0)
        axes.grid(axis="x")
        axes.grid(axis="y", which="minor")
        axes.set_xlabel(wrapped(f"{family.axis}, with 95% intervals", 36, 3), fontsize=10)
        chart.legend(
            loc="outside lower center", ncols=math.ceil(len(series) / (1 + len(series) // 4))
        )
        return as_png(chart)
