"""Setting Up the Game, and dealing the unseen cards afresh."""

from ...compiled.kernels import kernel
from ...compiled.scratch import scratch
from ...contract.chance import mix
from ...contract.records import NOBODY
from .board import count_people
from .calendar import next_character
from .deck import Pile, add_to_hand, deal_unseen, is_strike, shuffle_pile, take_from_deck
from .rules import CARDS, MAX_CIRCLES, SECTORS, Rules, Variant
from .solo import roll_characters
from .state import SOME_INFLUENCE, SOME_STRIKE, UNSUSTAINABLE, VACANT, Hidden, State
from .turn import begin_turn

_DECK, _ELECTIONS, _COUNTERS, _ADVISORS = range(4)


@kernel
def lay_out_board(state: State, rules: Rules, key: int) -> None:
    for sector in range(SECTORS):
        state.areas[sector].strain = rules.starting_strain
        for circle in range(MAX_CIRCLES):
            state.areas[sector].circles[circle] = VACANT
    counters = scratch(Pile)
    for practice in range(rules.practice_stock.rows):
        counters.copies[practice] = rules.practices[practice].copies > 0
    shuffle_pile(counters, rules, key)
    first_circle = (rules.base_circles - rules.starting_practices) // 2
    for place in range(counters.size):
        practice = counters.cards[place]
        area = state.areas[rules.sector_of[practice]]
        if area.unsustainable < rules.starting_practices:
            area.circles[first_circle + area.unsustainable] = practice
            area.unsustainable += 1
            state.side[practice] = UNSUSTAINABLE
    count_people(state, rules)


@kernel
def stack_deck(state: State, rules: Rules) -> None:
    influence = rules.practice_stock.size
    piles = min(rules.stacked_strikes, rules.strike_stock.size)
    state.deck_size, state.strikes_in_deck = influence + piles, piles
    state.set_aside = rules.strike_stock.size - piles
    for card in range(rules.stock.size):
        state.undrawn[rules.stock.row[card]] += 1
    for place in range(state.deck_size):
        state.known[place] = SOME_INFLUENCE
    for pile in range(1, piles + 1):
        state.known[state.deck_size - pile * influence // piles - pile] = SOME_STRIKE


@kernel
def seat_players(state: State, rules: Rules) -> None:
    """The first seat keeps the character dealt to it, and the rest follow the board."""
    for character in range(SECTORS):
        state.seat_of[character] = NOBODY
    for seat in range(rules.players):
        state.seat_of[state.role[seat]] = 0
    character = state.active = state.role[0]
    for seat in range(1, rules.players):
        character = next_character(state, character)
        state.role[seat], state.seat_of[character] = character, seat


@kernel
def deal_hands(state: State, hidden: Hidden, rules: Rules) -> None:
    character = state.active
    for _ in range(SECTORS):
        while state.hands[character].size < rules.starting_hand:
            place = state.deck_size - 1
            while is_strike(state.known[place]):
                place -= 1
            add_to_hand(state.hands[character], rules, take_from_deck(state, hidden, place))
        character = next_character(state, character)


@kernel
def shuffle_unseen(state: State, hidden: Hidden, rules: Rules, seed: int) -> None:
    hidden.shuffle_key, hidden.election_key = mix(seed, _DECK), mix(seed, _ELECTIONS)
    deal_unseen(state, hidden, rules)


def redeal(state: State, hidden: Hidden, rules: Rules, seed: int) -> None:
    # Places no longer in use would keep traces of the true order.
    for place in range(CARDS):
        hidden.deck[place] = hidden.set_aside[place] = 0
    shuffle_unseen(state, hidden, rules, seed)


def setup(state: State, hidden: Hidden, rules: Rules, seed: int) -> None:
    lay_out_board(state, rules, mix(seed, _COUNTERS))
    stack_deck(state, rules)
    shuffle_unseen(state, hidden, rules, seed)
    if rules.mode == Variant.SOLO:
        roll_characters(state, rules, mix(seed, _ADVISORS))
        state.active = state.rolled[0]
    else:
        seat_players(state, rules)
    deal_hands(state, hidden, rules)
    begin_turn(state, rules)
