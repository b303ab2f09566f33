"""What a game calls to ask a player something. Each waits for the answer, and then gives it."""

from typing import Any

from ..contract.actions import MAX_ROWS, NO_CARD, action, card_of, kind_of, number_of, target_of
from ..contract.records import NOBODY
from ..usercode.questions import offering, wait
from .moves import offer
from .piles import moving
from .piles.verbs import slot_of

MOST_OPTIONS = 512
_NO_MOVE = -1


def _check_seat(state: Any, seat: int) -> None:
    if not 0 <= seat < state._players:
        raise ValueError("a question was put to something that is no seat; seats count from 0")


def _drop_repeats(options: Any) -> None:
    count, highest = 0, -(2**62)
    for place in range(options.count):
        option, is_new = options.actions[place], True
        for earlier in range(count if option <= highest else 0):
            is_new &= options.actions[earlier] != option
        options.actions[count] = option
        count, highest = count + is_new, max(highest, option)
    options.count = count


def _pose(state: Any, seat: int, move: int, or_else: int, numbered_move: int) -> None:
    _check_seat(state, seat)
    _drop_repeats(state.options)
    if or_else != _NO_MOVE:
        if or_else == move:
            raise ValueError("or_else must be another move than the one that is declined")
        offer(state.options, or_else)
    if not state.options.count:
        raise ValueError("kit.ask was given no move to offer")
    if state.options.count > MOST_OPTIONS:
        raise ValueError("a question can have 512 different answers at most")
    state._asking, state._numbered_move = seat, numbered_move


def _offer_move(state: Any, seat: int, move: int) -> None:
    offer(state.options, move)


@offering(_offer_move)
def ask(state: Any, seat: int, among: Any = ()) -> int:
    """The action that `seat` takes, of the moves `among` and any offered in `state.options`."""
    _pose(state, seat, _NO_MOVE, _NO_MOVE, 0)
    return wait()


def _offer_number(state: Any, seat: int, move: int, number: int) -> None:
    offer(state.options, move, number)


def _number(state: Any, seat: int, move: int, or_else: int, is_player: bool) -> int:
    if not state.options.count:
        return NOBODY
    # So that a replay can tell 0 from no number, and a seat from an amount.
    _pose(state, seat, move, or_else, -1 - move if is_player else 1 + move)
    answer = wait()
    return number_of(answer) if kind_of(answer) == move else NOBODY


@offering(_offer_number)
def choose_number(state: Any, seat: int, move: int, among: Any, or_else: int = _NO_MOVE) -> int:
    """The number that `seat` chooses, or -1 if there is none or it takes the move `or_else`."""
    return _number(state, seat, move, or_else, False)


def _offer_player(state: Any, seat: int, move: int, player: int) -> None:
    if not 0 <= player < state._players:
        raise ValueError("kit.choose_player was given something that is no seat")
    offer(state.options, move, player)


@offering(_offer_player)
def choose_player(state: Any, seat: int, move: int, among: Any, or_else: int = _NO_MOVE) -> int:
    """The seat that `seat` chooses, or NOBODY if there is none or it takes the move `or_else`."""
    return _number(state, seat, move, or_else, True)


def _offer_card(state: Any, seat: int, move: int, card: Any) -> None:
    _check_seat(state, seat)
    slot = slot_of(card)
    if slot.unseen_by >> seat & 1:
        moving.show(state._table, slot, 1 << seat)
    state._offered[slot.face] = slot.number
    state._first_face[card.id // MAX_ROWS] = slot.face - card.id % MAX_ROWS
    offer(state.options, move, 0, card)


def _as_targets(options: Any) -> None:
    for place in range(options.count):
        offered = options.actions[place]
        options.actions[place] = action(kind_of(offered), NO_CARD, card_of(offered))


def _chosen_card(state: Any, seat: int, answer: int) -> Any:
    card = card_of(answer) + target_of(answer)
    if card == NO_CARD:
        return None
    chosen = state._cards[state._offered[state._first_face[card // MAX_ROWS] + card % MAX_ROWS]]
    moving.show(state._table, slot_of(chosen), 1 << seat)
    return chosen


@offering(_offer_card, through="_different")
def choose_card(
    state: Any, seat: int, move: int, among: Any, or_else: int = _NO_MOVE, target: bool = False
) -> Any:
    """The card that `seat` chooses, or None if there is none or it takes the move `or_else`.

    The seat sees the cards that it is offered. They are the actions' `target` if that is set.
    """
    if not state.options.count:
        return None
    if target:
        _as_targets(state.options)
    _pose(state, seat, move, or_else, 0)
    return _chosen_card(state, seat, wait())
