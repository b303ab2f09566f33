"""`kit.Game`: what a game file says about itself, checked as it is written."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from ..compiled.records import Field, size_of
from ..contract.actions import Options
from ..contract.game import Objective
from ..contract.meanings import Meanings
from ..contract.records import MAX_SEATS
from ..engine.seating import MAX_ROLES
from ..errors import listed, refuse, suggest
from ..rules.columns import Text
from ..rules.values import DeckField
from ..usercode.questions import asks
from .fields import Hand, PerSeat, PileField, is_whole
from .moves import KINDS
from .piles.table import MOST_PILES
from .records import Card, Hidden, Rules, SeatsPiles, State, problems_in

SCORE = "score"
RIVALS = "rivals"
MOST_ROUNDS = 4_000_000
MOST_ROUNDS_WITH_CURVES = 1000
LARGEST_RECORD = 250_000
_MOST_DECKS = 15
_MOST_NAMES = {"actions": KINDS, "endings": 32, "roles": MAX_ROLES, "modes": 32}
_ARGUMENTS = {
    "setup": ("state", "hidden", "rules"),
    "turn": ("state", "hidden", "rules"),
    "legal": ("state", "rules", "options"),
    "apply": ("state", "hidden", "rules", "action"),
    "redeal": ("state", "hidden", "rules"),
    "show": ("state", "rules"),
    "check": ("rules",),
}
_BASES = {"state": State, "hidden": Hidden, "rules": Rules, "options": Options}
# Keys of rules.toml, and metrics and log columns that every game has.
_NOT_FOR_RULES = "format game extends decks goals checked max_rounds"
_NOT_FOR_STATE = "options", "turn_seat"
_NOT_FOR_MEASURES = "game rounds margin lead_changes won decisions strategy win credit seat_gap"


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game file ends with `GAME = kit.Game(...)`. docs/game-contract.md explains each part."""

    players: int | tuple[int, int]
    state: type[State]
    turn: Callable[..., None] | None = None
    legal: Callable[..., None] | None = None
    apply: Callable[..., None] | None = None
    title: str = ""
    rules: type[Rules] = Rules
    setup: Callable[..., None] | None = None
    actions: type[IntEnum] | None = None
    strategies: Sequence[Callable[..., float]] = ()
    hidden: type[Hidden] = Hidden
    redeal: Callable[..., None] | None = None
    endings: type[IntEnum] | None = None
    disasters: Sequence[IntEnum] = ()
    roles: type[IntEnum] | None = None
    modes: type[IntEnum] | None = None
    cooperative: bool = False
    objective: str = Objective.WINNING
    tie_breaks: Sequence[str] = ()
    announced: Sequence[str] = ()
    meanings: Meanings = field(default_factory=Meanings)
    max_rounds: int | Callable[[Any], int] = 1000
    curves: Mapping[str, str] = field(default_factory=dict)
    metrics: Mapping[str, str] = field(default_factory=dict)
    show: Callable[[Any, Any], str] | None = None
    check: Callable[[Any], str | None] | None = None

    def __post_init__(self) -> None:
        parts = self.state, self.rules, self.hidden, self.turn, self.apply
        modules = dict.fromkeys(getattr(part, "__module__", "") for part in parts)
        in_classes = [problem for module in modules for problem in problems_in(module)]
        if wrong := list(_wrong_kinds(self)):
            refuse([*in_classes, *wrong])
        checks = _wrong_functions, _wrong_fields, _wrong_piles, _wrong_measures, _wrong_aims
        refuse([*in_classes, *(problem for check in checks for problem in check(self))])


def seat_counts(game: Game) -> range:
    fewest, most = (game.players,) * 2 if isinstance(game.players, int) else game.players
    return range(fewest, most + 1)


def most_rounds(game: Game) -> int:
    """A curve is kept for every round of every game in hand."""
    return MOST_ROUNDS_WITH_CURVES if game.curves else MOST_ROUNDS


