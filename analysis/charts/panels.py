"""Charts that set player counts, or the rules before and after a tweak, side by side."""

from collections.abc import Mapping
from itertools import cycle
from typing import NamedTuple

import numpy as np
import polars as pl

from ...simcore.contract.game import STALLED_ENDING
from ...simcore.contract.outline import Curve, Ending
from ..formatting import percent
from ..statistics.intervals import Estimate
from .canvas import (
    BLUE,
    GREEN,
    GREY,
    INK,
    MARKERS,
    ORANGE,
    PURPLE,
    SERIES,
    SKY,
    VERMILION,
    as_png,
    canvas,
    error_bars,
    percent_ticks,
    round_ticks,
    wrapped,
)
from .fan import mark_lines

_ROOM_FOR_A_FIGURE = 0.09


class Panel(NamedTuple):
    """`line` is a level to mark, with its name."""

    shares: Mapping[str, Estimate]
    line: tuple[str, float] | None = None


def panel_chart(title: str, axis: str, panels: Mapping[str, Panel]) -> bytes:
    """A few sets of bars on one scale."""
    sizes = [len(panel.shares) for panel in panels.values()]
    ends = [each.high for panel in panels.values() for each in panel.shares.values()]
    ends += [panel.line[1] for panel in panels.values() if panel.line]
    with canvas(title, 0.75 + 0.4 * len(sizes) + 0.22 * sum(sizes)) as chart:
        grid = chart.subplots(len(sizes), sharex=True, squeeze=False, height_ratios=sizes)
        for (axes,), (name, (shares, line)) in zip(grid, panels.items(), strict=True):
            value, low, high = np.array(list(shares.values())).T
            rows = np.arange(len(shares))
            axes.barh(rows, value, 0.7, color=BLUE)
            spread = error_bars(value, low, high)
            axes.errorbar(value, rows, xerr=spread, fmt="none", ecolor=INK, capsize=2.5)
            axes.set_ylim(len(shares) - 0.45, -0.55)
            axes.set_yticks(rows, [wrapped(label, 28, 1) for label in shares], fontsize=9.5)
            figures = axes.secondary_yaxis("right")
            figures.set_yticks(rows, [percent(each) for each in value], fontsize=9.5)
            figures.spines["right"].set_visible(False)
            for side in axes, figures:
                side.tick_params(axis="y", length=0)
            if line:
                axes.axvline(line[1], color=INK, linestyle="--", linewidth=1)
                name += f" (dashed: {line[0]}, {percent(line[1])})"
            axes.set_title(name, loc="left", fontsize=9.5, pad=3)
            axes.grid(axis="x")
        axes.set_xlim(0, 1.04 * (np.nanmax(ends) or 1))
        round_ticks(axes.xaxis, 4)
        percent_ticks(axes.xaxis, None if max(ends) < 0.03 else 0)
        chart.supxlabel(wrapped(f"{axis}, with 95% intervals", 56, 3), fontsize=10)
        return as_png(chart)


def endings_chart(title: str, tables: Mapping[str, Mapping[Ending, float]]) -> bytes:
    """Disasters are in warm colours."""
    endings = list(next(iter(tables.values())))
    calm, warm = cycle((BLUE, SKY, GREEN)), cycle((VERMILION, ORANGE, PURPLE))
    with canvas(title, 0.8 + 0.4 * len(tables) + 0.22 * len(endings)) as chart:
        axes, left = chart.subplots(), np.zeros(len(tables))
        for ending in endings:
            shares = np.array([table[ending] for table in tables.values()])
            colour = GREY if ending == STALLED_ENDING else next(warm if ending.disaster else calm)
            label = wrapped(ending.label + (" (a disaster)" if ending.disaster else ""), 62, 1)
            bars = axes.barh(list(tables), shares, 0.72, left, color=colour, label=label, ec="w")
            figures = [percent(share, 0) if share >= _ROOM_FOR_A_FIGURE else "" for share in shares]
            ink = "white" if colour in (BLUE, GREY, VERMILION, GREEN) else INK
            axes.bar_label(bars, figures, label_type="center", color=ink, fontsize=9.5)
            left += shares
        axes.invert_yaxis()
        axes.set(xlim=(0, 1), xlabel="Share of games")
        percent_ticks(axes.xaxis)
        axes.tick_params(axis="y", length=0)
        chart.legend(loc="outside lower left")
        return as_png(chart)


def medians_chart(
    title: str, curve: Curve, round_word: str, spreads: Mapping[str, pl.DataFrame]
) -> bytes:
    """`spreads` holds results of `spread_by_round`, by name."""
    with canvas(title, 3.6) as chart:
        axes = chart.subplots()
        for (name, spread), colour, marker in zip(
            spreads.items(), cycle(SERIES), cycle(MARKERS), strict=False
        ):
            every = len(spread) // 25 + 1
            axes.plot(
                *spread["round", "median"],
                color=colour,
                marker=marker,
                ms=4,
                markevery=every,
                label=name,
            )
        mark_lines(axes, curve.lines)
        axes.set_xlabel(f"{round_word.capitalize()} (values are at its end)")
        axes.set_ylabel(wrapped(f"{curve.title}, median", 32))
        for axis in axes.xaxis, axes.yaxis:
            round_ticks(axis, 8, integer=True, fewest=1)
        axes.grid(axis="y")
        chart.legend(loc="outside lower center", ncols=3)
        return as_png(chart)
