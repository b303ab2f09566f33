"""The rules of one game, settled for a mode and a player count."""

import copyreg
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..contract.actions import card_id
from ..contract.game import Game, Mode
from ..contract.readings import Readings
from ..errors import InputError, find, fold, listed, whole_number
from ..files import home_expanded
from ..house.building import with_house_rules
from ..registry import find_game, game_in
from .book import RuleBook
from .changes import Changes, apply_change, read_changes
from .house_rules import house_rules_of, is_house_change, with_house_rule, with_settings
from .lookup import Lookup
from .packing import pack
from .provenance import Sourced, sourced_values


class RuleSet:
    """Rules that have been checked and are ready to play. `load_rules` makes one.

    It has its `mode`, its number of `players` and its `roles`. It never changes, but
    `changed(changes, players=None)` returns a new one with some values changed.
    """

    def __init__(
        self,
        book: RuleBook,
        mode: str,
        players: int,
        origin: str,
        changes: Iterable[str] = (),
        lookup: Lookup | None = None,
    ) -> None:
        # `origin` is the game's name or the file that was read, and `changes` what was set on top.
        self.book, self.game, self.lookup = book, book.game, lookup or Lookup()
        self.mode, self.players = mode, players
        self.origin, self.changes = origin, tuple(changes)
        self._packed: Any = pack(book, mode, players)
        self.house = book.game.house.bind(self, self._packed) if book.game.house else None

    def __repr__(self) -> str:
        return f"<{'; '.join([f'{self.game.title}, {self.mode}, {self.players}p', *self.changes])}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return RuleSet, (self.book, self.mode, self.players, self.origin, self.changes)

    def __copy__(self) -> "RuleSet":
        """Unlike pickling, this need not pack the rules again."""
        copied = RuleSet.__new__(RuleSet)
        vars(copied).update(vars(self))
        return copied

    def changed(self, changes: Changes = (), *, players: int | None = None) -> "RuleSet":
        mode, players = settle_mode(self.game, self.mode, players or self.players)
        return tweaked(self.book, mode, players, self.origin, changes, self.changes, self.lookup)

    @property
    def record(self) -> Any:
        """What compiled code reads. Under house rules, it must stay with the thread that asks."""
        return self.house.record if self.house else self._packed

    @property
    def signature(self) -> bytes:
        """The same for two rule sets of a game only if they are sure to play alike."""
        return bytes(self._packed) + (self.house.signature if self.house else b"")

    @property
    def declared_mode(self) -> Mode:
        return next(mode for mode in self.game.modes if mode.name == self.mode)

    @property
    def is_competitive(self) -> bool:
        return self.declared_mode.competitive and self.players > 1

    @cached_property
    def roles(self) -> tuple[str, ...]:
        roles = self.declared_mode.roles
        return roles(self) if callable(roles) else roles

    @cached_property
    def values(self) -> dict[str, Sourced]:
        """Everything that this mode reads, by path."""
        return sourced_values(self.book, self.mode, self.players)

    @cached_property
    def readings(self) -> Readings:
        return self.game.readings(self)

    def names(self, deck: str) -> tuple[str, ...]:
        """A deck's cards, by row."""
        return tuple(self.book.decks[deck])

    @property
    def card_ids(self) -> dict[int, str]:
        return {
            card_id(place, row): f"{deck}.{fold(name)}"
            for place, deck in enumerate(self.game.decks)
            for row, name in enumerate(self.names(deck))
        }


def _pickled_game(game: Game) -> tuple[Any, ...]:
    """A game holds compiled code, so it is built again from its name or its source."""
    if game.house:
        return with_house_rules, (game.house.base, game.house.plugins)
    return (game_in, (game.plugin,)) if game.plugin else (find_game, (game.name,))


copyreg.pickle(Game, _pickled_game)


def tweaked(
    book: RuleBook,
    mode: str,
    players: int,
    origin: str,
    changes: Changes,
    earlier: Iterable[str] = (),
    lookup: Lookup | None = None,
    is_shared: bool = False,
) -> RuleSet:
    """The rule set that `book` gives once the `changes` are made.

    Changes that are shared with other tables get no warning if they do nothing at this one.
    """
    table = None if is_shared else (mode, players)
    parsed, lookup = read_changes(changes), lookup or Lookup()
    for change in parsed:
        if is_house_change(change):
            book = with_house_rule(book, lookup.plugin(home_expanded(change.given)))
            book = with_settings(book, house_rules_of(book)[-1])
        else:
            book = apply_change(book, replace(change, folder=lookup.folder), table)
    return RuleSet(
        book, mode, players, origin, [*earlier, *(change.text for change in parsed)], lookup
    )


def settle_mode(game: Game, mode: str | None, players: int | None) -> tuple[str, int]:
    """With no mode named, take the first that seats `players`."""
    modes = list(game.modes)
    if players is not None:
        players = whole_number(players, "The number of players")
    if mode is not None:
        name = find(mode, [known.name for known in modes], f"mode of {game.title}")
        modes = [known for known in modes if known.name == name]
    for candidate in modes:
        if players is None or players in candidate.players:
            return candidate.name, candidate.default_players if players is None else players
    allowed = listed(f"{known.name} takes {player_counts(known)}" for known in modes)
    fitting = listed((known.name for known in game.modes if players in known.players), "or")
    hint = f" For {players}, use --mode {fitting}." if fitting else ""
    raise InputError(f"{game.title} has no game for {players} here: {allowed}.{hint}")


def player_counts(mode: Mode) -> str:
    fewest, most = mode.players[0], mode.players[-1]
    return str(most) if fewest == most else f"{fewest} to {most}"
