"""Reading a deck from a table, one row a card, as spreadsheets really save them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from ..errors import InputError, fold, listed
from .grids import Grid, text_grid
from .headers import COPIES as COPIES
from .headers import NAME, Header, count_headings, read_header
from .typed_text import plainly_typed, read_whole_number
from .values import Reference, Scalar, Source, Value

LONGEST_NAME = 80
# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
FORMULA_STARTS = ("=", "+", "-", "@")
_MOST_ROWS_NAMED = 8


class Caution(NamedTuple):
    """Something that may not be what the user meant. It matters in `modes` (all, if empty)."""

    text: str
    modes: tuple[str, ...] = ()


@dataclass(frozen=True)
class CardTable:
    """`notes` holds each card's cells in the columns that the game does not declare.

    A card with a cell that could not be read is `flawed`, and has a blank there.
    """

    where: str
    cards: dict[str, dict[str, Scalar]] = field(default_factory=dict)
    notes: dict[str, dict[str, str]] = field(default_factory=dict)
    rows: dict[str, int] = field(default_factory=dict)
    flawed: set[str] = field(default_factory=set)
    problems: list[str] = field(default_factory=list)
    cautions: list[Caution] = field(default_factory=list)


def read_table(where: str, text: str, columns: Mapping[str, Value]) -> CardTable:
    return read_cells(text_grid(where, text, partial(count_headings, columns)), columns)


def read_cells(grid: Grid, columns: Mapping[str, Value]) -> CardTable:
    """Raises only if there is no header. Whatever else is wrong is in the table's `problems`."""
    header = read_header(grid, columns)
    table = CardTable(grid.where, problems=list(header.problems))
    alike: dict[str, list[_Row]] = {}
    for number in sorted(grid.rows):
        if number > header.row and grid.rows[number] != grid.rows[header.row]:
            row = _Row(grid, header, number, columns)
            table.problems.extend(row.problems)
            if row.name:
                alike.setdefault(fold(row.name), []).append(row)
    for rows in alike.values():
        _add_card(table, rows)
    table.cautions.extend(_absent_columns(table, header, columns))
    read = [row.number for rows in alike.values() for row in rows]
    if hidden := sorted(grid.hidden_rows.intersection(read)):
        table.cautions.append(
            Caution(
                f"{grid.where}: hidden rows are played too ({_some(hidden)}). "
                "To take a card out, set its copies to 0."
            )
        )
    if not table.cards and not table.problems:
        table.cautions.append(Caution(f"{grid.where} has a header but no cards, so it is empty."))
    return table


def name_problem(name: str) -> str | None:
    if not 0 < len(name) <= LONGEST_NAME:
        return f"the name must have 1 to {LONGEST_NAME} characters."
    if re.fullmatch(r"(grand |sub)?(totals?|sum|average):?", fold(name)):
        return f"{name!r} looks like a row of totals. Remove or rename it."
    return None


