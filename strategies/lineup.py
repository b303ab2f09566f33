"""From what `-s` takes, [LABEL=]NAME[:weight=value,...], to the players at a table."""

import importlib
import inspect
import math
import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import cycle, islice
from pathlib import Path

from ..simcore.compiled.kernels import Entry
from ..simcore.errors import InputError, find
from ..simcore.game import Game
from ..simcore.match import Player
from ..simcore.rules.ruleset import RuleSet
from .heuristic import NOISE, Heuristic

RANDOM = "random"
DEFAULT = "balanced"
LARGEST_WEIGHT = 1e6
LONGEST_LABEL = 200
_SPEC = re.compile(r"(?:(?P<label>[^:]+)=)?(?P<spec>(?P<name>[^=:]*)(?::(?P<weights>.*))?)", re.S)


def heuristic_of(game: Game) -> Heuristic:
    found: Heuristic = importlib.import_module(f".{game.folder.name}", __package__).HEURISTIC
    return found


def strategies_of(game: Game) -> dict[str, str]:
    """Each strategy's name and description."""
    presets = {name: preset.description for name, preset in heuristic_of(game).presets.items()}
    return {**presets, RANDOM: "Picks evenly among the legal actions at every decision."}


@cache
def _compiled(game: Game) -> Entry:
    rate = heuristic_of(game).rate
    folder = Path(inspect.getfile(rate)).parent
    own = [] if folder == Path(__file__).parent else folder.rglob("*.py")
    return Entry(rate, f"the players of {game.title}", writes=(4,), sources=[*game.sources, *own])


def line_up(rules: RuleSet, strategies: str | Iterable[str] = ()) -> list[Player]:
    """One player for each seat; the strategies are repeated in order to fill the table."""
    specs = [strategies] if isinstance(strategies, str) else list(strategies)
    if len(specs) > rules.players:
        raise InputError(
            f"{len(specs)} strategies were named for {rules.players} seats, so some would never "
            "play. Name fewer, or seat more players."
        )
    players = [read_player(rules, spec) for spec in specs or [DEFAULT]]
    return list(islice(cycle(players), rules.players))


def read_player(rules: RuleSet, text: str) -> Player:
    match = _SPEC.fullmatch(text.strip())
    try:
        if match is None or len(match["label"] or "") > LONGEST_LABEL:
            raise InputError("A strategy is written NAME, NAME:weight=2,noise=0.1 or LABEL=NAME.")
        if "," in match["name"]:
            raise InputError("Give each strategy its own -s.")
        name = find(match["name"].replace("_", "-"), strategies_of(rules.game), "strategy")
        weights = _read_weights(match["weights"] or "")
        spec = f"{name}:{match['weights'].strip()}" if weights else name
        return make_player(rules, " ".join((match["label"] or spec).split()), spec, weights)
    except InputError as error:
        raise InputError(f"Strategy {text!r}: {error}") from None


def make_player(rules: RuleSet, label: str, spec: str, weights: Mapping[str, float]) -> Player:
    """The preset that `spec` starts with, with `weights` laid over it."""
    name = spec.partition(":")[0]
    if name == RANDOM:
        if weights:
            raise InputError("random has no weights.")
        return Player(label, spec)
    heuristic = heuristic_of(rules.game)
    settings = heuristic.settings(name, rules.mode)
    settings |= {find(key, settings, "weight"): value for key, value in weights.items()}
    noise, record = settings.pop(NOISE), heuristic.weights()
    if noise < 0:
        raise InputError(f"noise must not be negative, but is {noise:g}.")
    for key, value in settings.items():
        setattr(record, key, value)
    return Player(label, spec, _compiled(rules.game), record, noise)


def _read_weights(text: str) -> dict[str, float]:
    weights = {}
    for pair in filter(str.strip, text.split(",")):
        name, _, given = pair.partition("=")
        try:
            value = float(given)
        except ValueError:
            value = math.nan
        if not abs(value) <= LARGEST_WEIGHT:
            raise InputError(
                f"{pair.strip()!r} should be a weight and a number within a million of 0, "
                "as in noise=0.5."
            )
        weights[name.strip().replace("-", "_")] = value
    return weights
