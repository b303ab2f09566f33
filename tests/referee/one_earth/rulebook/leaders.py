"""Leader Cards: the powers that are used up."""

from .endings import check_endings
from .questions import ask_yes_or_no


def can_use(country, power):
    return country.leader.power == power and country.power_uses > 0


def use_action(table, country):
    leader = country.leader
    table.note(f"power: action of the {leader.name}")
    country.power_uses -= 1
    table.move_prosperity(country, leader.prosperity or 0)
    table.move_emissions(country, leader.emissions or 0)
    table.move_global_emissions(leader.global_emissions or 0)
    check_endings(table, "a Leader", [country])


def offer_power(table, country, power):
    """Returns whether the country uses a veto, or an immunity."""
    if not can_use(country, power):
        return False
    is_used = yield from ask_yes_or_no(country, power)
    table.note(f"power: {power}" if is_used else f"{power}: held back")
    country.power_uses -= is_used
    return is_used
