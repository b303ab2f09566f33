"""Check Global Emissions Level."""

from .endings import check_endings


def check_emissions(table):
    rules, level = table.rules, table.global_emissions
    if level >= rules.critical_from:
        resolve(table, table.draw_event(table.criticals))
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


def resolve(table, event):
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
