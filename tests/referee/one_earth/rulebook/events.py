"""Check Global Emissions Level."""

from .endings import check_endings
from .leaders import offer_power


def check_emissions(table):
    rules, level = table.rules, table.global_emissions
    if level >= rules.critical_from:
        event = table.draw_event(table.criticals)
        immune = []
        for country in table.clockwise():
            if (yield from offer_power(table, country, "immunity")):
                immune.append(country)
        table.note("immunity: used by several", len(immune) > 1)
        resolve(table, event, immune)
        return
    if rules.criticals_reset:
        table.note("event: Criticals returned", table.criticals.drawn)
        table.criticals.reshuffle()
    if level < rules.warning_from:
        return
    if not table.warnings.face_down and rules.reshuffle_warnings:
        table.note("event: Warnings reshuffled", table.warnings.drawn)
        table.warnings.reshuffle()
    if table.warnings.face_down:
        resolve(table, table.draw_event(table.warnings))
    else:
        table.note("event: no Warning left")


def resolve(table, event, immune=()):
    highest, lowest = table.highest_emitters(), table.lowest_emitters()
    all_tied = len(highest) == len(table.countries)
    table.note(f"event: {event.effect}")
    table.note("event: all tied", all_tied and event.all_tied)
    table.note("event: tie for highest", not all_tied and len(highest) > 1 and event.highest)
    table.note("event: tie for lowest", not all_tied and len(lowest) > 1 and event.lowest)
    for country in table.clockwise():
        change = event.everyone or 0
        if all_tied:
            change += event.all_tied or 0
        elif country in highest:
            change += event.highest or 0
        elif country in lowest:
            change += event.lowest or 0
        if country in immune:
            table.note("immunity: escapes a change", change)
        else:
            affect(table, country, event.effect, change)
    check_endings(table, "an event", table.highest_emitters())


def affect(table, country, effect, change):
    match effect:
        case "income":
            country.income_change = change
        case "currency":
            table.note("event: currency held at 0", country.currency + change < 0)
            country.currency = max(0, country.currency + change)
        case "prosperity":
            table.move_prosperity(country, change)
        case "emissions":
            table.move_emissions(country, change)
