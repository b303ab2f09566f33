"""A warm process that carries out tasks, so that a crash or an endless loop spares the page."""

import asyncio
import itertools
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from ...simcore.errors import InputError, RunError

log = logging.getLogger(__name__)
P = ParamSpec("P")
R = TypeVar("R")

# How long a task may be silent before it counts as stuck: as a rule, and while it compiles.
TIMEOUT_SECONDS, LONG_TIMEOUT_SECONDS = 30.0, 900.0
_TICK_SECONDS = 0.25
_SLOW_SECONDS = 0.6
_DIED = (
    "The process that plays the games stopped unexpectedly. If that happens again, "
    "`tippingpoint verify-game` may find the cause."
)


class TaskError(Exception):
    """A task gave no result. The message is for the user."""


class TaskCancelledError(Exception):
    pass


@dataclass(frozen=True)
class _Timeout:
    seconds: float


@dataclass(frozen=True)
class _End:
    result: Any = None
    error: Exception | None = None


class Channel:
    """How a task sends news to the page, and learns that it has been cancelled.

    News that is a string says what the task is doing.
    """

    def __init__(self, send: Callable[[object], None], timeout: float) -> None:
        self.send, self._timeout = send, timeout
        self._cancelled: Future[None] = Future()

    def on_cancel(self, stop: Callable[[], None]) -> None:
        """`stop` is called at once if the task is cancelled already."""
        self._cancelled.add_done_callback(lambda _: stop())

    def cancel(self) -> None:
        self._cancelled.cancel()

    def leave_if_cancelled(self) -> None:
        if self._cancelled.cancelled():
            raise CancelledError

    @contextmanager
    def long_timeout(self) -> Iterator[None]:
        """Allow the block to be silent for as long as compiling may take."""
        self.send(_Timeout(LONG_TIMEOUT_SECONDS))
        try:
            yield
        finally:
            self.send(_Timeout(self._timeout))

    @contextmanager
    def slowly(self, doing: str) -> Iterator[None]:
        """Allow a long silence, and tell the page what the block is `doing` if it proves slow."""
        announcement = threading.Timer(_SLOW_SECONDS, self.send, [doing])
        announcement.start()
        try:
            with self.long_timeout():
                yield
        finally:
            if announcement.finished.is_set():
                self.send("")
            announcement.cancel()


class Task(Generic[R]):
    """A task that a worker was given. `listener` hears what it sends, until it is cancelled."""

    def __init__(self, worker: "Worker", number: int, listener: Callable[[Any], None]) -> None:
        self._worker, self._number, self._listener = worker, number, listener
        self._end: asyncio.Future[_End] = asyncio.get_running_loop().create_future()
        # A new process has its libraries to load first.
        self._timeout, self._silence = LONG_TIMEOUT_SECONDS, 0.0
        self._is_cancelled = False

    def cancel(self, within: float | None = None) -> None:
        """With `within`, the whole worker is stopped if the task takes more seconds than that."""
        if not self._is_cancelled:
            self._is_cancelled = True
            if not self._end.done():
                self._worker.post(self._number, None)
            if within is not None:
                self._timeout, self._silence = within, 0.0

    async def result(self) -> R:
        """Raises TaskError or TaskCancelledError, and only once the task has really ended."""
        while not self._end.done():
            await asyncio.wait([self._end], timeout=_TICK_SECONDS)
            # Counted in ticks, so that a laptop's sleep is no silence.
            self._silence += _TICK_SECONDS
            if self._silence > self._timeout and not self._end.done():
                self._worker.stop(
                    f"Nothing happened for {self._timeout:g} seconds, so the games were stopped. "
                    "Look for an endless loop in your own rules or strategy."
                )
        end = self._end.result()
        if self._is_cancelled:
            raise TaskCancelledError
        if end.error:
            raise end.error
        result: R = end.result
        return result

    def hear(self, news: object) -> None:
        self._silence = 0.0
        if isinstance(news, _End):
            self._end.set_result(news)
        elif isinstance(news, _Timeout):
            self._timeout = news.seconds
        elif not self._is_cancelled:
            self._listener(news)


class Worker:
    """A process for tasks. It starts with the first one, and starts again if it has stopped."""

    def __init__(self, timeout: float = TIMEOUT_SECONDS) -> None:
        self._timeout = timeout
        self._process: multiprocessing.process.BaseProcess | None = None
        self._tasks: dict[int, Task[Any]] = {}
        self._numbers = itertools.count()

    def start(
        self,
        listener: Callable[[Any], None],
        function: Callable[Concatenate[Channel, P], R],
        *arguments: P.args,
        **named: P.kwargs,
    ) -> Task[R]:
        if self._process is None:
            self._launch()
        number = next(self._numbers)
        task = self._tasks[number] = Task[R](self, number, listener)
        self.post(number, (function, arguments, named))
        return task

    def post(self, number: int, order: object) -> None:
        """Send the process a function and its arguments to call, or None to cancel that task."""
        # From a thread, since a stuck process reads nothing. If it has died, `_listen` says so.
        self._sender.submit(self._pipe.send, (number, order))

    def stop(self, reason: str = _DIED) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.join()
            self._sender.shutdown(wait=False, cancel_futures=True)
        while self._tasks:
            self._tasks.popitem()[1].hear(_End(error=TaskError(reason)))

    def _launch(self) -> None:
        context, loop = multiprocessing.get_context("spawn"), asyncio.get_running_loop()
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, self._timeout), daemon=True)
        self._process.start()
        theirs.close()
        self._sender = ThreadPoolExecutor(1)
        arguments = loop, self._process, self._pipe
        threading.Thread(target=self._listen, args=arguments, daemon=True).start()

    def _listen(self, loop: asyncio.AbstractEventLoop, process: object, pipe: Any) -> None:
        # The loop is closed if the workbench is being shut down.
        with pipe, suppress(RuntimeError):
            with suppress(EOFError, OSError):
                while True:
                    loop.call_soon_threadsafe(self._deliver, *pipe.recv())
            loop.call_soon_threadsafe(lambda: self.stop() if self._process is process else None)

    def _deliver(self, number: int, news: object) -> None:
        if task := self._tasks.get(number):
            if isinstance(news, _End):
                del self._tasks[number]
            task.hear(news)


def _serve(pipe: Any, timeout: float) -> None:
    """The process itself. It lives for as long as the workbench holds the pipe's other end."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What is logged about the rules is on the page, and need not be printed after every edit.
    package = logging.getLogger(__name__.partition(".")[0])
    package.addHandler(logging.NullHandler())
    package.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    channels: dict[int, Channel] = {}
    sending = threading.Lock()

    def send(number: int, news: object) -> None:
        with sending, suppress(OSError):
            pipe.send((number, news))

    def work(number: int, task: Callable[..., Any], given: Any, named: Any) -> None:
        send(number, _Timeout(timeout))
        end = _ending(lambda: task(channels[number], *given, **named))
        del channels[number]
        send(number, end)

    with suppress(EOFError, OSError):
        while True:
            number, order = pipe.recv()
            if order:
                channels[number] = Channel(partial(send, number), timeout)
                threading.Thread(target=work, args=(number, *order), daemon=True).start()
            elif channel := channels.get(number):
                channel.cancel()
    os._exit(0)


def _ending(task: Callable[[], Any]) -> _End:
    try:
        return _End(task())
    except CancelledError:
        return _End(error=TaskCancelledError())
    except (InputError, RunError, OSError) as error:
        return _End(error=TaskError(str(error)))
    except BaseException as error:
        log.exception("A task of the workbench failed.")
        return _End(error=TaskError(f"{type(error).__name__}: {error}"))
