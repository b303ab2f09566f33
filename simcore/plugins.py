"""A designer's own Python file, which holds a game or a strategy."""

import hashlib
import linecache
import os
import sys
import traceback
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import ModuleType

from .errors import InputError
from .outline import Stored
from .rules.text_files import read_text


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
        return _run(self)


def read_plugin(path: str | os.PathLike[str]) -> Plugin:
    return Plugin(Path(path).resolve(), read_text(Path(path)))


@cache
def _run(plugin: Plugin) -> ModuleType:
    # Named by its contents, so that an edited file is a new module even within one process.
    module, path = ModuleType(f"tippingpoint_plugin_{plugin.sha256[:16]}"), str(plugin.path)
    module.__file__ = path
    sys.modules[module.__name__] = module
    linecache.cache[path] = len(plugin.source), None, plugin.source.splitlines(True), path
    try:
        exec(compile(plugin.source, path, "exec", dont_inherit=True), vars(module))
    except SyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: {error.msg}.") from None
    except Exception as error:
        frames = [at for at in traceback.extract_tb(error.__traceback__) if at.filename == path]
        where = f"{path}, line {frames[-1].lineno}" if frames else path
        raise InputError(f"{where}: {type(error).__name__}: {error}") from None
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
