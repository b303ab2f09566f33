"""A built-in game with house rules laid over it, as one more `Game` for the engine to play."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from enum import IntEnum
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from ..compiled.kernels import Entry
from ..compiled.records import Record
from ..contract.game import Game
from ..contract.meanings import Meanings
from ..contract.outline import Ending, Family
from ..contract.readings import Measure, Readings
from ..contract.records import MAX_SEATS
from ..contract.views import MAX_TOTALS
from ..errors import InputError, refuse
from ..rules.values import Switch, Value, in_words
from ..usercode.plugins import Plugin, first_paragraph
from .binding import Binding
from .declaring import AddedAction, AddedEnding, Column, Counter
from .narration import Narrator
from .reading import read_house_rule
from .records import (
    FIRST_ADDED,
    MAX_ADDED,
    MAX_COUNTERS,
    MAX_ENDINGS,
    MAX_RULES,
    HouseState,
    HouseTally,
    Kind,
    Wins,
)
from .steps import ENTRIES
from .toolbox import hooks_of

if TYPE_CHECKING:
    from ..rules.ruleset import RuleSet

FIRED = "house.fired"
_KEPT_NAMES = "format", "game", "extends", "decks", "goals", "checked", "house", "house_rules"
_CARD_FIELDS = "name", "deck", "assumed"
_SEEN_BY_LEARNERS = "counters", "order", "turns_begun", "uses", "hook", "rule"


class House:
    """The house rules of one game, in the order in which they act, and all that they declare."""

    def __init__(self, base: Game, plugins: tuple[Plugin, ...]) -> None:
        self.base, self.plugins, self.hooks = base, plugins, hooks_of(base)
        self.rules = [read_house_rule(plugin, self.hooks) for plugin in plugins]
        self.values: dict[str, Value] = self._all("values")
        self.columns: dict[str, Column] = self._all("columns")
        self.counters: dict[str, Counter] = self._all("counters")
        self.actions: dict[str, AddedAction] = self._all("actions")
        self.endings: dict[str, AddedEnding] = self._all("endings")
        refuse([*self._clashes(), *self._excesses()])

    def _all(self, part: str) -> dict[str, Any]:
        return {name: each for rule in self.rules for name, each in getattr(rule, part).items()}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(rule.name for rule in self.rules)

    @property
    def entries(self) -> Mapping[str, Entry]:
        return {**self.base.entries, **ENTRIES}

    @cached_property
    def counter_words(self) -> dict[str, range]:
        """Where each counter lies among the state's words for them."""
        words, first = {}, 0
        for name, counter in self.counters.items():
            words[name] = range(first, first := first + (MAX_SEATS if counter.per_seat else 1))
        return words

    def columns_of(self, deck: str) -> dict[str, Value]:
        return {
            name: replace(column.value, title=in_words(name))
            for name, column in self.columns.items()
            if deck in column.decks
        }

    def prepare(self, record: Any) -> None:
        # Each thread's copy of the record puts its own workspace's address here.
        record._house = 1
        self.base.prepare(record)

    def bind(self, rules: "RuleSet", record: Any) -> Binding:
        return Binding(self, rules, record)

    def _clashes(self) -> Iterator[str]:
        base, player = self.base, self.hooks.table._layout["me"]
        columns = (column for deck in base.columns.values() for column in deck)
        taken = {
            "values": {*base.rules._layout, *_KEPT_NAMES},
            "columns": {*columns, *_CARD_FIELDS, *player._layout},
            "counters": set(),
            "actions": {kind.name.lower() for kind in (*(base.actions or ()), *Kind)},
            "endings": {ending.name for ending in base.all_endings},
        }
        for place, rule in enumerate(self.rules):
            if rule.name in self.names[:place]:
                yield f"{rule.plugin.path}: there is already a house rule called {rule.name!r}."
                continue
            for part, names in taken.items():
                for name in names.intersection(getattr(rule, part)):
                    reason = f"{base.title} or another house rule already has the name {name!r}."
                    yield rule.fault(name, f"{reason} Rename it.")
                names.update(getattr(rule, part))

    def _excesses(self) -> Iterator[str]:
        for what, count, most in (
            ("house rules", len(self.rules), MAX_RULES),
            ("new columns", len(self.columns), MAX_TOTALS),
            ("new actions", len(self.actions), MAX_ADDED),
            ("new endings", len(self.endings), MAX_ENDINGS),
            (
                f"counters, where one that is per_seat counts as {MAX_SEATS}",
                sum(map(len, self.counter_words.values())),
                MAX_COUNTERS,
            ),
        ):
            if count > most:
                yield f"A game can have at most {most} {what}, but these files make {count}."

    def readings(self, rules: "RuleSet") -> Readings:
        fired = Family(
            name=FIRED,
            title="Games in which each house rule changed something",
            labels=self.names,
            axis="Share of games",
            section="play",
            ranked=False,
        )
        measures = [Measure(fired, FIRED)]
        for name, words in self.counter_words.items():
            counter = self.counters[name]
            title = f"{counter.description.rstrip('.')}, {'in all, ' if counter.per_seat else ''}"
            family = Family(
                name=f"house.{name}.mean", title=f"{title}at the end", kind="mean", section="play"
            )
            measures.append(Measure(family, _total_of(words)))
        usual = self.base.readings(rules)
        return replace(usual, measures=(*usual.measures, *measures))


