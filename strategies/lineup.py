"""From what `-s` takes, [LABEL=]NAME[:weight=value,...], to the players at a table."""

import importlib
import inspect
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from ..simcore.contract.game import Game
from ..simcore.engine.match import Player
from ..simcore.errors import InputError, find, fold
from ..simcore.rules.ruleset import RuleSet
from ..simcore.runs.manifest import StoredPlayer
from ..simcore.usercode.plugins import Plugin
from . import search
from .heuristic import DEFAULT, NOISE, Heuristic, read_weight
from .saved import ABOUT_EXPERT, EXPERT, FIRST_FORMAT, expert_weights, has_expert, read_saved
from .scoring import heuristic_from

RANDOM = "random"
LONGEST_LABEL = 200
_FUNCTION = re.compile(r"(?P<file>.+\.py):(?P<function>\w+)", re.S | re.I)
_SPEC = re.compile(
    r"(?:(?P<label>[^:]+)=)?(?P<name>.+?\.py:\w+|.+?\.toml|[^=:]*)(?::(?P<weights>.*))?",
    re.S | re.I,
)


def heuristic_of(game: Game) -> Heuristic | None:
    """What `balanced` plays by. A designer's game has one only if it declares a strategy."""
    if game.plugin or game.strategies:
        return heuristic_from(game.strategies[0], game) if game.strategies else None
    found: Heuristic = importlib.import_module(f".{game.folder.name}", __package__).HEURISTIC
    return found


def presets_of(game: Game) -> dict[str, tuple[Heuristic, str]]:
    """For each name, the heuristic that it plays by and which of that one's presets it is."""
    usual = heuristic_of(game)
    presets = {name: (usual, name) for name in usual.presets} if usual else {}
    return presets | {
        function.__name__.replace("_", "-"): (heuristic_from(function, game), DEFAULT)
        for function in game.strategies
    }


def strategies_of(game: Game) -> dict[str, str]:
    """Each strategy's name and description."""
    presets = presets_of(game).items()
    return {
        **{name: heuristic.presets[preset].description for name, (heuristic, preset) in presets},
        **({EXPERT: ABOUT_EXPERT} if has_expert(game) else {}),
        search.NAME: search.DESCRIPTION,
        RANDOM: "Picks evenly among the legal actions at every decision.",
    }


def default_strategy(game: Game) -> str:
    return DEFAULT if heuristic_of(game) else RANDOM


def line_up(rules: RuleSet, strategies: str | Iterable[str] = ()) -> list[Player]:
    """One player for each seat; the strategies are repeated in order to fill the table."""
    specs = [strategies] if isinstance(strategies, str) else list(strategies)
    if len(specs) > rules.players:
        raise InputError(
            f"{len(specs)} strategies were named for {rules.players} seats, so some would never "
            "play. Name fewer, or seat more players."
        )
    players = [read_player(rules, spec) for spec in specs or [default_strategy(rules.game)]]
    return list(islice(cycle(players), rules.players))


def read_player(rules: RuleSet, text: str) -> Player:
    match = _SPEC.fullmatch(text.strip())
    try:
        if match is None or len(match["label"] or "") > LONGEST_LABEL:
            raise InputError(
                "A strategy is written NAME, FILE.toml or FILE.py:function. Weights may follow, "
                "as in NAME:weight=2,noise=0.1, and a label may lead, as in LABEL=NAME."
            )
        name, pairs = match["name"], filter(str.strip, (match["weights"] or "").split(","))
        _refuse_bare_file_name(rules.game, name)
        weights = given = dict(read_weight(*pair.partition("=")[::2]) for pair in pairs)
        if is_saved := name.lower().endswith(".toml"):
            saved = read_saved(rules.lookup.folder / name, rules.game, rules.mode)
            base, plugin = _base(rules, saved.base, Path(name).parent)
            weights = saved.weights | given
        else:
            base, plugin = _base(rules, name, Path())
        spec = name if is_saved or plugin else base
        spec += f":{match['weights'].strip()}" if given else ""
        label = " ".join((match["label"] or spec).split())
        if base == EXPERT and plugin is None and has_expert(rules.game):
            base, weights = DEFAULT, expert_weights(rules) | weights
        player = Player(label, spec, base=base, plugin=plugin)
        if is_saved and saved.format == FIRST_FORMAT:
            weights = former_weights(rules, player) | weights
        return weighted(rules, player, weights)
    except InputError as error:
        raise InputError(f"Strategy {text!r}: {error}") from None


