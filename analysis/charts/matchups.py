"""Each strategy alone against a table of each other."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from ..formatting import percent
from ..statistics.intervals import Estimate
from .canvas import INK, PALE, as_png, canvas, percent_ticks, wrapped

_MOST_WITH_INTERVALS, _MOST_WITH_VALUES = 6, 10


def matchup_chart(
    title: str,
    key_label: str,
    labels: Sequence[str],
    cells: Mapping[tuple[str, str], Estimate],
    remarks: Mapping[tuple[str, str], str],
    fair: float,
) -> bytes:
    """Cells go by (the lone player, the rest). A remark follows the value, or stands for one."""
    from matplotlib.colors import TwoSlopeNorm

    size = len(labels)
    values = np.array([[cells.get((a, b), Estimate()).value for b in labels] for a in labels])
    norm, font = TwoSlopeNorm(fair, 0, 1), 9.5 if size <= _MOST_WITH_INTERVALS else 7
    with canvas(title, 2.2 + min(0.55 * size, 3.8)) as chart:
        axes = chart.subplots()
        # A cell with no value must not pass for any colour on the scale.
        axes.patch.set(hatch="///", edgecolor=PALE)
        image = axes.imshow(values, cmap="RdBu", norm=norm, aspect="auto")
        for (row, column), value in np.ndenumerate(values if size <= _MOST_WITH_VALUES else []):
            pair = labels[row], labels[column]
            _, low, high = estimate = cells.get(pair, Estimate())
            ink = "white" if estimate.is_defined and abs(norm(value) - 0.5) > 0.3 else INK
            text = (percent(value, 0) if estimate.is_defined else "") + remarks.get(pair, "")
            has_span = size <= _MOST_WITH_INTERVALS and high > low
            place = {"ha": "center", "va": "center", "color": ink}
            axes.text(column, row - 0.14 * has_span, wrapped(text, 8), place, fontsize=font)
            if has_span:
                span = _rounded_outwards(low, high, decimals=int(size <= 4))
                axes.text(column, row + 0.2, span, place, fontsize=7.5)
        names = [_name(label, size) for label in labels]
        is_crowded = size * max(len(line) for name in names for line in name.split("\n")) > 42
        axes.set_xticks(range(size), names, fontsize=font, rotation=90 * is_crowded)
        axes.set_yticks(range(size), names, fontsize=font)
        axes.set(xlabel="Every other player", ylabel="The lone player")
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        key = chart.colorbar(image, location="bottom", shrink=0.9, aspect=30, ticks=[0, fair, 1])
        percent_ticks(key.ax.xaxis, 0)
        intervals = ", with 95% intervals" if size <= _MOST_WITH_INTERVALS else ""
        key.set_label(wrapped(key_label + intervals, 48), fontsize=9.5)
        return as_png(chart)


def _rounded_outwards(low: float, high: float, decimals: int) -> str:
    steps = 10 ** (2 + decimals)
    ends = math.floor(round(low * steps, 6)), math.ceil(round(high * steps, 6))
    return " to ".join(f"{end / 10**decimals:.{decimals}f}" for end in ends)


def _name(label: str, among: int) -> str:
    if among > _MOST_WITH_VALUES:
        return label if len(label) <= 22 else f"{label[:10]}…{label[-11:]}"
    # So that a line can break between a preset and its weights.
    spaced = label.replace(":", ": ").replace(",", ", ")
    return wrapped(spaced, 14, 3 if among <= _MOST_WITH_INTERVALS else 2)
