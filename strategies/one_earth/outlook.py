"""How the seat to move values a change in its position."""

from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.records import Record, array
from ...simcore.contract.decks import all_drawn
from ...simcore.contract.records import PLAYING
from ...simcore.games.one_earth.cards import SECTORS, Sector
from ...simcore.games.one_earth.endings import is_collapse_forgiven
from ...simcore.games.one_earth.income import levy, solo_penalty
from ...simcore.games.one_earth.preview import (
    Prospect,
    best_rival,
    is_first_in_line,
    prospect,
    prospect_of_collapse,
)
from ...simcore.games.one_earth.rules import Play, Rules
from ...simcore.games.one_earth.scoring import (
    emissions_points,
    generals_points,
    low_emissions_bonus,
    victory_points,
)
from ...simcore.games.one_earth.state import State
from .weights import Weights

# A rival this share of the way to the target can usually get there in one more turn.
_WITHIN_A_TURN = 0.75
# Blocking aims this far past the level at which nobody wins, to outlast a Policy.
_BLOCKING_DEPTH = 2
# With victory points no level forbids a win, so the planet is taken to be doomed this far short.
_BRINK = 5
# A lead of this many victory points is taken to be safe.
_SAFE_LEAD = 5
# What the General is expected to add to his score in one turn.
_GENERALS_STRIDE = 6
_NO_CHANGE_IS_SAFE = -(2**31)


class Outlook(Record):
    """The parts of a valuation that hold for a whole decision."""

    prosperity: int
    emissions: int
    world: int
    deck_size: int
    rival: int
    rival_emissions: int
    first_in_line: bool
    # A smaller change in Emissions than this cannot lose a standard game on the spot.
    safe_change: int
    near_critical: int
    doom_from: int
    per_prosperity: float
    thrift: float
    planet: float
    danger: float
    doom: float
    blocking: float
    spotlight: float
    present_harm: float
    # With victory points: how much of the game is left, from 1 to 0; the lead in points if the
    # game ended with this round; and the worth of one's present Emissions.
    horizon: float
    lead: float
    present_footprint: float
    # While spending: the further worth of a Project in each sector.
    taste: list[float] = array(SECTORS)


@kernel
def harm(outlook: Outlook, weights: Weights, change: int, world_change: int) -> float:
    """The cost of the Emissions there would be after these changes to one's own and the world's."""
    world, own = max(outlook.world + world_change, 0), max(outlook.emissions + change, 0)
    danger, doom = max(world - outlook.near_critical, 0), max(world + 1 - outlook.doom_from, 0)
    is_exposed = (danger > 0) & (own >= outlook.rival_emissions)
    blocked = min(world, outlook.doom_from + _BLOCKING_DEPTH)
    shared = outlook.planet * world + outlook.danger * danger
    shared += outlook.doom * doom - outlook.blocking * blocked
    return shared + (weights.own_emissions * own + outlook.spotlight * is_exposed)


@kernel
def relief(outlook: Outlook, weights: Weights, change: int, world_change: int) -> float:
    return outlook.present_harm - harm(outlook, weights, change, world_change)


@kernel
def footprint(outlook: Outlook, state: State, rules: Rules, weights: Weights, change: int) -> float:
    """What one's Emissions would be worth in victory points, levies and solo penalties."""
    emissions = max(outlook.emissions + change, 0)
    each_round = outlook.thrift * levy(rules, state.levies, emissions)
    each_round += outlook.per_prosperity * solo_penalty(rules, emissions)
    rise = int(weights.headroom * outlook.horizon)
    bonus = low_emissions_bonus(state, rules, state.seat, emissions, rise)
    points = weights.points * emissions_points(rules, emissions) + weights.purity * bonus
    return points - weights.upkeep * outlook.horizon * each_round


@kernel
def lead_at_the_close(state: State, rules: Rules, weights: Weights) -> float:
    """Rivals who have yet to move this round are credited with a turn's gains."""
    if rules.mode == Play.SOLO:
        return 1.0 * (
            victory_points(state, rules, 0) - generals_points(state, rules) - _GENERALS_STRIDE
        )
    best, mine = -1e9, 0.0
    own_place = (state.active - state.first_player) % rules.players
    for seat in range(rules.players):
        points = 1.0 * victory_points(state, rules, seat)
        if seat == state.seat:
            mine = points
        else:
            is_to_move = (seat - state.first_player) % rules.players > own_place
            best = max(best, points + is_to_move * weights.wariness * state.prosperity[seat])
    return mine - best


