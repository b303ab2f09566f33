"""Putting a Technology on a Project, whether just funded or freed by a discard."""

from .endings import check_endings
from referee.protocol import Move


def upgrades(country, technology):
    """One move for each name, as plain copies of a Project are alike."""
    return {
        Move("upgrade", project.name): project for project in country.projects_taking(technology)
    }


def upgrade(table, country, technology, project):
    country.loose_technologies.remove(technology)
    project.upgrade = technology
    table.note(f"technology: {technology.effect}")
    if technology.effect == "cut-emissions":
        table.note("technology: cut stops at 0", 0 <= project.emissions < technology.amount)
        table.note("technology: negative Emissions left alone", project.emissions < 0)
    table.move_prosperity(country, project.actual_prosperity - project.prosperity)
    table.move_emissions(country, project.actual_emissions - project.emissions)
    check_endings(table, "a Technology", [country])
