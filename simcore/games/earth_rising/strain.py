"""The two Strain phases, Balancing Strain and Ecological Collapse."""

from ...compiled.kernels import kernel
from ...contract.records import PLAYING
from .board import clockwise, count_people, remove_practice
from .deck import can_draw, discard, draw, is_strike
from .rules import NEITHER, SECTORS, Rules
from .state import BLOCKED, VACANT, Area, End, Hidden, State


@kernel
def minor_strain(area: Area, rules: Rules) -> int:
    """The part of a sector's Strain that is not on its Major Burden."""
    if area.flipped != NEITHER:
        return area.strain
    balanced = max((area.strain + 1) // 2, area.strain - rules.major_tolerance)
    return min(balanced, rules.minor_tolerance)


@kernel
def people_strain(rules: Rules, poverty: int, temperature: int) -> int:
    return poverty // rules.poverty_per_strain + temperature


@kernel
def practice_strain(rules: Rules, unsustainable: int, sustainable: int, regenerated: int) -> int:
    if unsustainable + sustainable == 0:
        return rules.empty_sector_strain
    relief = sustainable * rules.sustainable_relief + regenerated * rules.regeneration_relief
    return unsustainable * rules.unsustainable_strain - relief


@kernel
def block_circle(state: State, rules: Rules, sector: int) -> None:
    """Place a Collapse token in a sector that has a base circle without one."""
    area, chosen = state.areas[sector], 0
    while area.circles[chosen] == BLOCKED:
        chosen += 1
    for circle in range(rules.base_circles - 1, -1, -1):
        if area.circles[circle] == VACANT:
            chosen = circle
    if area.circles[chosen] != VACANT:
        remove_practice(state, rules, area.circles[chosen])
    area.circles[chosen] = BLOCKED
    area.blocked += 1
    count_people(state, rules)


@kernel
def collapse(state: State, hidden: Hidden, rules: Rules, sector: int) -> None:
    state.collapsed[state.collapses] = sector
    state.collapses += 1
    if state.collapses == rules.collapses_to_lose:
        state.end = End.COLLAPSE
        return
    source, neighbour = state.areas[sector], state.areas[clockwise(sector, 1)]
    # The token that found no room counts among those that caused the Collapse.
    source.strain = max(source.strain + 1 - rules.collapse_relief, 0)
    neighbour.strain = max(neighbour.strain - rules.collapse_relief, 0)
    state.temperature += state.collapses * rules.collapse_temperature

    tokens, first_drawn = state.collapses * rules.collapse_tokens, state.drawn_count
    while tokens and can_draw(state, rules):
        card = draw(state, hidden, rules)
        if not is_strike(card) and state.areas[rules.sector_of[card]].blocked < rules.base_circles:
            block_circle(state, rules, rules.sector_of[card])
            tokens -= 1
    for place in range(first_drawn, state.drawn_count):
        discard(state, state.drawn[place])


@kernel
def overflow(state: State, hidden: Hidden, rules: Rules, sector: int) -> None:
    neighbour = state.areas[clockwise(sector, 1)]
    if minor_strain(neighbour, rules) < rules.minor_tolerance:
        neighbour.strain += 1
        state.history.overflows += 1
    else:
        collapse(state, hidden, rules, sector)


@kernel
def add_strain(state: State, hidden: Hidden, rules: Rules, sector: int, amount: int) -> None:
    area = state.areas[sector]
    if area.strain + amount <= rules.tolerance[NEITHER]:
        area.strain += amount * (state.end == PLAYING)
        return
    for _ in range(amount):
        if state.end != PLAYING:
            return
        if area.flipped != NEITHER or area.strain < rules.tolerance[NEITHER]:
            area.strain += 1
        else:
            overflow(state, hidden, rules, sector)


@kernel
def add_people_strain(state: State, hidden: Hidden, rules: Rules) -> None:
    sector = state.active
    for _ in range(people_strain(rules, state.poverty, state.temperature)):
        add_strain(state, hidden, rules, sector, 1)
        sector = clockwise(sector, 1)


@kernel
def add_practice_strain(state: State, hidden: Hidden, rules: Rules) -> None:
    for steps in range(SECTORS):
        sector = clockwise(state.active, steps)
        area = state.areas[sector]
        net = practice_strain(rules, area.unsustainable, area.sustainable, area.regenerated)
        if net > 0:
            add_strain(state, hidden, rules, sector, net)
        elif state.end == PLAYING:
            area.strain = max(area.strain + net, 0)
