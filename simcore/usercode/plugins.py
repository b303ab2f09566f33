"""A designer's own Python file, which holds a game or a strategy."""

import ast
import builtins
import hashlib
import linecache
import os
import sys
import traceback
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from ..compiled.fingerprint import TOOLCHAIN
from ..contract.outline import Stored
from ..errors import InputError
from ..rules.text_files import read_text


@dataclass(frozen=True)
class Plugin:
    """A file as it was when read, with those `beside` it that it imports. `path` is absolute."""

    path: Path
    source: str = field(repr=False)
    beside: tuple["Plugin", ...] = field(default=(), repr=False)

    @property
    def sha256(self) -> str:
        parts = self.source, *(each.sha256 for each in self.beside)
        return hashlib.sha256("".join(parts).encode()).hexdigest()

    @property
    def files(self) -> list["Plugin"]:
        return [self, *(file for each in self.beside for file in each.files)]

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


def read_plugin(path: str | os.PathLike[str]) -> Plugin:
    return _read(Path(path).resolve(), ())


def _read(path: Path, importers: tuple[Path, ...]) -> Plugin:
    if path in importers:
        names = " imports ".join(each.name for each in (*importers[importers.index(path) :], path))
        raise InputError(f"{path.parent}: these files import each other in a loop: {names}.")
    source = read_text(path)
    files = (path.with_name(f"{name}.py") for name in _imported(source))
    beside = (_read(file, (*importers, path)) for file in files if file != path and file.is_file())
    return Plugin(path, source, tuple(beside))


def _imported(source: str) -> list[str]:
    """The modules that it imports, apart from those that a file beside it may not stand in for."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):
        return []
    names = {each.name for node in nodes if isinstance(node, ast.Import) for each in node.names}
    names |= {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
    kept = {*sys.stdlib_module_names, *TOOLCHAIN, "tippingpoint"}
    return sorted(name for name in names - kept if name.isidentifier())


def _builtins_for(plugin: Plugin) -> dict[str, Any]:
    """Its `import` finds the modules beside it as they were read, and leaves sys.path alone."""
    beside = {each.path.stem: each for each in plugin.beside}

    def import_module(name: str, *given: Any, **named: Any) -> ModuleType:
        return beside[name].module if name in beside else __import__(name, *given, **named)

    return vars(builtins) | {"__import__": import_module}


@cache
def _run(plugin: Plugin) -> ModuleType:
    # Named by its contents, so that an edited file is a new module even within one process.
    module, path = ModuleType(f"tippingpoint_plugin_{plugin.sha256[:16]}"), str(plugin.path)
    vars(module).update(__file__=path, __plugin__=plugin)
    if plugin.beside:
        vars(module)["__builtins__"] = _builtins_for(plugin)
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
    """A file's path and checksum. Its code is not stored, since opening a run must not run any."""

    path: str
    sha256: str

    @classmethod
    def of(cls, plugin: Plugin | None) -> "StoredPlugin | None":
        return cls(path=str(plugin.path), sha256=plugin.sha256) if plugin else None

    def unchanged(self) -> Plugin:
        plugin = read_plugin(self.path)
        # Release 0.2.0 took the checksum of the one file alone.
        if self.sha256 not in (plugin.sha256, replace(plugin, beside=()).sha256):
            others = " or a file that it imports" if plugin.beside else ""
            raise InputError(
                f"{self.path}{others} has changed since these games were played, so they would "
                "now go differently. The report still works; to play them again, restore that file."
            )
        return plugin


def first_paragraph(documented: object) -> str:
    """Of the docstring of a designer's file or function, as one line."""
    return " ".join((getattr(documented, "__doc__", "") or "").strip().partition("\n\n")[0].split())
