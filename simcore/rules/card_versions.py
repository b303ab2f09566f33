"""Which decks a workbook or a card table holds, when no rules file says so."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from ..errors import InputError, listed
from .book import RuleBook
from .deck_files import DeckFile
from .grids import Grid, text_grid
from .headers import Schema, column_name
from .layouts import Layout
from .text_files import decode_file
from .workbooks import SUFFIXES, open_workbook

# A name and one other column could be any list.
_FEWEST_HEADINGS = 3


def decks_in(path: Path, book: RuleBook) -> tuple[dict[str, DeckFile], list[str]]:
    """Where each deck lies in the file, and then the sheets with cards that no deck takes.

    Each deck is to be read in the way that `book`'s own table was.
    """
    game = book.game
    layouts = {deck: book.layouts.get(deck) or Layout(deck) for deck in game.decks}
    schemas = {deck: Schema(game.columns[deck], layouts[deck]) for deck in game.decks}
    workbook = open_workbook(path) if path.suffix.lower() in SUFFIXES else None
    sheets: dict[str, str | None] = {
        deck: sheet
        for sheet in (workbook.sheets if workbook else ())
        for deck, layout in layouts.items()
        if column_name(sheet) == column_name(layout.sheet or deck)
    }
    if workbook:
        others = [sheet for sheet in workbook.visible if sheet not in sheets.values()]
        fitting = {
            s: list(_fitting({d: workbook.grid(s) for d in schemas}, schemas)) for s in others
        }
    else:
        grids = {
            deck: text_grid(
                str(path), decode_file(path, layouts[deck].encoding)[0], schema.count_headings
            )
            for deck, schema in schemas.items()
        }
        fitting = {"": list(_fitting(grids, schemas))}
    unnamed = [sheet for sheet in fitting if fitting[sheet]]
    if not sheets:
        if len(unnamed) != 1:
            raise InputError(_unplaced(path, book, unnamed))
        sheet = unnamed.pop()
        sheets = dict.fromkeys(_chosen(path, sheet, fitting[sheet], layouts), sheet or None)
    files = {
        deck: DeckFile(path, replace(layouts[deck], file=path.name, sheet=sheet))
        for deck, sheet in sheets.items()
    }
    return files, unnamed


def _fitting(grids: Mapping[str, Grid], schemas: Mapping[str, Schema]) -> Iterator[str]:
    """The decks that have enough of a table's headings, and as many of them as any other has."""
    known = {deck: schema.best_header(grids[deck])[0] for deck, schema in schemas.items()}
    for deck, schema in schemas.items():
        if known[deck] >= max(min(_FEWEST_HEADINGS, len(schema.columns)), 2, *known.values()):
            yield deck


def _chosen(path: Path, sheet: str, fitting: list[str], layouts: Mapping[str, Layout]) -> list[str]:
    """One deck, with any others that picked their rows from the same table before."""
    first = layouts[fitting[0]]
    if first.where:
        place = first.file, first.sheet
        return [d for d, each in layouts.items() if each.where and (each.file, each.sheet) == place]
    name = column_name(f"{path.stem} {sheet}")
    named = [deck for deck in layouts if column_name(deck) in name]
    chosen = [deck for deck in fitting if deck in named] or named or fitting
    if len(chosen) > 1:
        raise InputError(
            f"{path} could hold the {listed(chosen, 'or the')}. Put the deck's name in the file's "
            f'name, as in "{chosen[0]} {path.name}".'
        )
    return chosen


def _unplaced(path: Path, book: RuleBook, sheets: list[str]) -> str:
    decks = listed(book.game.decks) or "none"
    if sheets:
        return (
            f"{path} has cards on the sheets {listed(map(repr, sheets))}. "
            f"Name each sheet after its deck: {decks}."
        )
    return (
        f"{path} has no table with the columns of a deck of {book.game.title}, whose decks are: "
        f"{decks}. `init` writes each with its headings."
    )
