"""The projects that one server holds, and the two processes that work for them."""

import hashlib
from contextlib import suppress
from pathlib import Path

from ...simcore.errors import InputError
from ...simcore.registry import game_names
from . import stored
from .folders import HOME, Folders
from .project import Project
from .stored import PROJECT_FILE, ProjectFile
from .worker import Worker


class Workbench:
    """The open projects, with a worker for edits (`quick`) and one for questions (`slow`).

    Questions have a process of their own, so that cancelling one can end that process.
    """

    def __init__(self, folders: Folders) -> None:
        self.folders, self.quick, self.slow = folders, Worker(), Worker()
        self._projects: dict[str, Project] = {}

    def open(self, given: str) -> Project:
        source = self.folders.checked(given)
        if source not in self._projects:
            home, file = home_of(source), ProjectFile(source=source)
            if (home / PROJECT_FILE).exists():
                file = stored.read(ProjectFile, home / PROJECT_FILE).model_copy(
                    update={"source": source}
                )
            self._projects[source] = Project(file, home, self.folders, self.quick, self.slow)
        return self._projects[source]

    def recent(self) -> list[ProjectFile]:
        """The saved projects whose rules can still be opened, the latest first."""
        paths = sorted(Path(HOME).glob(f"*/{PROJECT_FILE}"), key=lambda p: -p.stat().st_mtime)
        found = []
        for path in paths:
            with suppress(InputError):
                file = stored.read(ProjectFile, path)
                self.folders.checked(file.source)
                found.append(file)
        return found

    def close(self) -> None:
        self.quick.stop()
        self.slow.stop()
        for project in self._projects.values():
            project.close()


def home_of(source: str) -> Path:
    if source in game_names():
        return Path(HOME, source)
    name = stored.folder_name(Path(source).resolve().stem)
    return Path(HOME, f"{name}-{hashlib.sha256(source.encode()).hexdigest()[:4]}")
