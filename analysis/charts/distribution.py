"""How a whole number, such as a game's length, is spread."""

from collections import Counter
from collections.abc import Mapping
from itertools import count

import numpy as np

from ..statistics.intervals import Estimate, proportion
from .canvas import BLUE, INK, as_png, canvas, error_bars, percent_ticks, round_ticks

MOST_BARS = 40
# The longest of a million games would otherwise squeeze all the others into a corner.
_TAIL_SHARE = 0.001


def binned(counts: Mapping[int, int]) -> dict[range, Estimate]:
    """The share in each stretch of values. The last stretch takes in the whole thin tail."""
    values, total = sorted(counts), sum(counts.values())
    seen = np.cumsum([counts[value] for value in values])
    lowest, last = values[0], values[int(np.searchsorted(seen, (1 - _TAIL_SHARE) * total))]
    # Round widths, or scores that move in steps of 50 would fall unevenly into the bars.
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if width * MOST_BARS > last - lowest)
    lowest -= lowest % width
    starts = range(lowest, last + 1, width)
    in_bin: Counter[int] = Counter()
    for value in values:
        in_bin[starts[min((value - lowest) // width, len(starts) - 1)]] += counts[value]
    stops = [*starts[1:], max(values[-1] + 1, starts[-1] + width)]
    return {
        range(start, stop): proportion(in_bin[start], total)
        for start, stop in zip(starts, stops, strict=True)
    }


def distribution_chart(title: str, axis: str, of: str, bins: Mapping[range, Estimate]) -> bytes:
    first, *_, last = [*bins, *bins]
    width = len(first) if len(bins) > 1 else 1
    middles = np.array([stretch.start for stretch in bins]) + (width - 1) / 2
    value, low, high = np.array(list(bins.values())).T
    with canvas(title, 2.9) as chart:
        axes = chart.subplots()
        axes.bar(middles, value, 0.85 * width, color=BLUE)
        axes.errorbar(middles, value, yerr=error_bars(value, low, high), fmt="none", ecolor=INK)
        axes.set_xlim(middles[0] - 0.7 * width, middles[-1] + 0.7 * width)
        round_ticks(axes.xaxis, 8, integer=True, fewest=1)
        round_ticks(axes.yaxis, 5)
        percent_ticks(axes.yaxis, 0)
        tail = f"\n(the last bar is {last.start} to {last[-1]})" if len(last) > width else ""
        axes.set_xlabel(axis + tail)
        axes.set_ylabel(f"Share of {of},\nwith 95% intervals")
        axes.grid(axis="y")
        return as_png(chart)
