"""Game Setup."""

from .endings import check_endings


def set_up(table):
    rules = table.rules
    table.market = [table.turn_up(slot) for slot in range(rules.market_size)]
    culprits = []
    for country in table.countries:
        country.currency = rules.starting_currency[country.seat]
        for card in table.dealer.starting_projects(country.seat, rules.starting_projects):
            project = table.draw_project(*card)
            country.projects.append(project)
            table.move_prosperity(country, project.prosperity)
        table.move_emissions(country, sum(project.emissions for project in country.projects))
        table.global_emissions = sum(each.emissions for each in table.countries)
        if table.global_emissions >= rules.collapse_at and not culprits:
            culprits = [country]
    check_endings(table, "the deal", culprits)
