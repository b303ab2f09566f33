"""What marks a function as one that asks."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from types import FunctionType
from typing import Any, TypeVar

from ...compiled.checked.clones import reached_from
from ...compiled.checked.sources import quote_line
from ...errors import InputError

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

AMONG = "among"
# Calls that stand for code which can be written only once each variable's kind is known.
SEAL, UNSEAL, THROUGH, FIRST, ITEM, NEXT = (
    f"_{name}_" for name in ("seal", "unseal", "through", "first", "item", "next")
)


def wait() -> int:
    """Stop until there is an answer, and give it."""
    raise ValueError("a player cannot be asked anything from here")


def together(answers: Iterable[T]) -> Iterator[tuple[int, T]]:
    """Ask several players at once: `for seat, answer in together(QUESTION for seat in SEATS):`.

    Nobody sees an answer until all have answered.
    """
    raise ValueError("together() works only in a `for` loop over questions")


def offering(offer: Callable[..., None], through: str = "") -> Callable[[F], F]:
    """Let a verb's argument `among` be anything that can be looped over, with conditions.

    Before the verb is called, `offer` is given the arguments that come before `among`, and each
    item. If `among` goes over something with the field `through`, it goes over that instead.
    """

    def mark(verb: F) -> F:
        vars(verb)["__offering__"] = offer, through
        return verb

    return mark


@cache
def asks(function: Any) -> bool:
    return isinstance(function, FunctionType) and wait in reached_from(function)


def fault(function: FunctionType, line: int, reason: str) -> InputError:
    return InputError(f"{quote_line(function, line)}\n{reason}")
