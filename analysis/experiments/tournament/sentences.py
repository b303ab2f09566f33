"""The phrases and charts that every kind of tournament shares."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Protocol

from ....simcore.contract.outline import Family
from ...charts.bars import bar_chart
from ...formatting import counted, points_at_most
from ...reports.document import Exhibit, estimate_table
from ...statistics.intervals import Estimate
from ...statistics.measured import Measured
from .contrasts import Contrast


def at_most(contrasts: Iterable[Contrast]) -> str:
    return points_at_most(max(each.upper_bound for each in contrasts))


class Doubt(Protocol):
    @property
    def games_needed(self) -> int: ...


def advice(unclear: Iterable[Doubt]) -> str:
    return f"Play about {max(each.games_needed for each in unclear):,} games a table (-n)."


def games_played(arms: Sequence[Measured]) -> str:
    sizes = sorted({arm.games for arm in arms})
    each = f"{sizes[0]:,} to " * (len(sizes) > 1) + counted(sizes[-1], "simulated game")
    return f"{each} at each of {len(arms):,} tables"


def seating_method(arms: Sequence[Measured]) -> str:
    sampled = sum(arm.tags["draw"] is not None for arm in arms)
    which = (
        f"There are too many mixes of strategies to play them all, so {sampled} were sampled, "
        "with equally many seats for each strategy. The standings' intervals allow for that."
        if sampled
        else "Every mix of the strategies was played."
    )
    return f"{which} At each table the players take every seat equally often."


def bar_exhibit(
    name: str,
    family: Family,
    heading: str,
    estimates: Mapping[str, Estimate],
) -> Exhibit:
    draw = partial(bar_chart, family, estimates)
    return Exhibit(
        name, family.title, estimate_table(heading, estimates, family), draw, family.note
    )
