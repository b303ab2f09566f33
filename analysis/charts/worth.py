"""What cards are worth, against what they cost."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ..formatting import A_SHARE
from ..statistics.intervals import Estimate
from .canvas import BLUE, GREY, INK, VERMILION, as_png, canvas, error_bars, round_ticks, wrapped
from .effects import change_axis

_MOST_NAMED = 10
_LABEL_ROOM = 0.058


class PricedCard(NamedTuple):
    name: str
    cost: int | None
    worth: Estimate
    verdict: str


def worth_chart(title: str, axis: str, cards: Sequence[PricedCard]) -> bytes:
    """Cards with a verdict, and then the extremes, are named in the margin."""
    across: dict[str, float] = {}
    for cost, grouped in groupby(sorted(cards, key=lambda c: c.cost or 0), lambda c: c.cost or 0):
        alike = list(grouped)
        gap = min(0.14, 0.6 / len(alike))
        across |= {c.name: cost + gap * (n - (len(alike) - 1) / 2) for n, c in enumerate(alike)}
    notable = sorted(cards, key=lambda card: (not card.verdict, -abs(card.worth.value)))
    with canvas(title, 3.9) as chart:
        axes = chart.subplots()
        axes.axhline(0, color=GREY, linewidth=1)
        for card in cards:
            value, low, high = card.worth
            axes.errorbar(
                across[card.name],
                value,
                error_bars(value, low, high),
                fmt="D" if card.verdict else "o",
                color=VERMILION if card.verdict else BLUE,
                markersize=4.5,
                elinewidth=1,
            )
        bottom, top = axes.get_ylim()
        named = sorted(notable[:_MOST_NAMED], key=lambda card: -card.worth.value)
        height = 1.0 + _LABEL_ROOM
        for place, card in enumerate(named):
            wanted = (card.worth.value - bottom) / (top - bottom)
            height = max(min(wanted, height - _LABEL_ROOM), (len(named) - place - 1) * _LABEL_ROOM)
            axes.annotate(
                wrapped(card.name, 22, 1) if " " in card.name[:21] else card.name[:22],
                (across[card.name], card.worth.value),
                (1.03, height),
                textcoords="axes fraction",
                va="center",
                fontsize=8.5,
                color=INK,
                arrowprops={"arrowstyle": "-", "color": GREY, "lw": 0.4, "relpos": (0, 0.5)},
            )
        round_ticks(axes.xaxis, 8, integer=True, fewest=1)
        change_axis(axes.yaxis, A_SHARE)
        axes.set_xlabel("Cost")
        axes.set_ylabel(wrapped(axis, 46, 3), fontsize=9.5)
        return as_png(chart)
