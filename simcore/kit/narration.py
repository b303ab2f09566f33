"""Telling a game file's game from the names of its actions and fields."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from ..contract.actions import MAX_ROWS, NO_CARD, card_of, kind_of, number_of, target_of
from ..contract.phrases import player, sentences
from ..contract.records import NOBODY, Outcome
from ..engine.inspecting import leaves_of, plain
from ..errors import InputError, listed
from ..rules.ruleset import RuleSet
from ..usercode.explaining import failure_text
from .declaration import SCORE, Game, hands_of, is_list, own_fields
from .records import State

_MOST_CHANGES_TOLD = 12


def words_of(name: str) -> str:
    return name.lower().replace("_", " ")


class Narrator:
    """Each step is the action, then what it changed or else what the game's `show` draws."""

    def __init__(self, game: Game, rules: RuleSet) -> None:
        self._game, self._rules, self._hands = game, rules, hands_of(game)
        self._fields = [name for name in own_fields(game.state, State) if name not in self._hands]
        measured = {SCORE, *game.curves, *game.metrics}
        self._per_seat = {name for name in measured if is_list(game, name)}
        self._named_rules = _with_names(rules)

    def setup(self, state: Any) -> str:
        roles = [
            f"{player(seat)} is {self._rules.roles[role]}."
            for seat, role in enumerate(state.role[: self._rules.players])
            if role != NOBODY
        ]
        opening = sentences(*roles, f"{player(state.seat)} starts.")
        return self._followed_up(opening, self._game.state(), state)

    def step(self, before: Any, action: int, after: Any) -> str:
        holding = [name for cards in self._held(before).values() for name in cards]
        who = player(before.seat) + (f", holding {listed(holding)}" if holding else "")
        return self._followed_up(f"{who}: {self._action(action)}.", before, after)

    def ending(self, state: Any, outcome: Outcome) -> str:
        seats = range(self._rules.players)
        winners = [player(seat) for seat in seats if outcome.win[seat]]
        verdict = f"{listed(winners) or 'Nobody'} win{'s' * (len(winners) < 2)}."
        scores = f"Scores: {', '.join(str(outcome.score[seat]) for seat in seats)}."
        ending = self._rules.game.all_endings[state.end - 1]
        return sentences(f"{ending.label}.", verdict, scores * (SCORE in self._fields))

    def snapshot(self, state: Any) -> dict[str, Any]:
        fields = {name: plain(getattr(state, name)) for name in self._fields}
        cut = {name: fields[name][: self._rules.players] for name in self._per_seat}
        return fields | cut | self._held(state)

    def _held(self, state: Any) -> dict[str, list[str]]:
        return {
            hand: [
                name
                for name, copies in zip(self._rules.names(deck), getattr(state, hand), strict=False)
                for _ in range(copies)
            ]
            for hand, deck in self._hands.items()
        }

    def _action(self, action: int) -> str:
        kinds, kind = list(self._game.actions or ()), kind_of(action)
        words = [words_of(kinds[kind].name) if kind < len(kinds) else f"action {kind}"]
        for card in card_of(action), target_of(action):
            if card != NO_CARD:
                deck = list(self._rules.game.decks)[card // MAX_ROWS - 1]
                words.append(self._rules.names(deck)[card % MAX_ROWS])
        if number_of(action):
            words.append(f"{number_of(action)}" if kinds else f"({number_of(action)})")
        return " ".join(words)

    def _followed_up(self, text: str, before: Any, after: Any) -> str:
        if self._game.show:
            try:
                shown = str(self._game.show(after, self._named_rules))
            except Exception as error:
                raise InputError(f"The game's `show` failed: {failure_text(error)}") from error
            return text + ("\n" if "\n" in shown else " ") + shown
        changes = list(self._changes(before, after))
        if len(changes) > _MOST_CHANGES_TOLD:
            changes[_MOST_CHANGES_TOLD:] = [f"and {len(changes) - _MOST_CHANGES_TOLD} more"]
        told = ", ".join(changes)
        return sentences(text, told and f"{told[0].upper()}{told[1:]}.")

    def _changes(self, before: Any, after: Any) -> Iterator[str]:
        for name in self._fields:
            was, now = (leaves_of(getattr(state, name), name) for state in (before, after))
            for place, ((_, old), (path, new)) in enumerate(zip(was, now, strict=True)):
                if old != new:
                    is_own = name in self._per_seat
                    what = f"{player(place)}'s {words_of(name)}" if is_own else words_of(path)
                    yield f"{what} {new}" + (f" (was {old})" if old and type(old) is int else "")


def _with_names(rules: RuleSet) -> SimpleNamespace:
    """The rules as `show` gets them: a deck has only its real rows, and each has its `name`."""
    named = SimpleNamespace(**{name: getattr(rules.record, name) for name in rules.record._layout})
    for deck in rules.game.decks:
        rows = zip(rules.names(deck), getattr(rules.record, deck), strict=False)
        setattr(named, deck, [SimpleNamespace(name=name, **plain(card)) for name, card in rows])
    return named
