"""Game Setup."""

from .endings import check_endings
from referee.protocol import FoulError


def set_up(table):
    rules = table.rules
    table.market = [table.turn_up(slot) for slot in range(rules.market_size)]
    opening_level, culprits = rules.starting_global_emissions, []
    if rules.mode == "solo":
        opening_level += getattr(rules, f"{rules.difficulty}_emissions")
    for country in table.countries:
        prepare_country(table, country)
        table.global_emissions = opening_level + sum(each.emissions for each in table.countries)
        if table.global_emissions >= rules.collapse_at and not culprits:
            culprits = [country]
    table.note("deal: Emissions held at 0", any(map(is_a_sink, table.countries)))
    check_endings(table, "the deal", culprits)


def is_a_sink(country):
    return sum(card.emissions for card in country.projects) < 0 == country.emissions


def prepare_country(table, country):
    rules = table.rules
    country.currency = rules.starting_currency[country.seat]
    if table.scores_points:
        country.leader = take_leader(table, table.dealer.leader_of(country.seat))
        country.power_uses = country.leader.uses or 0
    if rules.mode == "advanced":
        country.tokens = rules.voting_tokens
    dealt = table.dealer.starting_projects(country.seat, rules.starting_projects)
    country.projects = [table.draw_project(*card) for card in dealt]
    worth = sum(table.worth(card, country) for card in country.projects)
    table.move_prosperity(country, worth)
    table.note("deal: Prosperity held at 0", worth < 0 == country.prosperity)
    table.move_emissions(country, sum(card.emissions for card in country.projects))


def take_leader(table, name):
    for leader in table.leaders:
        if leader.name == name and (leader.small_games or not table.general):
            table.leaders.remove(leader)
            return leader
    raise FoulError(f"the {name} is not free to lead a country")
