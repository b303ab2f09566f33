"""Compiled rules, actions and chance outcomes, put into the referee's words."""

from types import SimpleNamespace

from tippingpoint.simcore.contract.actions import NO_CARD, card_id
from tippingpoint.simcore.games.earth_rising import rules as declared
from tippingpoint.simcore.games.earth_rising import state as compiled
from tippingpoint.simcore.games.earth_rising.state import Do

from .rulebook.components import Card
from .rulebook.deck import SOME_INFLUENCE, SOME_STRIKE, UNKNOWN
from referee.following import fields_of, words
from referee.protocol import FoulError, Move

# By their compiled numbers.
SECTORS = [words(sector) for sector in declared.Sector]
CHARACTERS = declared.CHARACTERS


def plain_rules(rules):
    """The rule values, as the referee takes them."""
    values = {path: sourced.value for path, sourced in rules.values.items() if "." not in path}
    return SimpleNamespace(mode=rules.mode, players=rules.players, **values)


def faces(rules, deck):
    rows = rules.book.decks[deck]
    return [Card(name, row["sector"], deck == "strikes") for name, row in rows.items()]


def every_card(rules):
    return [
        card
        for deck, rows in rules.book.decks.items()
        for card in faces(rules, deck)
        for _ in range(rows[card.name]["copies"])
    ]


class Glossary:
    """The names behind one rule set's numbers."""

    def __init__(self, rules):
        self.cards = {
            **dict(enumerate(faces(rules, "practices"))),
            **dict(enumerate(faces(rules, "strikes"), start=declared.FIRST_STRIKE)),
        }
        self.knowledge = {
            **self.cards,
            compiled.UNKNOWN: UNKNOWN,
            compiled.SOME_INFLUENCE: SOME_INFLUENCE,
            compiled.SOME_STRIKE: SOME_STRIKE,
        }
        self._by_id = {
            card_id(place, row): card
            for place, deck in enumerate(rules.game.decks)
            for row, card in enumerate(faces(rules, deck))
        }
        self._moves = {}

    def name(self, numbers):
        return [self.cards[number] for number in numbers]

    def move(self, action):
        if action not in self._moves:
            self._moves[action] = self._read(*fields_of(action))
        return self._moves[action]

    def _read(self, kind, card, target, number):
        do, what = Do(kind), self._by_id.get(target)
        detail, sector = divmod(number, len(SECTORS))
        match do:
            case Do.FLIP if card == NO_CARD:
                return Move("flip without cards", what)
            case Do.CREATE | Do.DISBAND | Do.FLIP if card != target:
                raise FoulError(f"{words(do)} of {what} plays another card")
            case Do.TRANSFORM:
                what = SECTORS[number]
            case Do.HAND_TO:
                what = CHARACTERS[number]
            case Do.REMOVE_STRAIN:
                what = SECTORS[sector], detail
            case Do.MOVE_STRAIN:
                what = SECTORS[sector], SECTORS[detail]
        return Move(words(do), what)


class Dealer:
    """Tells the referee how chance fell in the step that the compiled game has just taken."""

    def __init__(self, glossary, playthrough, rules):
        self._glossary, self._rules = glossary, rules
        self._state, self._hidden = playthrough.state, playthrough.hidden

    def characters(self):
        return [CHARACTERS[role] for role in self._state.role[: self._rules.players]]

    def rolled(self):
        in_office = sum(seat >= 0 for seat in self._state.seat_of)
        return [CHARACTERS[character] for character in self._state.rolled[:in_office]]

    def starting_practices(self, sector):
        circles = self._state.areas[SECTORS.index(sector)].circles[: self._rules.base_circles]
        return self._glossary.name(row for row in circles if row >= 0)

    def hand(self, character):
        hand = self._state.hands[CHARACTERS.index(character)]
        return self._glossary.name(hand.cards[: hand.size])

    def deck(self):
        return self._glossary.name(reversed(self._hidden.deck[: self._state.deck_size]))

    def set_aside(self):
        return self._glossary.name(self._hidden.set_aside[: self._state.set_aside])

    def drawn(self, place):
        if place >= self._state.drawn_count:
            raise FoulError("a card was due, but none was drawn")
        return self._glossary.cards[self._state.drawn[place]]
