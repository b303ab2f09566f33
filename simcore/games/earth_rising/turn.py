"""Draw / Discard, and the Actions."""

from ...compiled.kernels import kernel
from ...contract.actions import (
    NO_CARD,
    Options,
    action,
    card_of,
    kind_of,
    number_of,
    offer,
    target_row,
)
from .board import add_practice, allowance, has_room, remove_practice, set_token
from .characters import can_look, can_move_strain, can_use_ability, use_ability
from .deck import (
    add_to_hand,
    can_draw,
    discard_from_hand,
    draw,
    is_first_copy,
    is_strike,
    refresh,
    take_from_hand,
)
from .rules import ACTIVIST, INVESTOR, SECTORS, Rules
from .state import OFF_BOARD, SUSTAINABLE, UNSUSTAINABLE, Do, Hidden, Phase, State, pair
from .strikes import begin_strike
from .transforming import cards_to_transform, is_free_to_transform, offer_transforms, transform


@kernel
def begin_turn(state: State, rules: Rules) -> None:
    turn = state.turn
    turn.actions_left, turn.draws_left = rules.actions, rules.cards_drawn
    turn.moves_made, turn.is_acting = 0, False
    state.phase = Phase.DRAW


@kernel
def go_on_to_actions(state: State, rules: Rules) -> None:
    state.turn.is_acting |= state.hands[state.active].size <= rules.hand_limit
    state.phase = Phase.ACT if state.turn.is_acting else Phase.DISCARD


@kernel
def go_on_looking(state: State, rules: Rules) -> None:
    if can_look(state, rules):
        state.phase = Phase.LOOK
    else:
        go_on_to_actions(state, rules)


@kernel
def draw_card(state: State, hidden: Hidden, rules: Rules) -> None:
    turn = state.turn
    if can_draw(state, rules):
        card = draw(state, hidden, rules)
        if is_strike(card):
            begin_strike(state, hidden, rules, card)
            return
        add_to_hand(state.hands[state.active], rules, card)
        turn.draws_left -= 1
    else:
        turn.draws_left = 0
    if not turn.draws_left:
        turn.left = allowance(state, rules, INVESTOR) if state.active == INVESTOR else 0
        go_on_looking(state, rules)


@kernel
def extra_cards(rules: Rules, character: int, sector: int) -> int:
    """What changing a Practice costs a character, beside its own card."""
    return rules.home_extra_cards if sector == character else rules.away_extra_cards


@kernel
def total_strain(state: State) -> int:
    total = 0
    for sector in range(SECTORS):
        total += state.areas[sector].strain
    return total


@kernel
def has_team_mate(state: State) -> bool:
    characters = 0
    for character in range(SECTORS):
        characters += state.seat_of[character] >= 0
    return characters > 1


@kernel
def offer_card_actions(state: State, rules: Rules, options: Options) -> None:
    hand, can_give = state.hands[state.active], has_team_mate(state)
    for place in range(hand.size):
        card, is_new = hand.cards[place], is_first_copy(hand, place)
        name, sector, side = rules.id_of[card], rules.sector_of[card], state.side[card]
        can_pay = is_new & (hand.of_sector[sector] > extra_cards(rules, state.active, sector))
        can_create = can_pay & (side == OFF_BOARD) & has_room(state.areas[sector], rules)
        can_disband = can_pay & (side == UNSUSTAINABLE)
        can_flip = can_disband & state.has_token[card] & rules.protest_flip_needs_cards
        offer(options, action(Do.GIVE, 0, name, 0), is_new & can_give)
        offer(options, action(Do.CREATE, name, name, 0), can_create)
        offer(options, action(Do.DISBAND, name, name, 0), can_disband)
        offer(options, action(Do.FLIP, name, name, 0), can_flip)


