"""A rate for each cell of a board."""

from string import digits

import numpy as np

from ...simcore.contract.outline import Family
from ..statistics.intervals import Estimate
from .canvas import as_png, canvas, percent_ticks, round_ticks, wrapped


def heat_map(family: Family, estimates: list[Estimate], columns: int) -> bytes:
    """An undefined cell is left blank."""
    cells = np.array([estimate.value for estimate in estimates]).reshape(-1, columns)
    rows = len(cells)
    with canvas(family.title, 1.4 + min(max(3.6 * rows / columns, 1.0), 5.0)) as chart:
        axes = chart.subplots()
        extent = 0.5, columns + 0.5, rows + 0.5, 0.5
        top = float(np.nanmax(cells, initial=0)) or 1.0
        image = axes.imshow(cells, cmap="cividis_r", vmin=0, vmax=top, extent=extent)
        axes.set(xlabel="Column", ylabel="Row")
        for axis in axes.xaxis, axes.yaxis:
            round_ticks(axis, 8, integer=True, fewest=1)
        # Where cells are named as in a spreadsheet (A1, B1, ...), the columns show their letters.
        letters = [label.rstrip(digits) for label in (family.labels or ())[:columns]]
        if len(set(letters)) == columns:
            step = columns // 16 + 1
            axes.set_xticks(range(1, columns + 1, step), letters[::step])
        key = chart.colorbar(image, location="bottom", shrink=0.8, aspect=30)
        key.set_label(wrapped(family.axis or family.title, 50))
        if family.kind == "rate":
            percent_ticks(key.ax.xaxis, 0 if top > 0.05 else None)
        return as_png(chart)
