"""What a house rule can do in Earth Rising, and what it can ask about."""

from typing import Any

from ....compiled.kernels import kernel
from ....contract.actions import MAX_ROWS, NO_CARD
from ....contract.records import PLAYING
from ....house.asking import ask_for_place, offer_number
from ....house.hooks import Verb
from ....usercode.questions import offering
from .. import board, deck, strain, strikes, transforming
from ..rules import SECTORS, Rules
from ..state import OFF_BOARD, SUSTAINABLE, UNSUSTAINABLE, Hidden, Phase
from .records import State

_MOST = 99
_PRACTICES = 1


@kernel
def _checked(sector: int) -> int:
    if not 0 <= sector < SECTORS:
        raise IndexError("a sector must be from 0 to 5, as a place in state.sectors")
    return sector


@kernel
def held(state: State, rules: Rules, player: int, card: int) -> int:
    """How many of this card are in the character's hand."""
    hand, count = state.hands[player], 0
    for place in range(hand.size if card // MAX_ROWS == _PRACTICES else 0):
        count += hand.cards[place] == card % MAX_ROWS
    return count


@kernel
def is_sustainable(state: State, card: int) -> int:
    """Whether this Practice is on the board, Sustainable."""
    return int(state.side[card % MAX_ROWS] == SUSTAINABLE)


@kernel
def is_unsustainable(state: State, card: int) -> int:
    """Whether this Practice is on the board, Unsustainable."""
    return int(state.side[card % MAX_ROWS] == UNSUSTAINABLE)


@kernel
def has_token(state: State, card: int) -> int:
    """Whether this Practice has a Protest or a Regeneration token."""
    return int(state.has_token[card % MAX_ROWS])


@kernel
def change_actions(state: State, amount: int) -> int:
    """Gives the turn more actions, or takes some away. It does nothing once they are over."""
    turn = state.turn
    if turn.is_acting and state.phase != Phase.ACT and state.phase != Phase.DRAW:
        return 0
    change = min(max(turn.actions_left + amount, 0), _MOST) - turn.actions_left
    turn.actions_left += change
    return change


@kernel
def add_strain(state: State, hidden: Hidden, rules: Rules, sector: int, amount: int) -> int:
    """Adds Strain to the sector. It can overflow and cause an Ecological Collapse."""
    if amount <= 0 or state.end != PLAYING:
        return -remove_strain(state, sector, -amount)
    state.drawn_count = 0
    strain.add_strain(state, hidden, rules, _checked(sector), amount)
    return amount


@kernel
def remove_strain(state: State, sector: int, amount: int) -> int:
    """Takes Strain off the sector, down to none."""
    area = state.areas[_checked(sector)]
    removed = min(max(amount, 0), area.strain)
    area.strain -= removed
    return removed


@kernel
def _place(state: State, rules: Rules, card: int, side: int) -> int:
    practice = card % MAX_ROWS
    is_free = state.side[practice] == OFF_BOARD and rules.practices[practice].copies > 0
    if not is_free or not board.has_room(state.areas[rules.sector_of[practice]], rules):
        return 0
    board.add_practice(state, rules, practice, side)
    return 1


@kernel
def create_sustainable(state: State, rules: Rules, card: int) -> int:
    """Puts this Practice on the board, Sustainable, if it is not there yet and there is room."""
    return _place(state, rules, card, SUSTAINABLE)


@kernel
def create_unsustainable(state: State, rules: Rules, card: int) -> int:
    """Puts this Practice on the board, Unsustainable, if it is not there yet and there is room."""
    return _place(state, rules, card, UNSUSTAINABLE)


@kernel
def remove_practice(state: State, rules: Rules, card: int) -> int:
    """Takes this Practice off the board, with any token on it."""
    if state.side[card % MAX_ROWS] == OFF_BOARD:
        return 0
    board.remove_practice(state, rules, card % MAX_ROWS)
    return 1


@kernel
def flip_practice(state: State, rules: Rules, card: int) -> int:
    """Turns this Practice over where it lies. It loses any token."""
    practice = card % MAX_ROWS
    area, side = state.areas[rules.sector_of[practice]], state.side[practice]
    if side == OFF_BOARD:
        return 0
    if side == SUSTAINABLE:
        board.withdraw_support(state, rules, practice)
    board.set_token(state, rules, practice, False)
    gained = 1 if side == UNSUSTAINABLE else -1
    state.side[practice] = SUSTAINABLE if side == UNSUSTAINABLE else UNSUSTAINABLE
    area.sustainable, area.unsustainable = area.sustainable + gained, area.unsustainable - gained
    board.count_people(state, rules)
    return 1


@kernel
def transform(state: State, rules: Rules, sector: int) -> int:
    """Flips the sector's next Burden for nothing, if it is clear of Strain and supported."""
    if not transforming.can_transform(state, _checked(sector)):
        return 0
    transforming.transform(state, rules, sector)
    return 1


@kernel
def change_temperature(state: State, amount: int) -> int:
    """Moves the Strain that Rising Temperature adds each turn."""
    change = min(max(state.temperature + amount, 0), _MOST) - state.temperature
    state.temperature += change
    return change


@kernel
def _resolve_strike(state: State, hidden: Hidden, rules: Rules, strike: int) -> None:
    """All the steps of a Strike at once. The turn then goes on from where it was."""
    phase = state.phase
    strikes.begin_strike(state, hidden, rules, strike)
    while state.phase == Phase.STRIKE and state.end == PLAYING:
        state.drawn_count = 0
        strikes.resolve_card(state, hidden, rules)
    strikes.end_strike(state, hidden, rules)
    state.phase = phase


@kernel
def draw(state: State, hidden: Hidden, rules: Rules, player: int) -> int:
    """The character draws an Influence card. As in any draw, a Strike that comes first is resolved,
    and they draw again. The Eco Investor gets no extra look."""
    last, state.drawn_count = NO_CARD, 0
    while state.end == PLAYING and deck.can_draw(state, rules):
        card = deck.draw(state, hidden, rules)
        last = rules.id_of[card]
        if not deck.is_strike(card):
            deck.add_to_hand(state.hands[player], rules, card)
            break
        _resolve_strike(state, hidden, rules, card)
        state.drawn_count = 0
    # A replay would take any cards listed here for those that placed Collapse tokens.
    state.drawn_count = 0
    return last


@kernel
def discard(state: State, rules: Rules, player: int, card: int) -> int:
    """The character discards one of this card, if they hold it."""
    if not held(state, rules, player, card):
        return 0
    deck.take_from_hand(state.hands[player], rules, card % MAX_ROWS)
    deck.discard(state, card % MAX_ROWS)
    return 1


@kernel
def give(state: State, rules: Rules, player: int, other: int, card: int) -> int:
    """The character hands one of this card to the other, if they hold it."""
    if player == other or not held(state, rules, player, card):
        return 0
    deck.take_from_hand(state.hands[player], rules, card % MAX_ROWS)
    deck.add_to_hand(state.hands[other], rules, card % MAX_ROWS)
    return 1


@kernel
def refresh_deck(state: State, hidden: Hidden, rules: Rules) -> int:
    """Shuffles the discards into the deck."""
    deck.refresh(state, hidden, rules)
    return 1


def _offer_sector(state: Any, player: Any, sector: int) -> None:
    offer_number(state, player, _checked(sector))


@offering(_offer_sector)
def choose_sector(state: Any, player: Any, among: Any, may_decline: bool = False) -> int:
    """The player picks a sector. It works like `choose_number`, but a replay names the sector."""
    return ask_for_place(state, player, may_decline)


_PRACTICE = ("practices",)
VERBS = (
    Verb(change_actions, "the turn's actions change by {done:+}"),
    Verb(add_strain, "{sector} takes {done} Strain"),
    Verb(remove_strain, "{sector} sheds {done} Strain"),
    Verb(create_sustainable, "{card} comes into play, Sustainable", _PRACTICE),
    Verb(create_unsustainable, "{card} comes into play, Unsustainable", _PRACTICE),
    Verb(remove_practice, "{card} is removed", _PRACTICE),
    Verb(flip_practice, "{card} is turned over", _PRACTICE),
    Verb(transform, "a Burden of {sector} is flipped"),
    Verb(change_temperature, "Temperature moves by {done:+}"),
    Verb(draw, "{player} draws {card}"),
    Verb(discard, "{player} discards {card}", _PRACTICE),
    Verb(give, "{player} hands {card} to {other}", _PRACTICE),
    Verb(refresh_deck, "the discards are shuffled into the deck"),
    Verb(held),
    Verb(is_sustainable, decks=_PRACTICE),
    Verb(is_unsustainable, decks=_PRACTICE),
    Verb(has_token, decks=_PRACTICE),
)
