"""Each goal as a band, and where rule sets land beside it."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...simcore.contract.outline import Family
from ...simcore.rules.goals import Bounds
from ..statistics.intervals import Estimate
from .canvas import BLUE, GREEN, ORANGE, VERMILION, as_png, canvas, error_bars, wrapped
from .ranges import value_axis

_LOOKS = {"met": (BLUE, "o"), "undecided": (ORANGE, "s"), "missed": (VERMILION, "X")}


class Landing(NamedTuple):
    """Where one rule set lands beside one goal."""

    heading: str
    family: Family
    bounds: Bounds
    estimate: Estimate
    verdict: str


def goal_chart(title: str, rule_sets: Mapping[str, Sequence[Landing]]) -> bytes:
    """A panel for each goal, with a row for each rule set."""
    panels = list(zip(*rule_sets.values(), strict=True))
    with canvas(title, 0.5 + len(panels) * (0.7 + 0.26 * len(rule_sets))) as chart:
        for axes, goals in zip(
            chart.subplots(len(panels), squeeze=False)[:, 0], panels, strict=True
        ):
            first = goals[0]
            ends = [*first.bounds, *(end for goal in goals for end in goal.estimate)]
            known = [end for end in ends if math.isfinite(end)]
            margin = 0.12 * (max(known) - min(known)) or 0.01
            left, right = min(known) - margin, max(known) + margin
            if first.family.kind == "rate":
                left, right = max(left, -margin / 4), min(right, 1 + margin / 4)
            band = max(first.bounds.low, left), min(first.bounds.high, right)
            axes.axvspan(*band, facecolor=(GREEN, 0.2), edgecolor=GREEN, lw=0.8)
            for row, goal in enumerate(goals):
                (value, low, high), (colour, marker) = goal.estimate, _LOOKS[goal.verdict]
                spread = error_bars(value, low, high)
                axes.errorbar(value, row, xerr=spread, fmt=marker, color=colour, capsize=2.5)
            labels = [f"{name}{goal.verdict}" for name, goal in zip(rule_sets, goals, strict=True)]
            axes.set_yticks(range(len(goals)), labels, fontsize=9.5)
            axes.set(xlim=(left, right), ylim=(len(goals) - 0.5, -0.5))
            axes.tick_params(axis="y", length=0)
            axes.set_title(wrapped(first.heading, 40, 3), loc="left", fontsize=10)
            value_axis(axes.xaxis, first.family)
        chart.supxlabel("Shaded: the goal. Lines: corrected 95% intervals.", fontsize=9.5)
        return as_png(chart)
