"""A designer's scoring function, `name(state, rules, action, weight=1.0)`, as a heuristic."""

import dis
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from ..simcore.compiled.checked.scores import as_score
from ..simcore.compiled.checked.sources import plugin_of
from ..simcore.compiled.kernels import Entry
from ..simcore.compiled.records import Record
from ..simcore.contract.actions import Options, Scores
from ..simcore.contract.game import Game
from ..simcore.errors import InputError, refuse
from ..simcore.rules.ruleset import RuleSet
from ..simcore.usercode.chances import gives_chances
from ..simcore.usercode.entries import UserEntry
from ..simcore.usercode.randomness import refuse_randomness
from ..simcore.usercode.texts import unknown_texts
from .heuristic import DEFAULT, LARGEST_WEIGHT, NOISE, Heuristic, Preset, weight
from .views import StrategyView, view_of_game

MOST_WEIGHTS = 50
_GIVEN = 3
_NO_CHANCE = (
    "A strategy cannot draw random numbers, or a seed would not repeat its games. "
    f"Ties are broken at random; for more, add a weight such as {NOISE}=0.5 to -s, "
    "or mark the function with @kit.chances."
)


@dataclass(frozen=True, eq=False, kw_only=True)
class _OfOwnGame(Heuristic):
    """The function is handed the game's own records."""

    game: Game
    about: str
    function: Callable[..., float]

    def record(self, rules: RuleSet, weights: Mapping[str, float]) -> Record:
        refuse(list(unknown_texts([self.function], rules.record)))
        return super().record(rules, weights)

    @cached_property
    def entry(self) -> Entry:
        takes = self.game.state, self.game.rules, self.weights, Options, Scores
        return UserEntry(self.rate, self.about, takes=takes, writes=(4,))


@dataclass(frozen=True, eq=False, kw_only=True)
class _OfBuiltIn(Heuristic):
    """The game's view is compiled once, and calls the function at an address in its weights."""

    view: StrategyView
    about: str

    @cached_property
    def entry(self) -> Entry:
        return self.view.entry

    def entry_under(self, rules: RuleSet) -> Entry:
        return self.entry

    def record(self, rules: RuleSet, weights: Mapping[str, float]) -> Record:
        record = super().record(rules, weights)
        state, values, options = self.view.types_under(rules)
        takes: tuple[Any, ...] = state, values, self.weights, options, Scores
        self.view.connect(record, rules, _scorer(self.rate, self.about, takes))
        return record


@cache
def _scorer(rate: Callable[..., None], about: str, takes: tuple[Any, ...]) -> Entry:
    # Kept for good, since players hold only its address.
    return UserEntry(rate, about, takes=takes, writes=(4,))


@cache
def heuristic_from(function: Callable[..., float], game: Game) -> Heuristic:
    """Its one preset, "balanced", is described by the function's docstring."""
    refuse_randomness(function, _NO_CHANCE)
    view = view_of_game(game)
    weights = _weights_of(function, view.header if view else Record)
    description = " ".join((inspect.getdoc(function) or "").partition("\n\n")[0].split())
    noise = inspect.signature(function).parameters.get(NOISE)
    presets = {DEFAULT: Preset(description)}
    parts = _rate(function, weights), weights, presets, float(noise.default if noise else 0)
    more: dict[str, Any] = {"about": f"the strategy {function.__name__}"}
    more["gives_chances"] = gives_chances(function)
    if view:
        return _OfBuiltIn(*parts, view=view, **more)
    return _OfOwnGame(*parts, game=game, function=function, **more)


def _rate(function: Callable[..., float], weights: type[Record]) -> Callable[..., None]:
    # Compiled code cannot look a field up by name, so the call is written out.
    own = [name for name in weights._declared if name in inspect.signature(function).parameters]
    given = "".join(f", {name}=weights.{name}" for name in own)
    scope: dict[str, Any] = {"__name__": __name__, "strategy": function, "as_score": as_score}
    # numba takes a function that can only raise for one that returns None.
    returns = any(step.opname.startswith("RETURN") for step in dis.get_instructions(function))
    exec(
        "def rate(state, rules, weights, options, scores):\n"
        "    for option in range(options.count):\n"
        f"        score = strategy(state, rules, options.actions[option]{given})\n"
        f"        scores.of[option] = as_score({'score' if returns else 0})",
        scope,
    )
    rate: Callable[..., None] = scope["rate"]
    return rate


def _fault(function: Callable[..., float], what: str) -> InputError:
    plugin = plugin_of(function)
    place = plugin.quote(function.__code__.co_firstlineno) if plugin else f"{function.__name__}:"
    return InputError(f"{place}\n{what}")


def _weights_of(function: Callable[..., float], header: type[Record]) -> type[Record]:
    parameters = list(inspect.signature(function).parameters.values())
    given, extra = parameters[:_GIVEN], parameters[_GIVEN:]
    if len(given) < _GIVEN or any(each.kind > each.POSITIONAL_OR_KEYWORD for each in given):
        raise _fault(function, "A strategy takes (state, rules, action), and then any weights.")
    if len(extra) > MOST_WEIGHTS:
        raise _fault(function, f"A strategy can have at most {MOST_WEIGHTS} weights.")
    for each in extra:
        is_number = isinstance(each.default, int | float) and abs(each.default) <= LARGEST_WEIGHT
        if not is_number or each.kind is each.POSITIONAL_ONLY:
            example = f"a number within a million of 0, as in {each.name}=1.0"
            raise _fault(function, f"`{each.name}` is a weight, so it needs a default: {example}.")
        is_taken = each.name.startswith("_") or each.name in header._declared
        if is_taken or (each.name == NOISE and _reads(function, NOISE)):
            raise _fault(function, f"The name `{each.name}` is taken. Give that weight another.")
    # The play loop adds the noise.
    extra = [each for each in extra if each.name != NOISE]
    kinds = {
        each.name: int if each.annotation in (int, "int") or type(each.default) is bool else float
        for each in extra
    }
    fields = {each.name: weight("", float(each.default)) for each in extra}
    return type("Weights", (header,), {"__annotations__": kinds, **fields})


def _reads(function: Callable[..., float], variable: str) -> bool:
    steps = (step for step in dis.get_instructions(function) if "LOAD_" in step.opname)
    return any(variable in step.argrepr.split(", ") for step in steps if "ATTR" not in step.opname)
