"""The classes that a game file extends. Each checks its subclass's fields as it is written."""

import inspect
from collections.abc import Callable
from typing import Any, get_args, get_origin

from ..compiled import records
from ..compiled.records import Field, Int32
from ..contract import decks
from ..contract import records as contract
from ..contract.records import MAX_SEATS
from ..errors import InputError
from ..rules.values import Choice, DeckField, Number, Switch, Value, copies
from .fields import Hand

# What is wrong with a field, given its annotation and what stands after its `=`.
_Judge = Callable[[Any, Any], str | None]
_NOTHING = object()


def _check_fields(record: type[records.Record], judge: _Judge, *also_kept: str) -> None:
    if record.__module__.startswith(str(__package__)):
        return
    annotations = inspect.get_annotations(record, eval_str=True)
    written = {name: item for name, item in vars(record).items() if not name.startswith("__")}
    for name in {**written, **annotations}:
        given = written.get(name, _NOTHING)
        if inspect.isfunction(given) or isinstance(given, property | staticmethod | classmethod):
            problem: str | None = "must be a plain function, outside the class"
        elif name not in annotations:
            problem = f"needs its type, as in `{name}: {_type_for(given)}`"
        elif name.startswith("_") or name in (*record._layout, *also_kept):
            problem = "is a name that the kit keeps for its own fields. Leave it out or rename it"
        elif isinstance(given, Value | DeckField) and name != name.lower():
            problem = "must be in lower case, since rules files and tables ignore the difference"
        else:
            problem = judge(annotations[name], given)
        if problem:
            raise InputError(f"{record.__name__}.{name} {problem}.")


def _type_for(given: object) -> str:
    if isinstance(given, DeckField):
        return "list[YourCard]"
    if isinstance(given, list) or (isinstance(given, Field) and given.shape):
        return "list[int]"
    return "bool" if isinstance(given, bool | Switch) else "int"


def _depth(annotation: Any) -> int:
    return 1 + _depth(get_args(annotation)[0]) if get_origin(annotation) is list else 0


def _judge_plain(annotation: Any, given: Any) -> str | None:
    if isinstance(given, Value | DeckField):
        return "is a rule value, so it belongs in your Rules class"
    if isinstance(given, Hand):
        return "is a hand, so it belongs in your State class"
    if annotation is list or _depth(annotation) != len(getattr(given, "shape", ())):
        return "needs one length for each `list` in its type, as in `list[int] = kit.array(4)`"
    if given is not _NOTHING and not isinstance(given, Field):
        return "cannot have a starting value here. Every field starts at 0; set it in `setup`"
    return None


def _judge_state(annotation: Any, given: Any) -> str | None:
    if isinstance(given, Hand):
        return None if annotation == list[int] else "is a hand, so its type is list[int]"
    return _judge_plain(annotation, given)


def _judge_value(annotation: Any, given: Any) -> str | None:
    if not isinstance(given, Number | Switch | Choice):
        return 'must be a kit.number, kit.switch or kit.choice, as in = kit.number("Coins.", 5)'
    wanted = bool if isinstance(given, Switch) else list[int] if given.shape else int
    if annotation not in (wanted, getattr(given, "among", wanted)):
        return f"must have the type {_type_for(given)}"
    return None


def _judge_rule(annotation: Any, given: Any) -> str | None:
    if isinstance(given, DeckField):
        card = get_args(annotation)[0] if _depth(annotation) == 1 else None
        is_card = isinstance(card, type) and issubclass(card, Card)
        return None if is_card else "is a deck, so its type is a list of a subclass of kit.Card"
    if isinstance(given, Value) and given.default is None:
        return "needs a default value, after its description"
    return _judge_value(annotation, given)


def _judge_column(annotation: Any, given: Any) -> str | None:
    if isinstance(given, Value) and given.shape:
        return "is a card's column, so it cannot be per_seat"
    return _judge_value(annotation, given)


class Record(records.Record):
    """A group of fields inside your State or Hidden, such as one player's board."""

    def __init_subclass__(cls) -> None:
        _check_fields(cls, _judge_plain)


class Rules(contract.GameRules):
    """The numbers and decks that can be changed. `players` and `mode` are already here."""

    def __init_subclass__(cls) -> None:
        _check_fields(cls, _judge_rule)


class Card(decks.Card):
    """One row of a deck's table. The columns `name` and `copies` need no declaring."""

    copies: int = copies()

    def __init_subclass__(cls) -> None:
        _check_fields(cls, _judge_column, "name", "assumed")


class State(contract.GameState):
    """All that the seat to move may see. `seat`, `round` and `role` are already here."""

    # A bit for each seat that `end_game` named, and above those its own flags.
    _winners: int

    def __init_subclass__(cls) -> None:
        _check_fields(cls, _judge_state)


class Hidden(records.Record):
    """The dice still to be rolled, the order of the decks, and any secrets that you add."""

    # A roll is named by its round, its seat and how many that seat has made in the round, so two
    # rule sets that drift apart in one turn meet the same dice again in the next.
    _key: int
    _turn: int
    _rolls: list[Int32] = records.array(MAX_SEATS)

    def __init_subclass__(cls) -> None:
        _check_fields(cls, _judge_plain)
