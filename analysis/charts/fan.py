"""A curve over the rounds as a fan, above how many games are still going."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import polars as pl

from ...simcore.contract.outline import Curve, Line
from .canvas import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    VERMILION,
    as_png,
    canvas,
    percent_ticks,
    round_ticks,
    wrapped,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_INNER, _OUTER = 0.32, 0.15


def fan_chart(
    title: str,
    curve: Curve,
    round_word: str,
    fans: Mapping[str, pl.DataFrame],
    still_going: Mapping[int, float],
) -> bytes:
    """`fans` holds one or two results of `spread_by_round`, by name."""
    from matplotlib.patches import Patch

    with canvas(title, 4.3) as chart:
        axes, below = chart.subplots(2, sharex=True, height_ratios=[4, 1])
        keys: list[Any] = []
        for (name, fan), colour, style in zip(
            fans.items(), (BLUE, ORANGE), ("o-", "s--"), strict=False
        ):
            for low, high, alpha in ("p05", "p95", _OUTER), ("p25", "p75", _INNER):
                if len(fan) > 1:
                    axes.fill_between(
                        fan["round"], fan[low], fan[high], color=colour, alpha=alpha, lw=0
                    )
                else:
                    axes.bar(1, fan[high] - fan[low], 0.5, fan[low], color=colour, alpha=alpha)
            size = 3.5 if len(fan) < 30 else 0
            label = f"{name} (median)" if len(fans) > 1 else name
            keys += axes.plot(
                fan["round"], fan["median"], style, color=colour, ms=size, label=label
            )
        band = BLUE if len(fans) == 1 else GREY
        keys.append(Patch(color=band, alpha=_INNER + _OUTER, lw=0, label="Middle 50%"))
        keys.append(Patch(color=band, alpha=_OUTER, lw=0, label="Middle 90%"))
        mark_lines(axes, curve.lines)
        axes.set_ylabel(wrapped(curve.title, 28))
        round_ticks(axes.yaxis, 6, integer=True)
        axes.grid(axis="y")

        below.bar(list(still_going), list(still_going.values()), 0.8, color=GREY)
        below.set_ylim(0, 1)
        below.set_yticks([0, 1])
        percent_ticks(below.yaxis)
        below.set_ylabel("Still\ngoing", fontsize=9.5)
        below.set_xlim(0.4, max(still_going) + 0.6)
        round_ticks(below.xaxis, 10, integer=True, fewest=1)
        below.set_xlabel(f"{round_word.capitalize()} (values are at its end)")
        chart.align_ylabels()
        chart.legend(handles=keys, loc="outside lower center", ncols=3 if len(fans) == 1 else 2)
        return as_png(chart)


def mark_lines(axes: "Axes", lines: Sequence[Line]) -> None:
    for line in lines:
        axes.axhline(line.value, color=VERMILION, linestyle=":", linewidth=1.2)
    bottom, top = axes.get_ylim()
    lowest = 0 if axes.dataLim.ymin >= 0 else bottom
    axes.set_ylim(lowest, top)
    # Labels are nudged apart where a tweak has put two lines close together.
    gap, height = 0.115 * (top - lowest), -float("inf")
    for line in sorted(lines, key=lambda line: line.value):
        height = max(line.value, height + gap)
        axes.annotate(
            wrapped(f"{line.label} ({line.value})", 12),
            (1.02, height),
            xycoords=("axes fraction", "data"),
            annotation_clip=False,
            va="center",
            fontsize=9,
            color=INK,
        )
