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
from ...formatting import capitalised, counted, shown
from .sides import Sides, usual_games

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
    that sets every seat's, if they are all alike. `other_paths` are those that a rule would have
    if it did, or did not, differ by mode or player count. `scope` says so if an edit holds at only
    this player count.
    """

    path: str
    title: str
    field: Field
    value: str
    before: str | None
    is_stand_in: bool
    whole: str = ""
    other_paths: tuple[str, ...] = ()
    scope: str = ""


@dataclass(frozen=True)
class Deck:
    name: str
    title: str
    columns: list[Field]
    cards: dict[str, list[Cell]]


@dataclass(frozen=True)
class Sheet:
    """What the page needs to know about the rules.

    `modes` give their player counts. `tables` are the labels of those that the rules file names,
    and `table` is the chosen one, with its own `table_strategies` and `table_changes`. `houses`
    are the house rules that the rules files bring.
    """

    game: str
    title: str
    modes: dict[str, list[int]]
    mode: str
    players: int
    tables: list[str]
    table: str
    table_strategies: tuple[str, ...]
    table_changes: tuple[str, ...]
    strategies: dict[str, str]
    default_strategy: str
    default_games: int
    takes_house_rules: bool
    houses: dict[str, str]
    rules: list[Cell]
    decks: list[Deck]
    goals: dict[str, str]
    opened: str
    files_changed: bool

    @cached_property
    def has_stand_ins(self) -> bool:
        return any(cell.is_stand_in for cell in self.cells.values())

    @property
    def label(self) -> str:
        """The name of the table that the page shows."""
        return self.table or counted(self.players, "player")

    @property
    def every_table(self) -> dict[str, dict[str, object]]:
        """By label, how a draft chooses each named table, or else each player count."""
        if self.table:
            return {label: {"table": label} for label in self.tables}
        return {
            counted(count, "player"): {"mode": self.mode, "players": count}
            for count in self.modes[self.mode]
        }

    def renamed(self, changes: dict[str, str]) -> dict[str, str]:
        """An edit keeps its slider when a saved file makes its rule differ by table, or not."""
        paths = {other: cell.path for cell in self.rules for other in cell.other_paths}
        return {paths.get(path, path): given for path, given in changes.items()}

    @cached_property
    def cells(self) -> dict[str, Cell]:
        cards = (cell for deck in self.decks for card in deck.cards.values() for cell in card)
        return {cell.path: cell for cell in (*self.rules, *cards)}


def in_seats(sides: Sides, rules: RuleSet) -> RuleSet:
    """`rules` in the mode and player count of the page's table, but without its changes."""
    return replace(sides.seating, name="").rules_from(rules)


def sheet_of(sides: Sides) -> Sheet:
    rules, before = (in_seats(sides, each) for each in (sides.unchanged, sides.before))
    game = rules.game
    in_play = [
        name for name, deck in game.decks.items() if rules.mode in (deck.modes or [rules.mode])
    ]
    return Sheet(
        game.name,
        game.title,
        {mode.name: list(mode.players) for mode in game.modes},
        rules.mode,
        rules.players,
        list(sides.named_tables),
        sides.seating.label,
        sides.table.strategies,
        sides.table.changes,
        strategies_of(game),
        default_strategy(game),
        usual_games(rules),
        not game.plugin,
        {rule.name: rule.description for rule in house_rules_of(sides.base.book)},
        list(_rule_cells(rules, before)),
        [_deck(rules, before, name) for name in in_play],
        {metric: str(bounds) for metric, bounds in rules.book.goals.items()},
        sides.opened,
        sides.files_changed,
    )


def path_here(rules: RuleSet, name: str, seat: int = 0) -> str:
    """The path that changes a value wherever it is the same as here, as far as a path can.

    That is everywhere, or else in this mode, or else only at this player count.
    """
    values = [(at.mode, v) for at, v in rules.book.values[name].items() if seat in (0, at.seat)]
    everywhere, in_mode, at_count = _paths(rules, name, seat)
    if len({value for _, value in values}) == 1:
        return everywhere
    return in_mode if len({v for mode, v in values if mode == rules.mode}) == 1 else at_count


def _paths(rules: RuleSet, name: str, seat: int) -> tuple[str, ...]:
    of_seat, in_mode = f".seat.{seat}" if seat else "", f"{name}.{rules.mode}"
    return tuple(path + of_seat for path in (name, in_mode, f"{in_mode}.players.{rules.players}"))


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
            here, paths = path_here(rules, name, seat), _paths(rules, name, seat)
            yield Cell(
                here,
                f"{field.title}, seat {seat}" if seat else field.title,
                field,
                shown(sourced.value),
                shown(earlier.value) if earlier else None,
                sourced.source == Source.ASSUMED and not declared.ruling and name != ROUND_CAP,
                whole if seat else "",
                tuple(path for path in paths if path != here),
                f"{counted(rules.players, 'player')} only" if here == paths[-1] else "",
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
