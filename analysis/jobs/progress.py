"""The listener that shows a job's events on stderr. The bar appears only on a terminal."""

import logging
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from rich.console import Console
from rich.progress import BarColumn, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bar

from ...simcore.usercode.plain import is_plain
from ..runner.events import Event, Monitor, Progress, Stage

log = logging.getLogger(__name__)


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
                TextColumn("{task.completed:,} of {task.total:,} games"),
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


@contextmanager
def on_terminal() -> Iterator[Monitor]:
    with closing(ProgressBar()) as bar:
        yield Monitor(bar)
