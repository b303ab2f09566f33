"""The `game` that a house rule imports: ways to declare things, to ask, and the game's verbs.

A verb only writes down a request and calls the engine, so an edit compiles none of the game.
"""

from functools import cache
from types import FunctionType, ModuleType
from typing import Any

from ..compiled.pointers import call
from ..contract.game import Game
from ..contract.views import module_of
from ..errors import listed
from ..usercode.questions import offering, wait
from . import declaring
from .consulting import DECLINED, PERFORM
from .hooks import Hooks, Verb
from .records import ASK, LARGEST_AMOUNT, OFFER, ROLL, Kind

_CHOOSE_CARD, _CHOOSE_PLAYER = Kind.CHOOSE_CARD.value, Kind.CHOOSE_PLAYER.value
_CHOOSE_NUMBER, _AGREE = Kind.CHOOSE_NUMBER.value, Kind.AGREE.value
_DECLARATIONS = "number", "switch", "column", "counter", "action", "ending"


def _perform(state: Any) -> None:
    PERFORM(state._workspace_at)


def _perform_compiled(state: Any) -> None:
    call(state._perform_at, (state._workspace_at,))


# The compiler for a designer's code takes a function's `py_func` in its place.
vars(_perform)["py_func"] = _perform_compiled


def _request(state: Any, verb: int, amount: int) -> int:
    request = state._request
    request.verb, request.amount = verb, amount
    if abs(amount) > LARGEST_AMOUNT:
        raise ValueError("an amount given to a verb must be within 10,000 of 0")
    _perform(state)
    return request.done  # type: ignore[no-any-return]


def roll(state: Any, sides: int) -> int:
    """A number from 1 to `sides`."""
    return _request(state, ROLL, sides)


def _ask(state: Any, player: Any, kind: int, may_decline: bool) -> int:
    if may_decline:
        _request(state, OFFER, DECLINED)
    state._request.player = player.seat
    if not _request(state, ASK, kind):
        return DECLINED
    return wait()


def _offer_card(state: Any, player: Any, card: Any) -> None:
    _request(state, OFFER, card._id)


def _offer_player(state: Any, player: Any, other: Any) -> None:
    _request(state, OFFER, other._who)


def _offer_number(state: Any, player: Any, number: int) -> None:
    if number < 0:
        raise ValueError("choose_number cannot offer a number below 0")
    _request(state, OFFER, number)


@offering(_offer_card)
def choose_card(state: Any, player: Any, among: Any, may_decline: bool = False) -> Any:
    """The card that the player picks. If they pick none, it is a blank whose `name` is ""."""
    return state._cards[max(_ask(state, player, _CHOOSE_CARD, may_decline), 0)]


@offering(_offer_player)
def choose_player(state: Any, player: Any, among: Any) -> Any:
    """The player whom the player picks."""
    who = _ask(state, player, _CHOOSE_PLAYER, False)
    for other in state.players:
        if other._who == who:
            return other
    raise ValueError("choose_player was given nobody to choose from")


@offering(_offer_number)
def choose_number(state: Any, player: Any, among: Any, may_decline: bool = False) -> int:
    """The number that the player picks, or -1 if they pick none."""
    return _ask(state, player, _CHOOSE_NUMBER, may_decline)


def agrees(state: Any, player: Any) -> bool:
    """Whether the player says yes."""
    _request(state, OFFER, 0)
    return _ask(state, player, _AGREE, True) != DECLINED


_SHARED_VERBS: tuple[Any, ...] = roll, choose_card, choose_player, choose_number, agrees


def hooks_of(game: Game) -> Hooks:
    hooks: Hooks = module_of(game, "house").HOOKS
    return hooks


def _stub(game: Game, number: int, verb: Verb) -> FunctionType:
    """Compiled code cannot look a field up by name, so each verb's request is written out."""
    lines = [f"def {verb.name}({', '.join(['state', *verb.arguments])}):"]
    if "card" in verb.arguments:
        lines.append("if not card._id: return 0")
    if verb.decks:
        is_fit = " or ".join(f"card.deck == {deck!r}" for deck in verb.decks)
        misfit = f"{verb.name} needs a card from {listed(verb.decks, 'or')}"
        lines.append(f"if not ({is_fit}): raise ValueError({misfit!r})")
    parts = {"player": "._who", "other": "._who", "card": "._id"}
    lines += [f"state._request.{name} = {name}{parts.get(name, '')}" for name in verb.arguments]
    lines.append(f"return request(state, {number}, {'amount' if 'amount' in verb.takes else 0})")
    scope: dict[str, Any] = {"__name__": __name__, "request": _request}
    exec("\n    ".join(lines), scope)
    stub: FunctionType = scope[verb.name]
    stub.__doc__ = verb.kernel.__doc__
    stub.__annotations__["return"] = int
    vars(stub).update(game=game, changes=bool(verb.told))
    return stub


def changes_the_game(function: FunctionType) -> bool:
    return function in _SHARED_VERBS or bool(vars(function).get("changes"))


@cache
def toolbox_of(game: Game) -> ModuleType:
    toolbox = ModuleType(f"{__package__}.{game.folder.name}", f"House rules for {game.title}.")
    verbs = (_stub(game, number, verb) for number, verb in enumerate(hooks_of(game).verbs))
    vars(toolbox).update({each.__name__: each for each in (*verbs, *_SHARED_VERBS)}, _game=game)
    vars(toolbox).update({name: getattr(declaring, name) for name in _DECLARATIONS})
    return toolbox
