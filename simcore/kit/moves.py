"""What a game's functions call to offer actions, roll dice, pass the turn and finish."""

from typing import Any

from ..compiled.kernels import kernel
from ..contract.actions import MAX_OPTIONS, MAX_ROWS, NO_CARD, Options, action, card_of, target_of
from ..contract.chance import below, mix
from ..contract.records import FIRST_ENDING, MAX_SEATS, NOBODY, PLAYING

# Far from any seat, so that a slip in a game's arithmetic cannot be taken for one of them.
EVERYONE = 1_000_001
HIGHEST_SCORE = 1_000_002
OWNER = 1_000_003
SEAT_BITS = (1 << MAX_SEATS) - 1
ENDED, ALL_WIN, BEST_WINS = (1 << MAX_SEATS + place for place in range(3))
KINDS = 2**16
_LARGEST = 1_000_000


@kernel
def offer(
    options: Options,
    kind: int,
    number: int = 0,
    card: Any = None,
    target: Any = None,
) -> None:
    """Make an action legal. `card` is one that it takes or plays, and `target` any other."""
    if not (0 <= kind < KINDS and -_LARGEST <= number <= _LARGEST):
        raise ValueError("kit.offer takes an action from 0 to 65535 and a number within a million")
    if options.count >= MAX_OPTIONS - 1:
        raise ValueError("more than 2047 actions were offered at once")
    card_id = NO_CARD if card is None else card.id
    target_id = NO_CARD if target is None else target.id
    options.actions[options.count] = action(kind, card_id, target_id, number)
    options.count += 1


@kernel
def card_row(action: int) -> int:
    if card_of(action) == NO_CARD:
        raise ValueError("kit.card_row was given an action that was offered with no card")
    return card_of(action) & MAX_ROWS - 1


@kernel
def target_row(action: int) -> int:
    if target_of(action) == NO_CARD:
        raise ValueError("kit.target_row was given an action that was offered with no target")
    return target_of(action) & MAX_ROWS - 1


@kernel
def roll(hidden: Any, sides: int = 6) -> int:
    """A whole number from 1 to `sides`. A `turn` may give its `state` for `hidden`."""
    if not 1 <= sides <= _LARGEST:
        raise ValueError("kit.roll needs a die with 1 to a million sides")
    seat = hidden._turn & MAX_SEATS - 1
    hidden._rolls[seat] += 1
    return 1 + below(mix(mix(hidden._key, hidden._turn), hidden._rolls[seat]), sides)


@kernel
def end_turn(state: Any, rules: Any) -> None:
    """Pass to the next seat. A new round begins each time that is seat 0."""
    is_last = state.seat + 1 == rules.players
    state.seat = 0 if is_last else state.seat + 1
    state.round += is_last


@kernel
def end_game(state: Any, winner: int, ending: int = 0) -> None:
    """`winner` is a seat, NOBODY, EVERYONE or HIGHEST_SCORE.

    For a team, call it for each member: the winners add up, and the first `ending` stands.
    """
    if state.end == PLAYING:
        state.end = FIRST_ENDING + ending
    state._winners |= ENDED
    if winner == EVERYONE:
        state._winners |= ALL_WIN
    elif winner == HIGHEST_SCORE:
        state._winners |= BEST_WINS
    elif 0 <= winner < MAX_SEATS:
        state._winners |= 1 << winner
    elif winner != NOBODY:
        raise ValueError("the winner given to kit.end_game is not a seat; seats count from 0")
