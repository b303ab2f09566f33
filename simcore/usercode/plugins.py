"""A designer's own Python file, which holds a game or a strategy."""

import hashlib
import linecache
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import ModuleType

from ..contract.outline import Stored
from ..errors import InputError
from ..rules.text_files import read_text


@dataclass(frozen=True)
class Plugin:
    """A file as it was when read. `path` is absolute."""

    path: Path
    source: str = field(repr=False)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.source.encode()).hexdigest()

    @property
    def module(self) -> ModuleType:
        # A debugger shows these lines, and the file may have changed since it was read.
        path = str(self.path)
        linecache.cache[path] = len(self.source), None, self.source.splitlines(True), path
        module = _run(self)
        sys.modules[module.__name__] = module
        return module

    def quote(self, line: int) -> str:
        """The file's name and the line's number, and below them its text."""
        text = "".join(self.source.split("\n")[line - 1 : line]).strip()
        return f"{self.path}, line {line}:\n    {text}"


_inspector: ContextVar[Callable[[Plugin], None]] = ContextVar("inspector", default=lambda _: None)


@contextmanager
def inspected_by(inspect: Callable[[Plugin], None]) -> Iterator[None]:
    """Show `inspect` each plug-in that is read in this block, before any of it runs."""
    token = _inspector.set(inspect)
    try:
        yield
    finally:
        _inspector.reset(token)


def read_plugin(path: str | os.PathLike[str]) -> Plugin:
    plugin = Plugin(Path(path).resolve(), read_text(Path(path)))
    _inspector.get()(plugin)
    return plugin


@cache
def _run(plugin: Plugin) -> ModuleType:
    # Named by its contents, so that an edited file is a new module even within one process.
    module, path = ModuleType(f"tippingpoint_plugin_{plugin.sha256[:16]}"), str(plugin.path)
    vars(module).update(__file__=path, __plugin__=plugin)
    sys.modules[module.__name__] = module
    try:
        exec(compile(plugin.source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [at.lineno for at in frames if at.filename == path]
        reason = f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.filename == path:
            lines, reason = [error.lineno], f"This is not valid Python: {error.msg}."
        elif isinstance(error, InputError):
            reason = str(error)
        place = plugin.quote(lines[-1]) if lines and lines[-1] else f"{path}:"
        raise InputError(f"{place}\n{reason}") from None
    return module


class StoredPlugin(Stored):
    """Only its whereabouts and checksum: opening a folder must never run code that it holds."""

    path: str
    sha256: str

    @classmethod
    def of(cls, plugin: Plugin | None) -> "StoredPlugin | None":
        return cls(path=str(plugin.path), sha256=plugin.sha256) if plugin else None

    def unchanged(self) -> Plugin:
        plugin = read_plugin(self.path)
        if plugin.sha256 != self.sha256:
            raise InputError(
                f"{self.path} has changed since these games were played, so they would now go "
                "differently. The report still works; to play them again, restore that file."
            )
        return plugin
