"""What there is to play, and what can be changed."""

from typing import TYPE_CHECKING, Any

from ...simcore.contract.game import Game
from ...simcore.registry import find_game, game_names
from ...simcore.rules.book import RuleBook, built_in
from ...simcore.rules.loading import load_rules
from ...simcore.rules.ruleset import RuleSet
from ...strategies.heuristic import DEFAULT, NOISE
from ...strategies.lineup import heuristic_of, strategies_of

if TYPE_CHECKING:
    import pandas as pd


def describe_games(source: str | None = None) -> list[dict[str, Any]]:
    """The built-in games, or else the one that `source` is the rules of."""
    if source is not None:
        return [_described(load_rules(source).book)]
    return [_described(built_in(find_game(name))) for name in game_names()]


def _described(book: RuleBook) -> dict[str, Any]:
    game = book.game
    modes = [
        {
            "name": mode.name,
            "description": mode.description,
            "players": list(mode.players),
            "default_players": mode.default_players,
            "roles": list(RuleSet(book, mode.name, mode.default_players, game.name).roles),
        }
        for mode in game.modes
    ]
    return {
        "name": game.name,
        "title": game.title,
        "description": game.description,
        "modes": modes,
        "strategies": strategies_of(game),
        "weights": _weights_of(game),
    }


def _weights_of(game: Game) -> dict[str, dict[str, Any]]:
    if (heuristic := heuristic_of(game)) is None:
        return {}
    meanings = {name: weight.description for name, weight in heuristic.declared.items()}
    meanings[NOISE] = "The most that chance adds to a score; more makes a weaker player."
    usual = heuristic.settings(DEFAULT, game.modes[0].name)
    return {
        name: {"default": usual[name], "description": meaning} for name, meaning in meanings.items()
    }


def describe_values(rules: RuleSet) -> dict[str, dict[str, Any]]:
    return {
        path: {
            "value": sourced.value,
            "source": sourced.source.value,
            "allowed": sourced.declared.allowed,
            "plausible": sourced.plausible,
            "step": getattr(sourced.declared, "step", None),
            "ruling": sourced.declared.ruling,
            "description": sourced.declared.description,
        }
        for path, sourced in rules.values.items()
    }


def games() -> "pd.DataFrame":
    """The built-in games: a row for each mode, with its player counts, roles and strategies."""
    import pandas as pd

    return pd.DataFrame(
        {
            "game": game["name"],
            "mode": mode.pop("name"),
            **mode,
            "strategies": [*game["strategies"]],
        }
        for game in describe_games()
        for mode in game["modes"]
    )


def rule_values(rules: RuleSet) -> "pd.DataFrame":
    """Every path that `changes` can set, with its value, source, range and description."""
    import pandas as pd

    return pd.DataFrame.from_dict(describe_values(rules), orient="index").rename_axis("path")
