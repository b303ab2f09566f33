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
from . import learned, search
from .heuristic import DEFAULT, NOISE, Heuristic, read_weight
from .learned.cache import taught
from .learned.network import SUFFIX, Network, read_network
from .learned.training import Training
from .saved import (
    ABOUT_EXPERT,
    EXPERT,
    FIRST_FORMAT,
    expert_weights,
    has_expert,
    read_saved,
    warn_once,
)
from .scoring import heuristic_from

RANDOM = "random"
LONGEST_LABEL = 200
_TRAINING = {"effort": 1.0, "seed": 0, "guided": 1}
_FUNCTION = re.compile(r"(?P<file>.+\.py):(?P<function>\w+)", re.S | re.I)
_SPEC = re.compile(
    r"(?:(?P<label>[^:]+)=)?(?P<name>.+?\.py:\w+|.+?\.toml|.+?\.npz|[^=:]*)(?::(?P<weights>.*))?",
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
        **({} if learned.NAME in dict(presets) else {learned.NAME: learned.DESCRIPTION}),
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
                "A strategy is written NAME, FILE.toml, FILE.npz or FILE.py:function. Weights may "
                "follow, as in NAME:weight=2,noise=0.1, and a label may lead, as in LABEL=NAME."
            )
        name, pairs = match["name"], filter(str.strip, (match["weights"] or "").split(","))
        _refuse_bare_file_name(rules.game, name)
        given = dict(read_weight(*pair.partition("=")[::2]) for pair in pairs)
        weights = dict(given)
        is_saved, network = name.lower().endswith(".toml"), None
        if name.lower().endswith(SUFFIX):
            base, plugin, network = (
                learned.NAME,
                None,
                read_learned(rules.lookup.folder / name, rules),
            )
        elif is_saved:
            saved = read_saved(rules.lookup.folder / name, rules.game, rules.mode)
            base, plugin = _base(rules, saved.base, Path(name).parent)
            weights = saved.weights | given
        else:
            base, plugin = _base(rules, name, Path())
        spec = name if is_saved or plugin or network else base
        spec += f":{match['weights'].strip()}" if given else ""
        label = " ".join((match["label"] or spec).split())
        if base == EXPERT and plugin is None and has_expert(rules.game):
            base, weights = DEFAULT, expert_weights(rules) | weights
        player = Player(label, spec, base=base, plugin=plugin, learned=network)
        if is_learned(rules.game, player) and network is None:
            settings = {name: weights.pop(name, usual) for name, usual in _TRAINING.items()}
            # A misspelt setting is refused before the training, not after it.
            _settings(rules, player, weights)
            player = replace(player, learned=taught([_training_with(rules, settings)])[0])
        if rules.lookup.former_weights or (is_saved and saved.format == FIRST_FORMAT):
            weights = former_weights(rules, player) | weights
        return weighted(rules, player, weights)
    except InputError as error:
        raise InputError(f"Strategy {text!r}: {error}") from None


def _refuse_bare_file_name(game: Game, name: str) -> None:
    if fold(name.replace("_", "-")) not in map(fold, strategies_of(game)):
        for suffix, rest in (".toml", ""), (SUFFIX, ""), (".py", ":FUNCTION"):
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


def is_learned(game: Game, player: Player) -> bool:
    """A game file may have a strategy of its own by that name."""
    is_named_so = player.base == learned.NAME and player.plugin is None
    return player.learned is not None or (is_named_so and learned.NAME not in presets_of(game))


def read_learned(path: Path, rules: RuleSet, *, warns: bool = True) -> Network:
    """Warns if it learned another mode, or at a table of another size."""
    network = read_network(path)
    header, players = network.header, network.header.encoding.players
    if fold(header.game) != fold(rules.game.name):
        raise InputError(f"{path} learned to play {header.game}, not {rules.game.name}.")
    if header.guide is not None and not heuristic_of(rules.game):
        raise InputError(f"{path} leans on the game's own strategy, and it now has none.")
    if warns and (header.mode, players) != (rules.mode, rules.players):
        warn_once(
            f"{path} learned the {header.mode} mode at a table of {players}, so it will play the "
            f"{rules.mode} mode at a table of {rules.players} less well."
        )
    return network


def guide_for(rules: RuleSet, is_guided: bool = True) -> Player:
    """The player that a learner starts from."""
    if not is_guided or not (heuristic := heuristic_of(rules.game)):
        return read_player(rules, RANDOM)
    return weighted(rules, read_player(rules, DEFAULT), heuristic.as_guide)


def _training_with(rules: RuleSet, settings: Mapping[str, float]) -> Training:
    effort, seed, guided = (settings[name] for name in _TRAINING)
    if seed != int(seed) or seed < 0:
        raise InputError(f"seed must be a whole number from 0, not {seed:g}.")
    if guided not in (0, 1):
        raise InputError(f"guided must be 1, or 0 to learn without the heuristic; not {guided:g}.")
    return Training(rules, guide_for(rules, bool(guided)), effort=effort, seed=int(seed))


def learned_player(rules: RuleSet, network: Network, label: str = learned.NAME) -> Player:
    return weighted(rules, Player(label, learned.NAME, base=learned.NAME, learned=network), {})


def restored(
    rules: RuleSet,
    stored: StoredPlayer,
    plugin: Plugin | None = None,
    network: Network | None = None,
) -> Player:
    """The player that a run stored. Its own file is read again, unless given as `plugin`.

    A learned player needs its `network`.
    """
    plugin = plugin or (stored.plugin.unchanged() if stored.plugin else None)
    base = stored.base or stored.spec.partition(":")[0]
    player = Player(stored.label, stored.spec, base=base, plugin=plugin, learned=network)
    if is_learned(rules.game, player) and network is None:
        raise InputError(f"The learned player {stored.label!r} was not kept with these games.")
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
        if isinstance(player.learned, Network) and player.learned.header.guide is None:
            return None
        is_guided = player.base == search.NAME or is_learned(game, player)
        return presets_of(game).get(DEFAULT if is_guided else player.base)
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
    found, (usual, settings) = playing_by(rules.game, player), _settings(rules, player, weights)
    if _is_search(player):
        own = search.search_with({name: settings.pop(name) for name in search.SETTINGS})
        player = replace(player, search=own, behaviour=search.BEHAVIOUR)
    # A game's own weight may share its name with one of the search's settings.
    settings = usual | settings
    noise = settings.pop(NOISE, 0.0)
    if noise < 0:
        raise InputError(f"noise must not be negative, but is {noise:g}.")
    if found:
        player = replace(
            player,
            rate=found[0].entry_under(rules),
            weights=found[0].record(rules, settings),
            gives_chances=found[0].gives_chances,
        )
    return replace(player, noise=noise)


def _is_search(player: Player) -> bool:
    return player.base == search.NAME and player.plugin is None


def _settings(
    rules: RuleSet, player: Player, weights: Mapping[str, float]
) -> tuple[dict[str, float], dict[str, float]]:
    """Its usual weights, and all its settings once `weights` are laid over them."""
    found = playing_by(rules.game, player)
    usual = found[0].settings(found[1], rules.mode) if found else {}
    if isinstance(player.learned, Network):
        guide = former_weights(rules, player) | (player.learned.header.guide or {})
        usual = {name: guide.get(name, value) for name, value in usual.items()}
    if is_learned(rules.game, player):
        usual[NOISE] = 0.0
    settings = usual | (search.SETTINGS if _is_search(player) else {})
    if weights and not settings:
        raise InputError(f"{player.base} has no weights.")
    return usual, settings | {find(key, settings, "weight"): each for key, each in weights.items()}
