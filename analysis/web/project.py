"""One game on the workbench: its draft, and all that has been worked out from it.

Every tab that shows the project shares this one object.
"""

import asyncio
import logging
import shutil
import time
import uuid
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from nicegui import Event, background_tasks
from watchfiles import awatch

from ...simcore.errors import InputError
from ...simcore.rules.deck_files import READABLE
from . import stored
from .activity import Activity
from .folders import Folders, Found, folder_of
from .stored import Draft, ProjectFile, Version
from .tasks import games, live, questions, versions
from .tasks.sheet import Cell, Sheet
from .tasks.sides import Inputs
from .worker import Worker

log = logging.getLogger(__name__)

_WATCHED = ".toml", ".py", ".txt", ".npz", *READABLE
_MOST_UNDONE, _MOST_ANSWERS = 200, 30
# Edits of one value that follow each other as closely as this, as in a drag, are undone together.
_ONE_GESTURE_SECONDS = 0.7
_SAVING_SECONDS, _CANCELLING_SECONDS = 0.5, 5.0
_SHEET_PARTS = {"base", "before", "houses", "decks", "mode", "players", "table"}


class Project:
    """One game's edits, undo history, results and answers.

    `result` is the last good one, and `is_current` says whether it is of the draft as it is.
    `by_table` has a result for each table, by label, while the page plays them all.
    """

    def __init__(
        self, file: ProjectFile, home: Path, folders: Folders, quick: Worker, slow: Worker
    ) -> None:
        self.source, self.draft, self.answers = file.source, file.draft, list(file.answers)
        self.home, self.changed = home, Event[[]]()
        self.folders = folders
        self._revision, self._opened = time.time_ns(), ""
        self._past: list[Draft] = []
        self._future: list[Draft] = []
        self._last_edit: tuple[tuple[str, ...], float] = (), 0.0
        self._described: object = None
        self._compared: object = None
        self._watched: Inputs | None = None
        self._scratch = home / stored.SCRATCH / uuid.uuid4().hex[:8]
        self._saving: asyncio.TimerHandle | None = None

        self.found = Found([], {}, [])
        self.sheet: Sheet | None = None
        self.problems: dict[str, str] = {}
        self.result: live.Result | None = None
        self.is_current = False
        self.by_table: dict[str, live.Result | None] = {}
        self.versions = self._read_versions()
        self.side_by_side: versions.SideBySide | None = None
        self.question_details: questions.QuestionDetails | None = None
        self.search = games.Search()
        self.matches: games.Matches | None = None
        self.replay: games.Replay | None = None
        self.play_state: games.PlayState | None = None

        emit = self.changed.emit
        self.measuring, self.comparing = Activity(quick, emit), Activity(quick, emit)
        self.watching, self.playing = Activity(quick, emit), Activity(quick, emit)
        self.asking, self._quick = Activity(slow, emit), quick
        background_tasks.create(self._follow_files(), name="files")
        self.save()
        self.measure()

    @property
    def inputs(self) -> Inputs:
        return Inputs(self.source, self.home, self.draft, self._revision, self._opened)

    @property
    def _to_describe(self) -> object:
        return self._revision, self.draft.model_dump(include=_SHEET_PARTS)

    def value_of(self, cell: Cell) -> str:
        return self.draft.changes.get(cell.path, self.draft.changes.get(cell.whole, cell.value))

    def set_values(self, values: Mapping[str, str]) -> None:
        changes, cells = dict(self.draft.changes), self.sheet.cells if self.sheet else {}
        for path, given in values.items():
            changes.pop(path, None)
            for seat in [each for each in changes if each in cells and cells[each].whole == path]:
                del changes[seat]
            # Just after a reset, the sheet still shows values that the rules no longer have.
            cell = cells.get(path) if self._described == self._to_describe else None
            if cell is None or given.strip() != changes.get(cell.whole, cell.value):
                changes[path] = given.strip()
        paths, when = self._last_edit
        is_one_gesture = paths == tuple(values) and time.monotonic() - when < _ONE_GESTURE_SECONDS
        if changes != self.draft.changes:
            self.edit(changes=changes)
            if is_one_gesture:
                self._past.pop()
            self._last_edit = tuple(values), time.monotonic()

    def edit(self, **parts: Any) -> None:
        if (draft := self.draft.model_copy(update=parts)) != self.draft:
            self._past, self._future = [*self._past[-_MOST_UNDONE:], self.draft], []
            self._move_to(draft)

    def start_from(self, base: str, before: str) -> None:
        """Drop every edit."""
        self.edit(base=base, before=before, houses=(), decks={}, changes={})

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        if self._past:
            self._future.append(self.draft)
            self._move_to(self._past.pop())

    def redo(self) -> None:
        if self._future:
            self._past.append(self.draft)
            self._move_to(self._future.pop())

    def accept_files(self) -> None:
        """Compare with the designer's files as they are now."""
        self._opened, self._described = "", None
        self.measure()

    def _move_to(self, draft: Draft) -> None:
        self.draft, self._last_edit = draft, ((), 0.0)
        self._saving = self._saving or asyncio.get_running_loop().call_later(
            _SAVING_SECONDS, self.save
        )
        self.measure()

    def close(self) -> None:
        if self._saving:
            self.save()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def save(self) -> None:
        self._saving = None
        file = ProjectFile(source=self.source, draft=self.draft, answers=tuple(self.answers))
        try:
            stored.write(file, self.home / stored.PROJECT_FILE)
        except OSError as error:
            log.warning("Cannot keep your edits in %s: %s.", self.home, error.strerror)

    def measure(self) -> None:
        self.is_current = False
        self.measuring.begin(self._measure)

    async def _measure(self) -> None:
        wanted = self._to_describe
        if self._described != wanted or not self.sheet:
            self.sheet = await self.measuring.run(live.describe, self.inputs)
            self._described, self._opened = wanted, self.sheet.opened
            self.found = self.folders.search(self.sheet.game)
            self.changed.emit()
        changes = self.sheet.renamed(self.draft.changes)
        self.draft = self.draft.model_copy(update={"changes": changes})
        inputs, sheet, self.by_table = self.inputs, self.sheet, {}
        self.measuring.on_news = self._show
        result = await self.measuring.run(live.measure, inputs, self._new_scratch())
        if isinstance(result, live.Problems):
            self.problems = result.by_path
            return
        self._show(result)
        if self.draft.every_count:
            tables = sheet.every_table
            self.by_table = dict.fromkeys(tables) | {sheet.label: result}
            for label, parts in tables.items():
                if label != sheet.label:
                    await self._measure_table(label, inputs.with_draft(**parts))

    async def _measure_table(self, label: str, inputs: Inputs) -> None:
        self.measuring.on_news = lambda so_far: self.by_table.update({label: so_far})
        result = await self.measuring.run(live.measure, inputs, self._new_scratch())
        if isinstance(result, live.Problems):
            raise InputError(f"At the table {label!r}: {min(result.by_path.values())}")
        self.by_table[label] = result

    def _show(self, result: live.Result) -> None:
        self.result, self.is_current, self.problems = result, True, {}

    def _new_scratch(self) -> Path:
        """A folder for the next games. Of the earlier ones, only the result's is still needed."""
        scratch, kept = self._scratch, self.result and self.result.folder
        for folder in scratch.glob("live-*"):
            if not kept or folder.name != kept.name:
                shutil.rmtree(folder, ignore_errors=True)
        return scratch / f"live-{uuid.uuid4().hex[:8]}"

    async def _follow_files(self) -> None:
        def matters(_: object, name: str) -> bool:
            path = Path(name)
            return path.suffix.lower() in _WATCHED and path.name[0] not in "~."

        folders = await asyncio.to_thread(self.folders.searched)
        if Path(self.source).exists():
            folders.append(folder_of(self.source))
        async for _ in awatch(
            *folders, watch_filter=matters, recursive=False, ignore_permission_denied=True
        ):
            self.reread()

    def reread(self) -> None:
        self._revision = time.time_ns()
        self.measure()

    def _read_versions(self) -> dict[str, Version]:
        """By folder, the oldest first."""
        found = {}
        for file in self.home.glob(f"{stored.VERSIONS}/*/{stored.VERSION_FILE}"):
            try:
                found[file.parent.as_posix()] = stored.read(Version, file)
            except InputError as error:
                log.warning("%s", error)
        return dict(sorted(found.items(), key=lambda each: each[1].saved))

    async def keep(self, version: Version) -> None:
        if not version.name:
            raise InputError("Give the version a name.")
        if version.name in (each.name for each in self.versions.values()):
            raise InputError(f"There is a version called {version.name!r}. Choose another name.")
        folder = await self._write(self.inputs, stored.VERSIONS, version.name)
        stored.write(version, folder / stored.VERSION_FILE)
        self.versions = self._read_versions()
        self.changed.emit()

    async def export(self, folder: str | None, xlsx: bool) -> Path:
        """The version in `folder`, or else the draft."""
        inputs, name = self.inputs, "draft"
        if folder:
            draft = Draft(base=folder, mode=self.draft.mode, players=self.draft.players, table="")
            inputs, name = replace(inputs, draft=draft), self.versions[folder].name
        return await self._write(inputs, stored.EXPORTS, name, xlsx)

    async def _write(self, inputs: Inputs, subfolder: str, name: str, xlsx: bool = False) -> Path:
        folder = stored.unused(self.home / subfolder / stored.folder_name(name))
        return await self._quick.start(
            lambda _: None, versions.write_folder, inputs, folder, xlsx
        ).result()

    def compare_versions(self) -> None:
        """Does nothing if the last comparison still holds, or is under way."""
        inputs = self.inputs.with_draft(base="", houses=(), decks={}, changes={}, every_count=False)
        folders = list(self.versions)

        async def compare() -> None:
            out = self._scratch / "versions"
            shutil.rmtree(out, ignore_errors=True)
            self.side_by_side = await self.comparing.run(
                versions.side_by_side, inputs, folders, out
            )

        if folders and self._compared != (inputs, folders):
            self._compared, self.side_by_side = (inputs, folders), None
            self.comparing.begin(compare)

    def ask(self, details: questions.QuestionDetails) -> None:
        async def work() -> None:
            name = f"{time.strftime('%Y%m%d-%H%M%S')}-{details.question}"
            out = stored.unused(self.home / stored.REPORTS / name)
            answer = await self.asking.run(questions.answer, self.inputs, details, out)
            self.answers = [answer, *self.answers][:_MOST_ANSWERS]
            self.save()

        self.question_details = details
        self.asking.begin(work)

    def stop_asking(self) -> None:
        self.asking.cancel(within=_CANCELLING_SECONDS)

    def watch(self, game: int) -> None:
        self._watched = self.inputs
        self.watching.begin(partial(self._tell, game))

    def keep_watching(self) -> None:
        """Tell the game again if the rules have changed since."""
        if self._watched != self.inputs:
            self.matches = None
            self.watch(self.replay.game if self.replay else 0)

    def find(self, search: games.Search) -> None:
        async def work() -> None:
            if not (self.is_current and self.result and self.result.folder):
                raise InputError("Games can be searched once the results under Tweak are final.")
            self.matches = await self.watching.run(games.find, self.result.folder, search)
            if self.matches.games:
                await self._tell(next(iter(self.matches.games)))

        if self._watched != self.inputs:
            self.replay = None
        self.search, self.matches, self._watched = search, None, self.inputs
        self.watching.begin(work)

    async def _tell(self, game: int) -> None:
        self.replay = await self.watching.run(games.tell, self.inputs, game)

    def sit(self, request: games.PlayRequest) -> None:
        async def work() -> None:
            self.play_state = await self.playing.run(games.sit, request)

        self.playing.begin(work)
