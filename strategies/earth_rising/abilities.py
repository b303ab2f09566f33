"""Tokens, and the Politician's ordering of the deck."""

from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.records import Record, array
from ...simcore.compiled.scratch import scratch
from ...simcore.games.earth_rising.calendar import next_character
from ...simcore.games.earth_rising.characters import cards_to_order, tokens_after_action
from ...simcore.games.earth_rising.deck import is_strike
from ...simcore.games.earth_rising.rules import (
    ECOLOGIST,
    INNOVATOR,
    MAX_CIRCLES,
    POLITICIAN,
    SECTORS,
    Rules,
)
from ...simcore.games.earth_rising.state import SUSTAINABLE, UNSUSTAINABLE, State
from ...simcore.games.earth_rising.strain import practice_strain
from ...simcore.games.earth_rising.turn import extra_cards
from .cards import gift_worth, use_of
from .cleaning import RULED_OUT
from .outlook import Outlook, net_gain, people_gain, practice_gain
from .weights import Weights


class Places(Record):
    """The worth of each place that a token could go, in falling order."""

    count: int
    worth: list[float] = array(SECTORS * MAX_CIRCLES)


@kernel
def add_place(places: Places, worth: float) -> None:
    rank = places.count
    while rank and places.worth[rank - 1] < worth:
        places.worth[rank] = places.worth[rank - 1]
        rank -= 1
    places.worth[rank] = worth
    places.count += 1


@kernel
def regeneration_worth(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, sector: int, others: int
) -> float:
    """Of one token in a sector that has so many `others`."""
    area = state.areas[sector]
    without = practice_strain(rules, area.unsustainable, area.sustainable, others)
    with_it = practice_strain(rules, area.unsustainable, area.sustainable, others + 1)
    gain = net_gain(outlook, rules, weights, sector, with_it)
    return gain - net_gain(outlook, rules, weights, sector, without)


@kernel
def can_be_played(state: State, rules: Rules, card: int) -> bool:
    sector = rules.sector_of[card]
    for holder in range(SECTORS):
        hand = state.hands[holder]
        if hand.of_sector[sector] > extra_cards(rules, holder, sector):
            for place in range(hand.size):
                if hand.cards[place] == card:
                    return True
    return not rules.protest_flip_needs_cards


@kernel
def protest_worth(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, practice: int
) -> float:
    sector = rules.sector_of[practice]
    flip = practice_gain(outlook, state, rules, weights, sector, 1, 1)
    if not can_be_played(state, rules, practice):
        return weights.blind_protest * flip * (1 - outlook.lateness)
    return weights.protest * flip


@kernel
def token_worth(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, practice: int
) -> float:
    if state.side[practice] != SUSTAINABLE:
        return protest_worth(outlook, state, rules, weights, practice)
    sector = rules.sector_of[practice]
    others = state.areas[sector].regenerated - state.has_token[practice]
    return regeneration_worth(outlook, state, rules, weights, sector, others)


@kernel
def rearranging_gain(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    places, gain = scratch(Places), 0.0
    for sector in range(SECTORS):
        area = state.areas[sector]
        if state.active == ECOLOGIST:
            for others in range(area.sustainable):
                worth = regeneration_worth(outlook, state, rules, weights, sector, others)
                add_place(places, worth)
                gain -= worth * (others < area.regenerated)
        else:
            for circle in range(rules.circles[area.flipped]):
                practice = area.circles[circle]
                if practice >= 0 and state.side[practice] == UNSUSTAINABLE:
                    worth = protest_worth(outlook, state, rules, weights, practice)
                    add_place(places, worth)
                    gain -= worth * state.has_token[practice]
    for rank in range(tokens_after_action(state, rules, state.active)):
        gain += places.worth[rank]
    return gain


@kernel
def ability_gain(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    if state.active == INNOVATOR:
        added = tokens_after_action(state, rules, state.active) - state.tokens[INNOVATOR]
        return people_gain(outlook, state, rules, added)
    if state.active != POLITICIAN:
        return rearranging_gain(outlook, state, rules, weights)
    unseen = 0
    for depth in range(cards_to_order(state, rules)):
        unseen += state.known[state.deck_size - 1 - depth] < 0
    return weights.peek * unseen * (state.round < rules.turns)


@kernel
def order_score(outlook: Outlook, state: State, rules: Rules, weights: Weights, card: int) -> float:
    """Each card goes to whoever draws it, unless it would suit the player after them better."""
    if is_strike(card):
        return RULED_OUT
    drawer, turns = state.active, state.turn.ordered // rules.cards_drawn + 1
    for _ in range(turns):
        drawer = next_character(state, drawer)
    use = use_of(outlook, state, rules, weights, card)
    now = gift_worth(outlook, state, rules, weights, card, use, drawer, turns)
    return now - gift_worth(
        outlook, state, rules, weights, card, use, next_character(state, drawer), turns + 1
    )
