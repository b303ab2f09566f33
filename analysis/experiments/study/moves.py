"""The small changes to the rules that a search for a tweak puts together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations

from ....simcore.rules.headers import COPIES
from ....simcore.rules.paths import split_path
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.values import Number, Scalar
from ...formatting import shown
from ..cards.procedure import COST
from ..shared.factors import around, values_in_play
from .probes import Probe

_MOST_STRETCHED, _MOST_JOINED, _MOST_RULES = 5, 4, 3
# A number at a ceiling this high stands for no limit at all, and these are tried in its place.
_NO_LIMIT, _LIMITS = 99, (1, 2, 4)


@dataclass(frozen=True)
class Move:
    """A change of one value: another `setting`, or so many `steps` of its natural `step`.

    A number is written outright if it has just one value `now`, and else as an offset.
    """

    path: str
    setting: str = ""
    steps: int = 0
    step: int = 0
    now: int | None = None
    seat: int = 0

    def __str__(self) -> str:
        path = f"{self.path}.seat.{self.seat}" if self.seat else self.path
        offset = self.steps * self.step
        if not offset:
            return f"{path}={self.setting}"
        if self.now is None:
            return f"{path}{'+' if offset > 0 else '-'}={abs(offset)}"
        return f"{path}={self.now + offset}"

    @property
    def empties_a_card(self) -> bool:
        """Taking a card out of the game is no answer to what is wrong with it."""
        return str(self).endswith(f".{COPIES}=0")


Tweak = tuple[Move, ...]


def written(tweak: Tweak) -> str:
    return "; ".join(map(str, tweak))


def rules_in(tweak: Tweak) -> set[str]:
    return {move.path for move in tweak}


def upsets_prices(rules: RuleSet, tweaked: RuleSet) -> bool:
    """Whether a card that cost more than another, and gave more, now gives no more for it."""
    for deck, old in rules.book.decks.items():
        columns, new = rules.game.columns[deck], tweaked.book.decks[deck]
        numbers = [c for c, each in columns.items() if isinstance(each, Number) and c != COPIES]
        for one, other in permutations(old, 2) if old != new and COST in numbers else ():
            before, after = (
                {c: int(cards[one][c] or 0) - int(cards[other][c] or 0) for c in numbers}
                for cards in (old, new)
            )
            was_dearer, is_dearer = before.pop(COST) > 0, after.pop(COST) > 0
            was_better = min(before.values(), default=0) >= 0 and any(before.values())
            if was_dearer and was_better and is_dearer and max(after.values()) <= 0:
                return True
    return False


def first_tweaks(rules: RuleSet, probe: Probe, only_here: bool, leaps: bool) -> Iterator[Tweak]:
    """Each rule one step each way, and each number on the card that the finding names.

    With `only_here`, a rule changes for this player count alone. With `leaps`, a number is also
    halved and doubled.
    """
    for path, sourced in values_in_play(rules).items():
        name, *rest = (part.text for part in split_path(path)[0])
        if name == rules.readings.thresholds.get(probe.metric):
            continue
        declared, where, is_one_value = sourced.declared, path, True
        if name in rules.game.values:
            scope, is_one_value = _scope(rules, name, int(rest[-1]) if rest else 0, only_here)
            where += scope
        elif rest[0] != probe.subject or not isinstance(declared, Number):
            continue
        settings = around(path, sourced.value, declared, 1).settings
        if not isinstance(declared, Number):
            yield from ((Move(where, shown(each)),) for each in settings if each != sourced.value)
            continue
        now = int(sourced.value or 0)
        if now == declared.high >= _NO_LIMIT * declared.step:
            yield from ((Move(where, str(steps * declared.step)),) for steps in _LIMITS)
            continue
        for other in _at_other_seats(rules, path) if declared.shape and rest else ():
            yield (Move(where, shown(other)),)
        size = abs(now) // declared.step if leaps else 0
        for steps in dict.fromkeys(filter(None, (-1, 1, -(size // 2), size))):
            if declared.low <= now + steps * declared.step <= declared.high:
                move = Move(where, "", steps, declared.step, now if is_one_value else None)
                yield (move,)
                if declared.shape and not rest and probe.family.endswith(".seat"):
                    yield from _by_seat(move, rules.players) if abs(steps) == 1 else ()


def _at_other_seats(rules: RuleSet, path: str) -> list[Scalar]:
    kin, own = path.rpartition(".")[0] + ".", rules.values[path].value
    values = (each.value for other, each in rules.values.items() if other.startswith(kin))
    return [value for value in dict.fromkeys(values) if value != own]


def _scope(rules: RuleSet, name: str, seat: int, only_here: bool) -> tuple[str, bool]:
    """The conditions to add to a rule's path, and whether it has one value under them."""
    table = {
        setting: value
        for setting, value in rules.book.values[name].items()
        if seat in (0, setting.seat) and (not only_here or setting.players == rules.players)
    }
    in_mode = {value for setting, value in table.items() if setting.mode == rules.mode}
    scope = "" if in_mode.issuperset(table.values()) else f".{rules.mode}"
    if only_here:
        scope += f".players.{rules.players}"
    return scope, len(in_mode) == 1


def _by_seat(move: Move, players: int) -> Iterator[Tweak]:
    """One seat alone, the later seats together, and a step more for each seat than the last."""
    seats = [replace(move, seat=seat + 1) for seat in range(players)]
    yield from ((each,) for each in seats)
    if players > 2:
        yield from (tuple(seats[first:]) for first in range(2, players - 1))
        yield tuple(replace(each, steps=n * move.steps) for n, each in enumerate(seats) if n)


def bolder(best: Sequence[Tweak]) -> Iterator[Tweak]:
    """The best few taken further or less far, and in pairs."""
    for tweak in best[:_MOST_STRETCHED]:
        if all(move.steps for move in tweak):
            is_leap = min(abs(move.steps) for move in tweak) > 1
            for times in (0.5, 1.5, 2) if is_leap else (2, 3):
                yield tuple(replace(move, steps=round(times * move.steps)) for move in tweak)
    for one, other in combinations(best[:_MOST_JOINED], 2):
        both = tuple(sorted(one + other, key=str))
        clash = any(
            a.path == b.path and (a.seat == b.seat or 0 in (a.seat, b.seat))
            for a in one
            for b in other
        )
        if not clash and len(rules_in(both)) <= _MOST_RULES:
            yield both
