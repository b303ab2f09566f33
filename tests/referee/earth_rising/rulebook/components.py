"""The sectors, characters, cards and counters."""

from dataclasses import dataclass
from typing import NamedTuple

ECOLOGIST, INVESTOR, ACTIVIST = "Ecologist", "Eco Investor", "Activist"
POLITICIAN, CLIMATOLOGIST, INNOVATOR = "Politician", "Climatologist", "Innovator"
# Clockwise.
HOMES = {
    ECOLOGIST: "agriculture",
    INVESTOR: "infrastructure",
    ACTIVIST: "culture",
    POLITICIAN: "politics",
    CLIMATOLOGIST: "energy",
    INNOVATOR: "industry",
}
CHARACTERS, SECTORS = tuple(HOMES), tuple(HOMES.values())
TOKENS = {ECOLOGIST: "Regeneration", ACTIVIST: "Protest", INNOVATOR: "Start-Up"}

VACANT, BLOCKED = "vacant", "blocked"


class Card(NamedTuple):
    name: str
    sector: str
    is_strike: bool

    def __repr__(self):
        return self.name


@dataclass
class Counter:
    """A Practice on the board. `token` names the character whose token lies on it."""

    card: Card
    is_sustainable: bool
    token: str | None = None


def clockwise_from(first, ring):
    place = ring.index(first)
    return ring[place:] + ring[:place]
