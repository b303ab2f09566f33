"""What a designer wants of a game: ranges for its metrics, written METRIC=LO..HI."""

import math
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

from ..errors import InputError
from .paths import flatten

GOALS = "goals"
FAIR = "fair"
_END = re.compile(r"([+-]?(?:\d{1,15}(?:\.\d+)?|\.\d+)(?:e-\d{1,2})?)\s*(%?)")

GoalsGiven = str | Iterable[str] | Mapping[str, object]


class Bounds(NamedTuple):
    """The range that a goal asks for. An open end is infinite."""

    low: float
    high: float

    def __str__(self) -> str:
        return "..".join("" if math.isinf(end) else f"{end:.15g}" for end in self)


class AroundFair(Bounds):
    """Each end is a distance from a player's fair share, which depends on the player count."""

    def __str__(self) -> str:
        return "..".join("" if math.isinf(end) else f"{FAIR}{end:+.15g}" for end in self)

    def at(self, players: int) -> Bounds:
        ends = (end if math.isinf(end) else min(max(1 / players + end, 0), 1) for end in self)
        return Bounds(*(round(end, 12) for end in ends))


def table_and_metric(goal: str) -> tuple[str, str]:
    """A goal for one table is written TABLE:METRIC, where TABLE is a name or a player count."""
    table, colon, metric = goal.partition(":")
    return (table.strip(), metric.strip()) if colon and "." not in table else ("", goal)


def read_goals(given: GoalsGiven) -> dict[str, Bounds]:
    """From texts, or from {metric: "LO..HI" or [low, high]} as a rules file has them."""
    pairs: Iterable[tuple[str, object]]
    if isinstance(given, Mapping):
        pairs = flatten(given)
    else:
        texts = [given] if isinstance(given, str) else given
        pairs = ((text.rpartition("=")[0] or text, text.rpartition("=")[2]) for text in texts)
    goals: dict[str, Bounds] = {}
    for metric, written in pairs:
        if metric.strip() in goals:
            raise InputError(f"There are two goals for {metric}. Keep one.")
        goals[metric.strip()] = _read_bounds(metric, written)
    return goals


def _read_bounds(metric: str, written: object) -> Bounds:
    either_way = re.sub(
        rf"(?i)^\s*{FAIR}\s*(?:±|\+/?-)(.*)", rf"{FAIR}-\1..{FAIR}+\1", str(written)
    )
    ends = written if isinstance(written, list | tuple) else either_way.split("..")
    texts = ["" if end is None else str(end).strip() for end in ends]
    is_relative = all(text.casefold().startswith(FAIR) for text in texts if text)
    if is_relative:
        texts = [text and (text[len(FAIR) :].replace(" ", "") or "0") for text in texts]
    found = [_END.fullmatch(text) for text in texts]
    is_whole = all(match or not text for match, text in zip(found, texts, strict=True))
    if len(texts) != 2 or not any(texts) or not is_whole or "..." in str(written):
        raise InputError(
            f"The goal for {metric} must be a range, as in win_rate=0.5..0.7, win_rate=50%..70%, "
            f"seat_gap=..0.02 or win_share.seat.*=fair-2%..fair+2%; not {written!r}."
        )
    # In 50..70% the sign is meant for both ends.
    scale = 100 if any(match and match[2] for match in found) else 1
    low, high = (
        float(Decimal(match[1]) / scale) if match else open_end
        for match, open_end in zip(found, (-math.inf, math.inf), strict=True)
    )
    if low > high:
        raise InputError(f"The goal for {metric} must run from low to high, not {written!r}.")
    if is_relative and any(abs(end) >= 1 for end in (low, high) if math.isfinite(end)):
        raise InputError(f"The goal for {metric} is a share, so write 5 points as 5% or 0.05.")
    return AroundFair(low, high) if is_relative else Bounds(low, high)
