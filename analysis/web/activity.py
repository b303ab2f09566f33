"""One kind of work for the page, of which only the latest request counts."""

from collections.abc import Awaitable, Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from nicegui import background_tasks

from ...simcore.errors import InputError
from ..runner.events import Progress
from .worker import Call, Doing, Line, TaskCancelledError, TaskError, Worker

P = ParamSpec("P")
R = TypeVar("R")


class Activity:
    """`begin` cancels the work in hand, and starts the new work once that has stopped.

    So any number of quick requests leave one task. `changed` is called whenever there is
    something new to show.
    """

    def __init__(self, worker: Worker, changed: Callable[[], None]) -> None:
        self._worker, self._changed = worker, changed
        self._next: Callable[[], Awaitable[None]] | None = None
        self._call: Call[Any] | None = None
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
        if self._call:
            self._call.cancel(within)

    async def run(
        self, task: Callable[Concatenate[Line, P], R], *arguments: P.args, **named: P.kwargs
    ) -> R:
        """For the work that `begin` was given."""
        self._call = call = self._worker.start(self._hear, task, *arguments, **named)
        try:
            return await call.result()
        finally:
            self._call, self.doing = None, ""

    def _hear(self, news: object) -> None:
        if isinstance(news, Doing):
            self.doing = news.text or self.doing
        elif isinstance(news, Progress):
            self.progress, self.doing = news, self.doing if self.progress else ""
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
