"""Discarded Projects."""

from .endings import check_endings
from .questions import NO, ask
from .technology import upgrade, upgrades


def discard(table, country, project):
    compensation = project.cost - table.rules.compensation_shortfall
    table.note("discard: compensation held at 0", compensation < 0)
    country.currency += max(0, compensation)
    country.projects.remove(project)
    table.box.append(project)
    table.move_prosperity(country, -project.actual_prosperity)
    table.move_emissions(country, -project.actual_emissions)
    freed, project.upgrade = project.upgrade, None
    if freed:
        country.loose_technologies.append(freed)
    check_endings(table, "a discard", [country])
    if freed:
        yield from offer_reuse(table, country, freed)


def offer_reuse(table, country, technology):
    moves = upgrades(country, technology)
    if not moves:
        table.note("freed Technology: fits nothing")
    elif project := (yield from ask(country, "reuse technology", {NO: None, **moves})):
        table.note("freed Technology: used at once")
        upgrade(table, country, technology, project)
    else:
        table.note("freed Technology: kept")
