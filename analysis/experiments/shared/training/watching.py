"""Measuring how a player behaves: which actions, cards and kinds of card it takes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property, partial

import numpy as np

from .....simcore.contract.actions import CARD_IDS, card_id
from .....simcore.contract.outline import Family
from .....simcore.engine.match import Chunk, Match
from .....simcore.rules.headers import COPIES
from .....simcore.rules.ruleset import RuleSet
from .....simcore.rules.values import Choice, Number, Scalar, in_words
from .....simcore.totals.choices import (
    COUNT_CHOICES,
    KEYS,
    count_choices,
    move_titles,
    phase_and_kind,
    phases_of,
    taking_kinds,
)
from .....simcore.totals.played import Numbers, Played
from .....simcore.totals.ratios import Ratio
from ....runner.arms import Arm
from ....statistics.effects import Effect
from ....statistics.measured import Measured
from .habits import ACTION, CARD, FAVOUR, KIND, NUMBER, SHARE, TAKEN, TAKES_ONLY, UPTAKE

# An arm's tag, and two things that it can be.
PART, WATCHED, ALL_AT_ONCE = "part", "watched", "all at once"
# An action that is not even offered in this many games is too rare to describe a player by.
_SCOUTING_GAMES = 200
# For each label, what each key adds to it.
Sums = Mapping[str, Mapping[int, int]]
_Faces = Mapping[int, Mapping[str, Scalar]]


@dataclass(frozen=True)
class _Counted(Chunk):
    offered: Numbers
    taken: Numbers


@dataclass(frozen=True)
class _Watched(Match):
    places: tuple[int, ...] = ()
    keys: tuple[int, ...] = ()
    taken_by: Mapping[int, int] | None = None

    def warm_up(self) -> None:
        super().warm_up()
        COUNT_CHOICES.ready()

    def play(self, games: range) -> Chunk:
        chunk = super().play(games)
        offered, taken = count_choices(
            self, games, self.places, self.keys, len(games), self.taken_by
        )
        return _Counted(**vars(chunk), offered=offered, taken=taken)


def table_effects(arm: Measured) -> list[Effect]:
    """What it does to the game when every seat plays the new way."""
    metrics = ["win_rate", *arm.families["end"].metrics, "rounds.mean"]
    seen = [m for m in metrics if m == "win_rate" or arm[m].value or arm.reference[m].value]
    return [Effect(arm, metric, len(metrics)) for metric in seen]


def watched_arms(matches: Mapping[str, Match], places: tuple[int, ...], count: int) -> list[Arm]:
    """Arms that also count the choices of `places`. Each is paired with the first.

    The first `count` games of each match must already have been played to their end.
    """
    games, every_key = range(min(count, _SCOUTING_GAMES)), range(1, KEYS)
    seen = sum(count_choices(each, games, places, every_key, 1)[0] for each in matches.values())
    keys, arms = tuple(every_key[at] for at in np.flatnonzero(seen)), list[Arm]()
    taken_by = {
        card: kind for each in matches.values() for card, kind in taking_kinds(each).items()
    }
    tags = {PART: WATCHED, TAKES_ONLY: True}
    for label, match in matches.items():
        given = {each.name: getattr(match, each.name) for each in fields(Match)}
        watched = _Watched(**given, places=places, keys=keys, taken_by=taken_by)
        arms.append(_WatchedArm(label, watched, arms[0] if arms else None, (), tags))
    return arms


@dataclass(frozen=True, eq=False)
class _WatchedArm(Arm):
    match: _Watched

    @cached_property
    def ratios(self) -> list[Ratio]:
        return [*Arm(self.label, self.match, only=()).ratios, *self._habits()]

    def _habits(self) -> Iterator[Ratio]:
        rules, keys = self.match.rules, self.match.keys
        cards = _Cards(rules, keys)
        for sort, sums in (ACTION, _actions(rules, keys)), (KIND, cards.kinds), (CARD, cards.each):
            yield from self._ratio(TAKEN, sort, sums)
            yield from self._ratio(UPTAKE, sort, sums, "offered", sums)
        yield from self._ratio(SHARE, KIND, cards.kinds, "taken", cards.decks)
        yield from self._ratio(FAVOUR, KIND, cards.taken_parts, "taken", cards.even_parts)
        ones = {label: dict.fromkeys(values, 1) for label, values in cards.numbers.items()}
        yield from self._ratio(TAKEN, NUMBER, cards.numbers, "taken", ones)

    def _ratio(
        self, name: str, sort: str, sums: Sums, per: str = "", bases: Sums | None = None
    ) -> Iterator[Ratio]:
        def total(games: Played, counted: str, adding: Sums) -> Numbers:
            parts = [[each.get(key, 0) for each in adding.values()] for key in self.match.keys]
            totals: Numbers = getattr(games.chunk, counted) @ np.array(parts, float)
            return totals.astype(np.int64)

        def read(games: Played) -> tuple[Numbers, Numbers]:
            return total(games, "taken", sums), total(games, per, bases) if bases else games.once

        if sums:
            titles = _action_titles(self.match.rules, sums) if sort == ACTION else {}
            family = partial(
                Family, name=f"{name}.{sort}", title=name, labels=tuple(sums), label_titles=titles
            )
            yield Ratio(family(kind="mean" if name in (TAKEN, FAVOUR) else "rate"), read)


def _in_words(names: type[IntEnum] | None, number: int, otherwise: str) -> str:
    known = {member.value: member.name for member in names or ()}
    return known.get(number, f"{otherwise} {number}").lower().replace("_", " ")


def _actions(rules: RuleSet, keys: Sequence[int]) -> Sums:
    """A kind of action that turns up in several phases, such as a plain yes, names its phase."""
    game, found = rules.game, {}
    moves = {key: phase_and_kind(key) for key in keys if key >= CARD_IDS}
    names = {
        key: (_in_words(phases_of(game), phase, "phase"), _in_words(game.actions, kind, "action"))
        for key, (phase, kind) in moves.items()
    }
    phases = Counter(kind for _, kind in names.values())
    for key, (phase, kind) in names.items():
        namesakes = [other for at, other in names.values() if at == phase and other in at.split()]
        if namesakes == [kind] and phase not in phases:
            # "aid amount" says more than "amount".
            found[phase] = {key: 1}
        else:
            found[f"{kind} ({phase})" if phases[kind] > 1 else kind] = {key: 1}
    return found


def _action_titles(rules: RuleSet, actions: Sums) -> dict[str, str]:
    """By label, for a game that gives its actions titles."""
    keys = {label: key for label, (key,) in actions.items()}
    titles = move_titles(rules.game, keys.values())
    return {label: titles[key] for label, key in keys.items()} if rules.game.action_titles else {}


class _Cards:
    """The cards on offer: singly, by each column of choices, and by each column of numbers.

    For each kind, `decks` has its whole deck. Its `taken_parts` over its `even_parts` is 1 for a
    player who takes it in proportion to its copies.
    """

    def __init__(self, rules: RuleSet, keys: Sequence[int]) -> None:
        self.each, self.numbers, self.kinds, self.decks, self.taken_parts, self.even_parts = (
            dict[str, dict[int, int]]() for _ in range(6)
        )
        names = Counter(name for cards in rules.book.decks.values() for name in cards)
        for place, (deck, columns) in enumerate(rules.game.columns.items()):
            rows = list(enumerate(rules.book.decks[deck].items()))
            cards = {key: card for row, (_, card) in rows if (key := card_id(place, row)) in keys}
            words = deck.replace("_", " ")
            for row, (name, _) in rows:
                if (key := card_id(place, row)) in cards:
                    self.each[f"{name} ({words})" if names[name] > 1 else name] = {key: 1}
            choices = [column for column, each in columns.items() if isinstance(each, Choice)]
            for column in choices:
                by = f" by {in_words(column)}" if len(choices) > 1 else ""
                self._add_kinds(cards, column, words + by)
            for column, declared in columns.items():
                if isinstance(declared, Number) and column != COPIES:
                    self._add_numbers(cards, column, words)

    def _add_numbers(self, cards: _Faces, column: str, deck: str) -> None:
        values = {key: card.get(column) for key, card in cards.items()}
        numbers = {key: int(value) for key, value in values.items() if value is not None}
        if len(set(numbers.values())) > 1:
            self.numbers[f"{column.replace('_', ' ')} of its {deck}"] = numbers

    def _add_kinds(self, cards: _Faces, column: str, deck: str) -> None:
        kinds = defaultdict[Scalar, dict[int, int]](dict)
        for key, card in cards.items():
            kinds[card.get(column)][key] = int(card[COPIES] or 0)
        whole = sum(sum(members.values()) for members in kinds.values())
        for value, members in kinds.items():
            # A kind with one card is told under that card's name.
            if value is not None and 1 < len(members) < len(cards):
                label = f"{value} {deck}"
                self.kinds[label] = dict.fromkeys(members, 1)
                self.decks[label] = dict.fromkeys(cards, 1)
                self.taken_parts[label] = dict.fromkeys(members, whole)
                self.even_parts[label] = dict.fromkeys(cards, sum(members.values()))
