"""The classes that a game file extends. Each checks its subclass's fields as it is written."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, get_args, get_origin

from ..compiled import records
from ..compiled.checked.lists import CountedList
from ..compiled.checked.names import NAME
from ..compiled.records import Field, Int32
from ..compiled.views import RecordView
from ..contract import decks
from ..contract import records as contract
from ..contract.records import MAX_SEATS
from ..rules.columns import MOST_TAGS, Decimal, TagList, Tags, Text
from ..rules.values import Choice, DeckField, Number, Switch, Value, copies
from .fields import Hand, PerSeat, PileField
from .moves import OWNER
from .piles.table import MOST_CARDS

# Says what is wrong with a field, given its annotation and what stands after its `=`.
_Validator = Callable[[Any, Any], str | None]
_NOTHING = object()


# Kept until `kit.Game` is made, so that all of a file's problems are told at once.
_problems: dict[str, list[str]] = {}


def problems_in(module: str) -> list[str]:
    """What was wrong with the classes of one of a designer's files. It is told only once."""
    return _problems.pop(module, [])


class Pile(records.Record):
    """The type of a pile. `list[kit.Pile]` gives each seat a pile of its own."""


class SeatsPiles(records.Record):
    """What a field of the type `list[kit.Pile]` is stored as, until the game is laid out."""


def _check_fields(record: type[records.Record], validate: _Validator, *also_kept: str) -> None:
    if record.__module__.startswith(str(__package__)):
        return
    annotations = inspect.get_annotations(record, eval_str=True)
    written = {name: item for name, item in vars(record).items() if not name.startswith("__")}
    stored = {}
    for name in {**annotations, **written}:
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
            problem = validate(annotations[name], given)
        if problem:
            found = _problems.setdefault(record.__module__, [])
            found.append(f"{record.__name__}.{name} {problem}.")
        else:
            stored[name] = _stored_as(annotations[name], given)
    record.__annotations__ = stored


def _stored_as(annotation: Any, given: Any) -> Any:
    if isinstance(given, PileField):
        return Pile if annotation is Pile else SeatsPiles
    return {Text: int, Tags: TagList}.get(type(given), annotation)


def _type_for(given: object) -> str:
    named = {DeckField: "list[YourCard]", PileField: "kit.Pile", Text: "str", Tags: "list[str]"}
    if type(given) in named:
        return named[type(given)]
    if isinstance(given, list) or (isinstance(given, Field) and given.shape):
        return "list[int]"
    if isinstance(given, bool | Switch):
        return "bool"
    return "float" if isinstance(given, float | Decimal) else "int"


def _depth(annotation: Any) -> int:
    return 1 + _depth(get_args(annotation)[0]) if get_origin(annotation) is list else 0


def _item(annotation: Any) -> Any:
    is_wrapped = get_origin(annotation) in (list, Annotated)
    return _item(get_args(annotation)[0]) if is_wrapped else annotation


def _validate_plain(annotation: Any, given: Any) -> str | None:
    if isinstance(given, Value | DeckField):
        return "is a rule value, so it belongs in your Rules class"
    if kind := {Hand: "a hand", PileField: "a pile", PerSeat: "per seat"}.get(type(given)):
        return f"is {kind}, so it belongs in your State class"
    return _validate_shape(annotation, given)


def _validate_shape(annotation: Any, given: Any) -> str | None:
    item = _item(annotation)
    if item is Pile:
        return "needs to say who sees it, as in `= kit.pile(kit.EVERYONE)`"
    if annotation is list or _depth(annotation) != len(getattr(given, "shape", ())):
        return "needs one length for each `list` in its type, as in `list[int] = kit.array(4)`"
    if given is not _NOTHING and not isinstance(given, Field):
        return "cannot have a starting value here. Every field starts at 0; set it in `setup`"
    if isinstance(item, type) and issubclass(item, Card):
        return "cannot hold a card. Keep cards in a pile"
    if not (isinstance(item, type) and issubclass(item, int | float | records.Record)):
        return "cannot have that type. A record holds numbers, flags, lists and records"
    return None


