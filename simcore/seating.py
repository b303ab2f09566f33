"""Who sits where: strategies and roles visit every seat equally often, independently.

Each block of n games follows a fresh random Latin square of n things, so the counts are exact
at every multiple of n, while neighbours and pairings vary from game to game.
"""

from .chance import below, mix
from .compiled.kernels import kernel
from .compiled.records import Record, array

MAX_ROLES = 32


class Order(Record):
    of: list[int] = array(MAX_ROLES)


class Rota(Record):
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
def latin_row(rota: Rota, count: int, game: int, key: int) -> None:
    """Arrange 0 to `count` - 1 for this game."""
    block = mix(key, game // count)
    if block != rota.key or count != rota.count:
        rota.key, rota.count = block, count
        _shuffle(rota.things, count, mix(block, 0))
        _shuffle(rota.games, count, mix(block, 1))
        _shuffle(rota.places, count, mix(block, 2))
    turn = rota.games.of[game % count]
    for place in range(count):
        thing = rota.places.of[place] + turn
        rota.row.of[place] = rota.things.of[thing - count * (thing >= count)]
