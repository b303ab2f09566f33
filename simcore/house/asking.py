"""What a house rule calls in every game: rolling a die, and asking a player a question.

These functions are compiled with the rule. Each writes down a request and calls the engine.
"""

from typing import Any

from ..compiled.pointers import call
from ..usercode.questions import offering, wait
from .acting import PERFORM
from .records import ASK, DECLINED, LARGEST_AMOUNT, OFFER, ROLL, Kind

_CHOOSE_CARD, _CHOOSE_PLAYER = Kind.CHOOSE_CARD.value, Kind.CHOOSE_PLAYER.value
_CHOOSE_NUMBER, _AGREE = Kind.CHOOSE_NUMBER.value, Kind.AGREE.value


def _perform(state: Any) -> None:
    PERFORM(state._workspace_at)


def _perform_compiled(state: Any) -> None:
    call(state._perform_at, (state._workspace_at,))


# The compiler for a designer's code takes a function's `py_func` in its place.
vars(_perform)["py_func"] = _perform_compiled


def request(state: Any, verb: int, amount: int) -> int:
    """Have the engine carry out a verb, whose other arguments are in `state._request` already."""
    state._request.verb, state._request.amount = verb, amount
    if abs(amount) > LARGEST_AMOUNT:
        raise ValueError("an amount given to a verb must be within 10,000 of 0")
    _perform(state)
    return state._request.done  # type: ignore[no-any-return]


def roll(state: Any, sides: int) -> int:
    """A number from 1 to `sides`."""
    return request(state, ROLL, sides)


def _ask(state: Any, player: Any, kind: int, may_decline: bool, is_place: bool) -> int:
    if may_decline:
        request(state, OFFER, DECLINED)
    state._request.player, state._request.other = player.seat, int(is_place)
    if not request(state, ASK, kind):
        return DECLINED
    return wait()


def _offer_card(state: Any, player: Any, card: Any) -> None:
    request(state, OFFER, card._id)


def _offer_player(state: Any, player: Any, other: Any) -> None:
    request(state, OFFER, other._who)


def offer_number(state: Any, player: Any, number: int) -> None:
    if number < 0:
        raise ValueError("choose_number cannot offer a number below 0")
    request(state, OFFER, number)


@offering(_offer_card)
def choose_card(state: Any, player: Any, among: Any, may_decline: bool = False) -> Any:
    """The card that the player picks. If they pick none, it is a blank whose `name` is ""."""
    return state._cards[max(_ask(state, player, _CHOOSE_CARD, may_decline, False), 0)]


@offering(_offer_player)
def choose_player(state: Any, player: Any, among: Any) -> Any:
    """The player whom the player picks."""
    who = _ask(state, player, _CHOOSE_PLAYER, False, False)
    for other in state.players:
        if other._who == who:
            return other
    raise ValueError("choose_player was given nobody to choose from")


@offering(offer_number)
def choose_number(state: Any, player: Any, among: Any, may_decline: bool = False) -> int:
    """The number that the player picks, or -1 if they pick none."""
    return _ask(state, player, _CHOOSE_NUMBER, may_decline, False)


def ask_for_place(state: Any, player: Any, may_decline: bool) -> int:
    """For a game's `choose_place`. It is `choose_number`, but a replay names the place."""
    return _ask(state, player, _CHOOSE_NUMBER, may_decline, True)


def agrees(state: Any, player: Any) -> bool:
    """Whether the player says yes."""
    request(state, OFFER, 0)
    return _ask(state, player, _AGREE, True, False) != DECLINED


SHARED_VERBS: tuple[Any, ...] = roll, choose_card, choose_player, choose_number, agrees
