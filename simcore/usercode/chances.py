"""Strategies that give each action a chance of being played, instead of a score."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


def chances(strategy: F) -> F:
    """Mark a strategy, so that each action is played in proportion to the number that it gets."""
    vars(strategy)["__gives_chances__"] = True
    return strategy


def gives_chances(strategy: Callable[..., Any]) -> bool:
    return hasattr(strategy, "__gives_chances__")
