"""All that can be edited in a rule set, as plain data for the page's forms and grids."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from ....simcore.rules.drawings import Drawing
from ....simcore.rules.house_rules import house_rules_of
from ....simcore.rules.paths import join_path
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.values import Choice, Number, Reference, Source, Switch, Value, in_words
from ....strategies.lineup import default_strategy, strategies_of
from ...experiments.shared.factors import ROUND_CAP
from ...formatting import capitalised, shown
from .sides import Sides

Kind = Literal["number", "switch", "choice", "text", "file"]


@dataclass(frozen=True)
class Field:
    """A rule value or a column. A number runs from `low` to `high`."""

    name: str
    title: str
    description: str
    kind: Kind
    allowed: str
    choices: tuple[str, ...] = ()
    low: int = 0
    high: int = 0
    step: int = 1
    is_ruling: bool = False
    house: str = ""


@dataclass(frozen=True)
class Cell:
    """One value as it is typed: without the draft's changes, and in the rules compared with.

    `before` is None where those rules do not have it. One seat's value has as its `whole` the path
    that sets every seat's, if they are all alike. `other_path` is the one that a rule would have
    if it did, or did not, differ by table.
    """

    path: str
    title: str
    field: Field
    value: str
    before: str | None
    is_stand_in: bool
    whole: str = ""
    other_path: str = ""


@dataclass(frozen=True)
class Deck:
    name: str
    title: str
    columns: list[Field]
    cards: dict[str, list[Cell]]


@dataclass(frozen=True)
class Sheet:
    """`modes` give their player counts, and `houses` are those that the rules files bring."""

    game: str
    title: str
    modes: dict[str, list[int]]
    mode: str
    players: int
    strategies: dict[str, str]
    default_strategy: str
    default_games: int
    takes_house_rules: bool
    houses: dict[str, str]
    rules: list[Cell]
    decks: list[Deck]
    goals: dict[str, str]
    cautions: list[str]
    opened: str
    files_changed: bool

    @cached_property
    def has_stand_ins(self) -> bool:
        return any(cell.is_stand_in for cell in self.cells.values())

    def renamed(self, changes: dict[str, str]) -> dict[str, str]:
        """An edit keeps its slider when a saved file makes its rule differ by table, or not."""
        paths = {cell.other_path: cell.path for cell in self.rules}
        return {paths.get(path, path): given for path, given in changes.items()}

    @cached_property
    def cells(self) -> dict[str, Cell]:
        cards = (cell for deck in self.decks for card in deck.cards.values() for cell in card)
        return {cell.path: cell for cell in (*self.rules, *cards)}


def sheet_of(sides: Sides) -> Sheet:
    rules, game = sides.unchanged, sides.unchanged.game
    in_play = [
        name for name, deck in game.decks.items() if rules.mode in (deck.modes or [rules.mode])
    ]
    return Sheet(
        game.name,
        game.title,
        {mode.name: list(mode.players) for mode in game.modes},
        rules.mode,
        rules.players,
        strategies_of(game),
        default_strategy(game),
        usual_games(rules),
        not game.plugin,
        {rule.name: rule.description for rule in house_rules_of(sides.base.book)},
        list(_rule_cells(rules, sides.before)),
        [_deck(rules, sides.before, name) for name in in_play],
        {metric: str(bounds) for metric, bounds in rules.book.goals.items()},
        [caution.text for caution in rules.book.cautions],
        sides.opened,
        sides.files_changed,
    )


def usual_games(rules: RuleSet) -> int:
    """Half of what a command plays, since two rule sets are played after every edit."""
    return max(rules.game.default_games // 2, 1)


def path_here(rules: RuleSet, name: str, seat: int = 0) -> str:
    """A value that differs by mode or player count is changed only for those that are played."""
    others = {value for at, value in rules.book.values[name].items() if seat in (0, at.seat)}
    everywhere, here = _paths(rules, name, seat)
    return here if len(others) > 1 else everywhere


def _paths(rules: RuleSet, name: str, seat: int) -> tuple[str, str]:
    of_seat = f".seat.{seat}" if seat else ""
    return f"{name}{of_seat}", f"{name}.{rules.mode}.players.{rules.players}{of_seat}"


def _field(rules: RuleSet, name: str, declared: Value) -> Field:
    owners = (r.name for r in house_rules_of(rules.book) if name in (*r.values, *r.columns))
    title = capitalised(declared.title or in_words(name))
    found = Field(name, title, declared.description, "text", declared.allowed)
    found = replace(found, is_ruling=declared.ruling, house=next(owners, ""))
    blank = ("",) if declared.optional else ()
    match declared:
        case Number(low=low, high=high, step=step):
            return replace(found, kind="number", low=low, high=high, step=step)
        case Switch():
            return replace(found, kind="switch", choices=(*blank, "true", "false"))
        case Choice():
            return replace(found, kind="choice", choices=(*blank, *declared.choices))
        case Reference(deck=deck):
            return replace(found, kind="choice", choices=(*blank, *rules.names(deck)))
        case Drawing():
            return replace(found, kind="file")
    return found


def _rule_cells(rules: RuleSet, before: RuleSet) -> Iterator[Cell]:
    for name, declared in rules.game.values.items():
        if not declared.applies_to(rules.mode):
            continue
        field = _field(rules, name, declared)
        whole = path_here(rules, name) if name in rules.values else ""
        seats = range(1, rules.players + 1) if declared.shape and rules.players > 1 else ()
        for seat in (0, *seats) if whole else seats:
            sourced = rules.values[name if whole else f"{name}.seat.{seat}"]
            earlier = before.values.get(name) or before.values.get(f"{name}.seat.{seat}")
            yield Cell(
                here := path_here(rules, name, seat),
                f"{field.title}, seat {seat}" if seat else field.title,
                field,
                shown(sourced.value),
                shown(earlier.value) if earlier else None,
                sourced.source == Source.ASSUMED and not declared.ruling and name != ROUND_CAP,
                whole if seat else "",
                next(path for path in _paths(rules, name, seat) if path != here),
            )


def _deck(rules: RuleSet, before: RuleSet, deck: str) -> Deck:
    columns = rules.game.columns[deck].items()
    fields = [_field(rules, name, each) for name, each in columns if each.applies_to(rules.mode)]

    def cell(card: str, field: Field) -> Cell:
        path, earlier = join_path(deck, card, field.name), before.book.decks[deck].get(card, {})
        return Cell(
            path,
            f"{card}, {in_words(field.name)}",
            field,
            shown(rules.book.decks[deck][card][field.name]),
            shown(earlier[field.name]) if field.name in earlier else None,
            path in rules.values and rules.values[path].source == Source.ASSUMED,
        )

    cards = {card: [cell(card, field) for field in fields] for card in rules.names(deck)}
    return Deck(deck, capitalised(in_words(deck)), fields, cards)
