"""Reading a deck from a table, one row a card, as spreadsheets really save them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import fold, listed
from .grids import Grid, text_grid
from .headers import COPIES as COPIES
from .headers import NAME, Caution, Header, Schema, column_name
from .layouts import Layout
from .rows import TOTALS, Kind, Row, doubts, read_rows
from .values import Scalar, Switch, Value

LONGEST_NAME = 80
_MOST_ROWS_NAMED = 8

Card = dict[str, Scalar]


class Account(NamedTuple):
    """What was read from a table and what was left.

    `columns` gives the heading of each column that was read, and `rows_left` the numbers of the
    rows that gave no card, by what they are.
    """

    table: str
    header_row: int
    rows_read: list[int]
    cards: int
    copies: int
    columns: dict[str, str]
    columns_left: list[str]
    rows_left: dict[str, list[int]]


@dataclass
class CardTable:
    """The cards that were read from one table, and what is wrong with it.

    `notes` holds each card's cells in the columns that the game does not declare.
    A card with a cell that could not be read is `flawed`, and has a blank there.
    """

    where: str
    cards: dict[str, Card] = field(default_factory=dict)
    notes: dict[str, dict[str, str]] = field(default_factory=dict)
    rows: dict[str, int] = field(default_factory=dict)
    flawed: set[str] = field(default_factory=set)
    problems: list[str] = field(default_factory=list)
    cautions: list[Caution] = field(default_factory=list)
    account: Account | None = None

    def warn(self, text: str) -> None:
        self.cautions.append(Caution(f"{self.where}: {text}"))


def read_table(where: str, text: str, columns: Mapping[str, Value]) -> CardTable:
    schema = Schema(columns, Layout())
    return read_cells(text_grid(where, text, schema.count_headings), schema)


def read_cells(grid: Grid, schema: Schema) -> CardTable:
    """Raises only if there is no header. Whatever else is wrong is in the table's `problems`."""
    header = schema.read_header(grid)
    table = CardTable(grid.where, problems=list(header.problems))
    table.cautions += [*map(Caution, grid.cautions), *header.cautions]
    rows: dict[Kind, list[Row]] = {kind: [] for kind in Kind}
    for row in read_rows(grid, header, schema):
        rows[row.kind].append(row)
    played = rows.pop(Kind.CARD)
    _add_cards(table, grid, header, schema, played)
    table.problems += _mixed_units(grid.where, played)
    for kind, left in rows.items():
        if left and kind is Kind.OTHER_HEADER:
            where = f"{grid.where}, row {left[0].number}"
            table.problems.append(f"{where} is a header with other columns. {kind.remedy}")
        elif left and kind.remedy:
            table.warn(f"{kind.words} are not played {_named(left)}. {kind.remedy}")
    for words, doubtful, remedy in doubts(grid, header, schema, played):
        if doubtful:
            table.warn(f"{words} are played too {_named(doubtful)}. {remedy}")
    if blanks := _assumed_blanks(header, schema, played):
        table.warn(f"a blank or a dash is read as {listed(blanks)}. Fill in any that is not.")
    if not played and rows[Kind.EXCLUDED]:
        table.problems.append(_nothing_picked(grid, header, rows[Kind.EXCLUDED]))
    elif not played:
        table.cautions.append(Caution(f"{grid.where} has a header but no cards, so it is empty."))
    table.account = Account(
        grid.where,
        header.row,
        [row.number for row in played],
        len(table.cards),
        sum(int(card[COPIES] or 0) for card in table.cards.values()),
        {column: header.headings[index] for column, index in header.places.items()},
        list(header.unread.values()),
        {kind.words: [row.number for row in left] for kind, left in rows.items() if left},
    )
    return table


def name_problem(name: str) -> str | None:
    if not 0 < len(name) <= LONGEST_NAME:
        return f"the name must have 1 to {LONGEST_NAME} characters."
    if TOTALS.fullmatch(fold(name)):
        return f"{name!r} looks like a row of totals. Remove or rename it."
    return None


def _add_cards(
    table: CardTable, grid: Grid, header: Header, schema: Schema, rows: list[Row]
) -> None:
    """Rows with one name and the same values are copies of one card."""
    flawed, namesakes = set(), dict[str, dict[str, list[Row]]]()
    for row in rows:
        where = f"{grid.where}, row {row.number}"
        misplaced, unread = _row_problem(grid, header, row), _cell_problems(header, schema, row)
        if misplaced:
            table.problems.append(f"{where}{misplaced}")
            continue
        table.problems += [f"{where} ({row.name or 'no name'}), {problem}" for problem in unread]
        if unread or header.problems:
            flawed.add(row.number)
        values = fold(repr(_card(schema, [row]) | {COPIES: None}))
        namesakes.setdefault(fold(row.name), {}).setdefault(values, []).append(row)
    for variants in namesakes.values():
        groups = [variants[values] for values in sorted(variants)]
        everyone = sorted((row for group in groups for row in group), key=lambda row: row.number)
        cards = [_card(schema, group) for group in groups]
        # The least spelling, so that the order of the rows does not decide where the card sorts.
        names = _told_apart(min(row.name for row in everyone), cards)
        if len(cards) > 1 and NAME in header.places:
            table.warn(
                f"{everyone[0].name!r} is in {some_rows(row.number for row in everyone)} with "
                f"different values, so it is played as {_few(map(repr, names))}."
            )
        for name, card, group in zip(names, cards, groups, strict=True):
            if name != group[0].name and len(cards) > 1 and fold(name) in namesakes:
                table.problems.append(f"{table.where}: two cards would be {name!r}. Rename one.")
            _add_card(table, header, name, card, group)
            if flawed.intersection(row.number for row in group):
                table.flawed.add(name)


