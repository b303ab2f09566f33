"""Which file each deck comes from, and which files beside it look like a deck but are not read."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ..contract.game import Game
from ..errors import InputError, find, fold, listed, suggest
from .headers import column_name
from .tables import CardTable, read_cells, read_table
from .text_files import read_text
from .workbooks import SUFFIXES, Workbook

log = logging.getLogger(__name__)

DECKS = "decks"
WORKBOOK = "cards.xlsx"
READABLE = (".csv", ".tsv", *SUFFIXES)
_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")


class DeckFile(NamedTuple):
    path: Path
    sheet: str | None = None


def named_file(folder: Path, written: object) -> DeckFile:
    """From a line under [decks]."""
    given = written if isinstance(written, dict) else {"file": written}
    for key in given:
        if key not in ("file", "sheet"):
            raise InputError(f"has no key called {key!r}. {suggest(key, ('file', 'sheet'))}")
    file, sheet = given.get("file"), given.get("sheet")
    if not isinstance(file, str) or not file.strip() or "\0" in file:
        raise InputError(
            f'must name a file, as in "cards.csv" or {{ file = "{WORKBOOK}", sheet = "Sheet1" }}.'
        )
    if sheet is not None and Path(file).suffix.lower() not in SUFFIXES:
        raise InputError(f"names a sheet, but {file} is no .xlsx workbook.")
    return DeckFile(folder / file, None if sheet is None else str(sheet))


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
        path, kind = file.path, file.path.suffix.lower()
        if kind in _OTHER_SPREADSHEETS and not _is_text(path):
            raise InputError(f"{path} cannot be read. Save it as .xlsx or as CSV.")
        try:
            if kind in SUFFIXES and not _is_text(path):
                workbook = self._open(path)
                sheet = _choose_sheet(workbook, deck, file.sheet, game.decks)
                self._sheets_read.add((path, sheet))
                table = read_cells(workbook.grid(sheet), game.columns[deck])
            else:
                table = read_table(str(path), read_text(path), game.columns[deck])
        except InputError as error:
            others = look_alikes(path.parent, [deck, path.stem])
            if not others or not str(error).startswith("Cannot read"):
                raise
            hint = f'For {others[0]}, give its name under [{DECKS}]: {deck} = "{others[0].name}".'
            raise InputError(f"{error} {hint}") from None
        self._files_read.add(path)
        return table

    def _open(self, path: Path) -> Workbook:
        if path not in self._workbooks:
            self._workbooks[path] = Workbook(path)
            locks = f"~${path.name}", f".~lock.{path.name}#"
            if any(path.with_name(lock).exists() for lock in locks):
                log.info("%s seems to be open. Only what has been saved is read.", path)
        return self._workbooks[path]

    def unread(
        self, game: Game, folders: Iterable[Path], sources: Mapping[str, DeckFile]
    ) -> Iterator[str]:
        """A sentence for each file or sheet that the user may believe to be in play."""
        rivals: dict[str, list[str]] = {}
        for deck in game.decks:
            source = sources.get(deck)
            stems = [deck, *([source.path.stem] if source else [])]
            stems += [game.plugin.path.stem] if game.plugin else []
            near = [*folders, *([source.path.parent] if source else [])]
            for folder in {folder.resolve(): folder for folder in reversed(near)}.values():
                usual = [folder / WORKBOOK] * (folder / WORKBOOK).exists()
                for file in dict.fromkeys(look_alikes(folder, stems) + usual):
                    if not self.has_read(file):
                        rivals.setdefault(str(file), []).append(deck)
            for path, workbook in self._workbooks.items():
                for sheet in workbook.sheets:
                    if column_name(sheet) == deck and (path, sheet) not in self._sheets_read:
                        rivals.setdefault(f"{path}, sheet {sheet},", []).append(deck)
        for rival, decks in rivals.items():
            used = {sources[d].path.name if d in sources else "the game itself": 0 for d in decks}
            yield (
                f"{rival} is not read: {decks[0] if len(decks) == 1 else 'every deck'} comes from "
                f"{listed(used, 'or') if len(used) < 3 else 'another file'}. To use it, name it "
                f"under [{DECKS}] in the rules file; otherwise move or rename it."
            )


def _is_text(path: Path) -> bool:
    """Some programs give delimited text a workbook's extension."""
    try:
        return not read_text(path).startswith("PK") and not path.name.startswith("~$")
    except InputError:
        return False


def _choose_sheet(workbook: Workbook, deck: str, named: str | None, decks: Iterable[str]) -> str:
    if named is not None:
        return find(named, workbook.sheets, f"sheet in {workbook.path}")
    fitting = [sheet for sheet in workbook.sheets if column_name(sheet) == fold(deck)]
    if not fitting and len(workbook.visible) == 1:
        fitting = [sheet for sheet in workbook.visible if column_name(sheet) not in decks]
    if len(fitting) != 1:
        raise InputError(
            f"{workbook.path} has {'more than one' if fitting else 'no'} sheet called {deck!r}. "
            f"Its sheets are {listed(map(repr, workbook.sheets))}. Rename one, or write "
            f'{deck} = {{ file = "{workbook.path.name}", sheet = "NAME" }} under [{DECKS}].'
        )
    return fitting[0]
