"""What the commands print. Every cell is plain text, so that no name is read as markup."""

import json
import math
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import filterfalse
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Table as RichTable
from rich.text import Text

from .document import Document
from .streams import was_logged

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
    table = RichTable(box=None, pad_edge=False, padding=(0, 1))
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
    print(json.dumps(_as_json(document), indent=1))


def _as_json(item: Any) -> Any:
    if callable(item):
        return _as_json(item())
    if isinstance(item, Mapping):
        return {key: _as_json(value) for key, value in item.items()}
    if isinstance(item, list | tuple):
        return [_as_json(value) for value in item]
    return None if isinstance(item, float) and math.isnan(item) else item


def print_document(document: Document) -> None:
    """The briefs stand where a report has its scorecard, if it has one."""
    say(document.title, "bold")
    say(document.subtitle)
    is_first = document.overview_leads or not document.scorecard
    if is_first:
        say(document.overview)
    for brief in document.briefs:
        if brief.rows:
            say()
            print_table(brief.columns, brief.rows, numeric=not brief.prose)
    say()
    if not is_first:
        say(document.overview)
    for place, point in enumerate(document.listed, start=1):
        say(f"{place}. {point.title or point.text}", "bold" if point.title else "")
        if point.title:
            say(point.text, indent=3)
        for badge in point.badges:
            say(f"{badge.label}: {badge.detail}", indent=3)
    for note in *document.asides, *document.notes:
        say(note)
    for warning in filterfalse(was_logged, document.warnings):
        say()
        say(warning, "yellow")
    say()
    for line in document.footer:
        say(line)
