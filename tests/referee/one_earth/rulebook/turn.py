"""On Your Turn."""

from dataclasses import dataclass

from .aid import judge_promises, seek_aid
from .endings import check_endings
from .questions import ask
from .table import Country
from .technology import upgrade, upgrades
from referee.protocol import Move, automatic


@dataclass
class Turn:
    country: Country
    opening_emissions: int
    projects: int = 0
    technologies: int = 0
    policies: int = 0
    refreshes: int = 0


def take_turn(table, country):
    yield from automatic("earn")
    turn = Turn(country, country.emissions)
    earn(table, country)
    if table.rules.foreign_aid:
        yield from seek_aid(table, country)
    yield from spend(table, turn)
    judge_promises(table, turn)


def earn(table, country):
    rules = table.rules
    income = country.prosperity + country.income_change
    table.note("income: held at 0", income < 0)
    income = max(0, income)
    if country is table.sanctioned:
        table.note("income: sanction with an event", country.income_change)
        if income > rules.sanctioned_income:
            table.note("income: capped")
            income = rules.sanctioned_income
        elif income < rules.sanctioned_income and rules.sanctioned_income_is_flat:
            table.note("income: raised to the flat rate")
            income = rules.sanctioned_income
        else:
            table.note("income: within the cap")
    country.currency += income
    country.income_change = 0


def spend(table, turn):
    while True:
        match (yield from ask(turn.country, "spend", ways_to_spend(table, turn))):
            case "project", project:
                fund_project(table, turn, project)
            case "technology", technology:
                yield from fund_technology(table, turn, technology)
            case "policy", policy:
                fund_policy(table, turn, policy)
            case "reuse", technology, project:
                table.note("freed Technology: used on a later turn")
                upgrade(table, turn.country, technology, project)
            case "refresh":
                refresh(table, turn)
            case "stop":
                return


def ways_to_spend(table, turn):
    rules, country = table.rules, turn.country

    def affordable(cards):
        return [card for card in cards if card.cost <= country.currency]

    moves = {Move("end turn"): "stop"}
    if turn.projects < rules.projects_per_turn:
        for project in affordable(table.market):
            moves[Move("fund project", (project.name, project.copy))] = "project", project
    if turn.technologies < rules.technologies_per_turn:
        for technology in affordable(table.technologies):
            if country.projects_taking(technology):
                moves[Move("fund technology", technology.name)] = "technology", technology
    if turn.policies < rules.policies_per_turn:
        for policy in affordable(table.policies):
            moves[Move("fund policy", policy.name)] = "policy", policy
    for technology in country.loose_technologies:
        for move, project in upgrades(country, technology).items():
            moves[move] = "reuse", technology, project
    if country.currency >= rules.refresh_cost:
        if turn.refreshes >= rules.refreshes_per_turn:
            table.note("refresh: barred by the limit")
        elif len(table.deck) < len(table.market):
            table.note("refresh: barred by a short deck")
        else:
            moves[Move("refresh")] = "refresh"
    return moves


def fund_project(table, turn, project):
    country = turn.country
    turn.projects += 1
    country.currency -= project.cost
    country.projects.append(project)
    table.move_prosperity(country, project.prosperity)
    table.move_emissions(country, project.emissions)
    slot = table.market.index(project)
    table.market[slot] = table.turn_up(slot)
    check_endings(table, "a Project", [country])


def refresh(table, turn):
    turn.refreshes += 1
    turn.country.currency -= table.rules.refresh_cost
    set_aside = table.market
    table.market = [table.turn_up(slot) for slot in range(len(set_aside))]
    table.note("refresh: again in one turn", turn.refreshes > 1)
    table.note("refresh: deals the whole deck", not table.deck)
    table.deck += set_aside


def fund_technology(table, turn, technology):
    country = turn.country
    turn.technologies += 1
    country.currency -= technology.cost
    table.technologies.remove(technology)
    country.loose_technologies.append(technology)
    moves = upgrades(country, technology)
    table.note("technology: a choice of Projects", len(moves) > 1)
    project = yield from ask(country, "place technology", moves)
    upgrade(table, country, technology, project)


def fund_policy(table, turn, policy):
    country = turn.country
    turn.policies += 1
    country.currency -= policy.cost
    table.policies.remove(policy)
    table.note("policy: the last one", not table.policies)
    table.move_emissions(country, -policy.cut)
    check_endings(table, "a Policy", [country])
