"""Everything on the table."""

import collections

from .components import (
    ACTIVIST,
    CHARACTERS,
    CLIMATOLOGIST,
    ECOLOGIST,
    HOMES,
    INNOVATOR,
    INVESTOR,
    POLITICIAN,
    SECTORS,
    TOKENS,
    clockwise_from,
)
from .sector import Sector

ALLOWANCES = {
    ECOLOGIST: "regenerations",
    INVESTOR: "investor_cards",
    ACTIVIST: "protests",
    POLITICIAN: "politician_cards",
    CLIMATOLOGIST: "climatologist_moves",
    INNOVATOR: "start_ups",
}


class Table:
    def __init__(self, rules, dealer):
        self.rules, self.dealer = rules, dealer
        self.seen = collections.Counter()
        self.sectors = {name: Sector(name, character, rules) for character, name in HOMES.items()}
        self.deck = self.active = None
        # Both hold only the characters in play.
        self.seats, self.hands = {}, {}
        self.face_up = []
        self.year = 1
        self.temperature = self.start_ups = 0
        self.collapsed = []
        self.tokens_owed = {ECOLOGIST: 0, ACTIVIST: 0}
        self.actions_left = self.draws_left = self.moves_made = 0

    def note(self, rule, applies=True):
        if applies:
            self.seen[rule] += 1

    @property
    def hand(self):
        return self.hands[self.active]

    @property
    def team_mates(self):
        """Clockwise from the active character."""
        return [
            other for other in clockwise_from(self.active, CHARACTERS)[1:] if other in self.seats
        ]

    @property
    def counters(self):
        return [counter for sector in self.sectors.values() for counter in sector.counters]

    @property
    def poverty(self):
        housed = sum(sector.housed for sector in self.sectors.values())
        return max(0, self.rules.people - housed - self.start_ups)

    def clockwise(self):
        """The sectors, starting with the active character's."""
        return [self.sectors[name] for name in clockwise_from(HOMES[self.active], SECTORS)]

    def after(self, sector):
        return self.sectors[clockwise_from(sector.name, SECTORS)[1]]

    def neighbours(self, sector):
        return self.sectors[clockwise_from(sector.name, SECTORS)[-1]], self.after(sector)

    def counter_of(self, card):
        matching = (found for found in self.sectors[card.sector].counters if found.card == card)
        return next(matching, None)

    def marked_by(self, character):
        return [counter for counter in self.counters if counter.token == character]

    def bonus(self, character):
        """What each Sustainable Practice at home adds to the allowance."""
        return getattr(self.rules, f"{ALLOWANCES[character]}_per_practice")

    def allowance(self, character):
        practices = self.sectors[HOMES[character]].sustainable
        earned = getattr(self.rules, ALLOWANCES[character]) + self.bonus(character) * practices
        return min(earned, self.rules.ability_tokens) if character in TOKENS else earned

    def discard(self, card):
        self.hand.remove(card)
        self.deck.discards.append(card)
