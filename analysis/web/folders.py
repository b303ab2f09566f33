"""The folders that the workbench was given, and what a designer has in them. No file is run."""

import ast
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ...simcore.errors import InputError, listed
from ...simcore.files import user_path
from ...simcore.registry import game_names
from ...simcore.rules.rules_files import RULES_FILE
from ...simcore.rules.text_files import read_text

HOME = "workbench"
_UNSEARCHED = HOME, "runs", "venv", "node_modules", "site-packages"
_DEEPEST, _MOST_FOLDERS, _LARGEST_FILE = 3, 300, 200_000
_GAME_FILE = re.compile(r"^GAME\b.*=", re.M)
_RULES_FILE = re.compile(r"^\s*(game|extends)\s*=", re.M)
_STRATEGY_FILE = re.compile(r"^\s*(\[weights\]|base\s*=)", re.M)
_STRATEGY_FUNCTION = re.compile(
    r"^def ([a-zA-Z]\w*)\(\s*state\b[^,]*,\s*rules\b[^,]*,\s*action\b", re.M
)
_HOUSE_RULE = re.compile(r"^(?:from|import) tippingpoint\.simcore\.house\b(.*)", re.M)


@dataclass(frozen=True)
class Found:
    """The designer's files, as they are typed in a command. `houses` has their descriptions."""

    rules: list[str]
    houses: dict[str, str]
    strategies: list[str]


class Folders:
    """The current folder, and that of the rules which were named on the command line."""

    def __init__(self, source: str | None) -> None:
        self.roots = [Path.cwd().resolve()]
        if source and source not in game_names():
            self.roots.append(folder_of(source).resolve())

    def holds(self, path: Path) -> bool:
        return any(path.resolve().is_relative_to(root) for root in self.roots)

    def checked(self, given: str) -> str:
        """A built-in game's name as it is, and a path in its usual form."""
        if given in game_names():
            return given
        if not os.path.exists(user_path(given)):  # noqa: PTH110 (Path.exists can raise)
            raise InputError(f"There is no file or folder called {given!r}.")
        if not self.holds(user_path(given)):
            raise InputError(
                f"{given} is outside {listed(dict.fromkeys(self.roots))}, and the workbench "
                "opens nothing else. Stop it, and give that path to `tippingpoint serve`."
            )
        return typed(user_path(given))

    def search(self, game: str = "") -> Found:
        """Find rules and strategies, and the house rules that are for the built-in `game`."""
        found, package = Found([], {}, []), game.replace("-", "_")
        for path in self._files():
            if path.suffix == ".npz":
                found.strategies.append(typed(path))
                continue
            with suppress(InputError, OSError):
                text = read_text(path) if path.stat().st_size < _LARGEST_FILE else ""
                if path.suffix == ".toml":
                    if _STRATEGY_FILE.search(text):
                        found.strategies.append(typed(path))
                    elif _RULES_FILE.search(text):
                        found.rules.append(typed(path))
                elif _GAME_FILE.search(text):
                    found.rules.append(typed(path))
                elif house := _HOUSE_RULE.search(text):
                    if package and package in house[1]:
                        found.houses[typed(path)] = _description(text)
                else:
                    names = _STRATEGY_FUNCTION.findall(text)
                    found.strategies.extend(f"{typed(path)}:{name}" for name in names)
        return found

    def searched(self) -> list[Path]:
        """The folders in which files are looked for, the nearest first."""
        return list(islice(self._walk(), _MOST_FOLDERS))

    def _walk(self) -> Iterator[Path]:
        level, seen = list(dict.fromkeys(reversed(self.roots))), set[Path]()
        for _ in range(_DEEPEST + 1):
            seen.update(level)
            yield from level
            level = [
                path
                for folder in level
                for path in _listing(folder)
                if path.name not in _UNSEARCHED and path not in seen
                if os.path.isdir(path) and not path.is_symlink()  # noqa: PTH112 (is_dir can raise)
            ]

    def _files(self) -> Iterator[Path]:
        for folder in self.searched():
            for path in _listing(folder):
                if path.suffix in (".py", ".toml", ".npz") and self.holds(path):
                    yield path


def folder_of(source: str) -> Path:
    path = user_path(source)
    return path if path.is_dir() else path.parent


def typed(path: Path) -> str:
    """The path as it is typed in a command, where a rules.toml is named by its folder."""
    path = Path(os.path.normpath(path.parent if path.name == RULES_FILE else path))
    with suppress(ValueError):
        path = path.relative_to(Path.cwd())
    text = path.as_posix()
    return f"./{text}" if text.casefold().replace("_", "-") in game_names() else text


def _listing(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if path.name[0] not in "._~")
    return []


def _description(source: str) -> str:
    with suppress(SyntaxError, ValueError):
        return " ".join((ast.get_docstring(ast.parse(source)) or "").partition("\n\n")[0].split())
    return ""
