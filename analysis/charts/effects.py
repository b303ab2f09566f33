"""Changes on either side of zero, each with its interval."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...simcore.contract.outline import Family
from ..statistics.intervals import Estimate
from .canvas import BLUE, GREY, INK, ORANGE, PALE, as_png, canvas, error_bars, round_ticks, wrapped

if TYPE_CHECKING:
    from matplotlib.axis import Axis

_LABEL_LETTERS = 27
Row = tuple[str, Estimate]


def change_axis(axis: "Axis", family: Family) -> None:
    scale = 100 if family.kind == "rate" else 1
    round_ticks(axis, 5)
    axis.set_major_formatter(lambda at, _: f"{scale * at:+.4g}" if round(at, 9) else "0")


def in_units(text: str, family: Family) -> str:
    return f"{text}, in percentage points" if family.kind == "rate" else text


def effect_chart(
    title: str,
    axis: str,
    family: Family,
    rows: Sequence[Row],
    band: tuple[float, float],
    meaning: str,
) -> bytes:
    labels = [wrapped(label, _LABEL_LETTERS, 3) for label, _ in rows]
    lines = max((label.count("\n") + 1 for label in labels), default=1)
    row_height = 0.18 * max(lines, 2) if lines > 1 or len(rows) < 7 else 0.23
    value, low, high = np.array([estimate for _, estimate in rows]).T
    with canvas(title, 1.25 + row_height * len(rows)) as chart:
        axes, places = chart.subplots(), np.arange(len(rows))
        axes.axvspan(*band, color=PALE, lw=0)
        axes.axvline(0, color=GREY, linewidth=1)
        spread = error_bars(value, low, high)
        axes.errorbar(value, places, xerr=spread, fmt="o", color=BLUE, ms=4.5, capsize=2.5)
        axes.set_yticks(places, labels, fontsize=9.5)
        axes.set_ylim(len(rows) - 0.45, -0.55)
        axes.use_sticky_edges = False
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="y", linestyle=":")
        change_axis(axes.xaxis, family)
        chart.supxlabel(wrapped(f"{axis}. Shaded: {meaning}.", 62, 4), fontsize=9.5)
        return as_png(chart)


def tornado_chart(
    title: str, axis: str, family: Family, values: Mapping[str, Sequence[tuple[bool, Row]]]
) -> bytes:
    """For each value, a bar for each setting: whether it is the lower one, its name and effect."""
    bars = sum(max(len(settings), 2) for settings in values.values())
    with canvas(title, 1.5 + 0.18 * bars + 0.05 * len(values)) as chart:
        axes, top, middles, places, names = chart.subplots(), 0.0, [], [], []
        keys: dict[str, Any] = {}
        for settings in values.values():
            room = max(len(settings), 2)
            for place, (is_lower, (name, (value, low, high))) in enumerate(settings):
                places.append(at := top + place + (room - len(settings)) / 2)
                names.append(wrapped(name, 16, 1))
                key = "One step down" if is_lower else "One step up, or another choice"
                (keys[key],) = axes.barh(at, value, 0.9, color=ORANGE if is_lower else BLUE)
                axes.plot([low, high], [at, at], color=INK, linewidth=1)
            middles.append(top + (room - 1) / 2)
            top += room + 0.5
            axes.axhline(top - 0.75, color=PALE, linewidth=0.8)
        axes.axvline(0, color=GREY, linewidth=1)
        axes.set_ylim(top - 0.75, -0.75)
        axes.set_yticks(middles, [wrapped(title, 30) for title in values], fontsize=8.5)
        right = axes.secondary_yaxis("right")
        right.set_yticks(places, names, fontsize=8.5)
        right.spines["right"].set_visible(False)
        for side in axes, right:
            side.tick_params(axis="y", length=0)
        change_axis(axes.xaxis, family)
        axes.grid(axis="x")
        axes.set_xlabel(wrapped(axis, 38, 4), fontsize=9.5)
        chart.legend(list(keys.values()), list(keys), loc="outside lower center", ncols=2)
        return as_png(chart)
