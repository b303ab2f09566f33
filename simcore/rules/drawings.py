"""A rule value that a designer draws in a text file, such as a board."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError, refuse
from .text_files import read_text
from .values import Value


class DrawingError(Exception):
    """What is wrong with a drawing: a (line, column, problem) for each fault, counted from 1."""

    def __init__(self, *faults: tuple[int, int, str]) -> None:
        super().__init__(*faults)
        self.faults = faults


class _FileText(str):
    """A drawing's text, which remembers its file so that a later error can name it."""

    file: Path


@dataclass(frozen=True, kw_only=True)
class Drawing(Value):
    """A value that is drawn in a file. Users give the file's name, and we keep its text.

    `read(text, players)` makes the field's record or raises DrawingError. `describe(record)` says
    in a few words what was drawn.
    """

    read: Callable[[str, int], Any]
    describe: Callable[[Any], str]

    @property
    def allowed(self) -> str:
        return "the name of a text file"

    def parse(self, given: object) -> str:
        return self.parse_in(Path(), given)

    def parse_in(self, folder: Path, given: object) -> str:
        if not isinstance(given, str) or not given.strip() or "\0" in given:
            raise InputError(f"must be {self.allowed}, not {given!r}.")
        # No file's name has a line break and every text that we keep does, so both can be given.
        if "\n" in given:
            return given
        try:
            content = read_text(folder / given)
        except InputError as error:
            raise InputError(f"must be {self.allowed}. {error}") from None
        text = _FileText(content if content.endswith("\n") else f"{content}\n")
        text.file = folder / given
        return text

    def drawn(self, name: str, text: Any, players: int) -> Any:
        where, record, problems = getattr(text, "file", name), None, []
        try:
            record = self.read(text, players)
        except DrawingError as error:
            for line, column, why in error.faults:
                problems.append(f"{where}, line {line}, column {column}: {why}")
        refuse(problems)
        return record


def drawing(description: str, default: str, **details: Any) -> Any:
    """`default` and any `cases` name files in the game's `data` folder."""
    return Drawing(description=description, default=default, **details)
