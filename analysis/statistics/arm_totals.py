"""What an experiment keeps of one arm: whole numbers that merge exactly, in any order."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Self

from ...simcore.totals.totals import Totals

MOST_EXAMPLES = 5
# The histogram whose cells are (game, count, base) for `Arm.by_game`.
BY_GAME = "by_game"


@dataclass
class Pairing:
    """An arm beside its reference, game by game.

    For each metric that both have, `products` sums y*y', y*x', x*y' and x*x', where y and x are
    the arm's count and base and y' and x' the reference's. A game is `flipped` if it has another
    ending or other winners, and `disturbed` if even its length or a score differs. The examples
    are the first such games, as [game, the reference's ending, the arm's].

    Where the arm replays the reference's deals with other play, `results` counts the games by who
    came first in the reference and in the arm: "1 6" is seat 1, and then seats 2 and 3, as bits.
    """

    products: dict[str, list[int]] = field(default_factory=dict)
    flipped: int = 0
    disturbed: int = 0
    other_endings: list[list[int]] = field(default_factory=list)
    other_winners: list[list[int]] = field(default_factory=list)
    results: dict[str, int] = field(default_factory=dict)

    def add(self, more: "Pairing") -> None:
        for metric, sums in more.products.items():
            before = self.products.get(metric, [0] * len(sums))
            self.products[metric] = [old + new for old, new in zip(before, sums, strict=True)]
        self.flipped += more.flipped
        self.disturbed += more.disturbed
        self.other_endings = sorted(self.other_endings + more.other_endings)[:MOST_EXAMPLES]
        self.other_winners = sorted(self.other_winners + more.other_winners)[:MOST_EXAMPLES]
        self.results = dict(sorted((Counter(self.results) + Counter(more.results)).items()))


@dataclass
class ArmTotals:
    own: Totals = field(default_factory=Totals)
    pairing: Pairing = field(default_factory=Pairing)

    def add(self, more: "ArmTotals") -> None:
        self.own.add(more.own)
        self.pairing.add(more.pairing)

    def as_json(self) -> dict[str, Any]:
        pairing = dict(vars(self.pairing))
        if not self.pairing.results:
            # Earlier versions refuse a key that they do not know.
            del pairing["results"]
        return {"own": json.loads(self.own.to_json()), "pairing": pairing}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        own = Totals.from_json(json.dumps(stored["own"]).encode())
        return cls(own, Pairing(**stored["pairing"]))
