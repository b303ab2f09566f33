"""Status Quo Strikes!"""

from ...compiled.kernels import kernel
from .board import add_practice, has_room, remove_practice
from .deck import can_draw, discard, draw, is_strike, refresh
from .rules import Rules
from .state import OFF_BOARD, SUSTAINABLE, UNSUSTAINABLE, Hidden, Phase, State
from .strain import add_strain

NONE_LEFT = -1


@kernel
def cards_revealed(state: State, rules: Rules, sector: int) -> int:
    return rules.strike_cards + rules.strike_cards_per_practice * state.areas[sector].sustainable


@kernel
def reveal(state: State, hidden: Hidden, rules: Rules) -> int:
    """Turn cards face up until one is an Influence card, and return it."""
    face_up = state.face_up
    while can_draw(state, rules):
        card = draw(state, hidden, rules)
        face_up.cards[face_up.size] = card
        face_up.size += 1
        if not is_strike(card):
            return card
        state.history.nested_strikes += 1
    return NONE_LEFT


@kernel
def go_to_next_card(state: State) -> None:
    face_up = state.face_up
    while face_up.next < face_up.revealed and is_strike(face_up.cards[face_up.next]):
        face_up.next += 1
    state.phase = Phase.STRIKE if face_up.next < face_up.revealed else Phase.END_STRIKE


@kernel
def begin_strike(state: State, hidden: Hidden, rules: Rules, strike: int) -> None:
    face_up = state.face_up
    face_up.cards[0], face_up.size, face_up.next = strike, 1, 0
    state.history.strikes += 1
    for _ in range(cards_revealed(state, rules, rules.sector_of[strike])):
        reveal(state, hidden, rules)
    face_up.revealed = face_up.size
    go_to_next_card(state)


@kernel
def finds_no_room(state: State, rules: Rules, card: int) -> bool:
    is_full = not has_room(state.areas[rules.sector_of[card]], rules)
    return state.side[card] == OFF_BOARD and is_full


@kernel
def resolve_card(state: State, hidden: Hidden, rules: Rules) -> None:
    card = state.face_up.cards[state.face_up.next]
    state.face_up.next += 1
    go_to_next_card(state)
    while card != NONE_LEFT and finds_no_room(state, rules, card):
        card = reveal(state, hidden, rules)
    if card == NONE_LEFT:
        return
    if state.side[card] == OFF_BOARD:
        add_practice(state, rules, card, UNSUSTAINABLE)
    elif state.side[card] == SUSTAINABLE:
        remove_practice(state, rules, card)
    else:
        add_strain(state, hidden, rules, rules.sector_of[card], rules.strike_strain)


@kernel
def end_strike(state: State, hidden: Hidden, rules: Rules) -> None:
    face_up, strikes = state.face_up, 0
    for place in range(face_up.size):
        discard(state, face_up.cards[place])
        strikes += is_strike(face_up.cards[place])
    face_up.size = face_up.revealed = face_up.next = 0
    if strikes > 1:
        refresh(state, hidden, rules)
    state.phase = Phase.DRAW
