"""The phrases and charts that every kind of tournament shares."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Protocol, TypeVar

from ....simcore.contract.outline import Family
from ....simcore.errors import listed
from ...charts.bars import bar_chart
from ...formatting import counted, points_at_most, strategy_name
from ...reports.document import Exhibit, estimate_table
from ...statistics.intervals import Estimate
from ...statistics.measured import Measured
from .contrasts import Contrast
from .entrants import table_label

T = TypeVar("T")


def names(labels: Iterable[str], last: str = "and") -> str:
    return listed(map(strategy_name, labels), last)


def by_name(by_label: Mapping[str, T]) -> dict[str, T]:
    return {strategy_name(label): each for label, each in by_label.items()}


def table_name(arm: Measured) -> str:
    return table_label(by_name(arm.tags["seats"]))


def at_most(contrasts: Iterable[Contrast]) -> str:
    return points_at_most(max(each.upper_bound for each in contrasts))


class Unclear(Protocol):
    @property
    def games_needed(self) -> int: ...


def advice(unclear: Iterable[Unclear]) -> str:
    return f"Play about {max(each.games_needed for each in unclear):,} games a table (-n)."


def games_played(arms: Sequence[Measured]) -> str:
    sizes = sorted({arm.games for arm in arms})
    fewest = f"{sizes[0]:,} to " if len(sizes) > 1 else ""
    return f"{fewest}{counted(sizes[-1], 'simulated game')} at each of {len(arms):,} tables"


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
    name: str, family: Family, heading: str, estimates: Mapping[str, Estimate]
) -> Exhibit:
    draw = partial(bar_chart, family, estimates)
    return Exhibit(
        name, family.title, estimate_table(heading, estimates, family), draw, family.note
    )