def _refuse_bare_file_name(game: Game, name: str) -> None:
    if fold(name.replace("_", "-")) not in map(fold, strategies_of(game)):
        for suffix, rest in (".toml", ""), (".py", ":FUNCTION"):
            if os.path.isfile(name + suffix):  # noqa: PTH113 (Path.is_file can raise)
                raise InputError(f"Name a file in full, as in {name}{suffix}{rest}.")


def _base(rules: RuleSet, name: str, folder: Path) -> tuple[str, Plugin | None]:
    if own := _FUNCTION.fullmatch(name):
        return own["function"], rules.lookup.plugin(folder / own["file"])
    if name.lower().endswith(".py"):
        raise InputError(f"Name the function too, as in {name}:my_function.")
    if "," in name:
        raise InputError("Give each strategy its own -s.")
    return find(name.replace("_", "-"), strategies_of(rules.game), "strategy"), None


def restored(rules: RuleSet, stored: StoredPlayer, plugin: Plugin | None = None) -> Player:
    """The player that a run stored. Its own file is read again, unless given as `plugin`."""
    plugin = plugin or (stored.plugin.unchanged() if stored.plugin else None)
    base = stored.base or stored.spec.partition(":")[0]
    player = Player(stored.label, stored.spec, base=base, plugin=plugin)
    player = weighted(rules, player, former_weights(rules, player) | stored.weights)
    if player.behaviour != stored.behaviour:
        raise InputError(
            f"These games were played by version {stored.behaviour} of {base}, and this is version "
            f"{player.behaviour}, so they would now go differently. The report still works."
        )
    return player


def playing_by(game: Game, player: Player) -> tuple[Heuristic, str] | None:
    """The heuristic behind `player` and the preset that it starts from, if it has one."""
    if player.plugin is None:
        return presets_of(game).get(DEFAULT if player.base == search.NAME else player.base)
    members = inspect.getmembers(player.plugin.module, inspect.isfunction)
    own = {name: each for name, each in members if each.__globals__ is vars(player.plugin.module)}
    function = own[find(player.base, own, f"function in {player.plugin.path.name}")]
    return heuristic_from(function, game), DEFAULT


def former_weights(rules: RuleSet, player: Player) -> dict[str, float]:
    """The weights that make `player`'s base play as it did in release 0.2.0."""
    found = playing_by(rules.game, player)
    if found:
        return found[0].former_settings(rules.mode)
    return dict(search.FORMER_SETTINGS) if player.base == search.NAME else {}


def weighted(rules: RuleSet, player: Player, weights: Mapping[str, float]) -> Player:
    """`player`'s base, with `weights` laid over it."""
    found = playing_by(rules.game, player)
    usual = found[0].settings(found[1], rules.mode) if found else {}
    is_search = player.base == search.NAME and player.plugin is None
    settings = usual | (search.SETTINGS if is_search else {})
    if weights and not settings:
        raise InputError(f"{player.base} has no weights.")
    settings |= {find(key, settings, "weight"): value for key, value in weights.items()}
    if is_search:
        own = search.search_with({name: settings.pop(name) for name in search.SETTINGS})
        player = replace(player, search=own, behaviour=search.BEHAVIOUR)
    # A game's own weight may share its name with one of the search's settings.
    return _rating_by(found[0], rules, player, usual | settings) if found else player


def _rating_by(
    heuristic: Heuristic, rules: RuleSet, player: Player, settings: dict[str, float]
) -> Player:
    noise = settings.pop(NOISE)
    if noise < 0:
        raise InputError(f"noise must not be negative, but is {noise:g}.")
    record = heuristic.record(rules, settings)
    return replace(player, rate=heuristic.entry, weights=record, noise=noise)
