"""From a game file's `kit.Game` to the declaration that the engine works from."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from ..compiled.checked.guards import guarded
from ..compiled.records import Int32, Record, array, copy_of
from ..compiled.views import view_of
from ..contract import game as engine
from ..contract.actions import card_id
from ..contract.meanings import Meanings
from ..contract.outline import Curve, Ending, Family
from ..contract.readings import Measure, Readings
from ..errors import InputError, refuse
from ..rules.ruleset import RuleSet
from ..rules.values import spelling
from ..usercode.explaining import failure_text
from ..usercode.plugins import Plugin, first_paragraph
from ..usercode.surveying import EntryPoint, declare_entry_points
from ..usercode.texts import unknown_texts
from . import layout
from .cards import Pile
from .declaration import (
    SCORE,
    Game,
    decks_of,
    has_table,
    is_each_seats,
    is_list,
    item_type,
    piles_of,
    seat_counts,
    seat_lists,
    takes_hidden,
    wrong_cap,
)
from .narration import Narrator
from .steps import kernels_of
from .turns import Moves, do_nothing, moves_at_table, script_of
from .wording import words_of

_USUAL_PLAYERS = 4


def build(plugin: Plugin) -> engine.Game:
    game = getattr(plugin.module, "GAME", None)
    if not isinstance(game, Game):
        raise InputError(
            f"{plugin.path} holds no game. It must end with `GAME = kit.Game(...)`, after "
            "`from tippingpoint.simcore import kit`."
        )
    moves, records = _moves_and_records(game)
    records["point"] = _measures_record(game, game.curves)
    records["tally"] = _measures_record(game, game.metrics)
    used = partial(layout.used_bytes, records["state"], records["hidden"])
    declare_entry_points(plugin, _entry_points(game, records))
    name = plugin.path.stem
    endings = _endings(game)
    if any(ending.name == engine.STALLED_ENDING.name for ending in endings):
        raise InputError(f"{plugin.path}: every game has the ending `stalled`. Rename yours.")
    return engine.Game(
        name=name,
        title=game.title or words_of(name).replace("-", " ").title(),
        description=first_paragraph(plugin.module),
        folder=plugin.path.parent,
        modes=_modes(game),
        endings=endings,
        kernels=kernels_of(game, moves, records),
        used_bytes=used if has_table(game) else None,
        objective=engine.Objective(game.objective),
        meanings=_meanings(game, records["state"]),
        narrator=partial(Narrator, game),
        readings=partial(_readings, game),
        prepare=partial(_prepare, game),
        check=partial(_problems, game),
        actions=game.actions,
        strategies=tuple(game.strategies),
        plugin=plugin,
        own_redeal=game.redeal,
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


def _moves_and_records(game: Game) -> tuple[Moves, dict[str, Any]]:
    face = layout.face_record(game) if piles_of(game) else None
    rules, hidden = layout.rules_record(game, face), game.hidden
    if (decks := len(decks_of(game))) and not piles_of(game):
        hidden = layout.extended(hidden, {"_piles": list[Pile]}, {"_piles": array(decks)})
    if not has_table(game):
        own: Any = game.setup or do_nothing, game.legal, game.apply, game.redeal or do_nothing
        return Moves(*own), {"state": game.state, "rules": rules, "hidden": hidden}
    shared = layout.shared_record(game)
    table = layout.table_record(game, shared, face)
    script = script_of(game, table, hidden, view_of(rules, False))
    return moves_at_table(game, script, hidden, shared), {
        "state": layout.state_record(game, shared, face),
        "rules": rules,
        "hidden": layout.extended(hidden, {"_kept": script.kept, "_played": table}),
    }


def _entry_points(game: Game, records: Mapping[str, Any]) -> list[EntryPoint]:
    state, hidden, rules = (view_of(records[name], True) for name in ("state", "hidden", "rules"))
    true = hidden.slots["_played"][1] if has_table(game) else state
    points: list[EntryPoint] = [(each, (state, rules)) for each in (game.legal, *game.strategies)]
    for each in game.setup, game.turn, game.apply:
        points.append((each, (true, hidden, rules) if takes_hidden(each) else (true, rules)))
    return [point for point in (*points, (game.redeal, (state, hidden, rules))) if point[0]]


def _meanings(game: Game, state: Any) -> Meanings:
    given = game.meanings
    if not has_table(game):
        return given
    piles = piles_of(game)
    unread = [name for name in state._layout if name.startswith("_") and name != "_asked"]
    unread += [f"{pile}.{part}" for pile in piles for part in ("faces", "to_faces", "is_ordered")]
    unread += [f"{name}.top" for name, pile in piles.items() if not pile.ordered]
    each_seats = [*seat_lists(game), *(pile for pile in piles if is_each_seats(game, pile))]
    return replace(
        given,
        per_seat=list(dict.fromkeys([*(given.per_seat or ()), *each_seats])),
        seats=[*given.seats, "turn_seat"],
        labels=[*given.labels, "_asked", *(f"{name}.top" for name in piles if piles[name].ordered)],
        ignored=[*given.ignored, *unread],
    )


def _measures_record(game: Game, fields: Iterable[str]) -> Any:
    lists = {field: array(seat_counts(game)[-1]) for field in fields if is_list(game, field)}
    types = {field: list[Int32] if field in lists else Int32 for field in fields}
    return layout.extended(Record, types, lists) if types else Record


def _prepare(game: Game, record: Any) -> None:
    for place, deck in enumerate(decks_of(game)):
        # A deck is known by its first card's id, even when its table is empty.
        getattr(record, deck)[0].id = card_id(place, 0)
    if has_table(game):
        refuse(list(layout.prepare_table(game, record)))
    if record.max_rounds or not callable(game.max_rounds):
        return
    cap = _call_part(game, record, "max_rounds")
    refuse(list(wrong_cap(game, cap)))
    record.max_rounds = cap


def _problems(game: Game, record: Any) -> list[str]:
    parts = game.setup, game.turn, game.legal, game.apply, game.redeal, *game.strategies
    if unknown := list(unknown_texts(filter(None, parts), record)):
        return unknown
    problem = game.check and _call_part(game, record, "check")
    if not isinstance(problem, str | None):
        return [f"The game's `check` must return a sentence or nothing, not {problem!r}."]
    return [problem] if problem else []


def _call_part(game: Game, record: Any, part: str) -> Any:
    """Call the game's `check` or `max_rounds`, which are plain Python, with the rules."""
    try:
        return getattr(game, part)(guarded(record) if has_table(game) else copy_of(record))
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