def wrong_cap(game: Game, cap: Any) -> Iterator[str]:
    if not (is_whole(cap) and 1 <= cap <= most_rounds(game)):
        where = " in a game with curves" if game.curves else ""
        yield f"max_rounds comes to {cap!r}, but must be from 1 to {most_rounds(game):,}{where}."


def own_fields(record: Any, base: Any) -> dict[str, Any]:
    """The fields that a game added to one of the kit's classes, and how each is stored."""
    return {name: kind for name, kind in record._layout.items() if name not in base._layout}


def decks_of(game: Game) -> dict[str, DeckField]:
    declared = game.rules._declared.items()
    return {
        name: deck
        for name, deck in declared
        if isinstance(deck, DeckField) and name in game.rules._layout
    }


def cards_of(game: Game) -> dict[str, Any]:
    """Each deck's card class."""
    return {name: game.rules._layout[name]._type_ for name in decks_of(game)}


def hands_of(game: Game) -> dict[str, str]:
    """Each hand's field in the State, and its deck."""
    declared = game.state._declared.items()
    return {name: hand.deck for name, hand in declared if isinstance(hand, Hand)}


def piles_of(game: Game) -> dict[str, PileField]:
    declared = game.state._declared.items()
    fields = game.state._layout
    return {name: pile for name, pile in declared if isinstance(pile, PileField) and name in fields}


def is_each_seats(game: Game, pile: str) -> bool:
    return game.state._layout[pile] is SeatsPiles


def seat_lists(game: Game) -> list[str]:
    """The State's lists that have an item for each seat."""
    declared = game.state._declared.items()
    named = SCORE, *game.curves, *game.metrics, *(each.lstrip("-") for each in game.tie_breaks)
    return [
        name
        for name, given in declared
        if isinstance(given, PerSeat) or (name in named and is_list(game, name))
    ]


def has_table(game: Game) -> bool:
    """Whether the game has piles, questions, a `turn` or `per_seat` lists.

    Such a game is played on the record that layout.py describes, and its lists have their real
    lengths. Any other game plays as it did in release 0.2.0.
    """
    is_per_seat = any(isinstance(each, PerSeat) for each in game.state._declared.values())
    return bool(game.turn or piles_of(game) or is_per_seat or asks(game.setup) or asks(game.apply))


def is_list(game: Game, name: str) -> bool:
    return name in game.state._layout and bool(game.state._declared.get(name, Field()).shape)


def item_type(game: Game, name: str) -> Any:
    """The Python type of a State field, or of its items if it is a list."""
    value = getattr(game.state(), name)
    return type(value[0] if is_list(game, name) else value)


def _wrong_kinds(game: Game) -> Iterator[str]:
    ends = game.players if isinstance(game.players, tuple | list) else (game.players,) * 2
    if len(ends) != 2 or not is_whole(*ends) or not 1 <= ends[0] <= ends[1] <= MAX_SEATS:
        yield f"players must be a number from 1 to {MAX_SEATS}, or (fewest, most) such as (2, 4)."
    for part in "state", "rules", "hidden":
        given, base = getattr(game, part), _BASES[part]
        if not isinstance(given, type) or not issubclass(given, base):
            yield f"{part} must be a class that extends kit.{base.__name__}."
        elif size_of(given) > LARGEST_RECORD and part != "rules":
            yield f"{given.__name__} is larger than the limit of {LARGEST_RECORD:,} bytes."
    for part, most in _MOST_NAMES.items():
        if (names := getattr(game, part)) is None:
            continue
        if not isinstance(names, type) or not issubclass(names, IntEnum):
            yield f"{part} must be a class that extends enum.IntEnum."
        elif not 0 < len(names) <= most:
            yield f"{part} must have 1 to {most} members."
        elif list(names.__members__.values()) != list(range(len(names))):
            yield f"The members of {names.__name__} must be numbered 0, 1, 2, ... in order."
    if not isinstance(game.disasters, list | tuple) or any(
        type(ending) is not game.endings for ending in game.disasters
    ):
        yield "disasters must be a list of some of the endings, as in [Ending.FLOODED]."
    if not isinstance(game.title, str) or not isinstance(game.cooperative, bool):
        yield "title must be text, and cooperative must be True or False."
    for part in "curves", "metrics":
        given = getattr(game, part)
        if not isinstance(given, Mapping) or not all(
            isinstance(text, str) for text in (*given, *given.values())
        ):
            yield f'{part} must give State fields a title each, as in {{"score": "Points"}}.'
    if not isinstance(game.strategies, list | tuple) or not all(
        map(inspect.isfunction, game.strategies)
    ):
        yield "strategies must be a list of functions, as in [careful, bold]."
    for part in "tie_breaks", "announced":
        given = getattr(game, part)
        if not isinstance(given, list | tuple) or not all(isinstance(each, str) for each in given):
            yield f'{part} must be a list of fields of the State, as in ["coins"].'
    if not isinstance(game.meanings, Meanings):
        yield "meanings must be a kit.Meanings."
    if not callable(game.max_rounds):
        yield from wrong_cap(game, game.max_rounds)


