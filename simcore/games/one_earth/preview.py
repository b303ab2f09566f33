"""What an action would do, for strategies. Everything here follows from the public state."""

from enum import IntEnum

from ...compiled.kernels import kernel
from ...contract.actions import card_row, kind_of, target_row
from .cards import Bonus, Measure
from .endings import is_collapse_forgiven
from .income import levy
from .leaders import leader_of
from .projects import compensation, worth_of
from .resolutions import price_of_joining, revaluation, richest_and_poorest
from .rules import Play, Precedence, Rules
from .scoring import sectors_funded
from .state import Do, State
from .technologies import upgrade_gain


class Prospect(IntEnum):
    GOES_ON = 0
    WIN = 1
    LOSS = 2


@kernel
def best_upgrade(state: State, rules: Rules, technology: int, seat: int) -> tuple[int, int]:
    """The most that a Technology can do for a seat."""
    gain = cut = 0
    for place in range(rules.technologies[technology].fits):
        row = rules.fitting_rows[rules.technologies[technology].first_fit + place]
        prosperity, emissions = upgrade_gain(rules, row)
        is_held = state.holdings[row].plain[seat] > 0
        gain, cut = max(gain, prosperity * is_held), min(cut, emissions * is_held)
    return gain, cut


@kernel
def preview(state: State, rules: Rules, chosen: int) -> tuple[int, int, int]:
    """A spending action's cost, and the changes printed for Prosperity and Emissions."""
    kind, row = kind_of(chosen), card_row(chosen)
    if kind == Do.FUND_PROJECT:
        project = rules.projects[row]
        bonus = state.holdings[row].bonus[state.seat]
        return project.cost, project.prosperity + bonus, project.emissions
    if kind == Do.FUND_POLICY:
        return rules.policies[row].cost, 0, -rules.policies[row].cut
    if kind == Do.FUND_TECHNOLOGY:
        prosperity, emissions = best_upgrade(state, rules, row, state.seat)
        return rules.technologies[row].cost, prosperity, emissions
    if kind == Do.UPGRADE:
        prosperity, emissions = upgrade_gain(rules, target_row(chosen))
        return 0, prosperity, emissions
    if kind == Do.USE_POWER:
        leader = leader_of(state, rules, state.seat)
        return 0, leader.prosperity, leader.emissions
    if kind == Do.JOIN:
        colony = target_row(chosen)
        return price_of_joining(state, rules, colony), rules.resolutions[colony].reward, 0
    return rules.refresh_cost * (kind == Do.REFRESH), 0, 0


@kernel
def allowance(state: State, rules: Rules, kind: int) -> int:
    """How many more actions of this kind the turn allows."""
    if kind == Do.FUND_PROJECT:
        return rules.projects_per_turn - state.turn.projects
    if kind == Do.FUND_TECHNOLOGY:
        return rules.technologies_per_turn - state.turn.technologies
    if kind == Do.FUND_POLICY:
        return rules.policies_per_turn - state.turn.policies
    return 1


@kernel
def best_rival(state: State, rules: Rules) -> int:
    """The most Prosperity that another player has."""
    most = -(2**31)
    for seat in range(rules.players):
        most = max(most, state.prosperity[seat] if seat != state.seat else most)
    return most


@kernel
def is_first_in_line(state: State, rules: Rules) -> bool:
    """Whether the seat to move, on reaching the target, would come before all who are there."""
    own = state.arrival[state.seat] or state.arrivals + 1
    for seat in range(rules.players):
        if state.prosperity[seat] >= rules.target and state.arrival[seat] < own:
            return False
    return True


@kernel
def prospect(
    rules: Rules, prosperity: int, world: int, deck_size: int, rival: int, first_in_line: bool
) -> Prospect:
    """How a standard game would stand for a player with this `prosperity` and best `rival`."""
    is_liveable = world < rules.win_below
    if world >= rules.collapse_at:
        return Prospect.LOSS
    if is_liveable and max(prosperity, rival) >= rules.target:
        if rules.several_at_target == Precedence.HIGHEST_PROSPERITY:
            return Prospect.WIN if prosperity >= rival else Prospect.LOSS
        return Prospect.WIN if prosperity >= rules.target and first_in_line else Prospect.LOSS
    if deck_size <= 0:
        return Prospect.WIN if is_liveable and prosperity >= rival else Prospect.LOSS
    return Prospect.GOES_ON


