"""Which file each deck comes from, and which files beside it look like a deck but are not read."""

import logging
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ..contract.game import Game
from ..errors import InputError, find, fold, listed
from .grids import Grid, text_grid
from .headers import Schema, column_name
from .layouts import DECKS, WORKBOOK, Layout
from .tables import CardTable, read_cells
from .text_files import WINDOWS_1252, assumed_encoding, decode_file
from .workbooks import SUFFIXES, Workbook, open_workbook

log = logging.getLogger(__name__)

READABLE = (".csv", ".tsv", *SUFFIXES)
_OTHER_SPREADSHEETS = (".xlsb", ".numbers")
_MOST_SHEETS_SEARCHED = 20


class DeckFile(NamedTuple):
    path: Path
    layout: Layout


def look_alikes(folder: Path, stems: Iterable[str]) -> list[Path]:
    """The spreadsheets in `folder` that have one of these names."""
    wanted, kinds = set(map(column_name, stems)), READABLE + _OTHER_SPREADSHEETS
    try:
        files = [file for file in folder.iterdir() if file.suffix.lower() in kinds]
    except OSError:
        return []
    # Excel's lock files start with ~$, and the ones that macOS adds with a dot.
    return sorted(f for f in files if f.name[0] not in "~." and column_name(f.stem) in wanted)


class DeckReader:
    """Reads the decks of one rule set, opening each workbook once."""

    def __init__(self) -> None:
        self._workbooks: dict[Path, Workbook] = {}
        self._sheets_read: set[tuple[Path, str]] = set()
        self._files_read: set[Path] = set()

    def has_read(self, path: Path) -> bool:
        # Not by name, since macOS and Windows ignore letter case.
        return path.exists() and any(map(path.samefile, self._files_read))

    def read(self, game: Game, deck: str, file: DeckFile) -> CardTable:
        path, schema = file.path, Schema(game.columns[deck], file.layout)
        try:
            grid = self._grid(path, schema, game.decks)
        except InputError as error:
            others = look_alikes(path.parent, [deck, path.stem])
            if not others or not str(error).startswith("Cannot read"):
                raise
            hint = f'For {others[0]}, give its name under [{DECKS}]: {deck} = "{others[0].name}".'
            raise InputError(f"{error} {hint}") from None
        self._files_read.add(path)
        # What may have been lost in reading the file may be the cause of a problem.
        try:
            table = read_cells(grid, schema)
        except InputError as error:
            raise InputError("\n".join([str(error), *grid.cautions])) from None
        if table.problems:
            table.problems += grid.cautions
        return table

    def _grid(self, path: Path, schema: Schema, decks: Collection[str]) -> Grid:
        kind, layout = path.suffix.lower(), schema.layout
        if kind in _OTHER_SPREADSHEETS:
            raise InputError(f"{path} cannot be read. Save it as .xlsx or as CSV.")
        if kind in SUFFIXES and (workbook := self._open(path)):
            sheet = _choose_sheet(workbook, schema, decks)
            self._sheets_read.add((path, sheet))
            return workbook.grid(sheet)
        if kind not in SUFFIXES and layout.sheet is not None:
            raise InputError(f"{layout.deck}, under [{DECKS}], names a sheet, but {path} has none.")
        text, encoding = decode_file(path, layout.encoding)
        grid = text_grid(str(path), text, schema.count_headings)
        if encoding == WINDOWS_1252 and not layout.encoding:
            grid.cautions.append(
                f"{assumed_encoding(path, text)} If that is wrong, save it as CSV UTF-8 or name "
                f"its encoding. For Cyrillic, {layout.advice(encoding='cp1251')}"
            )
        return grid

    def _open(self, path: Path) -> Workbook | None:
        if path not in self._workbooks and (workbook := open_workbook(path)):
            self._workbooks[path] = workbook
            locks = f"~${path.name}", f".~lock.{path.name}#"
            if any(path.with_name(lock).exists() for lock in locks):
                log.info("%s seems to be open. Only what has been saved is read.", path)
        return self._workbooks.get(path)

    def unread(
        self, game: Game, folders: Iterable[Path], sources: Mapping[str, DeckFile]
    ) -> Iterator[str]:
        """A sentence for each file or sheet that the user may believe to be in play."""
        unused: dict[str, list[str]] = {}
        for deck in game.decks:
            source = sources.get(deck)
            stems = [deck, *([source.path.stem] if source else [])]
            stems += [game.plugin.path.stem] if game.plugin else []
            near = [*folders, *([source.path.parent] if source else [])]
            for folder in {folder.resolve(): folder for folder in reversed(near)}.values():
                usual = [folder / WORKBOOK] if (folder / WORKBOOK).exists() else []
                for file in dict.fromkeys(look_alikes(folder, stems) + usual):
                    if not self.has_read(file):
                        unused.setdefault(str(file), []).append(deck)
            for path, workbook in self._workbooks.items():
                for sheet in workbook.sheets:
                    if column_name(sheet) == deck and (path, sheet) not in self._sheets_read:
                        unused.setdefault(f"{path}, sheet {sheet},", []).append(deck)
        for place, decks in unused.items():
            used = {sources[d].path.name if d in sources else "the game itself": 0 for d in decks}
            yield (
                f"{place} is not read: {decks[0] if len(decks) == 1 else 'every deck'} comes from "
                f"{listed(used, 'or') if len(used) < 3 else 'another file'}. To use it, name it "
                f"under [{DECKS}] in the rules file; otherwise move or rename it."
            )


def _choose_sheet(workbook: Workbook, schema: Schema, decks: Collection[str]) -> str:
    """The one named, or else the one with the deck's name, or else the only one with cards."""
    layout = schema.layout
    if layout.sheet is not None:
        return find(layout.sheet, workbook.sheets, f"sheet in {workbook.path}")
    called = [sheet for sheet in workbook.sheets if column_name(sheet) == fold(layout.deck)]
    fitting = called or [sheet for sheet in workbook.visible if column_name(sheet) not in decks]
    if not called and 1 < len(fitting) <= _MOST_SHEETS_SEARCHED:
        headers = {sheet: schema.best_header(workbook.grid(sheet)) for sheet in fitting}
        filled = [sheet for sheet, (_, row) in headers.items() if row]
        fitting = [sheet for sheet, (known, _) in headers.items() if known > 1] or filled
    if len(fitting) != 1:
        raise InputError(
            f"{workbook.path} has {'more than one' if called else 'no'} sheet called "
            f"{layout.deck!r}. Its sheets are {listed(map(repr, workbook.sheets))}. Rename one, "
            f"or {layout.advice(sheet='NAME')}"
        )
    return fitting[0]
