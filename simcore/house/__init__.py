"""House rules: small files of functions that are laid over a built-in game.

A file begins `from tippingpoint.simcore.house import GAME as game`, with the game's name in
underscores. docs/house-rules.md describes what that gives.
"""

from types import ModuleType

from ..registry import find_game, game_names
from .toolbox import toolbox_of


def __getattr__(name: str) -> ModuleType:
    if name.replace("_", "-") not in game_names():
        raise AttributeError(name)
    return toolbox_of(find_game(name))
