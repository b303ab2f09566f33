"""Solo Rules of Play: rolling for characters, and elections."""

from ...compiled.kernels import kernel
from ...compiled.scratch import scratch
from ...contract.chance import below, mix
from ...contract.records import NOBODY
from .board import is_in_play
from .deck import Pile, add_to_hand, shuffle_pile, take_from_hand
from .rules import SECTORS, Rules
from .state import Hidden, State

_DIE, _LEAVERS_CARDS = range(2)


@kernel
def roll_characters(state: State, rules: Rules, key: int) -> None:
    """The die's faces follow the board, so a roll of 1 is character 0."""
    for character in range(SECTORS):
        state.seat_of[character] = NOBODY
    elected = rolls = 0
    while elected < rules.advisors:
        character = below(mix(key, rolls), SECTORS)
        rolls += 1
        if not is_in_play(state, character):
            state.seat_of[character], state.rolled[elected] = 0, character
            elected += 1


@kernel
def hold_election(state: State, hidden: Hidden, rules: Rules) -> None:
    key, pile, incumbents = mix(hidden.election_key, state.round), scratch(Pile), 0
    for character in range(SECTORS):
        incumbents |= is_in_play(state, character) << character
    roll_characters(state, rules, mix(key, _DIE))
    for character in range(SECTORS):
        hand = state.hands[character]
        while hand.size and not is_in_play(state, character):
            pile.copies[hand.cards[0]] += 1
            take_from_hand(hand, rules, hand.cards[0])
    shuffle_pile(pile, rules, mix(key, _LEAVERS_CARDS))
    dealt = 0
    while dealt < pile.size:
        for place in range(rules.advisors):
            character = state.rolled[place]
            if dealt < pile.size and not incumbents >> character & 1:
                add_to_hand(state.hands[character], rules, pile.cards[dealt])
                dealt += 1
    state.history.elections += 1
