"""Which tables stand for all the ways to give each seat one of several strategies."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement, count, islice
from typing import NamedTuple

from .arms import fresh_seed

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
    every = [
        Seating(table, _orders(table) / strategies**seats)
        for table in combinations_with_replacement(range(strategies), seats)
    ]
    heads = [each for each in every if each.is_head_to_head]
    heads.sort(key=lambda each: len(set(each.strategies)))
    mixed = [each for each in every if not each.is_head_to_head]
    draws = max(MOST_MIXED_TABLES // strategies, _FEWEST_DRAWS)
    if len(mixed) <= draws * strategies:
        return heads + mixed
    share = sum(each.share for each in mixed) / (draws * strategies)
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
