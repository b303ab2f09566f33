"""Declaring a rule value, a card's column or a deck, once, as a field of the game's record."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import Any

from ..compiled.records import Field
from ..contract.actions import MAX_ROWS
from ..contract.decks import MAX_CARDS
from ..contract.records import MAX_SEATS
from ..errors import InputError, fold
from .typed_text import plainly_typed, read_mark, read_switch, read_whole_number, squashed

# None is a blank cell: the column does not apply to that card.
Scalar = int | bool | str | None


class Source(StrEnum):
    RULEBOOK = "rulebook"
    DERIVED = "derived"
    ASSUMED = "assumed"
    USER = "user"


# The details of a value that settles a point which the rulebook leaves open.
RULING: dict[str, Any] = {"ruling": True, "source": Source.ASSUMED}


@dataclass(frozen=True, kw_only=True)
class Value(Field):
    """The declaration of a rule value, or of a column of cards.

    `cases` override `default` under conditions such as "advanced" or "players 5".
    `modes` are those that read the value (all, if empty). A `ruling` settles a point that the
    rulebook leaves open, except in the modes `printed_in`. An `optional` column may be blank.
    `title` is a singular noun phrase that can follow "the", as in "If the Prosperity target is 22";
    a game fills it in from the name.
    """

    description: str
    title: str = ""
    default: Scalar = None
    source: Source = Source.RULEBOOK
    cases: Mapping[str, Scalar] = field(default_factory=dict)
    modes: tuple[str, ...] = ()
    ruling: bool = False
    printed_in: tuple[str, ...] = ()
    optional: bool = False

    def parse(self, given: object) -> Scalar:
        """The value that a user's `given` stands for. Raises InputError if there is none."""
        raise NotImplementedError

    def parse_in(self, folder: Path, given: object) -> Scalar:
        """As `parse`, for what is written in a file that lies in `folder`."""
        return self.parse(given)

    def parse_cell(self, cell: str) -> Scalar:
        """As `parse`, for a cell of a card table that is not blank."""
        return self.parse(plainly_typed(cell))

    @property
    def blank(self) -> Scalar:
        """What a blank cell stands for. If that is None, only an optional column may have one."""
        return self.default if self.optional or self.default is not None else self.zero

    @property
    def zero(self) -> Scalar:
        """The value that means none of it, if there is one."""
        return None

    @property
    def allowed(self) -> str:
        raise NotImplementedError

    def stored(self, value: Any) -> Any:
        """What goes in the record."""
        return value or 0

    def applies_to(self, mode: str) -> bool:
        return not self.modes or mode in self.modes


@dataclass(frozen=True, kw_only=True)
class Number(Value):
    """A whole number. If it is assumed, the true value is taken to lie within `spread` of ours.

    `least_plausible` rules out what is allowed, but would not be printed on a real card, and
    the range is then cut as short on the other side. `follows` says how much this column moves for
    each 1 that another column of its card does, as a price follows the effect.
    """

    low: int
    high: int
    step: int = 1
    spread: int = 1
    least_plausible: int | None = None
    follows: Mapping[str, float] = field(default_factory=dict)

    @property
    def allowed(self) -> str:
        return f"{self.low} to {self.high}"

    def parse(self, given: object) -> int:
        number = read_whole_number(given)
        if number is None:
            raise InputError(f"must be a whole number from {self.allowed}, not {given!r}.")
        if not self.low <= number <= self.high:
            raise InputError(f"must be from {self.allowed}, not {number}.")
        return number

    @property
    def zero(self) -> int | None:
        return 0 if self.low <= 0 <= self.high else None

    def floor(self, value: int) -> int:
        """The least that a redrawn `value` can become."""
        return self.low if self.least_plausible is None else min(self.least_plausible, value)

    def plausible(self, value: int) -> tuple[int, int]:
        spread = min(self.spread, value - self.floor(value), self.high - value)
        return value - spread, value + spread


