"""Who sits where: strategies and roles visit every seat equally often, independently.

Each block of n games follows a fresh random Latin square of n things, so the counts are exact
at every multiple of n, while neighbours and pairings vary from game to game.
"""

from ..compiled.kernels import kernel
from ..compiled.records import Record, array
from ..contract.chance import below, mix

MAX_ROLES = 32


class Order(Record):
    of: list[int] = array(MAX_ROLES)


class LatinSquare(Record):
    """One block's Latin square, kept for the block's other games, and the last `row` asked for."""

    count: int
    key: int
    things: Order
    games: Order
    places: Order
    row: Order


@kernel
def _shuffle(order: Order, count: int, key: int) -> None:
    for place in range(count):
        other = below(mix(key, place), place + 1)
        order.of[place] = order.of[other]
        order.of[other] = place


@kernel
def latin_row(square: LatinSquare, count: int, game: int, key: int) -> None:
    """Arrange 0 to `count` - 1 for this game."""
    block = mix(key, game // count)
    if block != square.key or count != square.count:
        square.key, square.count = block, count
        _shuffle(square.things, count, mix(block, 0))
        _shuffle(square.games, count, mix(block, 1))
        _shuffle(square.places, count, mix(block, 2))
    turn = square.games.of[game % count]
    for place in range(count):
        thing = square.places.of[place] + turn
        square.row.of[place] = square.things.of[thing - count * (thing >= count)]
