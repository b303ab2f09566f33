"""Transforming Sectors, and the Recessions that undo it."""

from ...compiled.kernels import kernel
from ...contract.actions import Options, action, offer
from ...contract.records import PLAYING
from .board import clockwise, count_people, is_in_play, remove_practice
from .rules import BOTH, MAJOR, NEITHER, SECTORS, Rules
from .state import Do, Hidden, State
from .strain import add_strain

# The Minor takes the first token, so the Major is still clear with one on the sector.
CLEAR_MAJOR_STRAIN = 1


@kernel
def is_supported(state: State, sector: int) -> bool:
    before, after = state.areas[clockwise(sector, SECTORS - 1)], state.areas[clockwise(sector, 1)]
    return before.flipped != NEITHER and after.flipped != NEITHER


@kernel
def can_transform(state: State, sector: int) -> bool:
    area = state.areas[sector]
    if area.strain > CLEAR_MAJOR_STRAIN or area.flipped == BOTH:
        return False
    return area.flipped == NEITHER or (area.strain == 0 and is_supported(state, sector))


@kernel
def is_free_to_transform(state: State, rules: Rules, sector: int) -> bool:
    is_home = is_in_play(state, sector) if rules.free_transform_any_turn else sector == state.active
    return is_home and not rules.home_transform_takes_action


@kernel
def cards_to_transform(state: State, rules: Rules, sector: int) -> int:
    is_waived = sector == state.active or is_free_to_transform(state, rules, sector)
    return 0 if is_waived else rules.transform_cards


@kernel
def can_pay_to_transform(state: State, rules: Rules, sector: int) -> bool:
    has_cards = state.hands[state.active].of_sector[sector] >= cards_to_transform(
        state, rules, sector
    )
    return is_free_to_transform(state, rules, sector) or (state.turn.actions_left > 0 and has_cards)


@kernel
def offer_transforms(state: State, rules: Rules, options: Options) -> None:
    for sector in range(SECTORS):
        if can_transform(state, sector):
            is_affordable = can_pay_to_transform(state, rules, sector)
            offer(options, action(Do.TRANSFORM, 0, 0, sector), is_affordable)


@kernel
def has_late_transform(state: State, rules: Rules) -> bool:
    if rules.free_transform_any_turn:
        for sector in range(SECTORS):
            if can_transform(state, sector) and is_free_to_transform(state, rules, sector):
                return True
    return False


@kernel
def transform(state: State, rules: Rules, sector: int) -> None:
    state.areas[sector].flipped += 1
    count_people(state, rules)


@kernel
def flip_back(state: State, rules: Rules, sector: int) -> None:
    """Turn a sector's innermost Expansion into a Burden again."""
    area = state.areas[sector]
    for circle in range(rules.circles[area.flipped - 1], rules.circles[area.flipped]):
        if area.circles[circle] >= 0:
            remove_practice(state, rules, area.circles[circle])
    area.flipped -= 1
    count_people(state, rules)


@kernel
def recede(state: State, hidden: Hidden, rules: Rules, sector: int) -> None:
    area = state.areas[sector]
    state.history.recessions += 1
    while area.flipped != NEITHER and area.strain > rules.tolerance[area.flipped]:
        flip_back(state, rules, sector)
    if area.flipped == MAJOR:
        return
    for neighbour in clockwise(sector, 1), clockwise(sector, SECTORS - 1):
        if state.areas[neighbour].flipped == BOTH:
            flip_back(state, rules, neighbour)
            state.history.toppled_minors += 1
    excess = max(area.strain - rules.tolerance[NEITHER], 0)
    area.strain -= excess
    add_strain(state, hidden, rules, sector, excess)


@kernel
def check_recessions(state: State, hidden: Hidden, rules: Rules) -> None:
    for steps in range(SECTORS):
        sector = clockwise(state.active, steps)
        area = state.areas[sector]
        if area.strain > rules.tolerance[area.flipped] and state.end == PLAYING:
            recede(state, hidden, rules, sector)
