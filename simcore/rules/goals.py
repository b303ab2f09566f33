"""What a designer wants of a game: ranges for its metrics, written METRIC=LO..HI."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from ..errors import InputError

GOALS = "goals"
_END = re.compile(r"([+-]?(?:\d{1,15}(?:\.\d+)?|\.\d+)(?:e-\d{1,2})?)\s*(%?)")

GoalsGiven = str | Iterable[str] | Mapping[str, object]


class Bounds(NamedTuple):
    """An open end is infinite."""

    low: float
    high: float

    def __str__(self) -> str:
        return "..".join("" if math.isinf(end) else f"{end:.15g}" for end in self)


def read_goals(given: GoalsGiven) -> dict[str, Bounds]:
    """From texts, or from {metric: "LO..HI" or [low, high]} as a rules file has them."""
    pairs: Iterable[tuple[str, object]]
    if isinstance(given, Mapping):
        pairs = _flattened(given)
    else:
        texts = [given] if isinstance(given, str) else given
        pairs = ((text.rpartition("=")[0] or text, text.rpartition("=")[2]) for text in texts)
    goals: dict[str, Bounds] = {}
    for metric, written in pairs:
        if metric.strip() in goals:
            raise InputError(f"There are two goals for {metric}. Keep one.")
        goals[metric.strip()] = _read_bounds(metric, written)
    return goals


def _flattened(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, inner in table.items():
        if isinstance(inner, Mapping):
            yield from _flattened(inner, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", inner


def _read_bounds(metric: str, written: object) -> Bounds:
    ends = written if isinstance(written, list | tuple) else re.split(r"\.\.", str(written))
    texts = ["" if end is None else str(end).strip() for end in ends]
    found = [_END.fullmatch(text) for text in texts]
    is_whole = all(match or not text for match, text in zip(found, texts, strict=True))
    if len(texts) != 2 or not any(texts) or not is_whole or "..." in str(written):
        raise InputError(
            f"The goal for {metric} must be a range, as in win_rate=0.5..0.7, win_rate=50%..70% "
            f"or seat_gap=..0.02; not {written!r}."
        )
    # In 50..70% the sign is meant for both ends.
    scale = 100 if any(match and match[2] for match in found) else 1
    low, high = (
        float(Decimal(match[1]) / scale) if match else open_end
        for match, open_end in zip(found, (-math.inf, math.inf), strict=True)
    )
    if low > high:
        raise InputError(f"The goal for {metric} must run from low to high, not {written!r}.")
    return Bounds(low, high)
