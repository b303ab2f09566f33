"""The listener that shows a job's events on stderr, with a bar on a terminal or in a notebook."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bar

from ...simcore.usercode.plain import is_plain
from ..runner.events import Event, Monitor, Progress, Stage

log = logging.getLogger(__name__)
_REDRAW_SECONDS = 0.2


class ProgressBar:
    def __init__(self) -> None:
        self._bar: Bar | None = None
        self._last = Progress(0, 0)

    def __call__(self, event: Event) -> None:
        if isinstance(event, Stage):
            self.close()
            log.info("%s", event.text)
        elif isinstance(event, Progress):
            self.show(event)

    def show(self, progress: Progress) -> None:
        if progress.total != self._last.total or progress.done < self._last.done:
            self.close()
        self._last = progress
        if self._bar is None:
            self._bar = Bar(
                TextColumn("{task.completed:,} of {task.total:,} " + progress.unit),
                BarColumn(),
                TextColumn("{task.fields[rate]:,.0f} a second"),
                TimeRemainingColumn(),
                console=Console(stderr=True),
                transient=True,
                disable=is_plain() or not sys.stderr.isatty(),
            )
            self._bar.add_task("", total=progress.total, completed=progress.done, rate=0)
            self._bar.start()
        (task,) = self._bar.tasks
        self._bar.update(task.id, completed=progress.done, rate=task.speed or 0)
        if progress.done >= progress.total:
            self.close()

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None


class NotebookBar(ProgressBar):
    """The browser's own bar. rich's would need ipywidgets, which few notebooks have."""

    def __init__(self) -> None:
        self._output: Any = None
        self._drawn = 0.0

    def show(self, progress: Progress) -> None:
        if time.monotonic() - self._drawn > _REDRAW_SECONDS:
            self._drawn = time.monotonic()
            text = f"{progress.done:,} of {progress.total:,} {progress.unit}"
            bar = f'<progress value="{progress.done}" max="{progress.total}"></progress> {text}'
            self._draw({"text/html": bar, "text/plain": text})

    def close(self) -> None:
        if self._output:
            self._draw({"text/html": "", "text/plain": ""})

    def _draw(self, content: dict[str, str]) -> None:
        if self._output:
            self._output.update(content, raw=True)
        else:
            display = import_module("IPython.display").display
            self._output = display(content, raw=True, display_id=True)


@contextmanager
def on_terminal() -> Iterator[Monitor]:
    with closing(NotebookBar() if Console().is_jupyter else ProgressBar()) as bar:
        yield Monitor(bar)