def _total_of(words: range) -> Callable[[Any, Any], Any]:
    return lambda tallies, _: tallies["house"]["counters"][:, words].sum(axis=1)


def with_house_rules(game: Game, plugins: tuple[Plugin, ...]) -> Game:
    """`game`, under any house rules that it has and then these."""
    if game.plugin:
        raise InputError(
            f"House rules are for the built-in games. To change {game.title}, edit "
            f"{game.plugin.path.name} or a copy of it."
        )
    if not plugins:
        return game
    if game.house:
        return _housed(game.house.base, (*game.house.plugins, *plugins))
    return _housed(game, plugins)


def _extended(base: type[Record], types: Mapping[str, Any], **fields: Any) -> Any:
    namespace = {"__module__": __name__, "__annotations__": dict(types), **fields}
    return type(base)(base.__name__, (base,), namespace)  # type: ignore[misc]


def _title(name: str, function: object) -> str:
    return first_paragraph(function).rstrip(".") or in_words(name).capitalize()


@cache
def _housed(base: Game, plugins: tuple[Plugin, ...]) -> Game:
    house = House(base, plugins)
    types = {name: bool if isinstance(v, Switch) else int for name, v in house.values.items()}
    added = {name.upper(): kind for kind, name in enumerate(house.actions, FIRST_ADDED)}
    kinds = {kind.name: kind.value for kind in (*(base.actions or ()), *Kind)}
    endings = [
        Ending(name=name, label=_title(name, each.test), disaster=each.wins == Wins.NOBODY)
        for name, each in house.endings.items()
    ]
    return replace(
        base,
        house=house,
        modes=tuple(
            replace(mode, endings=mode.endings and (*mode.endings, *house.endings))
            for mode in base.modes
        ),
        endings=(*base.endings, *endings),
        rules=_extended(base.rules, types, **house.values),
        state=house.hooks.state,
        hidden=_extended(base.hidden, {"house_key": int}),
        tally=_extended(base.tally, {"house": HouseTally}),
        narrator=lambda rules: Narrator(house, rules),
        readings=house.readings,
        prepare=house.prepare,
        used_bytes=None,
        tally_bytes=None,
        actions=IntEnum("Do", kinds | added),  # type: ignore[arg-type]
        meanings=_meanings(base.meanings),
    )


def _meanings(usual: Meanings) -> Meanings:
    unseen = (f"house.{name}" for name in HouseState._layout if name not in _SEEN_BY_LEARNERS)
    return replace(
        usual,
        ignored=(*usual.ignored, *unseen),
        labels=(*usual.labels, "house.hook", "house.rule"),
    )
