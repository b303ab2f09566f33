"""How the team values the board that this turn's Strain phases would leave."""

from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.records import Record, array
from ...simcore.games.earth_rising.board import clockwise, is_in_play
from ...simcore.games.earth_rising.preview import (
    flipped_after_recession,
    is_clear,
    people_gained,
    share_of_people_strain,
)
from ...simcore.games.earth_rising.rules import (
    ACTIVIST,
    BOTH,
    CLIMATOLOGIST,
    ECOLOGIST,
    INNOVATOR,
    INVESTOR,
    MAJOR,
    NEITHER,
    POLITICIAN,
    SECTORS,
    Rules,
    Timing,
)
from ...simcore.games.earth_rising.state import State
from ...simcore.games.earth_rising.strain import people_strain, practice_strain
from .weights import Weights

# A sector counts as nearing full from this share of its tolerance.
_NEARLY_FULL = 0.6
NO_SECTOR = -1


class SectorView(Record):
    flipped: int
    # What its Practices add each turn, and its Strain after this one, which may be below 0.
    net: int
    strain: int
    ability: float
    worth: float


class Outlook(Record):
    """The parts of a valuation that hold for a whole decision."""

    # From 0 on the first turn to 1 on the last.
    lateness: float
    strain: float
    trend: float
    growth: float
    person: float
    horizon: float
    nearly_full: float
    people_strain: int
    # That Strain's average over the sectors, and the worth of being spared 1 of it this turn.
    pressure: float
    respite: float
    # Only while there are actions to spend: the chance of a Strike at an unknown place.
    unplaced: float
    # The sector whose next flip would win on the spot, or NO_SECTOR.
    winning_sector: int
    # A sector's worth, by how many of its Burdens are flipped, and that of the next being clear.
    flips_worth: list[float] = array(BOTH + 1)
    readiness: list[float] = array(BOTH + 1)
    sectors: list[SectorView] = array(SECTORS)


@kernel
def for_now(outlook: Outlook, early: float, late: float) -> float:
    return early + (late - early) * outlook.lateness


@kernel
def above_zero(amount: float) -> float:
    # Unlike max(), this spends no time on NaN.
    return amount if amount > 0 else 0.0


@kernel
def burden_worth(
    outlook: Outlook, rules: Rules, weights: Weights, flipped: int, strain: int, net: int
) -> float:
    """Of a sector that this turn's Strain phases would leave with `strain`."""
    left = max(strain, 0)
    kept = flipped_after_recession(rules, flipped, left)
    excess = above_zero(left - outlook.nearly_full)
    return (
        outlook.flips_worth[kept]
        + outlook.readiness[kept] * is_clear(kept, left)
        - outlook.strain * left
        - weights.danger * excess * excess
        - weights.forecast * above_zero(left + outlook.horizon * (net + outlook.pressure))
    )


@kernel
def trend_cost(outlook: Outlook, net: int) -> float:
    return outlook.trend * net + outlook.growth * above_zero(net + outlook.pressure)


@kernel
def strain_gain(outlook: Outlook, rules: Rules, weights: Weights, sector: int, added: int) -> float:
    view = outlook.sectors[sector]
    worth = burden_worth(outlook, rules, weights, view.flipped, view.strain + added, view.net)
    return worth - view.worth


@kernel
def net_gain(outlook: Outlook, rules: Rules, weights: Weights, sector: int, net: int) -> float:
    """From a sector's Practices making `net` Strain a turn."""
    view = outlook.sectors[sector]
    worth = burden_worth(outlook, rules, weights, view.flipped, view.strain + net - view.net, net)
    return worth - view.worth + trend_cost(outlook, view.net) - trend_cost(outlook, net)


@kernel
def people_gain(outlook: Outlook, state: State, rules: Rules, people: int) -> float:
    people = min(people, state.poverty)
    if not people:
        return 0.0
    spared = outlook.people_strain - people_strain(rules, state.poverty - people, state.temperature)
    return outlook.person * people + outlook.respite * spared


