"""Error messages that say in a few plain lines what is wrong with a designer's code, and where."""

import builtins
import inspect
import re
from collections.abc import Iterator
from types import FunctionType
from typing import Any, NamedTuple

from numba.core.types.abstract import _typecache

from ...errors import InputError, suggest
from ..views import ListView, RecordView
from .guards import no_field
from .sources import RESUMABLE, plugin_of, quote_line

NO_LISTS = "Lists cannot be made. Use a tuple, as in (1, 2, 3), or a loop with a running total."
NO_DICTS = "Dicts and sets cannot be made. Use `if` and `elif`, or a tuple."
_NO_MAKING = "It would make a new list, array or text."
_ONE_KIND = "A variable, or what a function returns, must always be the same kind of thing."
_NO_GLOBAL = "is not a number, a tuple or a function that compiled code can use."
_ABOUT_DECKS = "A deck is written rules.DECK, and a card rules.DECK[row]."
_ABOUT_PILES = (
    "A pile is state.PILE, or state.PILE[seat] if each seat has one. A card must come from a pile, "
    "as kit.find gives it, and not from the rules. `legal` and strategies cannot move cards."
)
_WAY_OUT = "`run --no-jit` (in Python, jit=False) plays it as it stands, but much more slowly."
_PLAIN_TYPES = {
    r"^(read-only )?pile_": "a pile",
    r"^(OptionalType\()?(read-only )?card_": "a card",
    r"word_": "a word",
    r"unicode|Literal\[str": "text",
    r", a list of": "a list",
    r"Tuple": "a tuple",
    r"array": "an array",
    r"^none|Optional": "nothing (None)",
    r"^float": "a decimal number",
    r"^bool|Literal\[bool": "True or False",
    r"^u?int|Literal\[int|^IntEnum": "a whole number",
    r"^slice": "a slice",
    r"_[0-9a-f]{8}$": "a record",
}


class Failure(NamedTuple):
    """A function that failed to compile. `inner` is the failure of a callee, if that caused it."""

    function: Any
    error: Exception
    inner: "Failure | None"


class Problem(NamedTuple):
    """A line that cannot be compiled. It `is_python` if plain Python would play it as it stands."""

    place: str
    reason: str
    is_python: bool


class RefusalError(InputError):
    """All that is known to keep some code from being compiled."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        told = [f"{place}\nThis cannot be compiled. {reason}" for place, reason, _ in self.problems]
        if all(problem.is_python for problem in self.problems):
            told.append(_WAY_OUT)
        return "\n".join(told)


def problem_in(function: FunctionType, line: int, reason: str, is_python: bool = False) -> Problem:
    return Problem(quote_line(function, line), reason, is_python)


def refusal(function: FunctionType, line: int, reason: str, is_python: bool = False) -> InputError:
    return RefusalError(problem_in(function, line, reason, is_python))


def no_such_name(name: str, function: FunctionType) -> str:
    return f"Nothing is called {name!r}. {suggest(name, _names_near(function))}"


def no_value_yet(name: str) -> str:
    return f"`{name}` may have no value yet. Give it one at the start of the function."


def explain(failure: Failure) -> InputError:
    """Names the designer's innermost line, with the reason from the very bottom."""
    chain = [failure]
    while chain[-1].inner:
        chain.append(chain[-1].inner)
    function, error, inner = next((f for f in reversed(chain) if plugin_of(f.function)), chain[-1])
    reason = _reason(chain[-1])
    # What goes wrong inside a helper of the kit means nothing to its caller.
    if inner and ".kit." in inner.function.__module__ and "<<" not in str(chain[-1].error):
        name = inner.function.__name__.removesuffix(RESUMABLE).lstrip("_")
        taken = [each for each in inspect.signature(inner.function).parameters if each[0] != "_"]
        is_for_piles = inner.function.__module__.endswith((".verbs", ".asking"))
        reason = (
            f"The arguments do not fit kit.{name}({', '.join(taken)}). Numbers must be whole. "
            + (_ABOUT_PILES if is_for_piles else _ABOUT_DECKS)
        )
    if not plugin_of(function):
        # One of ours could not call the designer's function, or use what it returned.
        held = (cell.cell_contents for cell in function.__closure__ or ())
        function = next(filter(plugin_of, (*held, *function.__globals__.values())), function)
    at = getattr(error, "loc", None)
    is_here = getattr(at, "filename", None) == function.__code__.co_filename
    line = at.line if at and is_here else function.__code__.co_firstlineno
    return refusal(function, line, reason, reason.endswith((_NO_MAKING, _ONE_KIND, _NO_GLOBAL)))


