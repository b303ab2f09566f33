"""Flipping Burdens into Expansions."""

from functools import partial

from .components import VACANT
from .paying import cards_of, pay
from .questions import DONE, ask
from referee.protocol import Move


def can_transform(table, sector):
    minor, major = sector.balance()
    if not sector.major_is_flipped:
        return major == 0
    is_supported = all(neighbour.major_is_flipped for neighbour in table.neighbours(sector))
    return not sector.minor_is_flipped and minor == 0 and is_supported


def is_free(table, sector):
    if table.rules.home_transform_takes_action:
        return False
    if table.rules.free_transform_any_turn:
        return sector.character in table.seats
    return sector.character == table.active


def clear_sectors(table):
    return [sector for sector in table.sectors.values() if can_transform(table, sector)]


def free_transforms(table):
    return {
        Move("transform", sector.name): partial(transform_freely, table, sector)
        for sector in clear_sectors(table)
        if is_free(table, sector)
    }


def paid_transforms(table):
    return {
        Move("transform", sector.name): partial(transform_and_pay, table, sector)
        for sector in clear_sectors(table)
        if not is_free(table, sector) and len(cards_of(table, sector)) >= price(table, sector)
    }


def price(table, sector):
    return 0 if sector.character == table.active else table.rules.transform_cards


def transform_freely(table, sector):
    table.note("transform: free in another's turn", sector.character != table.active)
    transform(table, sector)


def transform_and_pay(table, sector):
    is_home = sector.character == table.active
    table.note("transform: for an action at home" if is_home else "transform: away")
    transform(table, sector)
    yield from pay(table, sector, price(table, sector))


def transform(table, sector):
    rules, is_minor = table.rules, sector.major_is_flipped
    table.note("transform: a Minor" if is_minor else "transform: a Major")
    sector.expansions.append([VACANT] * (rules.minor_circles if is_minor else rules.major_circles))


def late_transforms(table):
    while table.rules.free_transform_any_turn and (moves := free_transforms(table)):
        chosen = yield from ask(table, "late transform", {**moves, DONE: None})
        if chosen is None:
            return
        table.note("transform: after the Recessions")
        chosen()