def _wrong_functions(game: Game) -> Iterator[str]:
    has_steps = [step is not None for step in (game.legal, game.apply)]
    is_complete = all(has_steps) if game.turn is None else not any(has_steps)
    if not is_complete:
        yield "A game needs either `turn`, or both `legal` and `apply`."
    for part, wanted in _ARGUMENTS.items():
        function = getattr(game, part)
        if function is None:
            continue
        if part in ("setup", "turn") and game.turn and not takes_hidden(function):
            wanted = "state", "rules"
        form = f"def {part}({', '.join(wanted)}):"
        if not inspect.isfunction(function) or inspect.isgeneratorfunction(function):
            yield f"{part} must be a plain function, named without brackets, that begins `{form}`"
        elif not _takes(function, wanted):
            taken = ", ".join(inspect.signature(function).parameters)
            line = function.__code__.co_firstlineno
            yield f"{function.__name__}({taken}), on line {line}, must begin `{form}`"
        elif part not in ("setup", "turn", "apply") and asks(function):
            yield f"{part} cannot ask a player anything. Only setup, turn and apply can."
    if game.redeal is None and (secrets := own_fields(game.hidden, Hidden)):
        yield (
            f"{game.hidden.__name__} has secrets of its own ({', '.join(secrets)}), so the game "
            "needs `redeal`, a function that guesses them from the State."
        )
    names = [strategy.__name__ for strategy in game.strategies]
    for place, name in enumerate(names):
        is_taken = name in ("random", "search", *names[:place]) or (name == "balanced" and place)
        if is_taken or not name.isidentifier():
            yield f"The strategy {name!r} needs a name of its own."


def takes_hidden(function: Any) -> bool:
    """In a game with a `turn`, it and `setup` may leave `hidden` out."""
    return inspect.isfunction(function) and function.__code__.co_argcount > 2


def _takes(function: Callable[..., Any], wanted: tuple[str, ...]) -> bool:
    """Any names will do, unless a name or an annotation shows that two have changed places."""
    taken = inspect.signature(function).parameters.values()
    if len(taken) != len(wanted) or function.__code__.co_argcount != len(wanted):
        return False
    for parameter, name in zip(taken, wanted, strict=True):
        hint = parameter.annotation if isinstance(parameter.annotation, type) else object
        meant = {part for part, base in _BASES.items() if issubclass(hint, base)}
        if (meant | {parameter.name} & {*_BASES, "action"}) - {name}:
            return False
    return True


def _wrong_fields(game: Game) -> Iterator[str]:
    decks, most = decks_of(game), seat_counts(game)[-1]
    for name in own_fields(game.rules, Rules):
        if name in _NOT_FOR_RULES.split():
            hint = "Give it to kit.Game instead" if name == "max_rounds" else "Rename it"
            yield f"{game.rules.__name__}.{name} has a name that rules files keep. {hint}."
    if len(decks) > _MOST_DECKS:
        yield f"A game can have {_MOST_DECKS} decks at most."
    for name, deck in hands_of(game).items():
        if deck not in decks:
            yield f"The hand {name} is of {deck!r}, which is no deck. {suggest(str(deck), decks)}"
    if game.roles and len(game.roles) < most:
        yield f"Each seat is dealt a different role, so {most} players need at least {most} roles."
    if SCORE in game.state._layout and not (_is_per_seat(game, SCORE) and _counts(game, SCORE)):
        yield "score must be a whole number for each seat: `score: list[int] = kit.per_seat()`."


