"""The decks and the die. A dealer says what came up, and these check that it could have."""

from collections import Counter

from referee.protocol import FoulError


class Deck:
    def __init__(self, name, faces, dealer, note):
        self._name, self._faces, self._dealer, self._note = name, faces[name], dealer, note
        self._whole = +Counter({card: face["copies"] for card, face in self._faces.items()})
        self.unseen, self.last = self._whole.copy(), None

    def draw(self):
        """Returns the card's face, or None from a deck that never had any cards."""
        if not self._whole:
            self._note(f"{self._name}: no cards at all")
            return None
        if not self.unseen:
            self._note(f"{self._name}: reshuffled")
            self.unseen = self._whole.copy()
        self.last = self._dealer.card_from(self._name)
        if self.last not in self.unseen:
            raise FoulError(f"{self.last} was drawn, but is not among the {self._name} left")
        self.unseen -= Counter([self.last])
        return self._faces[self.last]


class Die:
    def __init__(self, sides, dealer):
        self._sides, self._dealer = sides, dealer
        self.face = self.rolls = 0

    def roll(self):
        self.face = self._dealer.roll()
        self.rolls += 1
        if not 1 <= self.face <= self._sides:
            raise FoulError(f"a die of {self._sides} sides cannot show {self.face}")
        return self.face
