"""A strategy's weight as the subject of a change: strategy.WEIGHT, or strategy.LABEL.WEIGHT."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ...simcore.engine.match import Player
from ...simcore.errors import InputError, find, fold
from ...simcore.rules.changes import Change
from ...simcore.rules.paths import Part, join_path
from ...simcore.rules.ruleset import RuleSet
from ...strategies.heuristic import read_weight

_PREFIX = "strategy"


@dataclass(frozen=True)
class WeightPath:
    """The weight `name` of the players called `label`, or else of all who have it."""

    name: str
    label: str = ""

    @property
    def path(self) -> str:
        return join_path(_PREFIX, *filter(None, [self.label]), self.name)

    def applies_to(self, player: Player) -> bool:
        return self.name in player.settings and self.label in ("", player.label)


def weight_named(
    rules: RuleSet, players: Sequence[Player], path: Sequence[Part]
) -> WeightPath | None:
    """The prefix can be left out. A rule value or a deck of the same name comes first."""
    first, *rest = (part.text for part in path)
    names = dict.fromkeys(name for player in players for name in player.settings)
    if fold(first).replace("-", "_") in (*rules.game.values, *rules.game.decks):
        return None
    if fold(first) != _PREFIX:
        return WeightPath(fold(first)) if not rest and fold(first) in names else None
    if not 1 <= len(rest) <= 2:
        raise InputError(f"A weight is written {_PREFIX}.WEIGHT or {_PREFIX}.LABEL.WEIGHT.")
    label = find(rest[0], [player.label for player in players], "strategy") if rest[1:] else ""
    own = (name for each in players if label in ("", each.label) for name in each.settings)
    return WeightPath(find(rest[-1], dict.fromkeys(own), "weight"), label)


def split_weights(
    rules: RuleSet, players: Sequence[Player], changes: Iterable[Change]
) -> tuple[list[Change], list[dict[str, float]]]:
    """The changes to the rules, and for each player the weights that the other changes set."""
    to_rules, weights = [], [dict[str, float]() for _ in players]
    for change in changes:
        if not (weight := weight_named(rules, players, change.path)):
            to_rules.append(change)
            continue
        for player, own in zip(players, weights, strict=True):
            if weight.applies_to(player):
                own.update([read_weight(weight.name, change.given)])
    return to_rules, weights


def spec_with(spec: str, weights: Mapping[str, float]) -> str:
    """`spec` with `weights` laid over its own, as `-s` takes it."""
    if not weights:
        return spec
    name, _, given = spec.rpartition(":") if "=" in spec.rpartition(":")[2] else (spec, "", "")
    kept = [pair for pair in given.split(",") if pair and pair.partition("=")[0] not in weights]
    return f"{name}:{','.join(kept + [f'{key}={value:g}' for key, value in weights.items()])}"


def typed_with(player: Player, weights: Mapping[str, float]) -> str:
    """The same under its old label, if that can be typed, so that goals on it still hold."""
    spec = spec_with(player.spec, weights)
    return spec if ":" in player.label or player.label == spec else f"{player.label}={spec}"
