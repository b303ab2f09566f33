"""Sectors, Practices and People: what is on the board, and what it supports."""

from ...compiled.kernels import kernel
from ...contract.records import NOBODY
from .rules import ACTIVIST, ECOLOGIST, INNOVATOR, NEITHER, SECTORS, Rules
from .state import OFF_BOARD, SUSTAINABLE, UNSUSTAINABLE, VACANT, Area, State


@kernel
def clockwise(sector: int, steps: int) -> int:
    """For `steps` from 0 to SECTORS."""
    return sector + steps - SECTORS * (sector + steps >= SECTORS)


@kernel
def is_in_play(state: State, character: int) -> bool:
    return state.seat_of[character] != NOBODY


@kernel
def allowance(state: State, rules: Rules, character: int) -> int:
    """How many tokens, cards or moves a character's ability gives them now."""
    bonus = rules.allowance_per_practice[character] * state.areas[character].sustainable
    return rules.allowance[character] + bonus


@kernel
def people_supported(rules: Rules, practices: int, flipped: int, blocked: int) -> int:
    return min(rules.people_per_practice * practices, rules.circles[flipped] - blocked)


@kernel
def has_room(area: Area, rules: Rules) -> bool:
    return area.sustainable + area.unsustainable + area.blocked < rules.circles[area.flipped]


@kernel
def count_people(state: State, rules: Rules) -> None:
    unsupported = rules.people - state.tokens[INNOVATOR]
    for sector in range(SECTORS):
        area = state.areas[sector]
        practices = area.sustainable + area.unsustainable
        area.supported = people_supported(rules, practices, area.flipped, area.blocked)
        unsupported -= area.supported
    state.poverty = max(unsupported, 0)


@kernel
def safest_circle(area: Area, rules: Rules) -> int:
    """The vacant circle that Collapses and Recessions would reach last."""
    for flipped in range(area.flipped + 1):
        first = 0 if flipped == NEITHER else rules.circles[flipped - 1]
        for circle in range(rules.circles[flipped] - 1, first - 1, -1):
            if area.circles[circle] == VACANT:
                return circle
    return VACANT


@kernel
def add_practice(state: State, rules: Rules, practice: int, side: int) -> None:
    area = state.areas[rules.sector_of[practice]]
    area.circles[safest_circle(area, rules)] = practice
    area.sustainable += side == SUSTAINABLE
    area.unsustainable += side == UNSUSTAINABLE
    state.side[practice] = side
    count_people(state, rules)


@kernel
def token_owner(state: State, practice: int) -> int:
    """The character whose token this Practice could carry."""
    return ECOLOGIST if state.side[practice] == SUSTAINABLE else ACTIVIST


@kernel
def set_token(state: State, rules: Rules, practice: int, is_on: bool) -> None:
    change, owner = int(is_on) - int(state.has_token[practice]), token_owner(state, practice)
    state.has_token[practice] = is_on
    state.tokens[owner] += change
    state.areas[rules.sector_of[practice]].regenerated += change * (owner == ECOLOGIST)


@kernel
def withdraw_support(state: State, rules: Rules, practice: int) -> None:
    """A character who loses a Sustainable Practice also loses the tokens that it allowed."""
    character = rules.sector_of[practice]
    lost = rules.allowance_per_practice[character]
    if character == INNOVATOR:
        state.tokens[INNOVATOR] = max(state.tokens[INNOVATOR] - lost, 0)
    elif character == ACTIVIST:
        state.tokens_owed[ACTIVIST] += lost
    elif character == ECOLOGIST:
        state.tokens_owed[ECOLOGIST] += max(lost - state.has_token[practice], 0)


@kernel
def remove_practice(state: State, rules: Rules, practice: int) -> None:
    area = state.areas[rules.sector_of[practice]]
    if state.side[practice] == SUSTAINABLE:
        area.sustainable -= 1
        withdraw_support(state, rules, practice)
    else:
        area.unsustainable -= 1
    set_token(state, rules, practice, False)
    state.side[practice] = OFF_BOARD
    circle = 0
    while area.circles[circle] != practice:
        circle += 1
    area.circles[circle] = VACANT
    count_people(state, rules)
