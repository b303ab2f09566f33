"""Game Setup, and dealing the unseen cards afresh."""

from ...compiled.kernels import kernel
from ...contract.chance import mix
from ...contract.decks import fill, shuffle
from ...contract.records import NOBODY
from .cards import NO_ROW
from .endings import check_endings
from .income import pause_for_power
from .leaders import take_office
from .projects import draw_project, place_project
from .rules import Floors, Play, Rules
from .state import NO_EVENT, Do, Hidden, Standing, State
from .table import change_prosperity, go_on_to
from .voting import guess_bids

_PROJECTS, _WARNINGS, _CRITICALS, _GENERAL, _BIDS = range(5)


@kernel
def shuffle_decks(hidden: Hidden, rules: Rules, seed: int) -> None:
    hidden.project_key = mix(seed, _PROJECTS)
    hidden.warning_key = mix(seed, _WARNINGS)
    hidden.critical_key = mix(seed, _CRITICALS)
    hidden.general_key = mix(seed, _GENERAL)
    shuffle(hidden.projects, rules.project_stock, hidden.project_key)


def redeal(state: State, hidden: Hidden, rules: Rules, seed: int) -> None:
    shuffle_decks(hidden, rules, seed)
    guess_bids(state, hidden, rules, mix(seed, _BIDS))


@kernel
def deal_starting_projects(state: State, hidden: Hidden, rules: Rules, seat: int) -> None:
    """Global Emissions start as the sum of the players' markers, once those are placed."""
    prosperity = emissions = 0
    state.starting_project[seat] = NO_ROW
    for dealt in range(rules.starting_projects):
        row = rules.project_stock.row[draw_project(state, hidden, rules)]
        place_project(state, rules, seat, row)
        prosperity += rules.projects[row].prosperity + state.holdings[row].bonus[seat]
        emissions += rules.projects[row].emissions
        if dealt == 0:
            state.starting_project[seat] = row
    change_prosperity(state, rules, seat, prosperity)
    state.emissions[seat] = emissions if rules.zero_floors == Floors.NONE else max(emissions, 0)
    state.global_emissions += state.emissions[seat]


def setup(state: State, hidden: Hidden, rules: Rules, seed: int) -> None:
    stock = rules.project_stock
    fill(hidden.projects, stock)
    shuffle_decks(hidden, rules, seed)
    state.deck_size = stock.size
    for row in range(stock.rows):
        state.holdings[row].in_deck = rules.projects[row].copies
    for row in range(rules.technology_stock.rows):
        state.technologies[row].left = rules.technologies[row].copies
    for row in range(rules.policy_stock.rows):
        state.policies_left[row] = rules.policies[row].copies
    for slot in range(rules.market_size):
        state.market[slot] = draw_project(state, hidden, rules)

    for row in range(rules.resolution_stock.rows if rules.mode == Play.ADVANCED else 0):
        state.standing[row] = Standing.IN_DECK if rules.resolutions[row].copies else Standing.OUT
    state.global_emissions = rules.opening_level

    pushed_over = NOBODY
    for seat in range(rules.players):
        state.currency[seat] = rules.starting_currency[seat]
        if rules.scores_points:
            state.tokens[seat] = rules.voting_tokens * (rules.mode == Play.ADVANCED)
            take_office(state, rules, seat)
        deal_starting_projects(state, hidden, rules, seat)
        if pushed_over == NOBODY and state.global_emissions >= rules.collapse_at:
            pushed_over = seat
    state.sanctioned = NOBODY
    state.event = NO_EVENT
    state.general.card = NO_ROW
    check_endings(state, rules, pushed_over)
    go_on_to(state, Do.EARN)
    pause_for_power(state, rules)
