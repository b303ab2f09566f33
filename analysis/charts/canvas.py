"""The look that all charts share. They are drawn narrow, so that they stay readable on a phone."""

import io
import textwrap
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure

# From the Okabe-Ito palette, which people with any common colour blindness can tell apart.
BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#56B4E9",
)
INK, GREY, PALE = "#222222", "#777777", "#E4E4E4"
SERIES = BLUE, ORANGE, GREEN, PURPLE, SKY, VERMILION
# One for each of the SERIES.
MARKERS = "osD^vP"
WIDTH = 5.2
_DOTS_PER_INCH = 160
_TITLE_LETTERS = 48
_WIDE_SCRIPT_FONTS = (
    "Noto Sans CJK JP",
    "Microsoft YaHei",
    "Yu Gothic",
    "Malgun Gothic",
    "Hiragino Sans",
    "Arial Unicode MS",
)
# matplotlib reads its style from one table for the whole process, so charts take turns with it.
_DRAWING = threading.Lock()


@cache
def chart_style() -> Any:
    import matplotlib
    from matplotlib import font_manager

    installed = {font.name for font in font_manager.fontManager.ttflist}
    return {
        **{key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"},
        "font.family": ["DejaVu Sans", *(name for name in _WIDE_SCRIPT_FONTS if name in installed)],
        "font.size": 10.5,
        # A card may be called "$5 off $".
        "text.parse_math": False,
        "text.color": INK,
        "axes.edgecolor": GREY,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        # Left to find this height itself, matplotlib measures every tick label once more.
        "axes.titley": 1.0,
        "grid.color": PALE,
        "legend.frameon": False,
        "legend.fontsize": 9.5,
    }


@contextmanager
def canvas(title: str, height: float) -> Iterator["Figure"]:
    """`height` is in inches, without the title. Call `as_png` before leaving."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    lines = textwrap.wrap(title, _TITLE_LETTERS)
    with _DRAWING, rc_context(chart_style()), warnings.catch_warnings():
        # Without a font for some script, the table under the chart still shows the name.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        size = WIDTH, height + 0.22 * len(lines)
        figure = Figure(figsize=size, dpi=_DOTS_PER_INCH, layout="constrained")
        figure.suptitle("\n".join(lines), x=0.015, ha="left", fontsize=11.5, fontweight="bold")
        yield figure


def as_png(figure: "Figure") -> bytes:
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from PIL import Image

    for axes in figure.axes:
        for axis in axes.xaxis, axes.yaxis:
            if not axis.get_label_text():
                # Or it too is placed by measuring the tick labels, three times over.
                axis.set_label_coords(0, 0)
    # `savefig` would draw everything twice.
    drawing: Any = FigureCanvasAgg(figure)
    drawing.draw()
    picture, image = Image.fromarray(np.asarray(drawing.buffer_rgba())), io.BytesIO()
    picture = picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    picture.save(image, "png", dpi=(_DOTS_PER_INCH,) * 2)
    return image.getvalue()


def error_bars(value: Any, low: Any, high: Any) -> Any:
    """How far the intervals reach down and up. matplotlib refuses a length below zero."""
    return np.maximum([value - low, high - value], 0).reshape(2, -1)


def wrapped(text: str, letters: int, most_lines: int = 2) -> str:
    return "\n".join(textwrap.wrap(text, letters, max_lines=most_lines, placeholder="…"))


def round_ticks(axis: "Axis", most: int, *, integer: bool = False, fewest: int = 2) -> None:
    from matplotlib.ticker import MaxNLocator

    axis.set_major_locator(
        MaxNLocator(most, integer=integer, steps=[1, 2, 5, 10], min_n_ticks=fewest)
    )


def percent_ticks(axis: "Axis", decimals: int | None = None) -> None:
    from matplotlib.ticker import PercentFormatter

    axis.set_major_formatter(PercentFormatter(1, decimals=decimals))
