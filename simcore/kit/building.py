"""From a game file's `kit.Game` to the declaration that the engine works from."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from ..compiled.records import Int32, Record, array, copy_of
from ..contract import game as engine
from ..contract.actions import card_id
from ..contract.decks import Stock
from ..contract.outline import Curve, Ending, Family
from ..contract.readings import Measure, Readings
from ..errors import InputError, refuse
from ..rules.ruleset import RuleSet
from ..rules.values import Source, number, spelling
from ..usercode.explaining import failure_text
from ..usercode.plugins import Plugin
from .cards import Pile
from .declaration import (
    SCORE,
    Game,
    decks_of,
    is_list,
    item_type,
    most_rounds,
    seat_counts,
    wrong_cap,
)
from .narration import Narrator, words_of
from .steps import kernels_of

_USUAL_PLAYERS = 4


def build(plugin: Plugin) -> engine.Game:
    game = getattr(plugin.module, "GAME", None)
    if not isinstance(game, Game):
        raise InputError(
            f"{plugin.path} holds no game. It must end with `GAME = kit.Game(...)`, after "
            "`from tippingpoint.simcore import kit`."
        )
    records: dict[str, Any] = {
        "rules": _rules_record(game),
        "hidden": _hidden_record(game),
        "point": _measures_record(game, "Point", game.curves),
        "tally": _measures_record(game, "Tally", game.metrics),
    }
    name = plugin.path.stem
    about = (inspect.getdoc(plugin.module) or "").partition("\n\n")[0]
    endings = _endings(game)
    if any(ending.name == engine.STALLED_ENDING.name for ending in endings):
        raise InputError(f"{plugin.path}: every game has the ending `stalled`. Rename yours.")
    return engine.Game(
        name=name,
        title=game.title or words_of(name).replace("-", " ").title(),
        description=" ".join(about.split()),
        folder=plugin.path.parent,
        modes=_modes(game),
        endings=endings,
        state=game.state,
        kernels=kernels_of(game, records),
        narrator=partial(Narrator, game),
        readings=partial(_readings, game),
        prepare=partial(_prepare, game),
        check=partial(_problems, game),
        actions=game.actions,
        strategies=tuple(game.strategies),
        plugin=plugin,
        **records,
    )


def _endings(game: Game) -> tuple[Ending, ...]:
    disasters = [member.name for member in game.disasters]
    return tuple(
        Ending(name=name.lower(), label=words_of(name).capitalize(), disaster=name in disasters)
        for name in (game.endings.__members__ if game.endings else ["finished"])
    )


def _modes(game: Game) -> tuple[engine.Mode, ...]:
    counts = seat_counts(game)
    usual = min(counts, key=lambda count: abs(count - _USUAL_PLAYERS))
    roles = tuple(words_of(role.name).title() for role in game.roles or ())
    return tuple(
        engine.Mode(name, "", counts, usual, roles, competitive=not game.cooperative)
        for name in (map(spelling, game.modes) if game.modes else ["standard"])
    )


def _extended(base: type[Record], name: str, types: Mapping[str, Any], **fields: Any) -> Any:
    namespace = {"__module__": __name__, "__annotations__": dict(types), **fields}
    return type(base)(name, (base,), namespace)  # type: ignore[misc]


def _rules_record(game: Game) -> Any:
    """With the round cap, and room for each deck's physical cards."""
    is_fixed = not callable(game.max_rounds)
    cap = number(
        "A game still going after this many rounds ends as stalled."
        + " At 0, it is worked out from the other rules." * (not is_fixed),
        0 if callable(game.max_rounds) else game.max_rounds,
        within=(int(is_fixed), most_rounds(game)),
        source=Source.DERIVED,
    )
    decks = {name: replace(deck, stock=f"_stock_{name}") for name, deck in decks_of(game).items()}
    types = {"max_rounds": int, **{deck.stock: Stock for deck in decks.values()}}
    record = _extended(game.rules, game.rules.__name__, types, max_rounds=cap)
    record._declared |= decks
    return record


def _hidden_record(game: Game) -> Any:
    if not (count := len(decks_of(game))):
        return game.hidden
    return _extended(game.hidden, game.hidden.__name__, {"_piles": list[Pile]}, _piles=array(count))


def _measures_record(game: Game, name: str, fields: Iterable[str]) -> Any:
    lists = {field: array(seat_counts(game)[-1]) for field in fields if is_list(game, field)}
    types = {field: list[Int32] if field in lists else Int32 for field in fields}
    return _extended(Record, name, types, **lists) if types else Record


def _prepare(game: Game, record: Any) -> None:
    for place, deck in enumerate(decks_of(game)):
        # A deck is known by its first card's id, even when its table is empty.
        getattr(record, deck)[0].id = card_id(place, 0)
    if record.max_rounds or not callable(game.max_rounds):
        return
    cap = _asked(game.max_rounds, record, "max_rounds")
    refuse(list(wrong_cap(game, cap)))
    record.max_rounds = cap


def _problems(game: Game, record: Any) -> list[str]:
    problem = game.check and _asked(game.check, record, "check")
    if not isinstance(problem, str | None):
        return [f"The game's `check` must return a sentence or nothing, not {problem!r}."]
    return [problem] if problem else []


def _asked(function: Callable[[Any], Any], record: Any, part: str) -> Any:
    try:
        return function(copy_of(record))
    except Exception as error:
        raise InputError(f"The game's `{part}` failed: {failure_text(error)}") from None


def _readings(game: Game, rules: RuleSet) -> Readings:
    logged = [name for name in game.metrics if name != SCORE]
    return Readings(
        curves=tuple(
            Curve(name=name, title=title, per_seat=is_list(game, name))
            for name, title in game.curves.items()
        ),
        lead=SCORE if SCORE in game.curves else None,
        score_word="points" if SCORE in game.state._layout else "",
        measures=tuple(_measures(game, rules.players)),
        game_columns={name: name for name in logged if not is_list(game, name)},
        seat_columns={name: name for name in logged if is_list(game, name)},
    )


def _measures(game: Game, players: int) -> Iterator[Measure]:
    seats = tuple(str(seat + 1) for seat in range(players))
    for name, title in game.metrics.items():
        kind: Any = "rate" if item_type(game, name) is bool else "mean"
        family = partial(Family, kind=kind, axis=title, section="play", ranked=False)
        if is_list(game, name):
            by_seat = family(name=f"{name}.{kind}.seat", title=f"{title}, by seat", labels=seats)
            yield Measure(by_seat, name)
        else:
            yield Measure(family(name=f"{name}.{kind}", title=title), name)