def _add_card(table: CardTable, header: Header, name: str, card: Card, rows: list[Row]) -> None:
    notes = zip(map(column_name, header.headings), rows[0].cells, strict=False)
    table.cards[name], table.rows[name] = card, rows[0].number
    table.notes[name] = {heading: cell for heading, cell in notes if heading not in card}
    if len(rows) > 1 and all(int(row.values.get(COPIES) or 0) > 1 for row in rows):
        numbers = some_rows(row.number for row in rows)
        table.warn(f"{name!r} is in {numbers}, which add up to {card[COPIES]} copies.")


def _card(schema: Schema, rows: list[Row]) -> Card:
    def value(row: Row, column: str) -> Scalar:
        return (
            None if column in row.faults else row.values.get(column, schema.columns[column].blank)
        )

    card = {column: value(rows[0], column) for column in schema.columns}
    return card | {COPIES: sum(int(value(row, COPIES) or 0) for row in rows)}


def _told_apart(name: str, cards: list[Card]) -> list[str]:
    """Names made from the values that differ, so that the order of the rows plays no part."""
    name = name or "Card"
    if len(cards) == 1:
        return [name]
    differing = [
        column
        for column in cards[0]
        if column != COPIES and len({fold(repr(card[column])) for card in cards}) > 1
    ]
    details = [
        ", ".join(f"{c} {'-' if card[c] is None else fold(str(card[c]))}" for c in differing)
        for card in cards
    ]
    if len(name) + max(map(len, details)) + 3 > LONGEST_NAME or len(set(details)) < len(cards):
        name, details = name[: LONGEST_NAME - 7], [str(n + 1) for n in range(len(cards))]
    return [f"{name} ({detail})" for detail in details]


def _row_problem(grid: Grid, header: Header, row: Row) -> str | None:
    if any(row.cells[len(header.headings) :]):
        return " has more cells than the header. Is a comma not in quotes?"
    if NAME not in header.places:
        return None
    if (row.number, header.places[NAME]) in grid.continued:
        return f", column {NAME}: is merged with the row above. Give it its own."
    problem = row.faults.get(NAME) or name_problem(row.name)
    return problem and f", column {NAME}: {problem}"


def _cell_problems(header: Header, schema: Schema, row: Row) -> list[str]:
    problems = []
    for column, declared in schema.columns.items():
        is_empty = column in header.places and column not in row.values
        if column in row.faults:
            problems.append(f"column {column}: {row.faults[column]}")
        elif is_empty and declared.blank is None and not declared.optional:
            problems.append(f"column {column}: is empty. It takes {declared.allowed}.")
    return problems


def _assumed_blanks(header: Header, schema: Schema, rows: list[Row]) -> list[str]:
    """The blanks for which the game gives no default, and blank counts, which could mean none."""
    found = []
    for column, declared in schema.columns.items():
        is_meant = declared.optional or declared.default is not None or isinstance(declared, Switch)
        blank = [row.number for row in rows if column not in row.values]
        if blank and column in header.places and (column == COPIES or not is_meant):
            found.append(f"{declared.blank} in column {column} ({some_rows(blank)})")
    return found


def _mixed_units(where: str, rows: list[Row]) -> Iterator[str]:
    """A unit can be left out of account only if all of a column's numbers have the same one."""
    units: dict[str, dict[str, Row]] = {}
    for row in rows:
        for column, unit in row.units.items():
            if row.values.get(column):
                units.setdefault(column, {}).setdefault(fold(unit).removesuffix("s"), row)
    for column, firsts in units.items():
        if len(firsts) > 1:
            found = _few(
                f"{repr(row.units[column]) if unit else 'none'} in row {row.number}"
                for unit, row in firsts.items()
            )
            yield (
                f"{where}, column {column}: its numbers have different units: {found}. "
                "Write them all alike, or give each unit a column."
            )


def _nothing_picked(grid: Grid, header: Header, rows: list[Row]) -> str:
    held = (
        f"{heading!r} holds {_few(dict.fromkeys(repr(grid.cell(r.number, index)) for r in rows))}"
        for heading, index in header.filters.items()
    )
    return f"{grid.where}: no row matches `where`. {'; '.join(held)}."


def some_rows(numbers: Iterable[int], most: int | None = _MOST_ROWS_NAMED) -> str:
    """As in "row 3" or "rows 2 to 9 and 12"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts = [p for run in runs for p in (run if len(run) < 3 else [f"{run[0]} to {run[-1]}"])]
    return f"{'row' if sum(map(len, runs)) == 1 else 'rows'} {_few(parts, most)}"


def _named(rows: list[Row]) -> str:
    numbers = some_rows(row.number for row in rows).partition(" ")[2]
    return f"({numbers}): {_few(dict.fromkeys(repr(row.label[:40]) for row in rows))}"


def _few(items: Iterable[object], most: int | None = _MOST_ROWS_NAMED) -> str:
    found = list(items)
    if most and len(found) > most:
        found[most:] = ["others"]
    return listed(found)
