"""What a built-in game declares so that house rules can be laid over it, in its `house` folder."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any

from ..compiled.records import Record
from ..contract.game import Game
from ..contract.records import GameState
from .records import ALLOW, ALLOW_ENDING, FIRST_VALUE, SCORE, Moment

# The arguments of a verb that the engine supplies. The designer gives the rest.
RECORDS = "state", "hidden", "rules"


@dataclass(frozen=True)
class Verb:
    """A kernel that takes some of RECORDS, then any of `player`, `other`, `card`, `sector`, `tile`
    and `amount`. Its docstring is its entry in the manual.

    A verb with a `replay_text` changes the game and returns how much it did. One without only
    answers. `decks` are those that its `card` may come from (all, if empty).
    """

    kernel: Callable[..., int]
    replay_text: str = ""
    decks: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.kernel.__name__

    @property
    def takes(self) -> list[str]:
        return list(inspect.signature(self.kernel).parameters)

    @property
    def arguments(self) -> list[str]:
        return [name for name in self.takes if name not in RECORDS]


@dataclass(frozen=True)
class Hook:
    """A function that a house rule may have. `given` are its arguments beyond the usual three."""

    number: int
    description: str
    given: tuple[str, ...] = ()

    @property
    def is_moment(self) -> bool:
        return self.number <= Moment.END_OF_GAME and self.number != Moment.TURN_ORDER


@dataclass(frozen=True)
class Steps:
    """The kernels through which house rules run a game. `state` is the one in `Hooks`.

    begin(state, rules)                       after set-up, reach the first moments
    step(state, hidden, rules, action, at)    play an action by calling the game's `apply` at that
                                              address, and reach the moments that follow from it
    check(state, rules)                       after verbs, do what the game does after a card
    resume(state, hidden, rules)              take back `state.end`, and go on
    reorder(state, rules)                     give the turn to the first in `house.order`
    rank(state, rules, outcome)               decide the winners anew, from these scores
    list_cells(state, rules, cells)           list the `amounts` that the next step may use
    imagine(state, hidden, rules)             make up a `hidden` that fits, from zeroes
    show(table, state, rules, me)             as in the game's view
    describe(seen, state, rules, action)      as in the game's view
    """

    begin: Callable[..., None]
    step: Callable[..., None]
    check: Callable[..., None]
    resume: Callable[..., None]
    reorder: Callable[..., None]
    rank: Callable[..., None]
    list_cells: Callable[..., None]
    imagine: Callable[..., None]
    show: Callable[..., None]
    describe: Callable[..., None]


@dataclass(frozen=True, kw_only=True, eq=False)
class Hooks:
    """All that a game offers to house rules.

    `state` extends the game's, and ends in `house`. `table` and `action` extend its view.

    `moments` and `amounts` give each a description and the names of its further arguments.
    `values` are the rule values that may vary during play, each with the kind of action, or the
    phase, with which a replay tells of it. `offsets` say where the game reads one, if not in its
    own field.

    Rules act only in the `resting` phases, and `after_action` also waits through those that are
    `mid_action`. They can see the actions of the `described` phases, and add their own to the
    `main_phase`. `held` is the verb that counts a player's cards, and `numbered` are the columns
    of cards that are read as numbers, not words. `fields` describe what the view gains.

    For replays, `words` name the numbers in a verb's arguments, and `markers` is given the game's
    narrator and two states, to tell what moved between them. `choose_place` asks a player for a
    place on the board. It is called `choose_NAME`, where `words[NAME]` names such a place.
    """

    game: Game
    state: type[GameState]
    table: type[Record]
    action: type[Record]
    steps: Steps
    moments: Mapping[IntEnum, tuple[str, ...]]
    amounts: Mapping[IntEnum, tuple[str, ...]] = field(default_factory=dict)
    values: Mapping[str, IntEnum]
    offsets: Mapping[str, int] = field(default_factory=dict)
    verbs: tuple[Verb, ...]
    held: Callable[..., int] | None = None
    choose_place: Callable[..., int] | None = None
    resting: tuple[IntEnum, ...]
    mid_action: tuple[IntEnum, ...] = ()
    described: tuple[IntEnum, ...]
    main_phase: IntEnum
    delayable: tuple[IntEnum, ...]
    score: str
    numbered: tuple[str, ...] = ()
    fields: Mapping[str, str]
    words: Mapping[str, Callable[[Any, int], str]]
    markers: Callable[[Any, Any, Any], str]

    @cached_property
    def by_name(self) -> dict[str, Hook]:
        """Every function that a house rule may have for this game."""
        hooks = {
            member.name.lower(): Hook(member.value, about, tuple(given))
            for member, (about, *given) in {**self.moments, **self.amounts}.items()
        }
        endings = ", ".join(f"`{end.name.lower().replace('_', '-')}`" for end in self.delayable)
        hooks |= {
            "allow": Hook(ALLOW, "Whether the player may choose this.", ("action", "card")),
            "allow_ending": Hook(
                ALLOW_ENDING, f"Whether the game may now end by one of {endings}.", ("ending",)
            ),
            "score": Hook(SCORE, self.score, ("amount",)),
        }
        for number, name in enumerate(self.values, FIRST_VALUE):
            hooks[name] = Hook(number, self.game.values[name].description, ("amount",))
        return hooks
