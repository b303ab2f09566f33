"""What a designer's strategy sees of a built-in game.

A game's own records have spare room and may change. Each game's `view.py` instead declares a few
readable fields, which are public and kept for good, and two kernels that fill them.
"""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

from ..simcore.compiled.checked.lists import CountedList
from ..simcore.compiled.checked.words import WordView
from ..simcore.compiled.kernels import Entry
from ..simcore.compiled.pointers import call, clear, shifted
from ..simcore.compiled.records import Field, Record, array, offset_of, size_of
from ..simcore.compiled.scratch import scratch
from ..simcore.compiled.views import WHOLE_NUMBER, ListView, RecordView, view_of
from ..simcore.contract.actions import NO_CARD, Options, Scores, card_id
from ..simcore.contract.game import Game
from ..simcore.rules.ruleset import RuleSet
from ..simcore.rules.values import Choice, Number, Switch, spelling
from .heuristic import DEFAULT, NOISE, Heuristic, weight
from .saved import FIRST_FORMAT, FORMAT

# The number behind the empty word, and the place in a list of what is not there.
NOTHING = -1
_SCORE_BYTES = 8

Words = Mapping[int, str]


@dataclass(frozen=True, kw_only=True)
class Shown(Field):
    """With `words` or `decks`, the field is read as one of those words or cards' names."""

    words: Words | None = None
    decks: tuple[str, ...] = ()


def word(*members: IntEnum | str, optional: bool = False) -> Any:
    """A member stands for its value, and a name for its place."""
    words = dict(
        (place, member) if isinstance(member, str) else (member.value, spelling(member))
        for place, member in enumerate(members)
    )
    return Shown(words={NOTHING: "", **words} if optional else words)


def card_name(*decks: str) -> Any:
    return Shown(decks=decks)


class Several(Record):
    """A subclass adds a list called `items`, of which a strategy sees the first `count`."""

    count: int


def _record_of(name: str, fields: Mapping[str, Any], **shapes: Any) -> Any:
    return type(name, (Record,), {"__annotations__": fields, **shapes})


@dataclass(frozen=True, eq=False)
class GameView:
    """`show(view, state, rules)` and `describe(view, state, rules, action)` start from zeroes.

    `action` must have a field `balanced`, which is filled here.
    """

    game: Game
    usual: Heuristic
    state: type[Record]
    action: type[Record]
    show: Callable[..., None]
    describe: Callable[..., None]

    @cached_property
    def header(self) -> Any:
        """What comes before a strategy's own weights."""
        fields = {"_scorer": int, "_usual": int, "_weights": self.usual.weights}
        about = "The strategy format whose balanced gives action.balanced."
        edition = weight(about, FORMAT, within=(FORMAT, FORMAT), formerly=FIRST_FORMAT)
        return _record_of("Header", fields | {"balanced_format": int}, balanced_format=edition)

    @cached_property
    def _one_option(self) -> Any:
        action: Any = self.action
        return _record_of("Option", {"count": int, "actions": list[action]}, actions=array(1))

    @cached_property
    def entry(self) -> Entry:
        seen_state, one_option, action_bytes = self.state, self._one_option, size_of(self.action)
        show, describe = self.show, self.describe

        def rate(state: Any, rules: Any, header: Any, options: Options, scores: Scores) -> None:
            call(header._usual, (state, rules, header._weights, options, scores))
            seen, one = scratch(seen_state), scratch(one_option)
            show(seen, state, rules)
            one.count = 1
            for option in range(options.count):
                action = one.actions[0]
                clear(action, action_bytes)
                describe(action, state, rules, options.actions[option])
                action.balanced = scores.of[option]
                score = shifted(scores, option * _SCORE_BYTES)
                call(header._scorer, (seen, rules, header, one, score))

        game = self.game
        rate.__annotations__ |= {"state": game.state, "rules": game.rules, "header": self.header}
        return Entry(rate, f"a strategy's view of {game.title}", writes=(4,))

    def connect(self, header: Any, rules: RuleSet, scorer: Entry) -> None:
        settings = self.usual.settings(DEFAULT, rules.mode)
        if header.balanced_format == FIRST_FORMAT:
            settings |= self.usual.former_settings(rules.mode)
        del settings[NOISE]
        header._scorer, header._usual = scorer.address, self.usual.entry.address
        header._weights = self.usual.record(rules, settings)

    def types_under(self, rules: RuleSet) -> tuple[Any, Any, Any]:
        """How a strategy sees the state, the rules and an option. Cards' names are part of it."""
        return _seen(self.state, rules), _values(self.game), _seen(self._one_option, rules)


def view_of_game(game: Game) -> GameView | None:
    """None for a designer's game, whose strategies read its own records."""
    if game.plugin or game.strategies:
        return None
    view: GameView = importlib.import_module(f".{game.folder.name}.view", __package__).VIEW
    return view


def _seen(stored: Any, rules: RuleSet, name: str = "", declared: Field | None = None) -> Any:
    if isinstance(declared, Shown):
        return WordView(name, declared.words or _card_names(rules, declared.decks))
    if issubclass(stored, Several):
        items = stored._layout["items"]
        return CountedList(name, _seen(items._type_, rules), items._length_, size_of(items._type_))
    if issubclass(stored, Record):
        slots = {
            field: (
                offset_of(stored, field),
                _seen(kind, rules, field, stored._declared.get(field)),
            )
            for field, kind in stored._layout.items()
        }
        return RecordView(stored.__name__, size_of(stored), slots, False)
    if hasattr(stored, "_length_"):
        item = stored._type_
        return ListView(name, _seen(item, rules), stored._length_, size_of(item), False)
    return view_of(stored, False)


def _card_names(rules: RuleSet, decks: tuple[str, ...]) -> Words:
    return {NO_CARD: ""} | {
        card_id(list(rules.game.decks).index(deck), row): name
        for deck in decks
        for row, name in enumerate(rules.names(deck))
    }


def _values(game: Game) -> RecordView:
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
    return RecordView("Rules", size_of(game.rules), slots, False)
