"""Values that differ by mode, player count or seat.

Such a value is held for every `Setting`. Users write it as a default and some exceptions, each
under a condition such as "advanced", "players 5" or "standard, seat 1".
"""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ..contract.game import Game
from ..errors import InputError, find, listed
from .typed_text import read_whole_number
from .values import Scalar, Value

DEFAULT = "default"


class Setting(NamedTuple):
    """A mode, a player count and a seat. Seats count from 1, and 0 stands for all of them."""

    mode: str
    players: int
    seat: int


class Condition(NamedTuple):
    """The parts of a setting that must match, from the weakest to the strongest."""

    mode: str | None = None
    players: int | None = None
    seat: int | None = None

    def holds(self, setting: Setting) -> bool:
        mode, players, seat = setting
        return (
            self.mode in (None, mode)
            and self.players in (None, players)
            and self.seat in (None, seat)
        )

    @property
    def strength(self) -> list[bool]:
        return [part is not None for part in reversed(self)]

    def __str__(self) -> str:
        counts = {"players": self.players, "seat": self.seat}
        parts = [self.mode, *(count and f"{word} {count}" for word, count in counts.items())]
        return ", ".join(str(part) for part in parts if part) or DEFAULT


def settings_of(game: Game, value: Value) -> list[Setting]:
    return [
        Setting(mode.name, players, seat)
        for mode in game.modes
        for players in mode.players
        for seat in (range(1, players + 1) if value.shape else [0])
    ]


def read_condition(text: str, game: Game, value: Value) -> Condition:
    words = iter(re.findall(r"[^\s.,]+", text.casefold()))
    mode, counts = None, {}
    for word in words:
        if word in ("players", "seat"):
            counts[word] = read_whole_number(next(words, ""))
            if not counts[word]:
                raise InputError(f"{word!r} must be followed by a number from 1, as in {word}.3.")
        elif word != DEFAULT:
            known = [DEFAULT, "players", "seat", *(mode.name for mode in game.modes)]
            mode = find(word, known, "condition")
    if "seat" in counts and not value.shape:
        by_seat = listed(name for name, other in game.values.items() if other.shape)
        raise InputError(f"It is the same for every seat. These can differ: {by_seat or 'none'}.")
    condition = Condition(mode, counts.get("players"), counts.get("seat"))
    if not any(map(condition.holds, settings_of(game, value))):
        raise InputError(f"{game.title} is never played with {condition}.")
    return condition


def expand(
    cases: Mapping[Condition, Scalar], base: Mapping[Setting, Scalar]
) -> dict[Setting, Scalar]:
    """Lay `cases` over `base`. Where several hold, the strongest condition wins."""
    table = dict(base)
    for condition in sorted(cases, key=lambda condition: condition.strength):
        table |= {setting: cases[condition] for setting in table if condition.holds(setting)}
    return table


def condense(table: Mapping[Setting, Scalar]) -> dict[Condition, Scalar]:
    """A few cases that expand to `table`, led by a default that suits the first mode."""
    first_mode = next(iter(table)).mode
    usual = Counter(value for setting, value in table.items() if setting.mode == first_mode)
    cases = {Condition(): usual.most_common(1)[0][0]}
    current = dict.fromkeys(table, cases[Condition()])
    for parts in ("mode",), ("mode", "players"), ("seat",), ("mode", "players", "seat"):
        if current == table:
            break
        candidates = (Condition(**{part: getattr(s, part) for part in parts}) for s in table)
        for condition in dict.fromkeys(candidates):
            covered = [setting for setting in table if condition.holds(setting)]
            commonest, right_after = Counter(table[s] for s in covered).most_common(1)[0]
            if condition.seat != 0 and right_after > sum(current[s] == table[s] for s in covered):
                cases[condition] = commonest
                current = expand(cases, table)
    return cases
