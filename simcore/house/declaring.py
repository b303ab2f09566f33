"""What a house rule can declare at the top of its file."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from types import FunctionType
from typing import Any

from ..errors import InputError, find
from ..rules import values
from ..rules.values import Source, Value, spelling
from .records import Wins

LARGEST_NUMBER = 1_000_000
MOST_USES = 1000


@dataclass(frozen=True)
class Column:
    decks: tuple[str, ...]
    value: Value


@dataclass(frozen=True)
class Counter:
    description: str
    per_seat: bool


@dataclass(frozen=True)
class AddedAction:
    effect: FunctionType
    when: FunctionType | None
    per_turn: int


@dataclass(frozen=True)
class AddedEnding:
    test: FunctionType
    wins: Wins


def _is_whole(*numbers: object) -> bool:
    return all(type(each) is int and abs(each) <= LARGEST_NUMBER for each in numbers)


def _described(description: object) -> str:
    if not isinstance(description, str):
        raise InputError(f"A description in quotes is needed here, not {description!r}.")
    return description


def number(
    description: str, default: int, *, within: tuple[int, int] = (0, 10_000), step: int = 1
) -> Any:
    """A whole number that `--set` and the experiments can change."""
    is_pair = isinstance(within, tuple | list) and len(within) == 2
    if not is_pair or not _is_whole(*within, default, step) or step < 1:
        raise InputError(
            f"The default, step and within=(lowest, highest) must be whole numbers, no more than "
            f"{LARGEST_NUMBER:,} from 0, and step must be at least 1."
        )
    if not within[0] <= default <= within[1]:
        raise InputError(f"The default, {default}, must lie within={within}.")
    return values.number(
        _described(description), default, within=within, step=step, source=Source.USER
    )


def switch(description: str, default: bool) -> Any:
    """A part of the rule that is on or off."""
    if not isinstance(default, bool):
        raise InputError(f"A switch is True or False, not {default!r}.")
    return values.switch(_described(description), default, source=Source.USER)


def column(
    decks: str | tuple[str, ...],
    description: str,
    *,
    within: tuple[int, int] = (-10_000, 10_000),
    step: int = 1,
) -> Column:
    """A whole number on each card of some decks. A blank counts as 0."""
    lowest = within[0] if isinstance(within, tuple | list) and within else 0
    value = replace(number(description, lowest, within=within, step=step), default=None)
    names = decks if isinstance(decks, tuple | list) else (decks,)
    return Column(tuple(map(str, names)), replace(value, optional=True))


def counter(description: str, *, per_seat: bool = False) -> Counter:
    """A whole number that starts each game at 0, or a list with one for each seat."""
    return Counter(_described(description), bool(per_seat))


def action(
    effect: Any = None, *, when: Any = None, per_turn: int = 1
) -> AddedAction | Callable[[Any], AddedAction]:
    """Marks a function as an action that a player may take on their turn."""
    if not _is_whole(per_turn) or not 1 <= per_turn <= MOST_USES:
        raise InputError(f"per_turn must be a whole number from 1 to {MOST_USES:,}.")
    if not isinstance(when, FunctionType | None) or not isinstance(effect, FunctionType | None):
        raise InputError("Write @game.action, or @game.action(when=FUNCTION), above a function.")
    if effect is None:
        return lambda effect: AddedAction(effect, when, per_turn)
    return AddedAction(effect, when, per_turn)


def ending(
    test: Any = None, *, wins: str = "highest-score"
) -> AddedEnding | Callable[[Any], AddedEnding]:
    """Marks a function that says whether the game is now over."""
    choices = {spelling(member): member for member in Wins}
    who = choices[find(str(wins).replace("_", "-"), choices, "choice for wins")]
    if not isinstance(test, FunctionType | None):
        raise InputError('Write @game.ending, or @game.ending(wins="nobody"), above a function.')
    return (lambda test: AddedEnding(test, who)) if test is None else AddedEnding(test, who)
