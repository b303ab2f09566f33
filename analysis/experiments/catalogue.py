"""What there is to play, and what can be changed."""

from typing import TYPE_CHECKING, Any

from ...simcore.registry import find_game, game_names
from ...simcore.rules.book import built_in
from ...simcore.rules.ruleset import RuleSet
from ...strategies.heuristic import DEFAULT, NOISE
from ...strategies.lineup import heuristic_of, strategies_of

if TYPE_CHECKING:
    import pandas as pd


def describe_games() -> list[dict[str, Any]]:
    described = []
    for game in map(find_game, game_names()):
        heuristic = heuristic_of(game)
        meanings = {name: weight.description for name, weight in heuristic.declared.items()}
        meanings[NOISE] = "The most that chance adds to a score; more makes a weaker player."
        usual = heuristic.settings(DEFAULT, game.modes[0].name)
        modes = [
            {
                "name": mode.name,
                "description": mode.description,
                "players": list(mode.players),
                "default_players": mode.default_players,
                "roles": list(
                    RuleSet(built_in(game), mode.name, mode.default_players, game.name).roles
                ),
            }
            for mode in game.modes
        ]
        described.append(
            {
                "name": game.name,
                "title": game.title,
                "description": game.description,
                "modes": modes,
                "strategies": strategies_of(game),
                "weights": {
                    name: {"default": usual[name], "description": meaning}
                    for name, meaning in meanings.items()
                },
            }
        )
    return described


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
