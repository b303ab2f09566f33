"""What each kind of Resolution does once it has passed."""

from ...compiled.kernels import kernel
from ...contract.actions import Options, action, offer
from ...contract.decks import take_out
from .cards import Measure
from .projects import discard_project, draw_project
from .rules import Rules
from .state import EMPTY_SLOT, Do, Hidden, State
from .table import change_prosperity, highest_and_lowest
from .technologies import share_if_funded


@kernel
def ban(state: State, hidden: Hidden, rules: Rules, resolution: int) -> None:
    """Every copy leaves the tableaus, the deck and the market, which is then refilled."""
    stock = rules.project_stock
    for card in range(stock.size):
        row = stock.row[card]
        if rules.projects[row].banned_by == resolution and take_out(hidden.projects, card):
            state.deck_size -= 1
            state.holdings[row].in_deck -= 1
            state.holdings[row].boxed += 1
    for slot in range(rules.market_size):
        card = state.market[slot]
        if card != EMPTY_SLOT and rules.projects[stock.row[card]].banned_by == resolution:
            state.holdings[stock.row[card]].boxed += 1
            state.market[slot] = draw_project(state, hidden, rules)
    for seat in range(rules.players):
        for row in range(stock.rows):
            holding, is_banned = state.holdings[row], rules.projects[row].banned_by == resolution
            while is_banned and holding.plain[seat] + holding.upgraded[seat]:
                is_upgraded = holding.plain[seat] == 0
                discard_project(state, rules, seat, row, is_upgraded)
                state.waiting |= is_upgraded << seat


@kernel
def revaluation(rules: Rules, resolution: int, row: int) -> int:
    project = rules.projects[row]
    direction = int(project.boosted_by == resolution) - int(project.curbed_by == resolution)
    return direction * rules.resolutions[resolution].amount


@kernel
def revalue(state: State, rules: Rules, resolution: int, seat: int, is_backer: bool) -> None:
    change = rules.resolutions[resolution].reward * is_backer
    for row in range(rules.project_stock.rows):
        holding, step = state.holdings[row], revaluation(rules, resolution, row)
        holding.bonus[seat] += step
        change += step * (holding.plain[seat] + holding.upgraded[seat])
    change_prosperity(state, rules, seat, change)


@kernel
def richest_and_poorest(state: State, rules: Rules) -> tuple[int, int]:
    """By Prosperity, a bit for each seat. When all are level there are neither."""
    richest, poorest = highest_and_lowest(state.prosperity, rules)
    return (0, 0) if richest == poorest else (richest, poorest)


@kernel
def enact(state: State, hidden: Hidden, rules: Rules) -> None:
    row = state.motion.resolution
    resolution = rules.resolutions[row]
    if resolution.kind == Measure.BAN:
        ban(state, hidden, rules, row)
    elif resolution.kind == Measure.EMISSIONS_LEVY:
        state.levies |= 1 << row
    elif resolution.kind == Measure.SHARE_TECHNOLOGY:
        state.technologies[state.motion.technology].is_to_be_shared = True
        share_if_funded(state, rules, state.motion.technology)
    elif resolution.kind == Measure.MANDATORY_AID:
        aid = state.mandatory_aid
        aid.donors, aid.recipients = richest_and_poorest(state, rules)
        aid.amount = resolution.amount
    elif resolution.kind == Measure.COLONY:
        state.colonies |= 1 << row
    for seat in range(rules.players):
        is_backer = state.backers[row] >> seat & 1 != 0
        if resolution.kind == Measure.REVALUE or (
            resolution.kind == Measure.PROGRAMME and is_backer
        ):
            revalue(state, rules, row, seat, is_backer)
        elif is_backer:
            change_prosperity(state, rules, seat, resolution.reward)


@kernel
def price_of_joining(state: State, rules: Rules, row: int) -> int:
    return max(rules.resolutions[row].threshold - state.deposits[state.seat], 0)


@kernel
def offer_membership(state: State, rules: Rules, options: Options) -> None:
    for row in range(rules.resolution_stock.rows):
        colony = rules.resolutions[row]
        is_open = state.colonies >> row & ~state.backers[row] >> state.seat & 1 != 0
        can_pay = state.currency[state.seat] >= price_of_joining(state, rules, row)
        offer(options, action(Do.JOIN, 0, colony.id, 0), is_open & can_pay)


@kernel
def join_colony(state: State, rules: Rules, row: int) -> None:
    state.currency[state.seat] -= price_of_joining(state, rules, row)
    state.deposits[state.seat] = 0
    state.backers[row] |= 1 << state.seat
    change_prosperity(state, rules, state.seat, rules.resolutions[row].reward)
