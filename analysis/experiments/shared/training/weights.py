"""A weight as training sees it: where it starts, how far one step moves it, and its range."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from .....simcore.engine.match import Player
from .....strategies.heuristic import LARGEST_WEIGHT, Weight

_STEP_SHARE = 0.4
# Short of 0, since a designer's function may divide by its weight.
_LEAST_SHARE = 0.05
_FEWEST_STEPS_ACROSS = 4


@dataclass(frozen=True)
class Trainable:
    name: str
    description: str
    start: float
    step: float
    low: float
    high: float

    def at(self, steps: float) -> float:
        """The value so many steps from the start, rounded to be easy to read in a file."""
        if not steps:
            return self.start
        value = self.start + float(steps) * self.step
        value = round(value, 1 - math.floor(math.log10(self.step / 2))) + 0.0
        value = min(max(value, self.low), self.high)
        return round(value) if isinstance(self.start, int) else value

    def steps_to(self, value: float) -> float:
        return (value - self.start) / self.step

    def scaled(self, times: float) -> "Trainable":
        widest = (self.high - self.low) / _FEWEST_STEPS_ACROSS
        return replace(self, step=min(self.step * times, widest))


def trainables_of(player: Player) -> Iterator[Trainable]:
    for name, declared in player.weights._declared.items():
        start = getattr(player.weights, name)
        if isinstance(declared, Weight) and not isinstance(start, bool):
            low, high = declared.within or _same_sign(declared.default, start)
            is_fixed = low == high
            low, high = max(min(low, start), -LARGEST_WEIGHT), min(max(high, start), LARGEST_WEIGHT)
            step = _STEP_SHARE * (abs(start) or abs(declared.default) or 1.0)
            if not is_fixed:
                yield Trainable(name, declared.description, start, step, low, high).scaled(1)


def furthest_first(trainables: Iterable[Trainable], weights: Mapping[str, float]) -> list[str]:
    moved = {
        trainable.name: trainable.steps_to(weights[trainable.name])
        for trainable in trainables
        if trainable.name in weights
    }
    return sorted(moved, key=lambda name: -abs(moved[name]))


def _same_sign(default: float, start: float) -> tuple[float, float]:
    if not default or default * start < 0:
        return -math.inf, math.inf
    least = float(f"{_LEAST_SHARE * (start or default):.2g}")
    return (least, math.inf) if default > 0 else (-math.inf, least)
