"""What the commands print. Every cell is plain text, so that no name is read as markup."""

import json
import math
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ..statistics.wording import shown

# When the output goes to a file or a pipe, nothing has to fit a window.
_UNBOUNDED_WIDTH = 400
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def _console() -> Console:
    return Console(width=None if sys.stdout.isatty() else _UNBOUNDED_WIDTH, highlight=False)


def _plain(text: str, style: str = "") -> Text:
    return Text(_CONTROLS.sub(" ", text), style)


def say(text: str = "", style: str = "", indent: int = 0) -> None:
    if sys.stdout.isatty() and indent:
        _console().print(Padding(_plain(text, style), (0, 0, 0, indent), expand=False))
    else:
        lines = (" " * indent + line for line in text.split("\n"))
        _console().print(_plain("\n".join(lines), style), soft_wrap=not sys.stdout.isatty())


def print_table(
    columns: Sequence[str], rows: Iterable[Sequence[str]], numeric: bool = False
) -> None:
    table = Table(box=None, pad_edge=False, padding=(0, 1))
    for place, column in enumerate(columns):
        table.add_column(
            _plain(column), justify="right" if numeric and place else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*map(_plain, row))
    console = _console()
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def print_json(document: Any) -> None:
    print(json.dumps(_without_nan(document), indent=1))


def _without_nan(item: Any) -> Any:
    if isinstance(item, Mapping):
        return {key: _without_nan(value) for key, value in item.items()}
    if isinstance(item, list | tuple):
        return [_without_nan(value) for value in item]
    return None if isinstance(item, float) and math.isnan(item) else item


def print_games(games: Sequence[Mapping[str, Any]], with_weights: bool) -> None:
    for game in games:
        say(f"{game['name']}: {game['description']}", "bold")
        modes = [
            (
                mode["name"],
                f"{_stretch(mode['players'], '-')} (default {mode['default_players']})",
                mode["description"] + f" Roles: {', '.join(mode['roles'])}." * bool(mode["roles"]),
            )
            for mode in game["modes"]
        ]
        print_table(("Mode", "Players", ""), modes)
        print_table(("Strategy", ""), game["strategies"].items())
        if with_weights:
            weights = game["weights"].items()
            rows = ((name, f"{each['default']:g}", each["description"]) for name, each in weights)
            print_table(("Weight", "balanced", ""), rows)
        say()


def _stretch(numbers: Sequence[int], joint: str) -> str:
    return joint.join(map(str, dict.fromkeys((numbers[0], numbers[-1]))))


def print_values(values: Mapping[str, Mapping[str, Any]], decks: Iterable[str]) -> None:
    def cells(path: str) -> tuple[str, str, str]:
        value, plausible = values[path], values[path]["plausible"] or []
        source = value["source"]
        if len(set(plausible)) > 1 and value["step"]:
            source += f" (plausibly {_stretch(plausible, ' to ')})"
        return path, shown(value["value"]), source

    def deck_of(path: str) -> str | None:
        return next((deck for deck in decks if path.startswith(f"{deck}.")), None)

    for deck, grouped in groupby(values, deck_of):
        paths = list(grouped)
        if deck is None:
            rows = ((*cells(p), values[p]["allowed"], values[p]["description"]) for p in paths)
            print_table(("Path", "Value", "Source", "Range", "Description"), rows)
        else:
            columns = {path.rpartition(".")[2]: values[path] for path in paths}
            meanings = (
                (f"{deck}.*.{c}", v["allowed"], v["description"]) for c, v in columns.items()
            )
            print_table(("Column", "Range", "Description"), meanings)
            print_table(("Path", "Value", "Source"), map(cells, paths))
        say()


def print_replay(told: Mapping[str, Any], title: str, round_word: str) -> None:
    variant = f", variant {told['variant']} ({told['label']})" if "variant" in told else ""
    say(f"{title}, game {told['game']}{variant}", "bold")
    for seat in told["seats"]:
        role = f", {seat['role']}" if seat["role"] else ""
        say(f"Player {seat['seat']}: {seat['strategy']}{role}", indent=2)
    for number, steps in groupby(told["steps"], lambda step: step["round"]):
        say()
        say(f"{round_word.capitalize()} {number}" if number else "Set-up", "bold")
        for step in steps:
            say(step["text"], indent=2)
