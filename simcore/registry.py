"""Finding the built-in games."""

import importlib
import pkgutil

from . import games
from .errors import find
from .game import Game


def game_names() -> list[str]:
    return sorted(found.name.replace("_", "-") for found in pkgutil.iter_modules(games.__path__))


def find_game(name: str) -> Game:
    folder = find(name.replace("_", "-"), game_names(), "game").replace("-", "_")
    game: Game = importlib.import_module(f"{games.__name__}.{folder}").GAME
    return game