@kernel
def prospect_of_collapse(state: State, rules: Rules, own_emissions: int) -> Prospect:
    """What a collapse now would mean for the seat to move, in a game with victory points."""
    if is_collapse_forgiven(state, rules):
        return Prospect.GOES_ON
    is_cleaner = rules.mode == Play.TWO_PLAYER and own_emissions < state.emissions[1 - state.seat]
    return Prospect.WIN if is_cleaner else Prospect.LOSS


@kernel
def extra_points(state: State, rules: Rules, chosen: int) -> int:
    """The victory points that funding a card brings beyond its markers and its cost."""
    kind, seat = kind_of(chosen), state.seat
    leader = leader_of(state, rules, seat)
    if kind == Do.FUND_PROJECT:
        sector, sectors = rules.projects[card_row(chosen)].sector, sectors_funded(state, seat)
        is_new = state.sector_projects[seat][sector] == 0
        is_favoured = leader.bonus == Bonus.PER_SECTOR_PROJECT and leader.sector == sector
        variety = rules.livability[sectors + is_new] - rules.livability[sectors]
        return variety + leader.bonus_points * is_favoured
    if kind == Do.FUND_TECHNOLOGY:
        first = rules.technology_points * (state.technologies_funded[seat] == 0)
        return first + leader.bonus_points * (leader.bonus == Bonus.PER_TECHNOLOGY)
    return rules.policy_points * (kind == Do.FUND_POLICY and state.policies_funded[seat] == 0)


@kernel
def backing_points(state: State, rules: Rules, seat: int) -> int:
    leader = leader_of(state, rules, seat)
    return rules.diplomacy_points + leader.bonus_points * (leader.bonus == Bonus.PER_RESOLUTION)


@kernel
def ban_effect(state: State, rules: Rules, resolution: int, seat: int) -> tuple[int, int, int]:
    prosperity = emissions = currency = 0
    for row in range(rules.project_stock.rows):
        if rules.projects[row].banned_by == resolution:
            for is_upgraded in (False, True):
                holding = state.holdings[row]
                count = holding.upgraded[seat] if is_upgraded else holding.plain[seat]
                lost, cut = worth_of(state, rules, seat, row, is_upgraded)
                prosperity, emissions = prosperity - count * lost, emissions - count * cut
                currency += count * compensation(rules, row)
    return prosperity, emissions, currency


@kernel
def resolution_effect(
    state: State, rules: Rules, resolution: int, technology: int, seat: int, is_backer: bool
) -> tuple[int, int, int, int]:
    """What passing it would do to a seat's Prosperity, Emissions, currency and income."""
    card = rules.resolutions[resolution]
    reward = card.reward * is_backer
    if card.kind == Measure.BAN:
        prosperity, emissions, currency = ban_effect(state, rules, resolution, seat)
        return reward + prosperity, emissions, currency, 0
    if card.kind == Measure.EMISSIONS_LEVY:
        return reward, 0, 0, -levy(rules, 1 << resolution, state.emissions[seat])
    if card.kind == Measure.SHARE_TECHNOLOGY:
        funders = state.technologies[technology].funders
        prosperity, emissions = best_upgrade(state, rules, technology, seat)
        receives = funders != 0 and not funders >> seat & 1
        return reward + prosperity * receives, emissions * receives, 0, 0
    if card.kind == Measure.MANDATORY_AID:
        donors, recipients = richest_and_poorest(state, rules)
        net = 0
        for other in range(rules.players):
            net += (recipients >> seat & donors >> other & 1) - (
                donors >> seat & recipients >> other & 1
            )
        return 0, 0, net * card.amount, 0
    if card.kind == Measure.COLONY:
        return reward, 0, -card.threshold * is_backer, 0
    prosperity = reward
    for row in range(rules.project_stock.rows if is_backer or card.kind == Measure.REVALUE else 0):
        held = state.holdings[row].plain[seat] + state.holdings[row].upgraded[seat]
        prosperity += held * revaluation(rules, resolution, row)
    return prosperity, 0, 0, 0
