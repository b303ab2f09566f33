"""One kind of work for the page, of which only the latest request counts."""

from collections.abc import Awaitable, Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from nicegui import background_tasks

from ...simcore.errors import InputError
from ..runner.events import Progress
from .worker import Channel, Task, TaskCancelledError, TaskError, Worker

P = ParamSpec("P")
R = TypeVar("R")


class Activity:
    """One kind of work, such as measuring, with its progress and its last error.

    `begin` cancels the work in hand, and starts the new work once that has stopped. So any number
    of quick requests leave one task. `changed` is called whenever there is something new to show.
    """

    def __init__(self, worker: Worker, changed: Callable[[], None]) -> None:
        self._worker, self._changed = worker, changed
        self._next: Callable[[], Awaitable[None]] | None = None
        self._task: Task[Any] | None = None
        self.is_busy = self.was_cancelled = False
        self.doing = self.error = ""
        self.progress: Progress | None = None
        self.on_news: Callable[[Any], None] = lambda news: None

    def begin(self, work: Callable[[], Awaitable[None]]) -> None:
        self.cancel()
        self._next, self.error, self.progress = work, "", None
        if not self.is_busy:
            self.is_busy = True
            background_tasks.create(self._keep_up(), name="activity")
        self._changed()

    def cancel(self, within: float | None = None) -> None:
        self._next = None
        if self._task:
            self._task.cancel(within)

    async def run(
        self, function: Callable[Concatenate[Channel, P], R], *arguments: P.args, **named: P.kwargs
    ) -> R:
        """Call `function` in the worker. Only work that was given to `begin` may do so."""
        self._task = task = self._worker.start(self._hear, function, *arguments, **named)
        try:
            return await task.result()
        finally:
            self._task, self.doing = None, ""

    def _hear(self, news: object) -> None:
        if isinstance(news, str):
            self.doing, self.progress = news, None
        elif isinstance(news, Progress):
            self.progress = news
        else:
            self.on_news(news)
        self._changed()

    async def _keep_up(self) -> None:
        try:
            while work := self._next:
                self._next, self.was_cancelled = None, False
                try:
                    await work()
                except TaskCancelledError:
                    self.was_cancelled = True
                except (TaskError, InputError, OSError) as error:
                    self.error = str(error)
        finally:
            self.is_busy, self.progress = False, None
            self._changed()
