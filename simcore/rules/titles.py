"""Rule values, and changes to them, in a designer's words."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import PureWindowsPath

from ..contract.game import Game
from ..errors import InputError, fold, listed
from .changes import Change, read_changes
from .house_rules import is_house_change
from .paths import Part, split_path
from .typed_text import read_decimal
from .values import in_words

_PLAYERS, _STRATEGY = "players", "strategy"
_ALWAYS = {_PLAYERS: "number of players", "mode": "mode"}
_A_CLAUSE = "rule that "
_SWITCHED = {"true": "on", "false": "off", "": "blank"}


def titles_of(game: Game) -> dict[str, str]:
    """By a value's name, or by DECK.COLUMN."""
    return {name: value.title for name, value in game.values.items()} | {
        f"{deck}.{name}": column.title
        for deck, columns in game.columns.items()
        for name, column in columns.items()
    }


def value_in_words(value: object) -> str:
    text = "" if value is None else str(value)
    return _SWITCHED.get(text.lower(), text)


@dataclass(frozen=True)
class Titles:
    """Puts paths and changes into words.

    `known` is from `titles_of`, and `decks` has the names of each deck's cards.
    """

    known: Mapping[str, str]
    decks: Mapping[str, Collection[str]]

    def of(self, path: str) -> str:
        """A phrase that can follow "the", such as "cost of Hospital". It may end in += or -=."""
        parts, operator = split_path(path)
        direction = {"+=": "rise in the ", "-=": "fall in the "}.get(operator.strip(), "")
        return direction + self._of(parts)

    def card(self, deck: str, name: str) -> str:
        """With its deck only if another deck has a card of that name."""
        homes = {
            each: card
            for each, cards in self.decks.items()
            for card in cards
            if fold(card) == fold(name)
        }
        name = homes.get(deck, name)
        return f"{name} ({in_words(deck)})" if homes.keys() - {deck} else name

    def phrase(self, changes: str | Iterable[str]) -> str:
        """To follow "with", as in "the cost of Hospital set to 4 and 3 players"."""
        return listed(
            each if isinstance(each, str) else self._phrase(each) for each in self._read(changes)
        )

    def caption(self, changes: str | Iterable[str]) -> str:
        """For a cell or a chart, as in "Cost of Hospital: 4; number of players: 3"."""
        text = "; ".join(
            each if isinstance(each, str) else self._caption(each) for each in self._read(changes)
        )
        return text[:1].upper() + text[1:]

    def _read(self, changes: str | Iterable[str]) -> list[Change | str]:
        """A label that is no change, such as "the current rules", stays as it is."""
        found: list[Change | str] = []
        for text in [changes] if isinstance(changes, str) else changes:
            try:
                found += read_changes(text)
            except InputError:
                found.append(text)
        return found

    def _phrase(self, change: Change) -> str:
        title, value = self._of(change.path), value_in_words(change.given)
        if is_house_change(change):
            return f"the house rule {PureWindowsPath(value).stem}"
        if change.operator != "=":
            step = _step(change)
            moved = f"{'raised' if step > 0 else 'lowered'} by {abs(step):g}"
            return f"the {title} {moved if step else 'as it is'}"
        if title == _ALWAYS[_PLAYERS]:
            return f"{value} player{'' if value == '1' else 's'}"
        if value in _SWITCHED.values():
            return f"the {title} {value if value == 'blank' else f'switched {value}'}"
        return f"the {title} set to {value}"

    def _caption(self, change: Change) -> str:
        if is_house_change(change):
            return self._phrase(change).removeprefix("the ")
        value = value_in_words(change.given) if change.operator == "=" else f"{_step(change):+g}"
        return f"{self._of(change.path)}: {value}"

    def _of(self, path: list[Part]) -> str:
        name, *rest = (part.text for part in path)
        name = self._spelt(name, [*self.decks, *self.known])
        if name in self.decks and len(rest) == 2:
            column = self._spelt(f"{name}.{rest[1]}", self.known)
            return f"{self.known.get(column) or in_words(rest[1])} of {self._cards(name, path[1])}"
        if name == _STRATEGY and rest and name not in self.known:
            return f"{in_words(rest[-1])} weight of the {' '.join([*rest[:-1], 'players'])}"
        title = self.known.get(name) or _ALWAYS.get(fold(name)) or in_words(name)
        if title.startswith(_A_CLAUSE):
            # Unquoted, the clause would run into the rest of the sentence.
            title = f'rule "{title.removeprefix(_A_CLAUSE)}"'
        return " ".join([title, *_conditions(rest)])

    def _cards(self, deck: str, card: Part) -> str:
        if card.quoted or "*" not in card.text:
            return self.card(deck, card.text)
        return f"all {in_words(deck)}" + ("" if card.text == "*" else f" named {card.text}")

    @staticmethod
    def _spelt(typed: str, names: Iterable[str]) -> str:
        return next((name for name in names if fold(name) == fold(typed).replace("-", "_")), typed)


def _step(change: Change) -> float:
    return (read_decimal(change.given) or 0) * (1 if change.operator == "+=" else -1)


def _conditions(parts: list[str]) -> Iterable[str]:
    words = iter(" ".join(parts).casefold().split())
    for word in words:
        if word == "seat":
            yield f"for seat {next(words, '')}".replace("seat *", "every seat")
        elif word == _PLAYERS:
            yield f"with {next(words, '')} players".replace("*", "any number of")
        elif word != "default":
            yield f"in the {word} mode"
