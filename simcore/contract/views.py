"""What a designer's strategy or house rule sees of a built-in game.

A game's own records have spare room and may change. Each game's `view.py` instead declares a few
readable fields, which are public and kept for good, and two kernels that fill them.
"""

import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from ..compiled.checked.lists import CountedList
from ..compiled.checked.words import WordView
from ..compiled.records import Field, Record, array, offset_of, size_of
from ..compiled.views import WHOLE_NUMBER, ListView, RecordView, view_of
from ..rules.values import Choice, Number, Switch, spelling
from .actions import NO_CARD, card_id
from .game import Game

if TYPE_CHECKING:
    from ..rules.ruleset import RuleSet

# The number behind the empty word, and the place in a list of what is not there.
NOTHING = -1
MAX_TOTALS = 8

Words = Mapping[int, str]


@dataclass(frozen=True, kw_only=True)
class Shown(Field):
    """With `words` or `decks`, the field is read as one of those words or cards' names."""

    words: Words | None = None
    decks: tuple[str, ...] = ()


def word(*members: IntEnum | str, optional: bool = False) -> Any:
    """A field that is read as a word. An enum member stands for its value, a text for its place."""
    words = dict(
        (place, member) if isinstance(member, str) else (member.value, spelling(member))
        for place, member in enumerate(members)
    )
    return Shown(words={NOTHING: "", **words} if optional else words)


def card_name(*decks: str) -> Any:
    return Shown(decks=decks)


class Several(Record):
    """A subclass adds a list called `items`, of which a designer sees the first `count`."""

    count: int


class Seat(Record):
    """A player. The game knows them by `_who`, and `_totals` sum house rules' own columns."""

    seat: int
    _who: int
    _totals: list[int] = array(MAX_TOTALS)


@dataclass(frozen=True, eq=False)
class GameView:
    """The records that a designer reads, and the two kernels that fill them.

    `show(view, state, rules, me)` sets every field, and `me` may be NOBODY for whoever decides.
    `describe(view, state, rules, action)` starts from zeroes. `action` must have the fields `kind`,
    `card`, `amount` and `balanced`.
    """

    state: type[Record]
    action: type[Record]
    show: Callable[..., None]
    describe: Callable[..., None]


def module_of(game: Game, name: str) -> Any:
    """One of a built-in game's modules that is imported only when it is needed."""
    return importlib.import_module(f"..games.{game.folder.name}.{name}", __package__)


def card_names(rules: "RuleSet", decks: Sequence[str]) -> Words:
    return {NO_CARD: ""} | {
        card_id(list(rules.game.decks).index(deck), row): name
        for deck in decks
        for row, name in enumerate(rules.names(deck))
    }


@dataclass(frozen=True)
class Reader:
    """Gives the type through which a designer reads a record of a view.

    `more_words` are added to the fields of those names. A house rule gives the names of `totals`.
    """

    rules: "RuleSet"
    more_words: Mapping[str, Words]
    totals: Sequence[str] | None = None

    def type_of(self, stored: Any, name: str = "", declared: Field | None = None) -> Any:
        if isinstance(declared, Shown):
            words = declared.words or card_names(self.rules, declared.decks)
            return WordView(name, {**self.more_words.get(name, {}), **words})
        if issubclass(stored, Several):
            items = stored._layout["items"]
            item = items._type_
            return CountedList(name, self.type_of(item), items._length_, size_of(item))
        if issubclass(stored, Record):
            return RecordView(stored.__name__, size_of(stored), self.slots_of(stored), False)
        if hasattr(stored, "_length_"):
            item = stored._type_
            return ListView(name, self.type_of(item), stored._length_, size_of(item), False)
        return view_of(stored, False)

    def slots_of(self, stored: Any) -> dict[str, tuple[int, Any]]:
        slots = {
            name: (offset_of(stored, name), self.type_of(kind, name, stored._declared.get(name)))
            for name, kind in stored._layout.items()
            if not name.startswith("_")
        }
        if issubclass(stored, Seat) and self.totals is not None:
            slots["_who"] = offset_of(stored, "_who"), WHOLE_NUMBER
            first = offset_of(stored, "_totals")
            for place, name in enumerate(self.totals):
                slots[name] = first + 8 * place, WHOLE_NUMBER
        return slots


def value_slots(game: Game) -> dict[str, tuple[int, Any]]:
    """The rule values that are one number, switch or choice, under the names that --set takes."""
    record: Any = game.rules
    whole = view_of(record, False).slots
    modes = WordView("mode", dict(enumerate(mode.name for mode in game.modes)))
    slots = {"players": whole["players"], "mode": (whole["mode"][0], modes)}
    for name, value in game.values.items():
        offset, stored = whole[name]
        if isinstance(value, Choice) and stored == WHOLE_NUMBER:
            slots[name] = offset, WordView(name, {n: text for text, n in value.choices.items()})
        elif isinstance(value, Number | Switch) and not value.shape:
            slots[name] = offset, stored
    return slots
