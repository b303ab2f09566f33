"""On Your Turn."""

from dataclasses import dataclass

from .aid import judge_promises, seek_aid
from .colony import colonies_open_to, join
from .endings import check_endings
from .income import earn
from .leaders import can_use, use_action
from .questions import ask
from .table import Country
from .technology import (
    offer_reuse,
    offer_saved_use,
    reuse,
    reuses,
    share_with_all,
    use_new_technology,
)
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
    turn = Turn(country, country.emissions)
    yield from wait_for_income(table, country)
    yield from earn(table, country)
    if table.rules.players > 1 and table.rules.foreign_aid:
        yield from seek_aid(table, country)
    yield from spend(table, turn)
    judge_promises(table, turn)


def wait_for_income(table, country):
    while table.scores_points and table.rules.power_before_income and can_use(country, "action"):
        moves = {Move("earn"): False, Move("use power"): True}
        if not (yield from ask(country, "before income", moves)):
            table.note("power: held back before income")
            return
        table.note("power: used before income")
        use_action(table, country)
    yield from automatic("earn")


def spend(table, turn):
    while True:
        match (yield from ask(turn.country, "spend", ways_to_spend(table, turn))):
            case "project", project:
                yield from fund_project(table, turn, project)
            case "technology", technology:
                yield from fund_technology(table, turn, technology)
            case "policy", policy:
                fund_policy(table, turn, policy)
            case "reuse", technology, project:
                table.note("freed Technology: used on a later turn")
                reuse(table, turn.country, technology, project)
            case "power":
                use_action(table, turn.country)
            case "join", colony:
                join(table, turn.country, colony)
            case "refresh":
                refresh(table, turn)
            case "stop":
                return


def ways_to_spend(table, turn):
    rules, country = table.rules, turn.country

    def affordable(cards):
        return [card for card in cards if card and card.cost <= country.currency]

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
    for move, (technology, project) in reuses(country).items():
        moves[move] = "reuse", technology, project
    if can_use(country, "action"):
        moves[Move("use power")] = "power"
    for colony in colonies_open_to(table, country):
        moves[Move("join", colony.name)] = "join", colony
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
    table.move_prosperity(country, table.worth(project, country))
    table.move_emissions(country, project.emissions)
    note_bonuses(table, country, project)
    table.refill(table.market.index(project))
    check_endings(table, "a Project", [country])
    yield from offer_saved_use(table, country, project)


def note_bonuses(table, country, project):
    changes = {card: card.change_to(project, country) for card in table.passed()}
    for card, change in changes.items():
        table.note(f"{card.kind}: changes a Project funded later", change)
    table.note("power: sector-prosperity", table.bonus_on(project, country) - sum(changes.values()))
    table.note("project: worth less than nothing", table.worth(project, country) < 0)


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
    country.funded_technologies.append(technology)
    yield from use_new_technology(table, country, technology)
    if technology.name in table.to_be_shared:
        table.note("shared Technology: funded after the Resolution")
        yield from offer_reuse(table, share_with_all(table, technology))


def fund_policy(table, turn, policy):
    country = turn.country
    turn.policies += 1
    country.currency -= policy.cost
    table.policies.remove(policy)
    country.funded_policies.append(policy)
    table.note("policy: the last one", not table.policies)
    table.move_emissions(country, -policy.cut)
    check_endings(table, "a Policy", [country])
