"""Playable Characters: the six abilities."""

from ...compiled.kernels import kernel
from ...contract.actions import Options, action, kind_of, number_of, offer, target_row
from .board import allowance, count_people, is_in_play, set_token
from .deck import add_to_hand, can_draw, draw, is_strike, move_in_deck, refresh, target_card
from .rules import (
    ACTIVIST,
    CLIMATOLOGIST,
    ECOLOGIST,
    INNOVATOR,
    INVESTOR,
    POLITICIAN,
    SECTORS,
    Rules,
)
from .state import SUSTAINABLE, UNSUSTAINABLE, Do, Hidden, Phase, State, pair


@kernel
def side_for_token(character: int) -> int:
    return SUSTAINABLE if character == ECOLOGIST else UNSUSTAINABLE


@kernel
def tokens_after_action(state: State, rules: Rules, character: int) -> int:
    """How many tokens the Activist, Ecologist or Innovator would have out after their action."""
    most = min(allowance(state, rules, character), rules.ability_tokens)
    if not rules.token_action_fills_allowance:
        most = min(most, state.tokens[character] + 1)
    if character == INNOVATOR:
        return most
    practices = 0
    for sector in range(SECTORS):
        area = state.areas[sector]
        practices += area.sustainable if character == ECOLOGIST else area.unsustainable
    return min(most, practices)


@kernel
def cards_to_order(state: State, rules: Rules) -> int:
    return min(allowance(state, rules, POLITICIAN), state.deck_size)


@kernel
def can_use_ability(state: State, rules: Rules) -> bool:
    character = state.active
    if character in (INVESTOR, CLIMATOLOGIST):
        return False
    if character == POLITICIAN:
        return cards_to_order(state, rules) > 0
    to_beat = state.tokens[INNOVATOR] if character == INNOVATOR else 0
    return tokens_after_action(state, rules, character) > to_beat


@kernel
def use_ability(state: State, hidden: Hidden, rules: Rules) -> None:
    character, turn = state.active, state.turn
    if character == POLITICIAN:
        turn.left, turn.ordered = cards_to_order(state, rules), 0
        for place in range(state.deck_size - turn.left, state.deck_size):
            state.known[place] = hidden.deck[place]
        state.phase = Phase.ORDER
    elif character == INNOVATOR:
        state.tokens[INNOVATOR] = tokens_after_action(state, rules, character)
        count_people(state, rules)
    else:
        turn.left = tokens_after_action(state, rules, character)
        for practice in range(rules.practice_stock.rows):
            if state.has_token[practice] and state.side[practice] == side_for_token(character):
                set_token(state, rules, practice, False)
        state.phase = Phase.PLACE_TOKEN


@kernel
def token_debtor(state: State) -> int:
    """Whose token LOSE_TOKEN is about."""
    return ECOLOGIST if state.tokens_owed[ECOLOGIST] else ACTIVIST


@kernel
def offer_tokens(state: State, rules: Rules, options: Options) -> None:
    is_loss = state.phase == Phase.LOSE_TOKEN
    side = side_for_token(token_debtor(state) if is_loss else state.active)
    kind = Do.LOSE_TOKEN if is_loss else Do.PLACE_TOKEN
    for practice in range(rules.practice_stock.rows):
        fits = (state.side[practice] == side) & (state.has_token[practice] == is_loss)
        offer(options, action(kind, 0, rules.id_of[practice], 0), fits)


@kernel
def lose_token(state: State, rules: Rules, chosen: int) -> None:
    state.tokens_owed[token_debtor(state)] -= 1
    set_token(state, rules, target_row(chosen), False)
    state.phase = state.resume


@kernel
def collect_owed_tokens(state: State) -> None:
    for character in ECOLOGIST, ACTIVIST:
        state.tokens_owed[character] = min(state.tokens_owed[character], state.tokens[character])
    if state.tokens_owed[token_debtor(state)]:
        state.resume, state.phase = state.phase, Phase.LOSE_TOKEN


@kernel
def offer_next_cards(state: State, rules: Rules, options: Options) -> None:
    end = state.deck_size - state.turn.ordered
    for place in range(end - state.turn.left, end):
        is_new = True
        for above in range(place + 1, end):
            is_new &= state.known[above] != state.known[place]
        offer(options, action(Do.PUT_NEXT, 0, rules.id_of[state.known[place]], 0), is_new)


@kernel
def put_next(state: State, hidden: Hidden, chosen: int) -> None:
    place = to = state.deck_size - 1 - state.turn.ordered
    while state.known[place] != target_card(chosen):
        place -= 1
    move_in_deck(state, hidden, place, to)
    state.turn.ordered += 1


@kernel
def look(state: State, hidden: Hidden, rules: Rules) -> None:
    """The card stays on the deck until the Eco Investor has decided where it goes."""
    if not state.deck_size:
        refresh(state, hidden, rules)
    state.known[state.deck_size - 1] = hidden.deck[state.deck_size - 1]
    state.phase = Phase.INVEST


@kernel
def offer_recipients(state: State, options: Options) -> None:
    for character in range(SECTORS):
        is_another = is_in_play(state, character) & (character != state.active)
        offer(options, action(Do.HAND_TO, 0, 0, character), is_another)


@kernel
def offer_investments(state: State, options: Options) -> None:
    offer(options, Do.BURY.value)
    if not is_strike(state.known[state.deck_size - 1]):
        offer_recipients(state, options)


@kernel
def invest(state: State, hidden: Hidden, rules: Rules, chosen: int) -> None:
    if kind_of(chosen) == Do.BURY:
        move_in_deck(state, hidden, state.deck_size - 1, 0)
    else:
        add_to_hand(state.hands[number_of(chosen)], rules, draw(state, hidden, rules))
    state.turn.left -= 1


@kernel
def can_look(state: State, rules: Rules) -> bool:
    return state.turn.left > 0 and can_draw(state, rules)


@kernel
def moves_left(state: State, rules: Rules) -> int:
    if not is_in_play(state, CLIMATOLOGIST):
        return 0
    return max(allowance(state, rules, CLIMATOLOGIST) - state.turn.moves_made, 0)


@kernel
def can_take_strain(state: State, rules: Rules, sector: int) -> bool:
    return state.areas[sector].strain < rules.tolerance[state.areas[sector].flipped]


@kernel
def can_move_strain(state: State, rules: Rules) -> bool:
    if not moves_left(state, rules):
        return False
    sources = destinations = both = 0
    for sector in range(SECTORS):
        has_strain, has_room = state.areas[sector].strain > 0, can_take_strain(state, rules, sector)
        sources += has_strain
        destinations += has_room
        both += has_strain & has_room
    return sources * destinations > both


@kernel
def offer_moves(state: State, rules: Rules, options: Options) -> None:
    for to in range(SECTORS):
        if can_take_strain(state, rules, to):
            for source in range(SECTORS):
                can_give = (source != to) & (state.areas[source].strain > 0)
                offer(options, action(Do.MOVE_STRAIN, 0, 0, pair(source, to)), can_give)


@kernel
def move_strain(state: State, chosen: int) -> None:
    to, source = divmod(number_of(chosen), SECTORS)
    state.areas[source].strain -= 1
    state.areas[to].strain += 1
    state.turn.moves_made += 1
