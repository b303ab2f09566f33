"""The Influence deck, its discards, and what the table has seen of them."""

from referee.protocol import FoulError

UNKNOWN, SOME_INFLUENCE, SOME_STRIKE = "unknown", "some Influence card", "some Strike"


class Deck:
    """`cards` and `known` run from the top down.

    After a shuffle the order is open: the dealer names each card drawn, until `settle` fixes
    the order of the rest.
    """

    def __init__(self, table, cards, set_aside):
        self._table = table
        self.cards, self.set_aside, self.discards = cards, set_aside, []
        self.known = [SOME_STRIKE if card.is_strike else SOME_INFLUENCE for card in cards]
        # In the present step.
        self.drawn = []
        self._order_is_open = False

    @property
    def can_draw(self):
        if not self.cards and not self._table.rules.reshuffle_empty_deck:
            return False
        return any(not card.is_strike for card in self.cards + self.discards)

    def draw(self):
        self._refill()
        card = self.cards[0]
        if self._order_is_open:
            card = self._table.dealer.drawn(len(self.drawn))
            if card not in self.cards:
                raise FoulError(f"{card} was drawn, but is not in the deck")
        self.cards.remove(card)
        del self.known[0]
        self.drawn.append(card)
        return card

    def look(self, count):
        self._refill()
        self.settle()
        self.known[:count] = self.cards[:count]
        return self.cards[:count]

    def move(self, source, destination):
        for pile in (self.cards, self.known):
            pile.insert(destination, pile.pop(source))

    def shuffle_discards_in(self):
        self.cards += self.discards + self.set_aside
        self.discards, self.set_aside = [], []
        self.known = [UNKNOWN] * len(self.cards)
        self._order_is_open = True
        self._table.note("shuffle")

    def settle(self):
        if self._order_is_open:
            order = self._table.dealer.deck()
            require_same_cards("the shuffled deck", order, self.cards)
            self.cards, self._order_is_open = order, False

    def _refill(self):
        if not self.cards:
            self._table.note("deck: ran out and was reshuffled")
            self.shuffle_discards_in()


def require_same_cards(what, found, expected):
    if sorted(found) != sorted(expected):
        raise FoulError(f"{what} should be {sorted(expected)}, not {sorted(found)}")