@kernel
def flip_gain(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, sector: int, cleaned: int
) -> float:
    """From flipping a sector's next Burden, once so much Strain has been removed."""
    area, view = state.areas[sector], outlook.sectors[sector]
    if sector == outlook.winning_sector:
        return weights.finishing
    left = view.strain - cleaned
    if flipped_after_recession(rules, area.flipped + 1, left) <= area.flipped:
        return 0.0
    housed = people_gain(outlook, state, rules, people_gained(state, rules, sector, 0, 1))
    return outlook.flips_worth[area.flipped + 1] - outlook.flips_worth[area.flipped] + housed


@kernel
def practice_gain(
    outlook: Outlook,
    state: State,
    rules: Rules,
    weights: Weights,
    sector: int,
    built: int,
    ended: int,
) -> float:
    """From so many more Sustainable Practices, and so many fewer Unsustainable ones."""
    area, view = state.areas[sector], outlook.sectors[sector]
    net = practice_strain(
        rules, area.unsustainable - ended, area.sustainable + built, area.regenerated
    )
    housed = people_gained(state, rules, sector, built - ended, 0)
    return (
        net_gain(outlook, rules, weights, sector, net)
        + people_gain(outlook, state, rules, housed)
        + view.ability * built
    )


@kernel
def value_abilities(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> None:
    views = outlook.sectors
    views[ECOLOGIST].ability, views[INVESTOR].ability = weights.ecologist, weights.investor
    views[ACTIVIST].ability, views[POLITICIAN].ability = weights.activist, weights.politician
    views[CLIMATOLOGIST].ability = weights.climatologist
    views[INNOVATOR].ability = weights.innovator
    for character in range(SECTORS):
        grows = is_in_play(state, character) & (rules.allowance_per_practice[character] > 0)
        views[character].ability *= grows * (1 - outlook.lateness)


@kernel
def winning_sector(state: State, rules: Rules) -> int:
    if rules.goal_checked != Timing.AT_ONCE or (rules.goal_needs_no_poverty and state.poverty):
        return NO_SECTOR
    missing, last = 0, NO_SECTOR
    for sector in range(SECTORS):
        if state.areas[sector].flipped < rules.goal:
            missing, last = missing + rules.goal - state.areas[sector].flipped, sector
    return last if missing == 1 else NO_SECTOR


@kernel
def survey(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> None:
    outlook.lateness = state.round / rules.turns
    outlook.strain = for_now(outlook, weights.strain_early, weights.strain_late)
    outlook.trend = for_now(outlook, weights.trend_early, weights.trend_late)
    outlook.growth = for_now(outlook, weights.growth_early, weights.growth_late)
    outlook.person = for_now(outlook, weights.people_early, weights.people_late)
    outlook.horizon = min(weights.horizon, rules.turns - state.round)
    outlook.nearly_full = _NEARLY_FULL * rules.tolerance[NEITHER]
    outlook.people_strain = people_strain(rules, state.poverty, state.temperature)
    outlook.pressure = outlook.people_strain / SECTORS
    major = for_now(outlook, weights.major_early, weights.major_late)
    minor = for_now(outlook, weights.minor_early, weights.minor_late) * (rules.goal == BOTH)
    outlook.flips_worth[MAJOR], outlook.flips_worth[BOTH] = major, major + minor
    outlook.readiness[NEITHER] = weights.readiness * major
    outlook.readiness[MAJOR] = weights.readiness * minor
    if rules.goal_needs_no_poverty:
        outlook.person = max(outlook.person, major * outlook.lateness)
    value_abilities(outlook, state, rules, weights)
    outlook.winning_sector = winning_sector(state, rules) if weights.finishing else NO_SECTOR

    worsening = 0
    for sector in range(SECTORS):
        area, view = state.areas[sector], outlook.sectors[sector]
        net = practice_strain(rules, area.unsustainable, area.sustainable, area.regenerated)
        strain = area.strain + share_of_people_strain(state, sector, outlook.people_strain) + net
        view.flipped, view.strain, view.net = area.flipped, strain, net
        view.worth = burden_worth(outlook, rules, weights, area.flipped, strain, net)
        worsening += view.net + outlook.pressure > 0
    outlook.person += weights.people_relief * worsening / (SECTORS * rules.poverty_per_strain)
    last_hit = clockwise(state.active, (outlook.people_strain + SECTORS - 1) % SECTORS)
    outlook.respite = strain_gain(outlook, rules, weights, last_hit, -1)