def _wrong_piles(game: Game) -> Iterator[str]:
    decks, piles = decks_of(game), piles_of(game)
    for record, names in (game.state, _NOT_FOR_STATE), (game.rules, [RIVALS]):
        for name in names if has_table(game) else ():
            if name in record._layout:
                yield f"{record.__name__}.{name} has a name that the kit keeps. Rename it."
    if not piles:
        return
    for name in hands_of(game):
        yield f"A game with piles has no use for kit.hand. Make {name} a pile too."
    held = [deck for pile in piles.values() for deck in pile.holds]
    for deck in decks:
        if deck not in held:
            yield f'No pile starts with the cards of {deck}. Give one of them holds="{deck}".'
    for name, pile in piles.items():
        for deck in (deck for deck in pile.holds if deck not in decks):
            yield f"The pile {name} holds {deck!r}, which is no deck. {suggest(deck, decks)}"
        others = [each for each in piles if each != name]
        if pile.refill and pile.refill not in others:
            hint = suggest(pile.refill, others)
            yield f"The refill of {name} is {pile.refill!r}, which is no other pile. {hint}"
        elif pile.refill and is_each_seats(game, pile.refill) > is_each_seats(game, name):
            yield f"The pile {name} is shared, so its refill must be shared too."
    most = seat_counts(game)[-1]
    if sum(most if is_each_seats(game, name) else 1 for name in piles) > MOST_PILES:
        yield f"A game can have {MOST_PILES} piles at most, counting each seat's own."
    columns: dict[str, Any] = {}
    for card in cards_of(game).values():
        for column in own_fields(card, Card):
            kind = card._layout[column], isinstance(card._declared[column], Text)
            if columns.setdefault(column, kind) != kind:
                yield f"Two decks have a column called {column}, so it needs one type in both."


def _wrong_aims(game: Game) -> Iterator[str]:
    fields = own_fields(game.state, State)
    if game.objective not in list(Objective):
        known = listed((repr(each.value) for each in Objective), "or")
        yield f"objective must be {known}, not {game.objective!r}."
    elif game.objective == Objective.SCORE and SCORE not in fields:
        yield "To play for score, the State needs `score: list[int] = kit.per_seat()`."
    for name in (each.lstrip("-") for each in game.tie_breaks):
        if name not in fields:
            yield f"Your State has no field {name!r} to break ties by. {suggest(name, fields)}"
        elif not (_is_per_seat(game, name) and _counts(game, name)):
            yield f"To break ties, {name} must be a list with a whole number for each seat."
    for name in (name for name in game.announced if name not in fields):
        yield f"Your State has no field {name!r} to announce. {suggest(name, fields)}"
    yield from game.meanings.faults(game.state, seat_counts(game)[-1])


def _wrong_measures(game: Game) -> Iterator[str]:
    fields = own_fields(game.state, State)
    for name in {**game.curves, **game.metrics}:
        if name not in fields:
            yield f"Your State has no field {name!r} to measure. {suggest(name, fields)}"
        elif name in _NOT_FOR_MEASURES.split():
            yield f"Every game's results already have a {name!r}. Rename the field to measure it."
        elif not _counts(game, name) or (is_list(game, name) and not _is_per_seat(game, name)):
            yield f"To be measured, {name} must be an int or a bool, or a list with one a seat."


def _counts(game: Game, name: str) -> bool:
    return item_type(game, name) in (int, bool)


def _is_per_seat(game: Game, name: str) -> bool:
    length = game.state._declared[name].shape[0] if is_list(game, name) else 0
    return seat_counts(game)[-1] <= length <= MAX_SEATS