@kernel
def survey_points(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> None:
    front = max(outlook.prosperity, outlook.rival, state.general.prosperity)
    outlook.horizon = max(1 - front / rules.target, 0.0) * (state.final_round == PLAYING)
    outlook.per_prosperity *= 1 + weights.growth * outlook.horizon
    outlook.thrift = weights.points / rules.currency_per_point + outlook.thrift * outlook.horizon
    outlook.lead = lead_at_the_close(state, rules, weights)
    outlook.present_footprint = footprint(outlook, state, rules, weights, 0)
    outlook.doom_from = rules.collapse_at - _BRINK
    if rules.has_general:
        outlook.near_critical = outlook.doom_from - 1 - int(weights.caution)
    if is_collapse_forgiven(state, rules):
        outlook.planet = outlook.danger = outlook.doom = outlook.blocking = outlook.spotlight = 0.0


@kernel
def survey(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> None:
    seat = state.seat
    outlook.prosperity, outlook.emissions = state.prosperity[seat], state.emissions[seat]
    outlook.world, outlook.deck_size = state.global_emissions, state.deck_size
    outlook.rival = best_rival(state, rules) if rules.players > 1 else state.general.prosperity
    for other in range(rules.players):
        emissions = state.emissions[other] * (other != seat)
        outlook.rival_emissions = max(outlook.rival_emissions, emissions)
    outlook.first_in_line = outlook.rival < rules.target or is_first_in_line(state, rules)
    is_delicate = (outlook.rival >= rules.target) | (outlook.deck_size <= 1)
    outlook.safe_change = _NO_CHANGE_IS_SAFE if is_delicate else rules.collapse_at - outlook.world
    per_target = 1 / rules.target
    hoard, lead = (
        state.currency[seat] * per_target,
        (outlook.prosperity - outlook.rival) * per_target,
    )
    outlook.per_prosperity = weights.prosperity
    outlook.thrift = weights.thrift / (1 + 4 * hoard * hoard)
    care = max(1 + weights.stake * lead, 0.0)
    is_last_chance = all_drawn(state.criticals_drawn, rules.critical_stock.size)
    outlook.planet, outlook.doom = care * weights.planet, care * weights.doom
    outlook.danger = care * (weights.danger + weights.last_chance * is_last_chance)
    is_threatened = (lead < 0) & (outlook.rival >= _WITHIN_A_TURN * rules.target)
    outlook.blocking = weights.blocking * is_threatened
    outlook.spotlight = weights.spotlight + weights.audit * (state.sanctioned == seat)
    outlook.near_critical = rules.critical_from - 1 - int(weights.caution)
    outlook.doom_from = rules.win_below
    if rules.scores_points:
        survey_points(outlook, state, rules, weights)
    outlook.present_harm = harm(outlook, weights, 0, 0)


@kernel
def note_tastes(outlook: Outlook, weights: Weights) -> None:
    taste = outlook.taste
    taste[Sector.EDUCATION], taste[Sector.HEALTH] = weights.education, weights.health
    taste[Sector.ENTERTAINMENT], taste[Sector.FOOD] = weights.entertainment, weights.food
    taste[Sector.MANUFACTURING], taste[Sector.TRANSPORT] = weights.manufacturing, weights.transport
    taste[Sector.FOSSIL_FUEL] = weights.fossil_fuel
    taste[Sector.RENEWABLE_ENERGY] = weights.renewable_energy


@kernel
def fate(outlook: Outlook, rules: Rules, gain: int, change: int, projects: int) -> Prospect:
    """How a standard game would stand after this Prosperity, Emissions and Projects drawn."""
    return prospect(
        rules,
        outlook.prosperity + gain,
        outlook.world + change,
        outlook.deck_size - projects,
        outlook.rival,
        outlook.first_in_line,
    )


@kernel
def worth_in_points(
    outlook: Outlook,
    state: State,
    rules: Rules,
    weights: Weights,
    gain: int,
    change: int,
    extra: float,
    projects: int,
) -> float:
    """What a game with victory points adds: one's footprint, a collapse, and the final round.

    `extra` is the worth of all else that comes with the change, and `projects` leave the deck.
    """
    worth = footprint(outlook, state, rules, weights, change) - outlook.present_footprint
    if outlook.world + change >= rules.collapse_at:
        ending = prospect_of_collapse(state, rules, outlook.emissions + change)
        if ending != Prospect.GOES_ON:
            return weights.foresight if ending == Prospect.WIN else -weights.foresight
    arrives = outlook.prosperity < rules.target <= outlook.prosperity + gain
    if state.final_round == PLAYING and (arrives or projects >= outlook.deck_size):
        lead = outlook.lead + gain + extra + worth + rules.trigger_points * arrives
        safety = min(max(lead / _SAFE_LEAD, -1.0), 1.0)
        # Waiting grows dearer each round, so that a table of waverers still finishes.
        worth += weights.closing * safety + weights.haste * state.round
    return worth


@kernel
def worth_of_markers(outlook: Outlook, weights: Weights, gain: int, change: int) -> float:
    return outlook.per_prosperity * gain + relief(outlook, weights, change, change)
