"""From what a folder stores back to rules and players, provided that they would play the same."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ...simcore.engine.match import Match, Player
from ...simcore.errors import InputError
from ...simcore.registry import find_game, game_in
from ...simcore.rules.book import RuleBook
from ...simcore.rules.ruleset import RuleSet
from ...simcore.runs.manifest import Manifest, StoredPlayer, StoredRules
from ...simcore.usercode.plugins import Plugin, StoredPlugin
from ...strategies.lineup import restored
from .lab.arms import WithoutRole
from .lab.stored import Design, changed_book


def refuse_code_inside(folder: Path, path: Path) -> None:
    """A folder may come from anybody, so opening it must not run what it holds."""
    if path.resolve().is_relative_to(folder.resolve()):
        raise InputError(
            f"{path} is inside {folder}, and tippingpoint never runs code that a run's folder "
            "holds. The report still works."
        )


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
    book = RuleBook.from_json(game, stored.book)
    return RuleSet(book, stored.mode, stored.players, stored.origin, stored.changes)


def _players_of(rules: RuleSet, lineup: Iterable[StoredPlayer], folder: Path) -> list[Player]:
    return [
        restored(rules, each, plugin_of(each.plugin, folder) if each.plugin else None)
        for each in lineup
    ]


def match_of(manifest: Manifest, folder: Path) -> Match:
    rules = rules_of(manifest.rules, manifest.package_version, folder)
    return Match(rules, _players_of(rules, manifest.lineup, folder), manifest.seed, manifest.roles)


def match_of_variant(design: Design, variant: int, folder: Path) -> Match:
    if not 0 <= variant < len(design.arms):
        raise InputError(
            f"This experiment holds variants 0 to {len(design.arms) - 1}, where 0 is the first "
            f"rule set that it played, so there is no variant {variant}."
        )
    arm = design.arms[variant]
    book = changed_book(design.rules.book, arm.book)
    stored = design.rules.model_copy(
        update={"book": book, "mode": arm.mode, "players": arm.players}
    )
    rules = rules_of(stored, design.package_version, folder)
    players = _players_of(rules, design.lineups[arm.lineup], folder)
    if arm.forbidden:
        card = next(card for card, name in rules.card_ids.items() if name == arm.forbidden)
        players[0] = replace(players[0], forbidden_card=card)
    if arm.absent_role:
        return WithoutRole(rules, players, arm.seed, design.roles, arm.player_seed, arm.absent_role)
    return Match(rules, players, arm.seed, design.roles, arm.player_seed)
