"""What can stand on the right of a field's `=` in a game file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from math import prod
from typing import Any

from ..compiled.records import Field
from ..contract.actions import MAX_ROWS
from ..contract.records import MAX_SEATS, NOBODY
from ..errors import InputError
from ..rules import values
from ..rules.columns import Decimal, Tags, Text
from .moves import EVERYONE, OWNER

LARGEST_NUMBER = 10**9
LONGEST_LIST = 30_000


@dataclass(frozen=True, kw_only=True)
class Hand(Field):
    deck: str


@dataclass(frozen=True, kw_only=True)
class PerSeat(Field):
    pass


@dataclass(frozen=True, kw_only=True)
class PileField(Field):
    seen_by: int
    ordered: bool
    holds: tuple[str, ...]
    refill: str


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


def per_seat(*lengths: int) -> Any:
    """A list with an item for each seat at the table. With `lengths`, each item is a list."""
    return PerSeat(shape=array(MAX_SEATS, *lengths).shape)


def pile(
    seen_by: int, *, ordered: bool = False, holds: str | Sequence[str] = (), refill: str = ""
) -> Any:
    """A place for cards, whose faces are `seen_by` EVERYONE, its OWNER or NOBODY.

    At the start it `holds` all the cards of these decks, shuffled. When it runs out, the pile
    called `refill` is shuffled to replace it.
    """
    if seen_by not in (EVERYONE, OWNER, NOBODY):
        raise InputError(
            f"A pile is seen by kit.EVERYONE, kit.OWNER or kit.NOBODY, not {seen_by!r}."
        )
    decks = tuple(holds) if isinstance(holds, list | tuple) else (holds,)
    if not isinstance(ordered, bool) or not all(isinstance(each, str) for each in (*decks, refill)):
        raise InputError('A pile is written as kit.pile(kit.NOBODY, ordered=True, holds="cards").')
    return PileField(seen_by=seen_by, ordered=ordered, holds=tuple(map(str, decks)), refill=refill)


def number(
    description: str,
    default: int | None = None,
    *,
    within: tuple[int, int] = (0, 1_000_000),
    step: int = 1,
    per_seat: bool = False,
    title: str = "",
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
    return values.number(
        description, default, within=within, step=step, per_seat=per_seat, title=title
    )


def switch(description: str, default: bool | None = None, *, title: str = "") -> Any:
    """A rule that is on or off."""
    description = _described(description, 'switch("Ties are replayed.", False)')
    if not isinstance(default, bool | None):
        raise InputError(f"A switch is True or False, not {default!r}.")
    return values.switch(description, default, title=title)


def choice(description: str, default: IntEnum | type[IntEnum], *, title: str = "") -> Any:
    """One member of an IntEnum. A rule gives its default, and a card's column the enum itself."""
    description = _described(description, 'choice("Who starts.", Start.YOUNGEST)')
    if not issubclass(default if isinstance(default, type) else type(default), IntEnum):
        raise InputError(f"A choice is among the members of an IntEnum, not {default!r}.")
    return values.choice(description, default, title=title)


def decimal(
    description: str,
    default: float | None = None,
    *,
    within: tuple[float, float] = (0, 1_000_000),
    title: str = "",
) -> Any:
    """A number that need not be whole."""
    description = _described(description, 'decimal("Its weight.", 1.5)')
    ends = within if isinstance(within, tuple | list) else ()
    if len(ends) != 2 or not all(isinstance(end, int | float) for end in ends) or ends[0] > ends[1]:
        raise InputError(f"within must be (lowest, highest), not {within!r}.")
    declared = Decimal(description=description, low=ends[0], high=ends[1], title=title)
    try:
        return declared if default is None else replace(declared, default=declared.parse(default))
    except InputError as error:
        raise InputError(f"The default {error}") from None


def text(description: str) -> Any:
    """A card's column of text, which code can compare with a text in quotes."""
    return Text(description=_described(description, 'text("Its suit.")'))


def tags(description: str) -> Any:
    """A card's column of words with commas between them, as in `"attack" in card.tags`."""
    return Tags(description=_described(description, 'tags("Its types.")'))


def deck(description: str) -> Any:
    """A table of cards, read from the file beside the game that is named after the field."""
    return values.deck(_described(description, 'deck("The treasures.")'), stock="")


def hand(deck: str) -> Any:
    """How many of each row of `deck` the seat to move holds. It is filled in for you."""
    return Hand(shape=(MAX_ROWS,), deck=deck)
