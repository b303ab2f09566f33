"""The tables that one request plays: its player counts, and those that its rules file names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...simcore.errors import InputError, find, listed
from ...simcore.rules.named_tables import NamedTable, read_counts, tables_in
from ...simcore.rules.ruleset import RuleSet, settle_mode, tweaked
from .request import Request, TablesRequest, as_list
from .setup import SetUp


@dataclass(frozen=True)
class Seating:
    """One mode and player count, of the table `name` if it has one."""

    label: str
    name: str
    mode: str
    players: int

    def set_up(self, rules: RuleSet, request: Request) -> SetUp:
        table = tables_in(rules.book)[self.name] if self.name else NamedTable()
        strategies, roles = table.strategies or request.strategies, table.roles or request.roles
        return SetUp(self.rules_from(rules), strategies, roles, request.seed)

    def rules_from(self, rules: RuleSet) -> RuleSet:
        book = rules.book
        if (self.name, self.mode, self.players) == (book.table, rules.mode, rules.players):
            return rules
        if self.name and not book.table:
            changes = tables_in(book)[self.name].changes
            book = tweaked(
                book, self.mode, self.players, rules.origin, changes, (), rules.lookup, True
            ).book
        book = replace(book, table=self.name)
        return RuleSet(book, self.mode, self.players, rules.origin, rules.changes, rules.lookup)


def seatings_of(rules: RuleSet, request: Request) -> list[Seating]:
    """A command that cannot play several tables gets one: a named one only if it is asked for."""
    book, takes_several = rules.book, isinstance(request, TablesRequest)
    names = [find(name, book.tables, "table in the rules file") for name in as_list(request.tables)]
    asked = read_counts(request.players) if isinstance(request, TablesRequest) else ()
    if book.table:
        return [Seating(book.table, book.table, rules.mode, rules.players)]
    if not takes_several and len(names) > 1:
        raise InputError(f"`{request.command}` plays one table at a time, so give --table once.")
    declared = tables_in(book)
    chosen = {name: declared[name] for name in names or (declared if takes_several else ())}
    found = []
    for name, table in (chosen or {"": NamedTable()}).items():
        counts = _counts(rules, table, asked)
        if not takes_several:
            counts = [rules.players] if rules.players in counts else counts[:1]
        for count in counts:
            mode = _mode(rules, table, count)
            words = [name] if name else []
            if not name or len(counts) > 1:
                words.append(f"{count} player{'' if count == 1 else 's'}")
            if mode != (table.mode or rules.mode) and not name:
                words.append(f"{mode} mode")
            found.append(Seating(", ".join(words), name, mode, count))
    if not found:
        raise InputError(f"No table in the rules file seats {listed(asked or (), 'or')} players.")
    return found


def _counts(rules: RuleSet, table: NamedTable, asked: tuple[int, ...] | None) -> Sequence[int]:
    """`asked` narrows the counts that a table declares, and fills in for a table with none."""
    mode = next(each for each in rules.game.modes if each.name == (table.mode or rules.mode))
    own = mode.players if table.players is None else table.players
    if own:
        return [count for count in own if not asked or count in asked]
    if asked is None:
        return mode.players
    if table.mode:
        usual = rules.players if rules.players in mode.players else mode.default_players
        return [count for count in asked or [usual] if count in mode.players]
    return asked or [rules.players]


def _mode(rules: RuleSet, table: NamedTable, count: int) -> str:
    usual = rules.mode if count in rules.declared_mode.players else None
    return settle_mode(rules.game, table.mode or usual, count)[0]
