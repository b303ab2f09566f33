"""One thread's memory for a rule set under house rules, and the types through which they read it.

The table, the rule values and the cards lie at fixed distances in one block. So a rule reaches
them all from its `state`, and a variable that it keeps across a question is a place in that block.
"""

import ctypes
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from ..compiled.checked.words import WordView
from ..compiled.records import offset_of, record_in, size_of
from ..compiled.views import SCALARS, WHOLE_NUMBER, ListView, RecordView, view_of
from ..contract.actions import NO_CARD, card_id
from ..contract.records import FIRST_ENDING, NOBODY
from ..contract.views import NOTHING, Reader, Words, card_names, value_slots
from ..errors import fold
from ..rules.values import Choice, Reference, Scalar, Value, spelling
from .records import (
    FIRST_KIND,
    MAX_PHASES,
    Call,
    Counters,
    HousePlan,
    HouseWorkspace,
    Room,
    VerbCall,
)

if TYPE_CHECKING:
    from ..rules.ruleset import RuleSet
    from .building import House

_WORD = 8
Slots = dict[str, tuple[int, Any]]


def words_under_house_rules(rules: "RuleSet") -> dict[str, Words]:
    """What the words of a game's view may then also be."""
    kinds = {kind.value: spelling(kind) for kind in rules.game.actions or () if kind > FIRST_KIND}
    return {
        "kind": {**dict.fromkeys(range(FIRST_KIND), ""), **kinds},
        "card": card_names(rules, list(rules.game.decks)),
        "phase": dict.fromkeys(range(MAX_PHASES), ""),
    }


class _Cards:
    """Every card of every deck as one kind of record, with all their columns. A blank is first."""

    def __init__(self, house: "House", rules: "RuleSet") -> None:
        self._rules, self._numbered = rules, house.hooks.numbered
        decks = rules.game.columns
        self._choices: dict[str, list[str]] = {}
        self._columns: dict[str, Value] = {}
        for name, column in (each for deck in decks.values() for each in deck.items()):
            self._columns[name] = column
            if isinstance(column, Choice) and name not in self._numbered:
                self._choices[name] = [*self._choices.get(name, ()), *column.choices]
        sizes = [len(rules.names(deck)) for deck in decks]
        self.first = dict(zip(decks, np.cumsum([1, *sizes]).tolist(), strict=False))
        self.cells = np.array(list(self._rows()), np.int64)
        self.view = self._view()

    def _rows(self) -> Iterator[list[int]]:
        yield [NO_CARD, NOTHING, *(self._stored(name, None, None) for name in self._columns)]
        for place, (deck, columns) in enumerate(self._rules.game.columns.items()):
            for row, card in enumerate(self._rules.book.decks[deck].values()):
                cells = (self._stored(c, columns.get(c), card.get(c)) for c in self._columns)
                yield [card_id(place, row), place, *cells]

    def _stored(self, name: str, column: Value | None, cell: Scalar) -> int:
        if cell is None or column is None:
            return NOTHING if name in (*self._choices, *self._numbered) else 0
        if name in self._choices:
            return self._choices[name].index(str(cell))
        if isinstance(column, Reference):
            names = card_names(self._rules, [column.deck]).items()
            return next(card for card, known in names if fold(known) == fold(str(cell)))
        return int(column.stored(cell))

    def _view(self) -> RecordView:
        decks = list(self._rules.game.decks)
        names = WordView("card", card_names(self._rules, decks))
        slots: Slots = {"name": (0, names), "_id": (0, WHOLE_NUMBER)}
        slots["deck"] = _WORD, WordView("deck", {NOTHING: "", **dict(enumerate(decks))})
        for place, (name, column) in enumerate(self._columns.items(), 2):
            seen = names if isinstance(column, Reference) else WHOLE_NUMBER
            if name in self._choices:
                seen = WordView(name, {NOTHING: "", **dict(enumerate(self._choices[name]))})
            slots[name] = place * _WORD, seen
        return RecordView("Card", self.cells[0].nbytes, slots, False)

    def listed(self, name: str, count: int) -> ListView:
        return ListView(name, self.view, count, self.view.size, False)


class _Memory(bytearray):
    """It keeps alive the plan whose address it holds."""

    plan: HousePlan


