"""A scoring function with named weights, and the personalities that are presets of them."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..simcore.compiled.kernels import Entry
from ..simcore.compiled.records import Field, Record
from ..simcore.errors import InputError
from ..simcore.rules.ruleset import RuleSet
from .house_rules import rater_under

DEFAULT = "balanced"
NOISE = "noise"
LARGEST_WEIGHT = 1e6


@dataclass(frozen=True, kw_only=True)
class Weight(Field):
    """`by_mode` replaces `default` in the modes that it names.

    `within` is the range that training keeps to; without one, it keeps the default's sign.
    `formerly` is the value that plays as release 0.2.0 did, in all modes or in those that it names.
    A stored run or a format-1 strategy file that leaves the weight out gets that value.
    """

    description: str
    default: float
    by_mode: Mapping[str, float]
    within: tuple[float, float] | None = None
    formerly: float | Mapping[str, float] | None = None

    def former(self, mode: str) -> float | None:
        return self.formerly.get(mode) if isinstance(self.formerly, Mapping) else self.formerly


def weight(
    description: str,
    default: float,
    by_mode: Mapping[str, float] | None = None,
    *,
    within: tuple[float, float] | None = None,
    formerly: float | Mapping[str, float] | None = None,
) -> Any:
    return Weight(
        description=description,
        default=default,
        by_mode=by_mode or {},
        within=within,
        formerly=formerly,
    )


@dataclass(frozen=True)
class Preset:
    """The weights that differ from their defaults, and `noise` if that does."""

    description: str
    weights: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Heuristic:
    """`rate(state, rules, weights, options, scores)` gives each option a score.

    It can write to `scores` only. The loop adds a random amount from 0 to `noise` to each score
    and plays the highest. There must be a preset called "balanced". In a game with a commons to
    ruin, `commons` names the preset that guards it and the one that rides free. If it
    `gives_chances`, each option is instead played in proportion to its score. `as_guide` replaces
    the weights that would keep a learner from finding out for itself whether something pays.
    """

    rate: Callable[..., None]
    weights: type[Record]
    presets: Mapping[str, Preset]
    noise: float
    commons: tuple[str, str] | None = None
    gives_chances: bool = False
    as_guide: Mapping[str, float] = field(default_factory=dict)

    @cached_property
    def entry(self) -> Entry:
        return Entry(self.rate, "the players", writes=(4,))

    def entry_under(self, rules: RuleSet) -> Entry:
        return rater_under(rules, self.entry)

    @property
    def declared(self) -> dict[str, Weight]:
        fields = self.weights._declared
        return {name: item for name, item in fields.items() if isinstance(item, Weight)}

    def settings(self, preset: str, mode: str) -> dict[str, float]:
        usual = {name: item.by_mode.get(mode, item.default) for name, item in self.declared.items()}
        return {**usual, NOISE: self.noise, **self.presets[preset].weights}

    def former_settings(self, mode: str) -> dict[str, float]:
        """What must be laid over any preset for it to play as in release 0.2.0."""
        former = {name: item.former(mode) for name, item in self.declared.items()}
        return {name: value for name, value in former.items() if value is not None}

    def record(self, rules: RuleSet, weights: Mapping[str, float]) -> Record:
        """The `weights` argument of `entry`, for a game under `rules`."""
        record = self.weights()
        for name, value in weights.items():
            is_whole = not isinstance(getattr(record, name), float)
            if is_whole and value != int(value):
                raise InputError(f"{name} must be a whole number, not {value:g}.")
            setattr(record, name, int(value) if is_whole else value)
        return record


def read_weight(name: str, given: object) -> tuple[str, float]:
    try:
        value = float(str(given))
    except ValueError:
        value = math.nan
    if not abs(value) <= LARGEST_WEIGHT:
        raise InputError(
            f"{f'{name}={given}'.strip(' =')!r} should be a weight and a number within a million "
            "of 0, as in noise=0.5."
        )
    return name.strip().replace("-", "_"), value
