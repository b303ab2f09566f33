"""How the seat to move values a change in its position."""

from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.records import Record
from ...simcore.games.one_earth.preview import Prospect, best_rival, is_first_in_line, prospect
from ...simcore.games.one_earth.rules import Rules
from ...simcore.games.one_earth.state import State
from .weights import Weights

# A rival this share of the way to the target can usually get there in one more turn.
_WITHIN_A_TURN = 0.75
# Blocking aims this far past the level at which nobody wins, to outlast a Policy.
_BLOCKING_DEPTH = 2


class Outlook(Record):
    """The parts of a valuation that hold for a whole decision."""

    prosperity: int
    emissions: int
    world: int
    deck_size: int
    rival: int
    rival_emissions: int
    first_in_line: bool
    thrift: float
    planet: float
    danger: float
    doom: float
    blocking: float
    near_critical: int
    present_harm: float


@kernel
def harm(outlook: Outlook, rules: Rules, weights: Weights, change: int) -> float:
    """The cost of the Emissions there would be after `change` to one's own."""
    world, own = max(outlook.world + change, 0), max(outlook.emissions + change, 0)
    danger, doom = max(world - outlook.near_critical, 0), max(world + 1 - rules.win_below, 0)
    is_exposed = (danger > 0) & (own >= outlook.rival_emissions)
    blocked = min(world, rules.win_below + _BLOCKING_DEPTH)
    shared = (outlook.planet * world + outlook.danger * danger) + (
        outlook.doom * doom - outlook.blocking * blocked
    )
    return shared + (weights.own_emissions * own + weights.spotlight * is_exposed)


@kernel
def survey(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> None:
    seat = state.seat
    outlook.prosperity, outlook.emissions = state.prosperity[seat], state.emissions[seat]
    outlook.world, outlook.deck_size = state.global_emissions, state.deck_size
    outlook.rival = best_rival(state, rules)
    outlook.first_in_line = is_first_in_line(state, rules)
    for other in range(rules.players):
        emissions = state.emissions[other] * (other != seat)
        outlook.rival_emissions = max(outlook.rival_emissions, emissions)
    per_target = 1 / rules.target
    hoard, lead = (
        state.currency[seat] * per_target,
        (outlook.prosperity - outlook.rival) * per_target,
    )
    outlook.thrift = weights.thrift / (1 + 4 * hoard * hoard)
    care = max(1 + weights.stake * lead, 0.0) / (1 + abs(weights.impatience) * hoard * hoard)
    outlook.planet, outlook.danger = care * weights.planet, care * weights.danger
    outlook.doom = care * weights.doom
    is_threatened = (lead < 0) & (outlook.rival >= _WITHIN_A_TURN * rules.target)
    outlook.blocking = weights.blocking * is_threatened
    outlook.near_critical = rules.critical_from - 1 - int(weights.caution)
    outlook.present_harm = harm(outlook, rules, weights, 0)


@kernel
def relief(outlook: Outlook, rules: Rules, weights: Weights, change: int) -> float:
    return outlook.present_harm - harm(outlook, rules, weights, change)


@kernel
def fate(outlook: Outlook, rules: Rules, gain: int, change: int, projects: int) -> Prospect:
    """How the game would stand after this Prosperity, these Emissions and so many Projects."""
    return prospect(
        rules,
        outlook.prosperity + gain,
        outlook.world + change,
        outlook.deck_size - projects,
        outlook.rival,
        outlook.first_in_line,
    )