def _validate_state(annotation: Any, given: Any) -> str | None:
    if isinstance(given, Hand):
        return None if annotation == list[int] else "is a hand, so its type is list[int]"
    if isinstance(given, PileField):
        if annotation is Pile and given.seen_by == OWNER:
            return "is seen by its owner, so each seat needs one: its type is list[kit.Pile]"
        is_pile = annotation in (Pile, list[Pile])
        return None if is_pile else "is a pile, so its type is kit.Pile or list[kit.Pile]"
    return (_validate_shape if isinstance(given, PerSeat) else _validate_plain)(annotation, given)


def _validate_value(annotation: Any, given: Any) -> str | None:
    if not isinstance(given, Number | Switch | Choice | Decimal | Text):
        return 'must be a kit.number, kit.switch or kit.choice, as in = kit.number("Coins.", 5)'
    kinds = {Switch: bool, Decimal: float, Text: str, Tags: list[str]}
    wanted = kinds.get(type(given), list[int] if given.shape else int)
    if annotation not in (wanted, getattr(given, "among", wanted)):
        return f"must have the type {_type_for(given)}"
    return None


def _validate_rule(annotation: Any, given: Any) -> str | None:
    if isinstance(given, DeckField):
        card = get_args(annotation)[0] if _depth(annotation) == 1 else None
        is_card = isinstance(card, type) and issubclass(card, Card)
        return None if is_card else "is a deck, so its type is a list of a subclass of kit.Card"
    if isinstance(given, Text):
        return "is text, so it belongs in a card's class. For a rule, use kit.choice"
    if isinstance(given, Value) and given.default is None:
        return "needs a default value, after its description"
    return _validate_value(annotation, given)


def _validate_column(annotation: Any, given: Any) -> str | None:
    if isinstance(given, Value) and given.shape:
        return "is a card's column, so it cannot be per_seat"
    return _validate_value(annotation, given)


class Record(records.Record):
    """A group of fields inside your State or Hidden, such as one player's board."""

    def __init_subclass__(cls) -> None:
        _check_fields(cls, _validate_plain)


class Rules(contract.GameRules):
    """The numbers and decks that can be changed. `players` and `mode` are already here."""

    def __init_subclass__(cls) -> None:
        _check_fields(cls, _validate_rule)


class Card(decks.Card):
    """One row of a deck's table. The columns `name` and `copies` need no declaring."""

    name: int
    copies: int = replace(copies(), high=MOST_CARDS)

    def __init_subclass__(cls) -> None:
        _check_fields(cls, _validate_column, "assumed")

    @classmethod
    def _adapt_view(cls, view: Any) -> Any:
        slots = dict(view.slots)
        for field, (offset, _) in view.slots.items():
            if isinstance(cls._declared.get(field), Tags):
                slots[field] = offset, CountedList(field, NAME, MOST_TAGS, NAME.bitwidth // 8)
            elif field == "name" or isinstance(cls._declared.get(field), Text):
                slots[field] = offset, NAME
        return RecordView(cls.__name__, view.size, slots, view.writable)


class State(contract.GameState):
    """All that the seat to move may see. `seat`, `round` and `role` are already here."""

    # A bit for each seat that `end_game` named, and above those its own flags.
    _winners: int

    def __init_subclass__(cls) -> None:
        _check_fields(cls, _validate_state)


class Hidden(records.Record):
    """The dice still to be rolled, the order of the decks, and any secrets that you add."""

    # A roll is named by its round, its seat and how many that seat has made in the round, so two
    # rule sets that drift apart in one turn meet the same dice again in the next.
    _key: int
    _turn: int
    _rolls: list[Int32] = records.array(MAX_SEATS)

    def __init_subclass__(cls) -> None:
        _check_fields(cls, _validate_plain)
