"""Projects: the market, and funding and discarding them."""

from ...compiled.kernels import kernel
from ...contract.actions import card_row
from ...contract.chance import mix
from ...contract.decks import draw, put_at_bottom, shuffle
from .cards import NO_ROW
from .rules import Rules
from .state import EMPTY_SLOT, Hidden, Phase, State
from .table import change_emissions, change_prosperity
from .technologies import gain_spare_uses


@kernel
def draw_project(state: State, hidden: Hidden, rules: Rules) -> int:
    if state.deck_size == 0:
        return EMPTY_SLOT
    card = draw(hidden.projects)
    state.deck_size -= 1
    state.holdings[rules.project_stock.row[card]].in_deck -= 1
    return card


@kernel
def place_project(state: State, rules: Rules, seat: int, row: int) -> None:
    project = rules.projects[row]
    state.holdings[row].plain[seat] += 1
    state.sector_projects[seat][project.sector] += 1
    if project.technology != NO_ROW:
        state.technologies[project.technology].fitting_projects[seat] += 1


@kernel
def fund_project(state: State, hidden: Hidden, rules: Rules, chosen: int) -> None:
    seat, row, slot = state.seat, card_row(chosen), 0
    project = rules.projects[row]
    for place in range(rules.market_size):
        card = state.market[place]
        if card != EMPTY_SLOT:
            slot += place * (rules.price_tags[card].funding == chosen)
    state.currency[seat] -= project.cost
    state.turn.projects += 1
    place_project(state, rules, seat, row)
    change_prosperity(state, rules, seat, project.prosperity + state.holdings[row].bonus[seat])
    change_emissions(state, rules, seat, project.emissions)
    state.market[slot] = draw_project(state, hidden, rules)
    if project.technology != NO_ROW and state.technologies[project.technology].saved[seat]:
        state.turn.project = row
        state.phase = Phase.APPLY_SAVED


@kernel
def refresh_market(state: State, hidden: Hidden, rules: Rules) -> None:
    state.currency[state.seat] -= rules.refresh_cost
    state.turn.refreshes += 1
    for slot in range(rules.market_size):
        set_aside = state.market[slot]
        state.market[slot] = draw_project(state, hidden, rules)
        put_at_bottom(hidden.projects, set_aside)
        state.holdings[rules.project_stock.row[set_aside]].in_deck += 1
        state.deck_size += 1
    hidden.project_key = mix(hidden.project_key, 0)
    shuffle(hidden.projects, rules.project_stock, hidden.project_key)


@kernel
def worth_of(state: State, rules: Rules, seat: int, row: int, is_upgraded: bool) -> tuple[int, int]:
    """A Project's Prosperity and Emissions, in this seat's hands."""
    project, bonus = rules.projects[row], state.holdings[row].bonus[seat]
    if is_upgraded:
        return project.upgraded_prosperity + bonus, project.upgraded_emissions
    return project.prosperity + bonus, project.emissions


@kernel
def compensation(rules: Rules, row: int) -> int:
    return max(rules.projects[row].cost - rules.compensation_shortfall, 0)


@kernel
def discard_project(state: State, rules: Rules, seat: int, row: int, is_upgraded: bool) -> None:
    """Box it and pay compensation. Its Technology stays with the player, to be used again."""
    holding, technology = state.holdings[row], rules.projects[row].technology
    if is_upgraded:
        holding.upgraded[seat] -= 1
        gain_spare_uses(state, seat, technology, 1)
    else:
        holding.plain[seat] -= 1
        if technology != NO_ROW:
            state.technologies[technology].fitting_projects[seat] -= 1
    holding.boxed += 1
    state.sector_projects[seat][rules.projects[row].sector] -= not rules.discarded_projects_score
    prosperity, emissions = worth_of(state, rules, seat, row, is_upgraded)
    change_prosperity(state, rules, seat, -prosperity)
    change_emissions(state, rules, seat, -emissions)
    state.currency[seat] += compensation(rules, row)
