"""What a card is worth in each hand, and when to draw or Refresh."""

from ...simcore.compiled.kernels import kernel
from ...simcore.games.earth_rising.board import allowance, clockwise, has_room, is_in_play
from ...simcore.games.earth_rising.calendar import next_character
from ...simcore.games.earth_rising.deck import is_strike
from ...simcore.games.earth_rising.preview import (
    strain_in_the_way,
    strike_chance,
    strike_chance_after_refresh,
)
from ...simcore.games.earth_rising.rules import BOTH, INVESTOR, SECTORS, Rules
from ...simcore.games.earth_rising.state import OFF_BOARD, SUSTAINABLE, UNKNOWN, State
from ...simcore.games.earth_rising.transforming import can_pay_to_transform
from ...simcore.games.earth_rising.turn import extra_cards
from .outlook import Outlook, flip_gain, for_now, practice_gain
from .weights import Weights

_DRAW_AND_FLIP = 2


@kernel
def disband_gain(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, sector: int
) -> float:
    room = weights.room * (not has_room(state.areas[sector], rules))
    return practice_gain(outlook, state, rules, weights, sector, 0, 1) + weights.disbanding + room


@kernel
def use_of(outlook: Outlook, state: State, rules: Rules, weights: Weights, card: int) -> float:
    """The gain from playing a card on the board as it is."""
    sector, side = rules.sector_of[card], state.side[card]
    if side == SUSTAINABLE:
        return 0.0
    if side == OFF_BOARD:
        share = 1.0 if has_room(state.areas[sector], rules) else weights.blocked_card
        gain = share * practice_gain(outlook, state, rules, weights, sector, 1, 0)
    elif state.has_token[card]:
        gain = practice_gain(outlook, state, rules, weights, sector, 1, 1)
    else:
        gain = disband_gain(outlook, state, rules, weights, sector)
    return weights.building * max(gain, 0.0)


@kernel
def key_worth(outlook: Outlook, state: State, rules: Rules, weights: Weights, sector: int) -> float:
    """Of being able to pay for a sector's next flip."""
    area = state.areas[sector]
    if area.flipped == BOTH:
        return 0.0
    flip = outlook.flips_worth[area.flipped + 1] - outlook.flips_worth[area.flipped]
    share = weights.spare_key if is_in_play(state, sector) else weights.key_card
    reach = rules.clean_up * rules.actions + 1
    return share * flip * reach / (reach + abs(weights.key_distance) * area.strain)


@kernel
def worth_in_hand(
    outlook: Outlook,
    state: State,
    rules: Rules,
    weights: Weights,
    sector: int,
    use: float,
    holder: int,
    others: int,
) -> float:
    """To a character who holds so many `others` of the card's sector."""
    if holder == sector:
        return weights.home_card * use
    can_pay = others >= extra_cards(rules, holder, sector)
    worth = use * (weights.paired_card if can_pay else weights.lone_card)
    if others < rules.transform_cards:
        worth += key_worth(outlook, state, rules, weights, sector)
    return worth


@kernel
def keeping_worth(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, card: int, use: float
) -> float:
    sector = rules.sector_of[card]
    others = state.hands[state.active].of_sector[sector] - 1
    return worth_in_hand(outlook, state, rules, weights, sector, use, state.active, others)


@kernel
def turns_until(state: State, character: int) -> int:
    """For the active character, a whole lap of the table."""
    turns, player = 1, next_character(state, state.active)
    while player != character:
        turns, player = turns + 1, next_character(state, player)
    return turns


@kernel
def after_waiting(state: State, rules: Rules, weights: Weights, worth: float, turns: int) -> float:
    if state.round + turns > rules.turns:
        return 0.0
    return worth / (1 + abs(weights.patience) * turns)


@kernel
def gift_worth(
    outlook: Outlook,
    state: State,
    rules: Rules,
    weights: Weights,
    card: int,
    use: float,
    recipient: int,
    turns: int,
) -> float:
    sector, hand = rules.sector_of[card], state.hands[recipient]
    worth = worth_in_hand(
        outlook, state, rules, weights, sector, use, recipient, hand.of_sector[sector]
    )
    is_crowded = hand.size + rules.cards_drawn >= rules.hand_limit
    return after_waiting(state, rules, weights, worth, turns) - weights.crowding * is_crowded


@kernel
def give_gain(outlook: Outlook, state: State, rules: Rules, weights: Weights, card: int) -> float:
    use, best, turns = use_of(outlook, state, rules, weights, card), -abs(weights.crowding), 1
    for steps in range(1, SECTORS):
        character = clockwise(state.active, steps)
        if is_in_play(state, character):
            best = max(
                best, gift_worth(outlook, state, rules, weights, card, use, character, turns)
            )
            turns += 1
    kept = after_waiting(
        state, rules, weights, keeping_worth(outlook, state, rules, weights, card, use), turns
    )
    return weights.giving + best - kept


@kernel
def strike_cost(outlook: Outlook, weights: Weights) -> float:
    return for_now(outlook, weights.strike_early, weights.strike_late)


@kernel
def flips_lacking_a_card(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    """The worth of the flips that a Draw could still make possible in this turn."""
    worth, reach = 0.0, rules.clean_up * (state.turn.actions_left - _DRAW_AND_FLIP)
    for sector in range(SECTORS):
        needed = strain_in_the_way(state, sector)
        if needed <= reach and not can_pay_to_transform(state, rules, sector):
            worth += flip_gain(outlook, state, rules, weights, sector, needed)
    return worth


@kernel
def draw_gain(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    spare_actions = state.turn.actions_left - 1
    gain = (
        for_now(outlook, weights.draw_early, weights.draw_late) + weights.draw_first * spare_actions
    )
    top = state.known[state.deck_size - 1] if state.deck_size else UNKNOWN
    if top >= 0 and not is_strike(top) and spare_actions:
        sector, use = rules.sector_of[top], use_of(outlook, state, rules, weights, top)
        others = state.hands[state.active].of_sector[sector]
        gain = worth_in_hand(outlook, state, rules, weights, sector, use, state.active, others)
    elif spare_actions:
        gain += weights.search * flips_lacking_a_card(outlook, state, rules, weights) / SECTORS
    risk = strike_chance(state, rules, 0, outlook.unplaced)
    if state.active == INVESTOR:
        gain += weights.look * allowance(state, rules, INVESTOR)
    elif not risk:
        # Taking a safe card brings one more within reach of the next player's draw.
        risk = strike_chance(state, rules, rules.cards_drawn, outlook.unplaced)
    return gain - strike_cost(outlook, weights) * risk


@kernel
def refresh_gain(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    if state.round == rules.turns:
        return 0.0
    avoided = -rules.cards_drawn * strike_chance_after_refresh(state, rules)
    for depth in range(rules.cards_drawn):
        avoided += strike_chance(state, rules, depth, outlook.unplaced)
    if not state.deck_size and not rules.reshuffle_empty_deck:
        # Nobody draws again until someone does this.
        return weights.major_late
    recycled = weights.recycling * state.influence_discarded
    return weights.refresh + recycled + strike_cost(outlook, weights) * avoided
