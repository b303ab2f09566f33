"""The `game` that a house rule imports: ways to declare things, to ask, and the game's verbs.

A verb only writes down a request and calls the engine, so an edit compiles none of the game.
"""

from functools import cache
from types import FunctionType, ModuleType
from typing import Any

from ..compiled.checked.sources import function_from_text
from ..contract.game import Game
from ..contract.views import module_of
from ..errors import listed
from . import declaring
from .asking import SHARED_VERBS, request
from .hooks import Hooks, Verb

_DECLARATIONS = "number", "switch", "column", "counter", "action", "ending"


def hooks_of(game: Game) -> Hooks:
    hooks: Hooks = module_of(game, "house").HOOKS
    return hooks


def _stub(game: Game, number: int, verb: Verb) -> FunctionType:
    """Compiled code cannot look a field up by name, so each verb's request is written out."""
    lines = []
    if "card" in verb.arguments:
        lines.append("if not card._id: return 0")
    if verb.decks:
        is_fit = " or ".join(f"card.deck == {deck!r}" for deck in verb.decks)
        misfit = f"{verb.name} needs a card from {listed(verb.decks, 'or')}"
        lines.append(f"if not ({is_fit}): raise ValueError({misfit!r})")
    parts = {"player": "._who", "other": "._who", "card": "._id"}
    lines += [f"state._request.{name} = {name}{parts.get(name, '')}" for name in verb.arguments]
    lines.append(f"return request(state, {number}, {'amount' if 'amount' in verb.takes else 0})")
    head = f"{verb.name}({', '.join(['state', *verb.arguments])})"
    stub = function_from_text(head, lines, {"__name__": __name__, "request": request})
    stub.__doc__ = verb.kernel.__doc__
    stub.__annotations__["return"] = int
    vars(stub).update(game=game, changes=bool(verb.replay_text))
    return stub


def changes_the_game(function: FunctionType) -> bool:
    return function in SHARED_VERBS or bool(vars(function).get("changes"))


@cache
def toolbox_of(game: Game) -> ModuleType:
    toolbox = ModuleType(f"{__package__}.{game.folder.name}", f"House rules for {game.title}.")
    hooks = hooks_of(game)
    verbs: list[Any] = [_stub(game, number, verb) for number, verb in enumerate(hooks.verbs)]
    if hooks.choose_place:
        vars(hooks.choose_place).update(game=game, changes=True)
        verbs.append(hooks.choose_place)
    vars(toolbox).update({each.__name__: each for each in (*verbs, *SHARED_VERBS)}, _game=game)
    vars(toolbox).update({name: getattr(declaring, name) for name in _DECLARATIONS})
    return toolbox
