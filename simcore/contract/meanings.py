"""What a game's fields and action numbers stand for, which a learner cannot tell by looking."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..compiled.records import Record
from ..errors import suggest


@dataclass(frozen=True, kw_only=True)
class Meanings:
    """Tells a learned player how to read the State and the actions.

    Fields go by name, as "coins", or as "turn.donor" inside a record.
    `per_seat` are the lists that begin with an item for each seat. Left out, they are guessed from
    their lengths. A field that holds `seats` has a seat's number, `seat_sets` a bit for each seat,
    `bit_sets` a bit for each of some other things, and `labels` a number that only names something.
    Any other field is an amount. A learned player does not look at those that are `ignored`.

    The number of an action names a place, such as a column, unless its kind is among
    `seat_actions` or `amount_actions`.
    """

    per_seat: Sequence[str] | None = None
    seats: Sequence[str] = ()
    seat_sets: Sequence[str] = ()
    bit_sets: Sequence[str] = ()
    labels: Sequence[str] = ()
    ignored: Sequence[str] = ()
    seat_actions: Sequence[int] = ()
    amount_actions: Sequence[int] = ()

    def faults(self, state: type[Record], seats: int) -> Iterator[str]:
        """What does not fit a game with this `state` and up to so many `seats`."""
        fields = dict(_fields_of(state))
        for part, given in vars(self).items():
            kind, what = (int, "kinds of action") if "actions" in part else (str, "field names")
            given = () if given is None else given
            if not isinstance(given, list | tuple) or not all(isinstance(x, kind) for x in given):
                yield f"In the meanings, {part} must be a list of {what}."
                continue
            for name in given if kind is str else ():
                if name not in fields:
                    yield f"The State has no field {name!r} for {part}. {suggest(name, fields)}"
                elif part == "per_seat" and getattr(fields[name], "_length_", 0) < seats:
                    yield f"To be per_seat, {name} must be a list of at least {seats} items."


def _fields_of(stored: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    while hasattr(stored, "_length_"):
        stored = stored._type_
    for name, inner in getattr(stored, "_layout", {}).items():
        yield prefix + name, inner
        yield from _fields_of(inner, f"{prefix}{name}.")
