"""From what a folder stores back to rules and players, provided that they would play the same."""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import TypeVar

from ...simcore.engine.match import Match, Player
from ...simcore.errors import InputError
from ...simcore.house.building import with_house_rules
from ...simcore.registry import find_game, game_in
from ...simcore.rules.book import RuleBook
from ...simcore.rules.lookup import refuse_code_inside
from ...simcore.rules.ruleset import RuleSet
from ...simcore.runs.manifest import Manifest, StoredPlayer, StoredRules
from ...simcore.usercode.plugins import Plugin, StoredPlugin
from ...strategies.lineup import restored
from .players import kept_network

T = TypeVar("T")


def plugin_of(stored: StoredPlugin, folder: Path) -> Plugin:
    refuse_code_inside(folder, Path(stored.path))
    if not Path(stored.path).is_file():
        raise InputError(
            f"These games were played with {stored.path}, which is gone. The report still works; "
            "to play them again, put that file back."
        )
    return stored.unchanged()


def rules_of(stored: StoredRules, package_version: str, folder: Path) -> RuleSet:
    game = game_in(plugin_of(stored.plugin, folder)) if stored.plugin else find_game(stored.game)
    if stored.behaviour != game.behaviour:
        raise InputError(
            f"This run was played by behaviour version {stored.behaviour} of {game.title}, and "
            f"this is version {game.behaviour}, so its games would now go differently. Its report "
            f"still works; to play them again, install tippingpoint {package_version}."
        )
    if house_rules := tuple(plugin_of(each, folder) for each in stored.house_rules):
        game = with_house_rules(game, house_rules)
    book = RuleBook.from_json(game, stored.book)
    return RuleSet(book, stored.mode, stored.players, stored.origin, stored.changes)


def players_of(rules: RuleSet, lineup: Iterable[StoredPlayer], folder: Path) -> list[Player]:
    return [
        restored(
            rules,
            each,
            plugin_of(each.plugin, folder) if each.plugin else None,
            kept_network(folder, each),
        )
        for each in lineup
    ]


def match_of(manifest: Manifest, folder: Path) -> Match:
    rules = rules_of(manifest.rules, manifest.package_version, folder)
    return Match(rules, players_of(rules, manifest.lineup, folder), manifest.seed, manifest.roles)


def as_named(seats: Sequence[T]) -> Sequence[T]:
    """The shortest list that, repeated, fills the seats like this."""
    return next(
        seats[:count]
        for count in range(1, len(seats) + 1)
        if list(islice(cycle(seats[:count]), len(seats))) == list(seats)
    )
