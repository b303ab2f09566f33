"""Which tables stand for all the ways to give each seat one of several strategies."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement, count, islice, product
from typing import NamedTuple

from ...runner.arms import fresh_seed

MOST_MIXED_TABLES = 300
_FEWEST_DRAWS = 30


class Seating(NamedTuple):
    """Strategies by number, in no order of seats, standing for `share` of all seatings.

    Where tables are sampled, those with one `draw` were picked together.
    """

    strategies: tuple[int, ...]
    share: float
    draw: int | None = None

    @property
    def is_head_to_head(self) -> bool:
        """Whether all seats, or all but one, have the same strategy."""
        return max(Counter(self.strategies).values()) >= len(self.strategies) - 1


def seatings(strategies: int, seats: int, seed: int) -> list[Seating]:
    """Every head-to-head table, and then every other one, or an even sample of them."""

    def whole(table: tuple[int, ...]) -> Seating:
        return Seating(table, _orders(table) / strategies**seats)

    pairs = sorted(product(range(strategies), repeat=2), key=lambda pair: pair[0] != pair[1])
    tables = dict.fromkeys(tuple(sorted([lone, *[rest] * (seats - 1)])) for lone, rest in pairs)
    heads, draws = list(map(whole, tables)), max(MOST_MIXED_TABLES // strategies, _FEWEST_DRAWS)
    if math.comb(strategies + seats - 1, seats) - len(heads) <= draws * strategies:
        every = combinations_with_replacement(range(strategies), seats)
        return heads + [whole(table) for table in every if table not in tables]
    share = (1 - sum(each.share for each in heads)) / (draws * strategies)
    # Each draw is played with every strategy in every part, so that all get equally many seats.
    return heads + [
        Seating(tuple(sorted((each + turn) % strategies for each in table)), share, draw)
        for draw, table in enumerate(islice(_mixed_at_random(strategies, seats, seed), draws))
        for turn in range(strategies)
    ]


def _orders(table: tuple[int, ...]) -> int:
    return math.factorial(len(table)) // math.prod(map(math.factorial, Counter(table).values()))


def _mixed_at_random(strategies: int, seats: int, seed: int) -> Iterator[tuple[int, ...]]:
    for attempt in count():
        table = tuple(fresh_seed(seed, f"{attempt} {seat}") % strategies for seat in range(seats))
        if not Seating(table, 0).is_head_to_head:
            yield table
