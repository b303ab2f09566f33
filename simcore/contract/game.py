"""What a game declares. Every command, table and chart works from this and nothing else.

This is the engine's side, which the built-in games use. A game file declares the smaller and
public `kit.Game`, from which one of these is built.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, get_args, get_type_hints

from ..compiled.kernels import Entry
from ..compiled.records import Record
from ..rules.values import DeckField, Value, in_words
from ..usercode.entries import UserEntry
from ..usercode.plugins import Plugin
from ..usercode.randomness import refuse_randomness
from .decks import Card
from .meanings import Meanings
from .outline import Ending
from .readings import Readings
from .records import GameRules, GameState, Outcome
from .scene import Presenter

if TYPE_CHECKING:
    from ..house.building import House
    from ..rules.ruleset import RuleSet

STALLED_ENDING = Ending(name="stalled", label="Stalled at the round cap")
_NO_CHANCE = (
    "The rules cannot take chance from `random` or NumPy: a seed would not repeat its games, and "
    "no two rule sets would meet the same luck. Use kit.roll(hidden, sides) or a deck."
)


class Objective(StrEnum):
    """What each player plays for."""

    WINNING = "winning"
    SCORE = "score"
    FEWEST_ROUNDS = "fewest rounds"


@dataclass(frozen=True)
class Mode:
    """One way to play a game, such as its solo game.

    `endings` names those that can happen in this mode (all, if empty).
    In a mode that is not `competitive`, seats do not compete for credit, and the reports leave
    out fairness, margins and leads. Where roles are cards, `roles` is a function of the rules.
    `pace` is roughly the games that one core plays in a second, by which `study` sizes itself;
    0 stands for a fifth of the game's `default_games`.
    """

    name: str
    description: str
    players: range
    default_players: int
    roles: tuple[str, ...] | Callable[["RuleSet"], tuple[str, ...]] = ()
    endings: tuple[str, ...] = ()
    competitive: bool = True
    pace: int = 0


@dataclass(frozen=True)
class Kernels:
    """A game's compiled steps. Each takes annotated arguments, in this order, and returns None.

    setup(state, hidden, rules, seed)     deal a game, from zeroed records
    legal(state, rules, options)          offer every action of `state.seat`; at least one
    apply(state, hidden, rules, action)   play one; set `state.end` when the game is over
    redeal(state, hidden, rules, seed)    make `hidden` a fresh guess that fits `state`, keeping
                                          nothing of it that `state.seat` has not seen
    result(state, rules, outcome)         scores and winners; also called for a stalled game
    observe(state, rules, point)          the curves' values, at the end of each round
    watch(state, rules, action, tally)    count things, just before each action is applied
    conclude(state, rules, tally)         count things once the game is over

    The last three only measure, and may be left out.
    """

    setup: Callable[..., None]
    legal: Callable[..., None]
    apply: Callable[..., None]
    redeal: Callable[..., None]
    result: Callable[..., None]
    observe: Callable[..., None] | None = None
    watch: Callable[..., None] | None = None
    conclude: Callable[..., None] | None = None


# The positions of the records that each step may write to. The rest are read-only when compiled.
_WRITES = {
    "setup": (0, 1),
    "legal": (2,),
    "apply": (0, 1),
    "redeal": (1,),
    "result": (2,),
    "observe": (2,),
    "watch": (3,),
    "conclude": (2,),
}


class Narrator(Presenter, Protocol):
    """Tells a game in plain words. Seats count from 1 in everything it returns."""

    def setup(self, state: Any) -> str: ...

    def step(self, before: Any, action: int, after: Any) -> str:
        """What happened, or "" for a step that a replay leaves out."""
        ...

    def ending(self, state: Any, outcome: Outcome) -> str: ...

    def snapshot(self, state: Any) -> dict[str, Any]:
        """The state as plain JSON values."""
        ...


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """A game, as the engine and the commands know it.

    `behaviour` must rise whenever a seed would play differently under the same rule values.
    `folder` holds the game's sources and its `data/`. `endings` are numbered from FIRST_ENDING.
    `prepare` fills the rules record's derived fields, and `check` then yields what makes it
    unplayable or too big. `used_bytes` says how much of the state and hidden records a rule set
    uses, and `tally_bytes` how much of the tally, so that a small game does not pay for the room
    that a large one needs. `actions` names the kinds of action, and `action_titles` words those
    whose names would mean little to a designer.
    """

    name: str
    title: str
    description: str
    behaviour: int = 1
    folder: Path
    modes: tuple[Mode, ...]
    endings: tuple[Ending, ...]
    rules: type[GameRules]
    state: type[GameState]
    hidden: type[Record]
    point: type[Record] = Record
    tally: type[Record] = Record
    kernels: Kernels
    narrator: Callable[["RuleSet"], Narrator]
    readings: Callable[["RuleSet"], Readings] = field(default=lambda rules: Readings())
    prepare: Callable[[Any], None] = field(default=lambda record: None)
    check: Callable[[Any], Iterable[str]] = field(default=lambda record: ())
    used_bytes: Callable[[Any], tuple[int, int]] | None = None
    tally_bytes: Callable[[Any], int] | None = None
    actions: type[IntEnum] | None = None
    action_titles: Mapping[int, str] = field(default_factory=dict)
    # By phase and kind, for an action such as a plain no, whose meaning depends on the question.
    move_titles: Mapping[tuple[int, int], str] = field(default_factory=dict)
    meanings: Meanings = field(default_factory=Meanings)
    objective: Objective = Objective.WINNING
    role_word: str = "role"
    stand_ins: str = ""
    default_games: int = 100_000
    strategies: tuple[Callable[..., float], ...] = ()
    plugin: Plugin | None = None
    own_redeal: Callable[..., None] | None = None
    house: "House | None" = None

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        if self.house:
            return self.house.entries
        kind = UserEntry if self.plugin else Entry
        return {
            step: kind(function, f"the rules of {self.title}", writes=_WRITES[step])
            for step, function in vars(self.kernels).items()
            if function is not None
        }

    def refuse_if_unrepeatable(self) -> None:
        """Not done on loading, so that verify-game can still show such a game going two ways."""
        if self.plugin:
            for step in filter(None, vars(self.kernels).values()):
                refuse_randomness(step, _NO_CHANCE)

    @cached_property
    def values(self) -> dict[str, Value]:
        return _values_of(self.rules)

    @cached_property
    def decks(self) -> dict[str, DeckField]:
        declared = self.rules._declared
        return {name: deck for name, deck in declared.items() if isinstance(deck, DeckField)}

    @cached_property
    def columns(self) -> dict[str, dict[str, Value]]:
        hints = get_type_hints(self.rules)
        cards: dict[str, type[Card]] = {deck: get_args(hints[deck])[0] for deck in self.decks}
        own = self.house.columns_of if self.house else lambda deck: {}
        return {deck: _values_of(card) | own(deck) for deck, card in cards.items()}

    def action_title(self, kind: int) -> str:
        """What a player does by it, as in "fund a Project"."""
        names = {each.value: in_words(each.name.lower()) for each in self.actions or ()}
        return self.action_titles.get(kind) or names.get(kind, f"take action {kind}")

    @property
    def all_endings(self) -> tuple[Ending, ...]:
        """Every ending, so that `state.end - 1` is an index."""
        return (STALLED_ENDING, *self.endings)


def _values_of(record: type[Record]) -> dict[str, Value]:
    return {
        name: replace(value, title=value.title or in_words(name))
        for name, value in record._declared.items()
        if isinstance(value, Value)
    }
