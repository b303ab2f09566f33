"""Colonize Mars."""

from .endings import check_endings
from .questions import AMOUNTS_AT_ONCE, ask_amount


def raise_funds(table, colony):
    """Returns whether enough was given."""
    pledges = {}
    for country in table.clockwise():
        pledges[country] = yield from ask_amount(country, "contribute", 0, country.currency)
        table.note("colony: a large contribution", pledges[country] >= AMOUNTS_AT_ONCE)
    if sum(pledges.values()) < colony.amount:
        return False
    table.note("colony: exactly enough", sum(pledges.values()) == colony.amount)
    for country, pledge in pledges.items():
        table.note("colony: too little for a place", 0 < pledge < colony.threshold)
        country.currency -= pledge
        if pledge >= colony.threshold:
            admit(table, country, colony)
        elif table.rules.colony_top_ups:
            country.deposit = max(country.deposit, pledge)
    return True


def fare(country, colony):
    return max(colony.threshold - country.deposit, 0)


def colonies_open_to(table, country):
    return [
        colony
        for colony in table.passed("colony")
        if country not in colony.backers and country.currency >= fare(country, colony)
    ]


def join(table, country, colony):
    table.note("colony: joined later")
    table.note("colony: topped up", country.deposit)
    country.currency -= fare(country, colony)
    country.deposit = 0
    admit(table, country, colony)
    check_endings(table, "joining a colony", [country])


def admit(table, country, colony):
    colony.backers.append(country)
    table.move_prosperity(country, colony.reward)
