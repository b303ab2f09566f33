"""Compiled rules, actions and chance outcomes, put into the referee's words."""

from types import SimpleNamespace

from tippingpoint.simcore.contract.actions import card_id
from tippingpoint.simcore.games.climatic_crisis.state import Do, Perk, Punishment

from referee.following import fields_of, words
from referee.protocol import FoulError, Move

TILES_IN_A_ROW = 32
PILES = {"player_events": "player_pile", "boss_events": "boss_pile"}
STOCKS = {"player_events": "player_stock", "boss_events": "boss_stock"}


def plain_rules(rules):
    """The rule values, as the referee takes them. The map stays as it was typed."""
    values = {path: sourced.value for path, sourced in rules.values.items()}
    plain = {path: value for path, value in values.items() if "." not in path}
    plain["starting_money"] = [
        values.get(f"starting_money.seat.{seat + 1}", values.get("starting_money"))
        for seat in range(rules.players)
    ]
    maps = rules.book.values["board"]
    plain["board"] = next(maps[setting] for setting in maps if setting.players == rules.players)
    return SimpleNamespace(players=rules.players, **plain)


class Glossary:
    """The names behind one rule set's numbers."""

    def __init__(self, rules):
        self.rows = {deck: dict(enumerate(rules.names(deck))) for deck in PILES}
        self.copies = {
            deck: self._copies(deck, getattr(rules.record, stock)) for deck, stock in STOCKS.items()
        }
        place = list(rules.game.decks).index("player_events")
        self._events = {
            card_id(place, row): name for row, name in self.rows["player_events"].items()
        }
        self._moves = {}

    def _copies(self, deck, stock):
        return [self.rows[deck][row] for row in stock.row[: stock.size]]

    def move(self, action):
        if action not in self._moves:
            self._moves[action] = self._read(action)
        return self._moves[action]

    def _read(self, action):
        kind, card, target, number = fields_of(action)
        do = Do(kind)
        if card or (target and do != Do.OPTION):
            raise FoulError(f"{words(do)} should name no card")
        match do:
            case Do.BUY | Do.SELL | Do.PURIFY | Do.PICK:
                what = divmod(number, TILES_IN_A_ROW)
            case Do.PERK:
                what = words(Perk(number))
            case Do.PUNISH:
                what = words(Punishment(number))
            case Do.OPTION:
                what = self._events[target], ("first", "second")[number]
            case _:
                what = number or None
        return Move(words(do), what)


class Dealer:
    """Tells the referee what came up in the step that the compiled game has just taken."""

    def __init__(self, glossary, state):
        self._glossary, self._state = glossary, state

    def card_from(self, deck):
        return self._glossary.rows[deck].get(getattr(self._state, PILES[deck]).row)

    def roll(self):
        return self._state.die
