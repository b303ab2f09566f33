"""A scoring function with named weights, and the personalities that are presets of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..simcore.compiled.records import Field, Record

NOISE = "noise"


@dataclass(frozen=True, kw_only=True)
class Weight(Field):
    """`by_mode` replaces `default` in the modes that it names."""

    description: str
    default: float
    by_mode: Mapping[str, float]


def weight(description: str, default: float, by_mode: Mapping[str, float] | None = None) -> Any:
    return Weight(description=description, default=default, by_mode=by_mode or {})


@dataclass(frozen=True)
class Preset:
    """The weights that differ from their defaults, and `noise` if that does."""

    description: str
    weights: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Heuristic:
    """`rate(state, rules, weights, options, scores)` gives each option a score.

    It can write to `scores` only. The loop adds a random amount from 0 to `noise` to each score
    and plays the highest. There must be a preset called "balanced".
    """

    rate: Callable[..., None]
    weights: type[Record]
    presets: Mapping[str, Preset]
    noise: float

    @property
    def declared(self) -> dict[str, Weight]:
        fields = self.weights._declared
        return {name: item for name, item in fields.items() if isinstance(item, Weight)}

    def settings(self, preset: str, mode: str) -> dict[str, float]:
        usual = {name: item.by_mode.get(mode, item.default) for name, item in self.declared.items()}
        return {**usual, NOISE: self.noise, **self.presets[preset].weights}
