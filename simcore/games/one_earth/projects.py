"""Projects and Technologies: funding, upgrading and discarding them."""

from ...actions import Options, action, offer
from ...chance import mix
from ...compiled.kernels import kernel
from ...decks import draw, put_at_bottom, shuffle
from .rules import NO_TECHNOLOGY, Rules
from .state import Do, Hidden, State
from .table import change_emissions, change_prosperity


@kernel
def draw_project(state: State, hidden: Hidden, rules: Rules) -> int:
    card = draw(hidden.projects)
    state.deck_size -= 1
    state.holdings[rules.project_stock.row[card]].in_deck -= 1
    return card


@kernel
def place_project(state: State, rules: Rules, seat: int, row: int) -> None:
    project = rules.projects[row]
    state.holdings[row].plain[seat] += 1
    if project.technology != NO_TECHNOLOGY:
        state.technologies[project.technology].fitting_projects[seat] += 1


@kernel
def fund_project(state: State, hidden: Hidden, rules: Rules, row: int, copy: int) -> None:
    stock, slot = rules.project_stock, 0
    for place in range(rules.market_size):
        card = state.market[place]
        slot += place * ((stock.row[card] == row) & (stock.copy[card] == copy))
    state.currency[state.seat] -= rules.projects[row].cost
    state.turn.projects += 1
    place_project(state, rules, state.seat, row)
    change_prosperity(state, rules, state.seat, rules.projects[row].prosperity)
    change_emissions(state, rules, state.seat, rules.projects[row].emissions)
    state.market[slot] = draw_project(state, hidden, rules)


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
def gain_use(state: State, seat: int, technology: int) -> None:
    state.technologies[technology].spare[seat] += 1
    state.spare_uses[seat] += 1


@kernel
def offer_upgrades(state: State, rules: Rules, options: Options, row_of_technology: int) -> None:
    """The seat's plain Projects that this Technology fits."""
    technology = rules.technologies[row_of_technology]
    for place in range(technology.first_fit, technology.first_fit + technology.fits):
        row = rules.fitting_rows[place]
        is_held = state.holdings[row].plain[state.seat] > 0
        offer(options, action(Do.UPGRADE, 0, rules.projects[row].id, 0), is_held)


@kernel
def upgrade(state: State, rules: Rules, seat: int, row: int) -> None:
    project = rules.projects[row]
    pile = state.technologies[project.technology]
    pile.spare[seat] -= 1
    pile.fitting_projects[seat] -= 1
    state.spare_uses[seat] -= 1
    state.holdings[row].plain[seat] -= 1
    state.holdings[row].upgraded[seat] += 1
    change_prosperity(state, rules, seat, project.upgraded_prosperity - project.prosperity)
    change_emissions(state, rules, seat, project.upgraded_emissions - project.emissions)


@kernel
def worth_of(rules: Rules, row: int, is_upgraded: bool) -> tuple[int, int]:
    """A Project's Prosperity and Emissions."""
    project = rules.projects[row]
    if is_upgraded:
        return project.upgraded_prosperity, project.upgraded_emissions
    return project.prosperity, project.emissions


@kernel
def compensation(rules: Rules, row: int) -> int:
    return max(rules.projects[row].cost - rules.compensation_shortfall, 0)


@kernel
def discard_project(state: State, rules: Rules, seat: int, row: int, is_upgraded: bool) -> None:
    """Box it and pay compensation. Its Technology stays with the player, to be used again."""
    holding, technology = state.holdings[row], rules.projects[row].technology
    if is_upgraded:
        holding.upgraded[seat] -= 1
        gain_use(state, seat, technology)
    else:
        holding.plain[seat] -= 1
        if technology != NO_TECHNOLOGY:
            state.technologies[technology].fitting_projects[seat] -= 1
    holding.boxed += 1
    prosperity, emissions = worth_of(rules, row, is_upgraded)
    change_prosperity(state, rules, seat, -prosperity)
    change_emissions(state, rules, seat, -emissions)
    state.currency[seat] += compensation(rules, row)
