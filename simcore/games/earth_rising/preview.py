"""What a player can work out from the table, so that no strategy need restate a rule."""

from ...compiled.kernels import kernel
from .board import people_supported
from .deck import is_strike
from .rules import BOTH, FIRST_STRIKE, MAJOR, NEITHER, SECTORS, Rules
from .state import UNKNOWN, State
from .transforming import CLEAR_MAJOR_STRAIN, is_supported

NEVER = 2**31


@kernel
def share_of_people_strain(state: State, sector: int, total: int) -> int:
    steps = sector - state.active + SECTORS * (sector < state.active)
    return (total + SECTORS - 1 - steps) // SECTORS


@kernel
def flipped_after_recession(rules: Rules, flipped: int, strain: int) -> int:
    """Leaving aside what a neighbour's Recession would topple."""
    return min(flipped, (strain <= rules.tolerance[MAJOR]) + (strain <= rules.tolerance[BOTH]))


@kernel
def is_clear(flipped: int, strain: int) -> bool:
    """Whether a sector's next Burden has no Strain on it."""
    return strain <= CLEAR_MAJOR_STRAIN * (flipped == NEITHER)


@kernel
def strain_in_the_way(state: State, sector: int) -> int:
    """How much must go before the sector's next Burden can flip, or NEVER if that is not enough."""
    area = state.areas[sector]
    if area.flipped == NEITHER:
        return max(area.strain - CLEAR_MAJOR_STRAIN, 0)
    return area.strain if area.flipped == MAJOR and is_supported(state, sector) else NEVER


@kernel
def people_gained(state: State, rules: Rules, sector: int, practices: int, flips: int) -> int:
    """From so many more Practices and flipped Burdens."""
    area = state.areas[sector]
    practices += area.sustainable + area.unsustainable
    return people_supported(rules, practices, area.flipped + flips, area.blocked) - area.supported


@kernel
def unplaced_strike_chance(state: State) -> float:
    """The chance of a Strike at each UNKNOWN place in the deck."""
    places, strikes = 0, state.strikes_in_deck
    for place in range(state.deck_size):
        places += state.known[place] == UNKNOWN
        strikes -= state.known[place] >= FIRST_STRIKE
    return strikes / places if places else 0.0


@kernel
def strike_chance_after_refresh(state: State, rules: Rules) -> float:
    strikes = rules.strike_stock.size
    influence = state.deck_size - state.strikes_in_deck + state.influence_discarded
    return strikes / max(strikes + influence, 1)


@kernel
def strike_chance(state: State, rules: Rules, depth: int, unplaced: float) -> float:
    """For the card `depth` below the top. `unplaced` is `unplaced_strike_chance`."""
    if depth >= state.deck_size:
        return strike_chance_after_refresh(state, rules) * rules.reshuffle_empty_deck
    known = state.known[state.deck_size - 1 - depth]
    return unplaced if known == UNKNOWN else 1.0 * is_strike(known)
