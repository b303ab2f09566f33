"""What a tuning may change, and the rules and players that some changes give at each table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ....simcore.engine.match import Match
from ....simcore.errors import InputError, find
from ....simcore.rules.changes import Change, apply_change, read_changes
from ....simcore.rules.conditions import read_condition
from ....simcore.rules.goals import table_and_metric
from ....simcore.rules.named_tables import NamedTable, holding, tables_in
from ....simcore.rules.paths import split_path
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.values import Scalar
from ...runner.runner import Runner
from ...runner.weights import split_weights, typed_with
from ..shared.factors import Factor, read_factors, texts_of
from ..shared.goals import NO_GOALS, goals_of
from ..shared.variants import with_changes
from .request import TuneRequest

_USUAL_STEPS = 3


class Move(NamedTuple):
    """One factor at one setting. With a `table`, it holds for that named table alone."""

    table: str
    factor: Factor
    setting: Scalar

    @property
    def change(self) -> Change:
        return self.factor.change(self.setting)

    def __str__(self) -> str:
        return f"{self.table}:{self.change.text}" if self.table else self.change.text


def label_of(moves: Sequence[Move]) -> str:
    return "; ".join(map(str, moves))


class Space:
    """All that one tuning may change.

    `setups` and `goals` are by table. `factors` come with the named table of each, or "".
    """

    def __init__(self, request: TuneRequest, runner: Runner) -> None:
        self.base, self.seatings = runner.load_rules(request.rules), runner.seatings
        if any(text.lstrip().startswith("*:") for text in texts_of(request.vary)):
            self._name_the_tables()
        self.setups, self.goals = [], []

        for seating in self.seatings:
            with runner.blaming(seating):
                self.setups.append(seating.set_up(self.base, request))
                self.goals.append(goals_of(self.setups[-1], request.goals, is_required=False))
        if not any(self.goals):
            raise InputError(NO_GOALS)
        self.is_plain = len(self.seatings) == 1 and not self.seatings[0].name
        self.factors = list(self._read(texts_of(request.vary)))

    def _name_the_tables(self) -> None:
        """A card can differ by player count only in named tables, so each count becomes one."""
        base = self.base
        if not base.book.tables:
            self.seatings = [replace(each, name=each.label) for each in self.seatings]
            tables = {each.name: NamedTable(each.mode, (each.players,)) for each in self.seatings}
            book = holding(base.book, tables)
            self.base = RuleSet(
                book, base.mode, base.players, base.origin, base.changes, base.lookup
            )

    def _read(self, texts: Sequence[str]) -> Iterator[tuple[str, Factor]]:
        names = list(dict.fromkeys(each.name for each in self.seatings if each.name))
        set_by_tables = {
            change.path[0].text
            for name in names
            for change in read_changes(tables_in(self.base.book)[name].changes)
        }
        by_table: dict[str, list[str]] = {}
        for text in texts:
            table, _ = table_and_metric(text.partition("=")[0])
            text = text.partition(":")[2] if table else text
            # Shared, it would only be overridden by the tables that set it.
            is_apart = table == "*" or (not table and split_path(text)[0][0].text in set_by_tables)
            if table and not names:
                raise InputError(
                    f"--vary {table}:{text}: the rules file names no tables. "
                    f"For a value at each player count, write *:{text}."
                )
            for name in names if is_apart else [table and find(table, names, "table being played")]:
                by_table.setdefault(name, []).append(text)
        for name, own in by_table.items():
            setups = [
                s for s, at in zip(self.setups, self.seatings, strict=True) if name in ("", at.name)
            ]
            players = [player for setup in setups for player in setup.match.players]
            counts, largest = (
                [s.rules.players for s in setups],
                max(setups, key=lambda s: s.rules.players),
            )
            for factor in read_factors(largest.rules, own, _USUAL_STEPS, players, counts):
                yield from ((name, f) for f in _where_played([s.rules for s in setups], factor))

    def moves_at(self, place: int, moves: Sequence[Move]) -> list[Move]:
        """Those of `moves` that change the table at `place`."""
        seating = self.seatings[place]
        return [
            move
            for move in moves
            if move.table in ("", seating.name)
            and (self.is_plain or _count_in(move.factor.path) in (None, seating.players))
        ]

    def match(self, place: int, moves: Sequence[Move], seed: int | None = None) -> Match:
        setup = self.setups[place]
        _, weights = split_weights(setup.rules, setup.match.players, (m.change for m in moves))
        rules = self.rules(moves)
        return setup.match_for(
            rules if self.is_plain else self.seatings[place].rules_from(rules), seed, weights
        )

    def rules(self, moves: Sequence[Move]) -> RuleSet:
        """The rules file as these moves leave it, apart from its players."""
        players = [player for setup in self.setups for player in setup.match.players]
        moves = [move for move in moves if split_weights(self.base, players, [move.change])[0]]
        if self.is_plain:
            return with_changes(self.setups[0].rules, [move.change for move in moves])
        base, book, tables = self.base, self.base.book, tables_in(self.base.book)
        for move in moves:
            if not move.table:
                book = apply_change(book, move.change, None)
                continue
            change, table = move.change, tables[move.table]
            outdated = (change.path, "=")
            kept = (
                c.text for c in read_changes(table.changes) if (c.path, change.operator) != outdated
            )
            tables[move.table] = replace(table, changes=(*kept, change.text))
        return RuleSet(holding(book, tables), base.mode, base.players, base.origin, (), base.lookup)

    def strategies(self, moves: Sequence[Move]) -> dict[str, tuple[str, ...]]:
        """The players, as -s takes them, of each table whose weights these moves change."""
        found = {}
        for place, setup in enumerate(self.setups):
            players = setup.match.players[: len(setup.strategies) or 1]
            changes = (move.change for move in self.moves_at(place, moves))
            if any(weights := split_weights(setup.rules, players, changes)[1]):
                found[self.seatings[place].name] = tuple(map(typed_with, players, weights))
        return found


def _count_in(path: str) -> int | None:
    named = re.search(r"\.players\.(\d+)", path)
    return int(named[1]) if named else None


def _where_played(tables: Sequence[RuleSet], factor: Factor) -> list[Factor]:
    """A value that differs by mode or player count is changed only for those that were played."""
    rules, (name, _, rest) = tables[0], factor.path.partition(".")
    if name not in rules.game.values:
        return [factor]
    condition = read_condition(rest, rules.game, factor.declared)
    values = {s: value for s, value in rules.book.values[name].items() if condition.holds(s)}
    places = dict.fromkeys((each.mode, each.players) for each in tables)
    here = {place: frozenset(v for s, v in values.items() if s[:2] == place) for place in places}
    here = {place: some for place, some in here.items() if some}
    kinds, modes = set(here.values()), {mode for mode, _ in here}
    if not here or kinds == {frozenset(values.values())}:
        return [factor]
    seat = f".seat.{condition.seat}" if condition.seat else ""
    if len(here) > 1 and len(kinds) == len(modes) == 1:
        return [replace(factor, path=f"{name}.{modes.pop()}{seat}")]
    found = []
    for (mode, count), some in here.items():
        own = replace(factor, path=f"{name}.{mode}.players.{count}{seat}")
        is_own_value = len(here) > 1 and factor.operator == "=" and len(some) == 1
        found.append(replace(own, current=next(iter(some))) if is_own_value else own)
    return found
