"""An action is one integer that says what is done, with which card, to which card, and how much.

    bits   40-62    28-39    16-27    0-15
           number   target   card     kind

A small plain integer is therefore an action too: a kind with nothing attached.
A card is named by its `id`: its deck's place (from 1) above its row's 8 bits. 0 is no card.
"""

from ..compiled.kernels import kernel
from ..compiled.records import Record, array

NO_CARD = 0
MAX_ROWS = 256
CARD_IDS = 4096
MAX_OPTIONS = 2048

_KIND_MASK = 0xFFFF
_CARD_SHIFT = 16
_TARGET_SHIFT = 28
_NUMBER_SHIFT = 40


class Options(Record):
    """The legal actions of the seat to move."""

    count: int
    actions: list[int] = array(MAX_OPTIONS)


class Scores(Record):
    """A strategy's opinion of each option, in the same order. The highest is played."""

    of: list[float] = array(MAX_OPTIONS)


def card_id(deck: int, row: int) -> int:
    return (deck + 1) * MAX_ROWS + row


@kernel
def action(kind: int, card: int = NO_CARD, target: int = NO_CARD, number: int = 0) -> int:
    """`card` is a card that the player chooses to take or play, and so can be forbidden."""
    return kind + (card << _CARD_SHIFT) + (target << _TARGET_SHIFT) + (number << _NUMBER_SHIFT)


@kernel
def kind_of(action: int) -> int:
    return action & _KIND_MASK


@kernel
def card_of(action: int) -> int:
    return (action >> _CARD_SHIFT) & (CARD_IDS - 1)


@kernel
def target_of(action: int) -> int:
    return (action >> _TARGET_SHIFT) & (CARD_IDS - 1)


@kernel
def number_of(action: int) -> int:
    return action >> _NUMBER_SHIFT


@kernel
def card_row(action: int) -> int:
    return (action >> _CARD_SHIFT) & (MAX_ROWS - 1)


@kernel
def target_row(action: int) -> int:
    return (action >> _TARGET_SHIFT) & (MAX_ROWS - 1)


@kernel
def offer(options: Options, action: int, is_legal: bool = True) -> None:
    """Add `action` if it is legal. Passing the test here, not in an `if`, saves a branch."""
    options.actions[options.count] = action
    options.count += is_legal