class Layout:
    def __init__(self, house: "House", rules: "RuleSet", record: Any) -> None:
        self._house, self._rules, self._record = house, rules, record
        self.cards, game = _Cards(house, rules), rules.game
        self._values = value_slots(game)
        sizes = {
            "rules": size_of(record),
            "table": size_of(house.hooks.table),
            "values": _WORD * len(self._values),
            "cards": self.cards.cells.nbytes,
            "own": size_of(HouseWorkspace),
            "action": size_of(Room),
            "spare_state": size_of(game.state),
            "spare_hidden": size_of(game.hidden),
        }
        self._start, self._size = {}, 0
        for part, size in sizes.items():
            self._start[part] = self._size
            self._size += -(-size // _WORD) * _WORD

    def first_cards(self) -> list[int]:
        """The place of each deck's first card among all the cards, by `id // MAX_ROWS`."""
        return [0, *self.cards.first.values()]

    def new_record(self, plan: HousePlan) -> Any:
        """A copy of the game's rules record, with a workspace of its own behind it."""
        memory, start = _Memory(self._size), self._start
        memory.plan, printed = plan, bytes(self._record)
        memory[: len(printed)] = printed
        memory[start["cards"] : start["own"]] = self.cards.cells.tobytes()
        for place, (offset, seen) in enumerate(self._values.values()):
            at = start["values"] + place * _WORD
            size = 1 if seen == SCALARS[ctypes.c_bool] else _WORD
            memory[at : at + size] = printed[offset : offset + size]
        record = record_in(memory, type(self._record))
        work = record_in(memoryview(memory)[start["own"] :], HouseWorkspace)
        for part, offset in start.items():
            setattr(work, f"{part}_at", ctypes.addressof(record) + offset)
        work.plan_at, work.rule = ctypes.addressof(plan), NOBODY  # type: ignore[arg-type]
        record._house = work.own_at
        return record

    def workspace_of(self, record: Any) -> HouseWorkspace:
        return HouseWorkspace.from_address(record._house)  # type: ignore[attr-defined, no-any-return]

    def types(self) -> tuple[Any, ...]:
        """The types of `entries.ARGUMENTS`, as a rule sees them."""
        hooks, rules = self._house.hooks, self._rules
        reader = Reader(rules, words_under_house_rules(rules), list(self._house.columns))
        action = reader.slots_of(hooks.action)
        del action["balanced"]
        endings = (ending.name.replace("_", "-") for ending in rules.game.endings)
        call = view_of(Call, True).slots | {
            "ending": (
                offset_of(Call, "ending"),
                WordView("ending", dict(enumerate(endings, FIRST_ENDING))),
            )
        }
        return (
            RecordView("Call", size_of(Call), call, True),
            self._table(reader),
            self._rule_values(),
            self._counters(True),
            self._counters(False),
            RecordView("Action", size_of(hooks.action), action, False),
            self.cards.view,
        )

    def _table(self, reader: Reader) -> RecordView:
        slots, table = reader.slots_of(self._house.hooks.table), self._start["table"]
        work = view_of(HouseWorkspace, False).slots
        for name, field in {
            "is_end_of_turn": "is_end_of_turn",
            "is_end_of_round": "is_end_of_round",
            "_workspace_at": "own_at",
            "_perform_at": "perform_at",
            "_request": "request",
        }.items():
            offset, seen = work[field]
            seen = view_of(VerbCall, True) if field == "request" else seen
            slots[name] = self._start["own"] - table + offset, seen
        cards = self.cards.listed("cards", len(self.cards.cells))
        slots["_cards"] = self._start["cards"] - table, cards
        return RecordView("Table", self._start["own"] - table, slots, False)

    def _rule_values(self) -> RecordView:
        values = enumerate(self._values.items())
        slots = {name: (place * _WORD, seen) for place, (name, (_, seen)) in values}
        cards_from = self._start["cards"] - self._start["values"]
        for deck, first in self.cards.first.items():
            cards = self.cards.listed(deck, len(self._rules.names(deck)))
            slots[deck] = cards_from + first * self.cards.view.size, cards
        return RecordView("Rules", self._start["own"] - self._start["values"], slots, False)

    def _counters(self, writable: bool) -> RecordView:
        slots = {}
        for name, words in self._house.counter_words.items():
            by_seat = ListView(name, WHOLE_NUMBER, len(words), _WORD, writable)
            is_list = self._house.counters[name].per_seat
            slots[name] = words.start * _WORD, by_seat if is_list else WHOLE_NUMBER
        return RecordView("Counters", size_of(Counters), slots, writable)
