"""Finding a card table's header, and deciding what each of its columns is."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from ..errors import InputError, fold, listed
from .grids import HEADER_WITHIN_ROWS, Grid, tidy
from .layouts import Layout
from .typed_text import plain_count, read_whole_number, squashed
from .values import Source, Value

NAME = "name"
COPIES = "copies"
_MOST_HEADINGS_SHOWN = 30
_ALIASES = {
    **dict.fromkeys(("card_name", "card", "title"), NAME),
    **dict.fromkeys(("qty", "quantity", "count"), COPIES),
}
_UNIT = re.compile(r"\(.*?\)|\[.*?\]")
# These are matched against a heading's letters and digits alone.
_HOW_MANY = "(n|no|nr|num|number|amount|total|howmany)"
_IN_DECK = "((in|per)(the)?(deck|box|game))"
_COUNT = re.compile(
    f"{_HOW_MANY}?(of)?(cards?|deck|print)?"
    f"(copies|qty|quantity|count|anzahl|aantal|cantidad|quantit[éeàa]|quantidade){_IN_DECK}?"
    f"|({_HOW_MANY}|{_HOW_MANY}?of)cards{_IN_DECK}?|{_HOW_MANY}?(cards)?{_IN_DECK}|howmany"
)
_LIKELY_COUNT = ("amount", "amt", "frequency", "freq")


class Caution(NamedTuple):
    """Something that may not be what the user meant. It matters in `modes` (all, if empty)."""

    text: str
    modes: tuple[str, ...] = ()


class _Fit(IntEnum):
    """How surely a heading stands for a column. Of several headings, the surest is read."""

    DECLARED = 0
    EXACT = 1
    ALIAS = 2
    LOOSE = 3
    LIKELY = 4


@dataclass(frozen=True)
class Header:
    """A table's header row, and what each of its columns is.

    `places` gives the index of each column that is read, and `filters` of each `where` heading.
    `unread` are the other columns that hold something: their headings, by index.
    """

    row: int
    headings: list[str]
    places: dict[str, int] = field(default_factory=dict)
    filters: dict[str, int] = field(default_factory=dict)
    unread: dict[int, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    cautions: list[Caution] = field(default_factory=list)


def column_name(heading: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", tidy(heading).casefold()))


def _by_letter(index: int) -> str:
    # Seldom needed, and loading it would slow every command.
    from xlsxwriter.utility import xl_col_to_name

    return f"column {xl_col_to_name(index)}"


class Schema:
    """The columns that a deck's table is to have, and the headings that they may go by."""

    def __init__(self, columns: Mapping[str, Value], layout: Layout) -> None:
        self.columns, self.layout = columns, layout
        self._exact = {column_name(column): column for column in (NAME, *columns)}
        deck = squashed(layout.deck)
        subjects = "card", deck, deck.removesuffix("s"), re.sub("ies$", "y", deck)
        names = [f"{subject}{word}" for subject in subjects for word in ("", NAME, "title")]
        self._loose = dict.fromkeys(["title", "names", *names], NAME)
        self._loose |= {squashed(column): column for column in (NAME, *columns)}
        # Finding the header asks about the same cells many times.
        self._meanings = cache(self._read_meanings)

    def count_headings(self, row: Sequence[str]) -> int:
        return len({column for cell in row if cell for column in self._meanings(tidy(cell))})

    def _read_meanings(self, heading: str) -> dict[str, _Fit]:
        """The columns that a heading may stand for. Only `columns` can make that more than one."""
        told = self.layout.columns
        if named := [c for c in told if told[c] and fold(tidy(told[c])) == fold(heading)]:
            return dict.fromkeys(named, _Fit.DECLARED)
        exact, bare = column_name(heading), squashed(_UNIT.sub("", heading))
        for fit, column in (
            (_Fit.EXACT, self._exact.get(exact)),
            (_Fit.ALIAS, _ALIASES.get(exact)),
            (_Fit.LOOSE, self._loose.get(squashed(heading)) or self._loose.get(bare)),
            (_Fit.LOOSE, COPIES if _COUNT.fullmatch(bare) else None),
            (_Fit.LIKELY, COPIES if bare in _LIKELY_COUNT else None),
        ):
            if column:
                return {} if column in told else {column: fit}
        return {}

    def best_header(self, grid: Grid) -> tuple[int, int]:
        """How many known headings the likeliest header has, and its row (0 if there is none)."""
        top = sorted(number for number in grid.rows if number <= HEADER_WITHIN_ROWS)
        known = {number: self.count_headings(grid.rows[number]) for number in top}
        if max(known.values(), default=0) < 2:
            top.sort(key=lambda number: -sum(map(bool, grid.rows[number])))
        number = max(top, key=known.__getitem__, default=0)
        return known.get(number, 0), number

    def read_header(self, grid: Grid) -> Header:
        """Raises only if there is no header. Whatever else is wrong is in its `problems`."""
        known, number = self.best_header(grid)
        header = Header(number, grid.rows.get(number, []))
        if not known:
            needed = [NAME, *(c for c in self.columns if self._is_needed(c))]
            found = f" {self._ask_for(header, needed)}" if number else ""
            raise InputError(f"{grid.where} has no header row with {listed(needed)}.{found}")
        meanings = dict(enumerate(map(self._meanings, header.headings)))
        problems = [*self._place_columns(header, meanings), *self._place_filters(header)]
        below = [row for at, row in grid.rows.items() if at > number]
        for index in sorted({index for row in below for index, cell in enumerate(row) if cell}):
            heading = grid.cell(number, index)
            is_read = index in (*header.places.values(), *header.filters.values())
            if not is_read and column_name(heading) != Source.ASSUMED:
                header.unread[index] = heading or _by_letter(index)
        problems += self._lacking(header)
        where = f"{grid.where}, row {number}"
        header.problems.extend(f"{where}: {problem}" for problem in problems)
        for text, modes in self._doubts(header, meanings, below):
            header.cautions.append(Caution(f"{where}: {text}", modes))
        return header

    def _is_needed(self, column: str) -> bool:
        if column in (NAME, COPIES) or self.columns[column].optional:
            return False
        return self.layout.columns.get(column) != "" or self.columns[column].blank is None

    def _place_columns(self, header: Header, meanings: dict[int, dict[str, _Fit]]) -> Iterator[str]:
        for column in NAME, *self.columns:
            fits = {index: each[column] for index, each in meanings.items() if column in each}
            surest = [index for index in fits if fits[index] == min(fits.values())]
            if surest:
                header.places[column] = surest[0]
            if len(surest) > 1:
                rivals = [header.headings[index] for index in surest]
                remedy = "Keep one."
                if len(set(map(fold, rivals))) > 1:
                    remedy = f"Keep one, or {self.layout.advice(columns={column: rivals[0]})}"
                yield f"more than one column could be {column!r}: {_quoted(rivals)}. {remedy}"

    def _place_filters(self, header: Header) -> Iterator[str]:
        headings = list(map(fold, header.headings))
        for heading in self.layout.where:
            if fold(tidy(heading)) in headings:
                header.filters[heading] = headings.index(fold(tidy(heading)))
            else:
                yield f"`where` names {heading!r}, but the headings are {_quoted(header.headings)}."

    def _lacking(self, header: Header) -> Iterator[str]:
        taken = {*header.places.values(), *header.filters.values()}
        others = {column_name(h): h for at, h in enumerate(header.headings) if at not in taken}
        missing = []
        for column in (c for c in (NAME, *self.columns) if c not in header.places):
            told = self.layout.columns.get(column)
            close = get_close_matches(column, others, n=1, cutoff=0.75)
            if told:
                headings = _quoted(header.headings)
                yield f"`columns` names {told!r}, but the headings are {headings}."
            elif close and told is None:
                heading = others[close[0]]
                yield (
                    f"no column {column!r}. Is {heading!r} a misspelling of it? Rename it, or "
                    f"{self.layout.advice(columns={column: heading})}"
                )
            elif self._is_needed(column):
                missing.append(column)
        if missing:
            which = "column {} is" if len(missing) == 1 else "columns {} are"
            yield f"the {which.format(_quoted(missing))} missing. {self._ask_for(header, missing)}"

    def _ask_for(self, header: Header, columns: list[str]) -> str:
        line = self.layout.advice(columns=dict.fromkeys(columns, "HEADING"))
        return f"The headings are {_quoted(header.headings)}. To say which is which, {line}"

    def _doubts(
        self, header: Header, meanings: dict[int, dict[str, _Fit]], rows: list[list[str]]
    ) -> Iterator[Caution]:
        """Where an unread column may be one that the table seems to lack."""
        told, advice = self.layout.columns, self.layout.advice
        absent = [c for c in (NAME, *self.columns) if c not in (*header.places, *told)]
        ignored = f" Not read: {_quoted([*header.unread.values()])}." if header.unread else ""
        numeric = {index for index in header.unread if _holds_a_count(rows, index)}
        headed = {index: header.headings[index : index + 1] for index in header.unread}

        def remedy(column: str, among: list[int]) -> str:
            heading = next((h for index in among for h in headed[index] if h), "HEADING")
            return advice(columns={column: heading})

        if COPIES in absent and numeric:
            yield Caution(
                f"there is no column 'copies', so each row is one card.{ignored} If one of those "
                f'is the count, {remedy(COPIES, sorted(numeric))} If none is, use copies = "".'
            )
        elif COPIES in header.places:
            count = header.places[COPIES]
            rivals = [
                at for at in header.unread if COPIES in meanings.get(at, ()) and at in numeric
            ]
            rivals = [at for at in rivals if meanings[at][COPIES] < _Fit.LIKELY]
            if rivals or meanings[count][COPIES] == _Fit.LIKELY:
                yield Caution(
                    f"{header.headings[count]!r} is taken as the number of copies.{ignored} To "
                    f"confirm or change that, {advice(columns={COPIES: header.headings[count]})}"
                )
        if NAME in absent and (worded := [at for at in header.unread if at not in numeric]):
            yield Caution(
                f"there is no column 'name', so cards are named from their values.{ignored} If "
                f'one of those is the name, {remedy(NAME, worded)} If none is, use name = "".'
            )
        if blank := [column for column in absent if column not in (NAME, COPIES)]:
            modes = [self.columns[column].modes for column in blank]
            yield Caution(
                f"no column {listed(map(repr, blank), 'or')}; taken as blank for every card. If "
                f"that is right, add an empty column for each.{ignored}",
                tuple(dict.fromkeys(sum(modes, ()))) if all(modes) else (),
            )


def _holds_a_count(rows: list[list[str]], index: int) -> bool:
    cells = (row[index] for row in rows if index < len(row))
    return any(read_whole_number(plain_count(cell)) is not None for cell in cells if cell)


def _quoted(headings: Sequence[str]) -> str:
    return listed([repr(heading[:40]) for heading in headings if heading][:_MOST_HEADINGS_SHOWN])
