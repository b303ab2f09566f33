"""How training went, and what it changed."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...simcore.contract.outline import Family
from ..statistics.intervals import Estimate
from .canvas import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    VERMILION,
    as_png,
    canvas,
    error_bars,
    round_ticks,
    wrapped,
)
from .effects import change_axis, in_units

_LABEL_LETTERS = 24


def learning_chart(
    title: str, family: Family, stages: Mapping[int, Estimate], final: Estimate, step: str
) -> bytes:
    generations = list(stages)
    value, low, high = np.array(list(stages.values())).T
    with canvas(title, 3.3) as chart:
        axes = chart.subplots()
        axes.axhline(0, color=GREY, linewidth=1)
        axes.fill_between(generations, low, high, color=BLUE, alpha=0.2, lw=0)
        axes.plot(generations, value, "o-", color=BLUE, markersize=4, label="During training")
        axes.errorbar(
            beyond := 1.15 * generations[-1],
            final.value,
            error_bars(*final),
            fmt="D",
            color=VERMILION,
            capsize=3,
            label="Result, on fresh games",
        )
        axes.set_xticks([*generations, beyond], [*map(str, generations), "End"])
        change_axis(axes.yaxis, family)
        axes.grid(axis="y")
        axes.set_xlabel(step)
        axes.set_ylabel(f"{in_units('Gain', family)},\nwith 95% intervals")
        chart.legend(loc="outside lower center", ncols=2)
        return as_png(chart)


def behaviour_chart(
    title: str, rows: Sequence[tuple[str, Estimate, Estimate]], sides: tuple[str, str]
) -> bytes:
    """For each thing that is done, how often by the starting player and by the trained one."""
    with canvas(title, 1.2 + 0.42 * len(rows)) as chart:
        axes, places = chart.subplots(), np.arange(len(rows))
        for column, name, colour, shift in (1, sides[0], ORANGE, -0.19), (2, sides[1], BLUE, 0.19):
            value, low, high = np.array([row[column] for row in rows]).T
            spread = error_bars(value, low, high)
            look = {"ecolor": INK, "elinewidth": 1}
            axes.barh(
                places + shift, value, 0.36, xerr=spread, color=colour, error_kw=look, label=name
            )
        axes.set_yticks(places, [wrapped(row[0], _LABEL_LETTERS) for row in rows], fontsize=9.5)
        axes.set_ylim(len(rows) - 0.45, -0.55)
        axes.set_xlim(left=0)
        round_ticks(axes.xaxis, 5)
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="x")
        axes.set_xlabel("Times a game, with 95% intervals")
        chart.legend(loc="outside lower center", ncols=2)
        return as_png(chart)
