"""Each value in play, with its source. What differs from the built-in game is the user's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..errors import fold
from .book import RuleBook, built_in, built_in_range, built_in_source
from .conditions import Setting
from .drawings import Drawing
from .paths import join_path
from .values import Choice, Number, Scalar, Source, Switch, Value


@dataclass(frozen=True)
class Sourced:
    """A value and where it comes from.

    An assumed value also has what is `plausible`: a number's two ends, or else the candidates.
    """

    value: Scalar
    source: Source
    declared: Value
    plausible: list[Scalar] | None = None


def sourced_values(book: RuleBook, mode: str, players: int) -> dict[str, Sourced]:
    rule_values = {
        path: _vouched_for(sourced) if path.partition(".")[0] in book.checked else sourced
        for path, sourced in _rule_values(book, mode, players)
    }
    return rule_values | dict(_card_values(book, mode))


def _vouched_for(sourced: Sourced) -> Sourced:
    """A guess that the user has checked against the real game is theirs."""
    is_guess = sourced.source == Source.ASSUMED
    return Sourced(sourced.value, Source.USER, sourced.declared) if is_guess else sourced


def _rule_values(book: RuleBook, mode: str, players: int) -> Iterator[tuple[str, Sourced]]:
    for name, declared in book.game.values.items():
        if not declared.applies_to(mode):
            continue
        if mode in declared.printed_in:
            declared = replace(declared, source=Source.RULEBOOK, ruling=False)
        if isinstance(declared, Drawing):
            yield name, _sourced_drawing(book, name, declared, Setting(mode, players, 0))
            continue
        by_seat = {
            setting.seat: _sourced(value, built_in(book.game).values[name][setting], declared)
            for setting, value in book.values[name].items()
            if setting[:2] == (mode, players)
        }
        if len({sourced.value for sourced in by_seat.values()}) == 1:
            yield name, next(iter(by_seat.values()))
        else:
            yield from ((f"{name}.seat.{seat}", sourced) for seat, sourced in by_seat.items())


def _sourced(value: Scalar, original: Scalar, declared: Value) -> Sourced:
    if value != original:
        return Sourced(value, Source.USER, declared)
    if declared.source != Source.ASSUMED:
        return Sourced(value, declared.source, declared)
    if isinstance(declared, Choice):
        return Sourced(value, Source.ASSUMED, declared, list(declared.choices))
    return Sourced(value, Source.ASSUMED, declared, _usual_range(value, declared))


def _sourced_drawing(book: RuleBook, name: str, declared: Drawing, setting: Setting) -> Sourced:
    """Shown in a few words, and the user's only if more than its comments or spacing differ."""
    drawn, original = (
        declared.drawn(name, each.values[name][setting], setting.players)
        for each in (book, built_in(book.game))
    )
    words = declared.describe(drawn)
    return _sourced(words, words if bytes(drawn) == bytes(original) else None, declared)


def _usual_range(value: Scalar, declared: Value) -> list[Scalar]:
    if isinstance(declared, Number):
        return list(declared.plausible(int(value or 0)))
    return [True, False] if isinstance(declared, Switch) else [value]


def _card_values(book: RuleBook, mode: str) -> Iterator[tuple[str, Sourced]]:
    for deck, cards in book.decks.items():
        modes = book.game.decks[deck].modes
        if not modes or mode in modes:
            for name in cards:
                for column, sourced in sourced_card(book, deck, name).items():
                    if sourced.declared.applies_to(mode):
                        yield join_path(deck, name, column), sourced


def sourced_card(book: RuleBook, deck: str, name: str) -> dict[str, Sourced]:
    """Blank cells are left out, unless the user blanked them."""
    game = book.game
    originals = built_in(game).decks[deck]
    original = next((known for known in originals if fold(known) == fold(name)), None)
    cells = {}
    for column, value in book.decks[deck][name].items():
        declared = game.columns[deck][column]
        was = None if original is None else originals[original][column]
        if value is None and was is None:
            continue
        if original is None or fold(str(value)) != fold(str(was)):
            cells[column] = Sourced(value, Source.USER, declared)
        elif (source := built_in_source(game, deck, original, column)) != Source.ASSUMED:
            cells[column] = Sourced(value, source, declared)
        else:
            plausible = built_in_range(game, deck, original, column)
            cells[column] = Sourced(
                value, source, declared, plausible or _usual_range(value, declared)
            )
    return {c: _vouched_for(each) for c, each in cells.items()} if deck in book.checked else cells


def assumed_columns(book: RuleBook, deck: str, name: str) -> list[str]:
    cells = sourced_card(book, deck, name)
    return [column for column, cell in cells.items() if cell.source == Source.ASSUMED]