def _reason(failure: Failure) -> str:
    text = re.sub(r"\x1b\[\d+m", "", str(failure.error))
    text = re.sub(r"Failed in nopython mode pipeline.*\n", "", text).strip()
    if found := re.search(r"<<(.+)>>$", text, re.M):
        return found[1]
    if found := re.match(
        r"Unknown attribute '(?P<name>\w+)' of type (?P<type>.+)", text
    ) or re.match(r"Cannot resolve setattr: \((?P<type>.+)\)\.(?P<name>\w+) =", text):
        return _unknown_attribute(found["name"], _type_called(found["type"]), found["type"])
    if found := re.match(r"NameError: name '(\w+)'", text):
        return no_such_name(found[1], failure.function)
    if found := re.match(r"Untyped global name '(\w+)'", text):
        return f"{found[1]!r} {_NO_GLOBAL}"
    if "NRT required" in text or "dynamic" in text.partition("\n")[0]:
        return _NO_MAKING
    if found := re.search(r"(?:Cannot unify|unify return type).*", text):
        return _ONE_KIND
    if found := re.search(
        r"(missing a required|too many positional|got an unexpected)[^\"\n]*", text
    ):
        return f"The call does not fit the function: {found[0].rstrip('.')}."
    if found := re.search(r"^ *>>> (\w+)\((.*)\)$", text, re.M):
        return _misuse(found[1], found[2])
    if found := re.match(r"(?:Invalid use of|Cannot cast|No conversion from) (.+)", text):
        return f"{_in_plain(found[1]).capitalize()} cannot be used in this way."
    return text.partition("\n")[0][:200] or type(failure.error).__name__


def _type_called(name: str) -> Any:
    return next((known() for known in list(_typecache) if str(known()) == name.strip()), None)


def _unknown_attribute(name: str, owner: Any, described: str) -> str:
    owner = getattr(owner, "type", owner)
    if isinstance(owner, RecordView):
        return no_field(name, owner)
    if isinstance(owner, ListView):
        return f"`{owner.field}` is a list, with no {name!r}. Index it, or loop over it."
    return f"{_in_plain(described).capitalize()} has no {name!r} that compiled code can use."


def _names_near(function: FunctionType) -> Iterator[str]:
    plugin = plugin_of(function)
    for names in (
        function.__code__.co_varnames,
        vars(plugin.module) if plugin else (),
        dir(builtins),
    ):
        yield from (name for name in names if not name.startswith("_"))


def _in_plain(described: str) -> str:
    known = (plain for pattern, plain in _PLAIN_TYPES.items() if re.search(pattern, described))
    return next(known, "this")


def _misuse(operation: str, arguments: str) -> str:
    if operation in ("array", "zeros", "ones", "empty", "full", "arange", "list"):
        return _NO_MAKING
    if "word_" in arguments and operation in ("eq", "ne", "contains"):
        return 'Compare a word with one in quotes, as in == "buy", or with `in ("buy", "sell")`.'
    if "getitem" in operation or "setitem" in operation:
        if "Tuple" in arguments and operation == "setitem":
            return "A tuple cannot be changed."
        if arguments.startswith("Tuple") and arguments.endswith("int64"):
            return "A tuple that is indexed must hold one kind of number: (1.0, 2.5), not (1, 2.5)."
        return "Only a list or a tuple can be indexed, and only by one whole number."
    kinds = dict.fromkeys(map(_in_plain, re.split(r", (?!a list)", arguments)))
    return f"`{operation}` cannot be used here on {' and '.join(kinds)}."
