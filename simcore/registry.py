"""Finding a game: one that is built in, or one in a designer's file."""

import importlib
import os
import pkgutil
from functools import cache

from . import games
from .contract.game import Game
from .errors import find
from .usercode.plugins import Plugin, read_plugin


def game_names() -> list[str]:
    return sorted(found.name.replace("_", "-") for found in pkgutil.iter_modules(games.__path__))


def find_game(name: str) -> Game:
    folder = find(name.replace("_", "-"), game_names(), "game").replace("-", "_")
    game: Game = importlib.import_module(f"{games.__name__}.{folder}").GAME
    return game


@cache
def game_in(plugin: Plugin) -> Game:
    """From the plug-in's source alone: no file is read."""
    from .kit.building import build

    return build(plugin)


def game_in_file(path: str | os.PathLike[str]) -> Game:
    return game_in(read_plugin(path))
