"""Recessions."""

from .components import Counter
from .losses import remove_practice
from .strain import add_strain


def check_recessions(table):
    for sector in table.clockwise():
        if sector.expansions and sector.strain > sector.tolerance:
            recede(table, sector)


def recede(table, sector):
    table.note("recession")
    if sector.minor_is_flipped:
        flip_back(table, sector)
        table.note("recession: of a Minor")
    if sector.strain <= sector.tolerance:
        return
    flip_back(table, sector)
    table.note("recession: of a Major")
    for neighbour in table.neighbours(sector):
        if neighbour.minor_is_flipped:
            flip_back(table, neighbour)
            table.note("recession: topples a neighbour's Minor")
    excess = max(0, sector.strain - sector.tolerance)
    table.note("recession: more Strain than both Burdens hold", excess)
    sector.relieve(excess)
    add_strain(table, sector, excess)


def flip_back(table, sector):
    for circle in list(sector.expansions[-1]):
        if isinstance(circle, Counter):
            remove_practice(table, circle)
            table.note("recession: removes a Practice")
    sector.expansions.pop()
