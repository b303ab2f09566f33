"""Compiled rules, actions and chance outcomes, put into the referee's words."""

from collections import Counter
from types import SimpleNamespace

from tippingpoint.simcore.contract.actions import card_id
from tippingpoint.simcore.games.one_earth.state import EMPTY_SLOT, NO_EVENT, Do, Promise

from referee.following import OUT_OF_THE_DECK, fields_of, words
from referee.protocol import FoulError, Move


def plain_rules(rules):
    """The rule values that this mode reads, as the referee takes them."""
    plain, table = {}, (rules.mode, rules.players)
    for name, declared in rules.game.values.items():
        if declared.applies_to(rules.mode):
            settings = rules.book.values[name].items()
            by_seat = [value for setting, value in settings if setting[:2] == table]
            plain[name] = by_seat if declared.shape else by_seat[0]
    return SimpleNamespace(mode=rules.mode, players=rules.players, **plain)


class Glossary:
    """The names behind one rule set's numbers."""

    def __init__(self, rules):
        self.rows = {deck: rules.names(deck) for deck in rules.game.decks}
        self._names = {
            (deck, card_id(place, row)): name
            for place, deck in enumerate(rules.game.decks)
            for row, name in enumerate(self.rows[deck])
        }
        self.projects = self._physical("projects", rules.record.project_stock)
        self.warnings = self._physical("warnings", rules.record.warning_stock)
        self.criticals = self._physical("criticals", rules.record.critical_stock)
        self.automa = self._physical("automa", rules.record.automa_stock)
        self.leaders = rules.roles
        self._moves = {}

    def _physical(self, deck, stock):
        return [(self.rows[deck][stock.row[card]], stock.copy[card]) for card in range(stock.size)]

    def move(self, action):
        if action not in self._moves:
            self._moves[action] = self._read(action)
        return self._moves[action]

    def _read(self, action):
        kind, card, target, number = fields_of(action)
        match do := Do(kind):
            case Do.FUND_PROJECT:
                what = self._names["projects", card], number
            case Do.FUND_TECHNOLOGY:
                what = self._names["technologies", card]
            case Do.FUND_POLICY:
                what = self._names["policies", card]
            case Do.UPGRADE:
                what = self._names["projects", target]
            case Do.DISCARD:
                what = self._names["projects", target], ("plain", "upgraded")[number]
            case Do.PROMISE:
                what = words(Promise(number))
            case Do.PROPOSE:
                what = self._names["resolutions", card]
            case Do.JOIN:
                what = self._names["resolutions", target]
            case Do.NAME:
                what = self._names["technologies", target]
            case Do.ASK | Do.AMOUNT | Do.NOMINATE | Do.SHARE | Do.PAY:
                what = number
            case _:
                what = None
        return Move(words(do), what)

    def deck(self, hidden):
        ranks = hidden.projects.rank[: len(self.projects)]
        return [
            card for card, rank in zip(self.projects, ranks, strict=True) if rank != OUT_OF_THE_DECK
        ]


class Dealer:
    """Tells the referee which cards came up in the step that the compiled game has just taken."""

    def __init__(self, glossary, playthrough):
        self._glossary, self._state = glossary, playthrough.state
        self._dealt = set(glossary.projects) - set(glossary.deck(playthrough.hidden))

    def leader_of(self, seat):
        return self._glossary.leaders[self._state.role[seat]]

    def project_in(self, slot):
        if self._state.market[slot] == EMPTY_SLOT:
            raise FoulError(f"slot {slot + 1} was left empty, with cards still in the deck")
        card = self._glossary.projects[self._state.market[slot]]
        self._dealt.discard(card)
        return card

    def starting_projects(self, seat, count):
        """The state holds only names, so any copy that has left the deck will do."""
        names = [
            name
            for row, name in enumerate(self._glossary.rows["projects"])
            for _ in range(self._state.holdings[row].plain[seat])
        ]
        if len(names) != count:
            raise FoulError(f"seat {seat} was dealt {names}, but should have {count} Projects")
        return [self._dealt_copy(name) for name in names]

    def _dealt_copy(self, name):
        copies = [card for card in self._dealt if card[0] == name]
        if not copies:
            raise FoulError(f"a starting {name} did not come from the deck")
        self._dealt.remove(min(copies))
        return min(copies)

    def event_from(self, deck):
        names, row = self._glossary.rows[deck], self._state.event
        if row == NO_EVENT or row >= len(names):
            raise FoulError(f"one of the {deck} was due, but none was drawn")
        return names[row]

    def automa_drawn(self):
        """Every physical Automa card that is out of its deck now."""
        return flagged(self._glossary.automa, self._state.general.drawn)

    def missing_from(self, deck, names):
        """One of `names` that the compiled deck of Technologies or Policies no longer holds."""
        rows, left = self._glossary.rows[deck], self._state.policies_left
        if deck == "technologies":
            left = [pile.left for pile in self._state.technologies[: len(rows)]]
        missing = Counter(names) - Counter(dict(zip(rows, left, strict=False)))
        if not missing:
            raise FoulError(f"the General discarded too few {deck}")
        return min(missing)


def flagged(things, bits):
    return [thing for place, thing in enumerate(things) if bits >> place & 1]
