"""What a game asks to have measured, beyond the wins, endings and lengths that all games get."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .outline import Companion, Curve, Family, Grouping

Records = NDArray[np.void]
# From a chunk's tallies and outcomes to whole numbers, with one row for each game. A string
# stands for the tally's field of that name, or with a dot a field inside one. Either is cut to as
# many columns as there are labels or seats.
Count = str | Callable[[Records, Records], NDArray[Any]]


@dataclass(frozen=True)
class Measure:
    """A family of metrics: the sum of `count` over the sum of `per`, or over the games played."""

    family: Family
    count: Count
    per: Count | None = None


def play_mean(name: str, title: str, count: Count | None = None) -> Measure:
    """`name.mean`, a mean for each game, of `count` or else of the tally's field `name`."""
    family = Family(name=f"{name}.mean", title=title, kind="mean", section="play")
    return Measure(family, count or name)


def play_rate(name: str, title: str, count: Count, per: Count | None = None) -> Measure:
    return Measure(Family(name=name, title=title, section="play"), count, per)


@dataclass(frozen=True)
class SeatTrait:
    """Something that chance gives each seat. `count` is an index into `labels`, or -1."""

    grouping: Grouping
    labels: tuple[str, ...]
    count: Count


@dataclass(frozen=True)
class ScoreSheet:
    """Where points come from. `count` has, for each seat in turn, a number for each of `lines`."""

    lines: tuple[str, ...]
    count: Count


@dataclass(frozen=True, kw_only=True)
class Readings:
    """All that is measured in the games of one rule set.

    `lead` names the per-seat curve that says who is ahead. `blame` flags the seats that are at
    fault in a game which nobody wins.

    The columns are added to the logs. `win_text` says what `win_rate` counts. Where coming first
    is a second kind of win, `contest` is the word that sets it apart, such as "competitive".
    A game that keeps no scores has no `score_word`.

    `amounts` gives a title to each field of the state that an explanation may cite beside the
    curves. Left out, every field that holds an amount is cited by its name.

    `thresholds` names, for a metric, the rule value that it is measured against. Moving that
    value would change the metric without changing play, so it is never offered as a cure.
    """

    curves: tuple[Curve, ...] = ()
    lead: str | None = None
    blame: Count | None = None
    measures: tuple[Measure, ...] = ()
    amounts: Mapping[str, str] | None = None
    thresholds: Mapping[str, str] = field(default_factory=dict)
    score_sheet: ScoreSheet | None = None
    traits: tuple[SeatTrait, ...] = ()
    game_columns: Mapping[str, Count] = field(default_factory=dict)
    seat_columns: Mapping[str, Count] = field(default_factory=dict)
    companions: tuple[Companion, ...] = ()
    round_word: str = "round"
    score_word: str = "points"
    win_text: str = "Somebody wins"
    contest: str = ""