@kernel
def offer_actions(state: State, rules: Rules, options: Options) -> None:
    offer(options, Do.DONE.value)
    offer(options, Do.CALL_CLIMATOLOGIST.value, can_move_strain(state, rules))
    offer_transforms(state, rules, options)
    if not state.turn.actions_left:
        return
    offer(options, Do.DRAW.value, can_draw(state, rules))
    offer(options, Do.ABILITY.value, can_use_ability(state, rules))
    offer(options, Do.CLEAN_UP.value, min(rules.clean_up, total_strain(state)) > 0)
    offer(options, Do.REFRESH.value)
    offer_card_actions(state, rules, options)
    if state.tokens[ACTIVIST] and not rules.protest_flip_needs_cards:
        for practice in range(rules.practice_stock.rows):
            is_protested = state.has_token[practice] & (state.side[practice] == UNSUSTAINABLE)
            offer(options, action(Do.FLIP, 0, rules.id_of[practice], 0), is_protested)


@kernel
def charge(state: State, sector: int, cards: int) -> None:
    state.turn.sector, state.turn.left = sector, cards
    if cards:
        state.phase = Phase.PAY


@kernel
def change_practice(state: State, rules: Rules, chosen: int) -> None:
    kind, practice = kind_of(chosen), target_row(chosen)
    sector = rules.sector_of[practice]
    if card_of(chosen) != NO_CARD:
        discard_from_hand(state, rules, practice)
        charge(state, sector, extra_cards(rules, state.active, sector))
    if kind == Do.CREATE:
        add_practice(state, rules, practice, SUSTAINABLE)
    elif kind == Do.DISBAND:
        remove_practice(state, rules, practice)
    else:
        set_token(state, rules, practice, False)
        state.side[practice] = SUSTAINABLE
        state.areas[sector].unsustainable -= 1
        state.areas[sector].sustainable += 1


@kernel
def takes_an_action(state: State, rules: Rules, chosen: int) -> bool:
    """Of the options in the ACT phase."""
    kind = kind_of(chosen)
    if kind == Do.TRANSFORM:
        return not is_free_to_transform(state, rules, number_of(chosen))
    return kind != Do.DONE and kind != Do.CALL_CLIMATOLOGIST


@kernel
def end_actions(state: State, rules: Rules) -> None:
    state.turn.actions_left = 0
    state.phase = Phase.LAST_MOVES if can_move_strain(state, rules) else Phase.PEOPLE_STRAIN


@kernel
def act(state: State, hidden: Hidden, rules: Rules, chosen: int) -> None:
    kind, turn = kind_of(chosen), state.turn
    turn.actions_left -= takes_an_action(state, rules, chosen)
    if kind == Do.DONE:
        end_actions(state, rules)
    elif kind == Do.CALL_CLIMATOLOGIST:
        state.phase = Phase.MOVE
    elif kind == Do.TRANSFORM:
        charge(state, number_of(chosen), cards_to_transform(state, rules, number_of(chosen)))
        transform(state, rules, number_of(chosen))
    elif kind == Do.DRAW:
        turn.draws_left, state.phase = 1, Phase.DRAW
    elif kind == Do.ABILITY:
        use_ability(state, hidden, rules)
    elif kind == Do.CLEAN_UP:
        turn.left, state.phase = min(rules.clean_up, total_strain(state)), Phase.CLEAN
    elif kind == Do.GIVE:
        turn.card, state.phase = target_row(chosen), Phase.RECIPIENT
    elif kind == Do.REFRESH:
        refresh(state, hidden, rules)
    else:
        change_practice(state, rules, chosen)


@kernel
def offer_discards(state: State, rules: Rules, options: Options) -> None:
    hand = state.hands[state.active]
    for place in range(hand.size):
        card = hand.cards[place]
        fits = (state.phase == Phase.DISCARD) | (rules.sector_of[card] == state.turn.sector)
        offer(
            options, action(Do.DISCARD, 0, rules.id_of[card], 0), fits & is_first_copy(hand, place)
        )


@kernel
def offer_cleaning(state: State, options: Options) -> None:
    for sector in range(SECTORS):
        for amount in range(1, state.turn.left + 1):
            is_there = amount <= state.areas[sector].strain
            offer(options, action(Do.REMOVE_STRAIN, 0, 0, pair(sector, amount)), is_there)


@kernel
def give(state: State, rules: Rules, recipient: int) -> None:
    take_from_hand(state.hands[state.active], rules, state.turn.card)
    add_to_hand(state.hands[recipient], rules, state.turn.card)
    state.phase = Phase.ACT
