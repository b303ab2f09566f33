"""What can stand on the right of a field's `=` in a game file."""

from dataclasses import dataclass
from enum import IntEnum
from math import prod
from typing import Any

from ..compiled.records import Field
from ..contract.actions import MAX_ROWS
from ..errors import InputError
from ..rules import values

LARGEST_NUMBER = 10**9
LONGEST_LIST = 30_000


@dataclass(frozen=True, kw_only=True)
class Hand(Field):
    deck: str


def is_whole(*numbers: object) -> bool:
    return all(isinstance(each, int) and not isinstance(each, bool) for each in numbers)


def _described(description: object, example: str) -> str:
    if not isinstance(description, str):
        raise InputError(f"A description comes first, as in kit.{example}.")
    return description


def array(*lengths: int) -> Any:
    """A list of fixed length, or with two lengths a list of lists."""
    if not lengths or not is_whole(*lengths) or min(lengths) < 1 or prod(lengths) > LONGEST_LIST:
        raise InputError(f"kit.array takes a length, for 1 to {LONGEST_LIST:,} items in all.")
    return Field(shape=lengths)


def number(
    description: str,
    default: int | None = None,
    *,
    within: tuple[int, int] = (0, 1_000_000),
    step: int = 1,
    per_seat: bool = False,
) -> Any:
    """A whole number that can be changed. `step` is the change that `sensitivity` tries."""
    description = _described(description, 'number("Points needed to win.", 100)')
    is_pair = isinstance(within, tuple | list) and len(within) == 2 and is_whole(*within)
    if not is_pair or not -LARGEST_NUMBER <= within[0] <= within[1] <= LARGEST_NUMBER:
        raise InputError(
            f"within must be (lowest, highest), two whole numbers no more than "
            f"{LARGEST_NUMBER:,} from 0; not {within!r}."
        )
    if default is not None and not (is_whole(default) and within[0] <= default <= within[1]):
        raise InputError(f"The default must be a whole number within={within}, not {default!r}.")
    if not is_whole(step) or step < 1:
        raise InputError(f"step must be a whole number from 1, not {step!r}.")
    return values.number(description, default, within=within, step=step, per_seat=per_seat)


def switch(description: str, default: bool | None = None) -> Any:
    """A rule that is on or off."""
    description = _described(description, 'switch("Ties are replayed.", False)')
    if not isinstance(default, bool | None):
        raise InputError(f"A switch is True or False, not {default!r}.")
    return values.switch(description, default)


def choice(description: str, default: IntEnum | type[IntEnum]) -> Any:
    """One member of an IntEnum. A rule gives its default, and a card's column the enum itself."""
    description = _described(description, 'choice("Who starts.", Start.YOUNGEST)')
    if not issubclass(default if isinstance(default, type) else type(default), IntEnum):
        raise InputError(f"A choice is among the members of an IntEnum, not {default!r}.")
    return values.choice(description, default)


def deck(description: str) -> Any:
    """A table of cards, read from the file beside the game that is named after the field."""
    return values.deck(_described(description, 'deck("The treasures.")'), stock="")


def hand(deck: str) -> Any:
    """How many of each row of `deck` the seat to move holds. It is filled in for you."""
    return Hand(shape=(MAX_ROWS,), deck=deck)
