"""The narrator of a designer's game, which words it from the names of actions, fields and piles."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, NamedTuple

from ..compiled.checked.guards import guarded
from ..contract.actions import MAX_ROWS, NO_CARD, card_of, kind_of, number_of, target_of
from ..contract.phrases import player, sentences
from ..contract.records import NOBODY, Outcome
from ..contract.scene import Offer, Scene, scene_of
from ..engine.inspecting import leaves_of, plain
from ..errors import InputError, listed
from ..rules.ruleset import RuleSet
from ..usercode.explaining import failure_text
from .declaration import (
    SCORE,
    Game,
    hands_of,
    has_table,
    is_each_seats,
    own_fields,
    piles_of,
    seat_lists,
)
from .moves import EVERYONE, OWNER
from .records import Hidden, State
from .wording import as_done, capitalised, counted_cards, words_of

_MOST_CHANGES_TOLD = 12
_UNKNOWN = "?"


class _Pile(NamedTuple):
    name: str
    owner: int | None
    seen_by: int

    def __str__(self) -> str:
        whose = "the" if self.owner is None else f"{player(self.owner)}'s"
        return f"{whose} {words_of(self.name)}{' pile' if self.name.endswith('ed') else ''}"


class Narrator:
    """Each step is the action, then what it changed or else what the game's `show` draws."""

    def __init__(self, game: Game, rules: RuleSet) -> None:
        self._game, self._rules, self._hands = game, rules, hands_of(game)
        piles, self._has_table = piles_of(game), has_table(game)
        own = own_fields(game.state, State)
        self._fields = [name for name in own if name not in self._hands and name not in piles]
        self._per_seat = seat_lists(game)
        self._piles = [
            _Pile(name, owner, pile.seen_by)
            for name, pile in piles.items()
            for owner in (range(rules.players) if is_each_seats(game, name) else [None])
        ]
        self._faces = [name for deck in rules.game.decks for name in rules.names(deck)]

    def setup(self, state: Any) -> str:
        roles = [
            f"{player(seat)} is {self._rules.roles[role]}."
            for seat, role in enumerate(state.role[: self._rules.players])
            if role != NOBODY
        ]
        opening = sentences(*roles, f"{player(state.seat)} starts.")
        return self._followed_up(opening, self._rules.game.state(), state)

    def step(self, before: Any, action: int, after: Any) -> str:
        if self._only_goes_on(before):
            return self._followed_up("", before, after)
        own = (pile for pile in self._piles if (pile.owner, pile.seen_by) == (before.seat, OWNER))
        holding = [name for cards in self._held(before).values() for name in cards]
        # Of several piles that only their owner sees, the first is taken for the hand.
        holding += next((self._known(before, pile) for pile in own), [])
        who = player(before.seat) + (f", holding {counted_cards(holding)}," if holding else "")
        return self._followed_up(f"{who} {self._action_text(before, action)}.", before, after)

    def step_seen_by(self, seat: int, before: Any, action: int, after: Any) -> str:
        has_secrets = bool(own_fields(self._game.hidden, Hidden))
        told = self._action_text(before, action)
        if seat != before.seat and self._has_table and before._is_sealed:
            told = "chooses in secret"
        elif seat != before.seat and has_secrets:
            told = self._action_text(before, kind_of(action))
        elif seat != before.seat and not self._is_in_view(before, action, after):
            told = f"{self._action_text(before, kind_of(action))} a card"
        deed = "" if self._only_goes_on(before) else f"{player(before.seat)} {told}."
        # Where there are secrets, a field may hold something meant only for the seat to move.
        is_open = not (has_secrets or self._faces)
        fields = [name for name in self._fields if name == SCORE or is_open]
        return sentences(deed, self._changed(before, after, fields))

    def ending(self, state: Any, outcome: Outcome) -> str:
        seats = range(self._rules.players)
        winners = [player(seat) for seat in seats if outcome.win[seat]]
        verdict = f"{listed(winners) or 'Nobody'} {'win' if winners[1:] else 'wins'}."
        scores = f"Scores: {', '.join(str(outcome.score[seat]) for seat in seats)}."
        ending = self._rules.game.all_endings[state.end - 1]
        return sentences(f"{ending.label}.", verdict, scores if SCORE in self._fields else "")

    def snapshot(self, state: Any) -> dict[str, Any]:
        fields = {name: plain(getattr(state, name)) for name in self._fields}
        fields |= {name: fields[name][: self._rules.players] for name in self._per_seat}
        for pile in self._piles:
            cards = self._laid_out(state, pile)
            fields[pile.name] = cards if pile.owner is None else [*fields.get(pile.name, ()), cards]
        return fields | self._held(state)

    def scene(self, state: Any) -> Scene:
        shown = self.snapshot(state)
        for pile in self._piles:
            cards = Counter(self._laid_out(state, pile))
            unknown = cards.pop(_UNKNOWN, 0)
            faces = [counted_cards([name] * copies) for name, copies in cards.items()]
            faces += [f"{unknown} face down"] if unknown else []
            if pile.owner is None:
                shown[pile.name] = faces
            else:
                shown[pile.name][pile.owner] = faces
        own = [*self._per_seat, *(pile.name for pile in self._piles if pile.owner is not None)]
        return replace(scene_of(shown, own, self._rules.players), picture=self._shown(state))

    def question(self, state: Any) -> str:
        return "The others choose too, in secret." if self._has_table and state._is_sealed else ""

    def offer(self, state: Any, action: int) -> Offer:
        words = capitalised(sentences(self._move(action), *self._objects(state, action)))
        if (card := card_of(action) or target_of(action)) == NO_CARD:
            return Offer(words)
        deck, name = self._card(card)
        columns = self._rules.book.decks[deck][name].items()
        details = (
            words_of(column) if value is True else f"{words_of(column)} {value}"
            for column, value in columns
            if value and column != "copies"
        )
        return Offer(words, ", ".join(details))

    def _only_goes_on(self, state: Any) -> bool:
        return self._game.turn is not None and not state._option_count

    def _card(self, card: int) -> tuple[str, str]:
        deck = list(self._rules.game.decks)[card // MAX_ROWS - 1]
        return deck, self._rules.names(deck)[card % MAX_ROWS]

    def _move(self, action: int) -> str:
        kinds, kind = list(self._game.actions or ()), kind_of(action)
        return words_of(kinds[kind].name) if kind < len(kinds) else f"action {kind}"

    def _objects(self, state: Any, action: int) -> list[str]:
        cards = (card for card in (card_of(action), target_of(action)) if card != NO_CARD)
        words, number = [self._card(card)[1] for card in cards], number_of(action)
        about = state._numbered_move if self._has_table else 0
        if about == -1 - kind_of(action) or kind_of(action) in self._game.meanings.seat_actions:
            words.append(player(number))
        elif number or about == 1 + kind_of(action):
            words.append(f"{number}" if self._game.actions else f"({number})")
        return [" on ".join(words)] if len(words) == 2 and not number else words

    def _action_text(self, state: Any, action: int) -> str:
        is_bare = action == kind_of(action) and bool(own_fields(self._game.hidden, Hidden))
        objects = [] if is_bare else self._objects(state, action)
        return sentences(as_done(self._move(action)), *objects)

    def _is_in_view(self, before: Any, action: int, after: Any) -> bool:
        """Whether the card that was chosen lay face up, or has come to."""
        if not self._piles or (card := card_of(action) or target_of(action)) == NO_CARD:
            return True
        name = self._card(card)[1]
        face_up = [pile for pile in self._piles if pile.seen_by == EVERYONE]
        return any(
            self._known(before, pile).count(name) != self._known(after, pile).count(name)
            for pile in face_up
        )

    def _held(self, state: Any) -> dict[str, list[str]]:
        return {
            hand: [
                name
                for name, copies in zip(self._rules.names(deck), getattr(state, hand), strict=False)
                for _ in range(copies)
            ]
            for hand, deck in self._hands.items()
        }

    def _record(self, state: Any, pile: _Pile) -> Any:
        field = getattr(state, pile.name)
        return field if pile.owner is None else field[pile.owner]

    def _known(self, state: Any, pile: _Pile) -> list[str]:
        counts = zip(self._faces, self._record(state, pile).counts, strict=False)
        return [name for name, copies in counts for _ in range(copies)]

    def _laid_out(self, state: Any, pile: _Pile) -> list[str]:
        """From the top down, as far as the seat to move knows that."""
        known, record = self._known(state, pile), self._record(state, pile)
        if record.is_ordered and any(record.top):
            top = [
                self._faces[face - 1] if face else _UNKNOWN for face in record.top[: record.size]
            ]
            rest = list((Counter(known) - Counter(top)).elements())
            known = top + rest[: record.size - len(top)]
        return known + [_UNKNOWN] * (record.size - len(known))

    def _shown(self, state: Any) -> str:
        if not self._game.show:
            return ""
        given = guarded(state), guarded(self._rules.record)
        try:
            return str(
                self._game.show(*(given if self._has_table else (state, self._named_rules())))
            )
        except Exception as error:
            raise InputError(f"The game's `show` failed: {failure_text(error)}") from error

    def _named_rules(self) -> SimpleNamespace:
        """The rules as `show` gets them: a deck has only its real rows, and each has its `name`."""
        rules = self._rules
        named = SimpleNamespace(
            **{name: getattr(rules.record, name) for name in rules.record._layout}
        )
        for deck, columns in rules.game.columns.items():
            cards = []
            for name, card in zip(
                rules.names(deck), getattr(guarded(rules.record), deck), strict=False
            ):
                fields = {column: getattr(card, column) for column in ("id", *columns)}
                cards.append(SimpleNamespace(name=name, **fields))
            setattr(named, deck, cards)
        return named

    def _followed_up(self, text: str, before: Any, after: Any) -> str:
        if not self._game.show:
            return sentences(text, self._changed(before, after, self._fields))
        shown = self._shown(after) if text else ""
        return f"{text}\n{shown}" if "\n" in shown else sentences(text, shown)

    def _changed(self, before: Any, after: Any, fields: list[str]) -> str:
        changes = list(self._changes(before, after, fields))
        if len(changes) > _MOST_CHANGES_TOLD:
            changes[_MOST_CHANGES_TOLD:] = [f"and {len(changes) - _MOST_CHANGES_TOLD} more"]
        told = [*self._arrivals(before, after), ", ".join(changes)]
        return sentences(*(f"{capitalised(each)}." for each in told if each))

    def _arrivals(self, before: Any, after: Any) -> Iterator[str]:
        for pile in (pile for pile in self._piles if pile.seen_by == EVERYONE):
            come = Counter(self._known(after, pile)) - Counter(self._known(before, pile))
            if len(come) > _MOST_CHANGES_TOLD or come.total() > 2 * _MOST_CHANGES_TOLD:
                yield f"{pile} gets {come.total()} cards"
            elif come:
                yield f"{pile} gets {counted_cards(come.elements())}"

    def _changes(self, before: Any, after: Any, fields: list[str]) -> Iterator[str]:
        for name in fields:
            was, now = (getattr(state, name) for state in (before, after))
            parts = [(words_of(name), was, now)]
            if name in self._per_seat:
                seats = range(self._rules.players)
                parts = [(f"{player(s)}'s {words_of(name)}", was[s], now[s]) for s in seats]
            for label, *both in parts:
                for (_, old), (path, new) in zip(
                    *(leaves_of(each, "") for each in both), strict=True
                ):
                    if old != new:
                        earlier = f" (was {old})" if old and type(old) is int else ""
                        yield f"{label}{words_of(path)} {new}{earlier}"