class _Row:
    """One row under the header. `name` is empty if it gives no card."""

    def __init__(
        self, grid: Grid, header: Header, number: int, columns: Mapping[str, Value]
    ) -> None:
        self.number, self.where = number, f"{grid.where}, row {number}"
        self.name, self.is_flawed = "", bool(header.problems)
        self.card: dict[str, Scalar] = {}
        self.problems: list[str] = []
        row, headings = grid.rows[number], header.headings
        cells = dict(zip(headings, map(_unguarded, row), strict=False))
        self.notes = {key: cell for key, cell in cells.items() if key not in (NAME, *columns)}
        at = {key: (number, index) for index, key in enumerate(headings) if key in (NAME, *columns)}
        faults = {key: grid.faults[place] for key, place in at.items() if place in grid.faults}
        filled = [key for key in at if cells.get(key) and at[key] not in grid.continued]
        name = cells.get(NAME, "")
        if any(row[len(headings) :]):
            self._refuse(" has more cells than the header. Is a comma not in quotes?")
        elif NAME in faults:
            self._refuse(f", column {NAME}: {faults[NAME]}")
        elif at.get(NAME) in grid.continued:
            if filled:
                self._refuse(f", column {NAME}: is merged with the row above. Give it its own.")
        elif not filled and not faults:
            # In a sheet, these are notes or sums beside the cards. In text, a row that has slipped.
            if not grid.is_sheet:
                self._refuse(f", column {NAME}: is empty. Remove the row, or fill it in.")
        elif NAME in at and (problem := name_problem(name)):
            self._refuse(f", column {NAME}: {problem}")
            if not name:
                self._read("no name", cells, faults, header, columns)
        else:
            self.name = name
            self._read(name or "no name", cells, faults, header, columns)

    def _refuse(self, problem: str) -> None:
        self.problems.append(f"{self.where}{problem}")
        self.is_flawed = True

    def _read(
        self,
        name: str,
        cells: Mapping[str, str],
        faults: Mapping[str, str],
        header: Header,
        columns: Mapping[str, Value],
    ) -> None:
        for column, declared in columns.items():
            self.card[column] = None
            try:
                if column in faults:
                    raise InputError(faults[column])
                if cells.get(column):
                    self.card[column] = _parsed(declared, cells[column])
                elif declared.optional or column not in header.headings:
                    self.card[column] = declared.default
                else:
                    raise InputError(f"is empty. It takes {declared.allowed}.")
            except InputError as error:
                self._refuse(f" ({name}), column {column}: {error}")


def _add_card(table: CardTable, rows: list[_Row]) -> None:
    # The least spelling, so that the order of the rows does not decide where the card sorts.
    first, name = rows[0], min(row.name for row in rows)
    copies = [int(row.card[COPIES] or 0) for row in rows]
    table.cards[name] = {**first.card, COPIES: sum(copies)}
    table.notes[name], table.rows[name] = first.notes, first.number
    if any(row.is_flawed for row in rows):
        table.flawed.add(name)
    for row in rows[1:]:
        differing = [
            column
            for column, value in row.card.items()
            if column != COPIES and fold(repr(value)) != fold(repr(first.card[column]))
        ]
        if differing and not (row.is_flawed or first.is_flawed):
            table.problems.append(
                f"{row.where}: {name!r} is also in row {first.number}, with another "
                f"{listed(differing)}. Give different cards different names."
            )
    if len(rows) > 1 and min(copies) > 1:
        table.cautions.append(
            Caution(
                f"{table.where}: {name!r} is in rows {_some([row.number for row in rows])}, "
                f"which add up to {sum(copies)} copies."
            )
        )


def _absent_columns(
    table: CardTable, header: Header, columns: Mapping[str, Value]
) -> Iterator[Caution]:
    where = f"{table.where}, row {header.row}"
    unread = [h for h in header.headings if h not in ("", NAME, Source.ASSUMED, *columns)]
    ignored = f" Not read: {listed(map(repr, unread))}." if unread else ""
    # One row for each copy is usual. It is doubtful only if another column could be the count.
    could_count = any(
        read_whole_number(notes.get(heading, "").strip("xX\u00d7")) is not None
        for notes in table.notes.values()
        for heading in unread
    )
    if COPIES in header.absent and could_count:
        yield Caution(f"{where}: there is no column 'copies', so each row is one card.{ignored}")
    if blank := [column for column in header.absent if column != COPIES]:
        modes = [columns[column].modes for column in blank]
        yield Caution(
            f"{where}: no column {listed(map(repr, blank), 'or')}; taken as blank for every "
            f"card. If that is right, add an empty column for each.{ignored}",
            tuple(dict.fromkeys(sum(modes, ()))) if all(modes) else (),
        )


def _parsed(declared: Value, cell: str) -> Scalar:
    # A card's name stays as it was typed, since it is the user's own.
    return declared.parse(cell if isinstance(declared, Reference) else plainly_typed(cell))


def _some(numbers: list[int]) -> str:
    more = len(numbers) - _MOST_ROWS_NAMED
    return listed([*numbers[:_MOST_ROWS_NAMED], *[f"{more} more"] * (more > 0)])


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell
