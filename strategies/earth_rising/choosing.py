"""A score for each kind of action. Doing nothing scores 0."""

from ...simcore.compiled.kernels import kernel
from ...simcore.contract.actions import NO_CARD, card_of, kind_of, number_of, target_row
from ...simcore.games.earth_rising.deck import target_card
from ...simcore.games.earth_rising.rules import Rules
from ...simcore.games.earth_rising.state import Do, Phase, State
from ...simcore.games.earth_rising.transforming import cards_to_transform, is_free_to_transform
from ...simcore.games.earth_rising.turn import extra_cards
from .abilities import ability_gain, order_score, token_worth
from .cards import (
    disband_gain,
    draw_gain,
    gift_worth,
    give_gain,
    keeping_worth,
    key_worth,
    refresh_gain,
    turns_until,
    use_of,
)
from .cleaning import RULED_OUT, call_gain, clean_up_gain
from .outlook import Outlook, flip_gain, practice_gain
from .weights import Weights

# What takes no action is done first, if it is worth doing at all.
_FIRST = 1e3


@kernel
def free_of_charge(gain: float) -> float:
    return gain + _FIRST if gain > 0 else RULED_OUT


@kernel
def rate_practice(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, chosen: int
) -> float:
    kind, sector = kind_of(chosen), rules.sector_of[target_row(chosen)]
    if kind == Do.DISBAND:
        gain = disband_gain(outlook, state, rules, weights, sector)
    else:
        gain = practice_gain(outlook, state, rules, weights, sector, 1, int(kind == Do.FLIP))
    gain *= weights.building
    if card_of(chosen) == NO_CARD:
        return gain
    extra = extra_cards(rules, state.active, sector)
    kept = state.hands[state.active].of_sector[sector] - 1 - extra
    if sector != state.active and kept < rules.transform_cards:
        gain -= weights.last_key * key_worth(outlook, state, rules, weights, sector)
    return gain - weights.thrift * extra


@kernel
def rate_action(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, chosen: int
) -> float:
    kind = kind_of(chosen)
    if kind == Do.DONE:
        return 0.0
    if kind == Do.GIVE:
        return give_gain(outlook, state, rules, weights, target_row(chosen))
    if kind == Do.DRAW:
        return draw_gain(outlook, state, rules, weights)
    if kind == Do.REFRESH:
        return refresh_gain(outlook, state, rules, weights)
    if kind == Do.CLEAN_UP:
        return weights.cleaning * clean_up_gain(outlook, state, rules, weights)
    if kind == Do.ABILITY:
        return ability_gain(outlook, state, rules, weights)
    if kind == Do.CALL_CLIMATOLOGIST:
        return free_of_charge(call_gain(outlook, state, rules, weights))
    if kind != Do.TRANSFORM:
        return rate_practice(outlook, state, rules, weights, chosen)
    sector = number_of(chosen)
    gain = flip_gain(outlook, state, rules, weights, sector, 0)
    if is_free_to_transform(state, rules, sector):
        return free_of_charge(gain)
    return weights.cleaning * gain - weights.thrift * cards_to_transform(state, rules, sector)


@kernel
def rate_choice(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, chosen: int
) -> float:
    """For the small decisions that follow a draw or complete an action."""
    kind, card = kind_of(chosen), target_card(chosen)
    if kind == Do.LOOK:
        return weights.look
    if kind == Do.PUT_NEXT:
        return order_score(outlook, state, rules, weights, card)
    if kind == Do.PLACE_TOKEN or kind == Do.LOSE_TOKEN:
        worth = token_worth(outlook, state, rules, weights, card)
        return worth if kind == Do.PLACE_TOKEN else -worth
    if kind == Do.DISCARD:
        use = use_of(outlook, state, rules, weights, card)
        return -keeping_worth(outlook, state, rules, weights, card, use)
    if kind == Do.HAND_TO:
        is_extra = state.phase == Phase.INVEST
        card = state.known[state.deck_size - 1] if is_extra else state.turn.card
        use, recipient = use_of(outlook, state, rules, weights, card), number_of(chosen)
        return gift_worth(
            outlook, state, rules, weights, card, use, recipient, turns_until(state, recipient)
        )
    return weights.burying if kind == Do.BURY else 0.0
