"""A designer's scoring function, `name(state, rules, action, weight=1.0)`, as a heuristic."""

from collections.abc import Callable
from functools import cache

from ..simcore.errors import InputError
from ..simcore.game import Game
from .heuristic import Heuristic


@cache
def heuristic_from(function: Callable[..., float], game: Game) -> Heuristic:
    """Its one preset, "balanced", is described by the function's docstring."""
    raise InputError("Scoring functions are not supported yet.")