@dataclass(frozen=True, kw_only=True)
class Switch(Value):
    @property
    def allowed(self) -> str:
        return "true, false"

    def parse(self, given: object) -> bool:
        state = read_switch(given)
        if state is None:
            raise InputError(f"must be true or false, not {given!r}.")
        return state

    def parse_cell(self, cell: str) -> bool:
        state = read_mark(plainly_typed(cell))
        return self.parse(cell) if state is None else state

    @property
    def zero(self) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class Choice(Value):
    """One of an IntEnum's members, which users write in lower case with hyphens."""

    among: type[IntEnum]

    @property
    def choices(self) -> dict[str, int]:
        return {spelling(member): member.value for member in self.among}

    @property
    def allowed(self) -> str:
        return ", ".join(self.choices)

    def parse(self, given: object) -> str:
        written = "-".join(str(given).replace("_", " ").split())
        # "Action/Attack" is action-attack, but "+1 card" and "-1 card" must not become one.
        joined = re.sub(r"(?<=\w)[-/,&+\u2013\u2014]+(?=\w)", "", fold(written)).removesuffix(".")
        fitting = [name for name in self.choices if fold(name) == fold(written)]
        fitting = fitting or [name for name in self.choices if squashed(name) == joined]
        if len(fitting) != 1:
            raise InputError(f"must be one of {self.allowed}; not {given!r}.")
        return fitting[0]

    @property
    def zero(self) -> str | None:
        return "none" if "none" in self.choices else None

    def stored(self, value: Any) -> int:
        return 0 if value is None else self.choices[value]


@dataclass(frozen=True, kw_only=True)
class Reference(Value):
    """The name of a card in `deck`. The record holds its row, or -1 for a blank."""

    deck: str

    @property
    def allowed(self) -> str:
        return f"a name in {self.deck}"

    def parse(self, given: object) -> str:
        return " ".join(str(given).split())

    def parse_cell(self, cell: str) -> str:
        """A card's name stays as it was typed, since it is the user's own."""
        return self.parse(cell)


@dataclass(frozen=True, kw_only=True)
class DeckField(Field):
    description: str
    stock: str
    most_cards: int
    modes: tuple[str, ...]
    check: Callable[[Any], Iterable[str]]


def spelling(member: IntEnum) -> str:
    return member.name.lower().replace("_", "-")


def in_words(name: str) -> str:
    return " ".join(name.replace("_", " ").split())


def number(
    description: str,
    default: int | None = None,
    *,
    within: tuple[int, int],
    per_seat: bool = False,
    **details: Any,
) -> Any:
    """A whole number; with `per_seat`, a list with one for each seat."""
    shape = (MAX_SEATS,) if per_seat else ()
    low, high = within
    return Number(
        description=description, default=default, low=low, high=high, shape=shape, **details
    )


def switch(description: str, default: bool | None = None, **details: Any) -> Any:
    return Switch(description=description, default=default, **details)


def choice(description: str, default: IntEnum | type[IntEnum], **details: Any) -> Any:
    """A rule value gives its default member; a card's column gives the enum itself."""
    if isinstance(default, IntEnum):
        details |= {"among": type(default), "default": spelling(default)}
    else:
        details |= {"among": default}
    return Choice(description=description, **details)


def reference(description: str, deck: str, **details: Any) -> Any:
    return Reference(description=description, deck=deck, **details)


def deck(
    description: str,
    *,
    stock: str,
    most_cards: int = MAX_CARDS,
    modes: tuple[str, ...] = (),
    check: Callable[[Any], Iterable[str]] = lambda card: (),
) -> Any:
    """A list of cards, read from `<field>.csv` and sorted by name.

    `stock` names the `Stock` field that is to receive its physical cards. `check` yields what
    is wrong between one card's columns.
    """
    shape = (min(most_cards, MAX_ROWS),)
    return DeckField(
        description=description,
        stock=stock,
        most_cards=most_cards,
        modes=modes,
        shape=shape,
        check=check,
    )


def copies(description: str = "How many are in the deck.", **details: Any) -> Any:
    """The column that every deck has."""
    details.setdefault("title", "number of copies")
    details.setdefault("least_plausible", 1)
    return number(description, 1, within=(0, MAX_CARDS), **details)


def round_cap(default: int) -> Any:
    """The `max_rounds` that every game has."""
    return number(
        "A game still going after this many rounds ends as stalled. Ours, not a rule of the game.",
        default,
        title="round cap",
        within=(1, 500),
        source=Source.ASSUMED,
        spread=0,
    )
