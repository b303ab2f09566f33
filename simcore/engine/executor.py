"""Spreading games over threads. Results come back in order, whatever the threads or chunks."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

from loky import cpu_count

from ..errors import InputError
from ..usercode.plain import is_plain
from .stopping import Cancelled, Stop, obey

T = TypeVar("T")

# Memory grows with a chunk, so only quick games on a few threads get the larger one.
LARGEST_CHUNK, LARGEST_QUICK_CHUNK = 4096, 16_384
_QUICK_CHUNK_SECONDS, _QUICK_GAMES_AT_ONCE = 0.1, 2 * LARGEST_QUICK_CHUNK
MOST_THREADS = 1024
_WAKING_SECONDS = 0.1
# On Windows a thread's clock moves only this often, so a quicker job may read as taking no time.
_TICK_SECONDS = 1 / 64
# Two jobs in one process would otherwise each compile what the other is compiling.
_COMPILING = threading.Lock()

Work = Callable[[range], T]
# Hands over some games, and returns a function that waits for the result and its CPU seconds.
Start = Callable[[Work[Any], range], Callable[[], tuple[Any, float]]]


class Compiled(Protocol):
    def warm_up(self) -> None: ...


def thread_count(asked: int | None) -> int:
    if asked is None:
        # Unlike os.cpu_count, it respects a container's quota and the process's affinity.
        return int(cpu_count())
    if not 1 <= asked <= MOST_THREADS:
        raise InputError(f"The number of threads must be from 1 to {MOST_THREADS}, not {asked}.")
    return asked


class Executor:
    """Whoever plays the games: here, `workers` threads of this machine.

    Setting `cancelled` drops the games that are being played, and raises Cancelled.
    """

    is_remote = False
    # Short enough for a lively progress bar, long enough to hide Python's share.
    job_seconds = 0.25
    chunks_in_a_job = 1

    def __init__(self, workers: int, cancelled: threading.Event | None = None) -> None:
        self.workers, self._cancelled = workers, cancelled or threading.Event()

    @property
    def cores(self) -> int:
        return min(self.workers, thread_count(None))

    def job_size(self, seconds_a_game: float) -> int:
        rate = 1 / max(seconds_a_game, 1e-9)
        quick = min(rate * _QUICK_CHUNK_SECONDS, _QUICK_GAMES_AT_ONCE / self.workers)
        chunk = min(max(quick, LARGEST_CHUNK), LARGEST_QUICK_CHUNK)
        return max(1, int(min(chunk * self.chunks_in_a_job, rate * self.job_seconds)))

    def prepare(self, work: Compiled) -> None:
        """Compile now, so that timing and progress cover only the games."""
        with _COMPILING:
            work.warm_up()

    @contextmanager
    def running(self) -> Iterator[Start]:
        """Leaving the block drops the games that are still being played."""
        if is_plain():
            # A debugger follows only this thread.
            yield lambda work, games: partial(timed, work, games)
            return
        stop = Stop()
        pool = ThreadPoolExecutor(self.workers, initializer=obey, initargs=(stop,))
        try:
            yield lambda work, games: partial(
                _awaited, pool.submit(timed, work, games), self._cancelled
            )
        finally:
            stop.asked = True
            pool.shutdown(cancel_futures=True)

    def close(self) -> None:
        pass


def _awaited(future: Future[T], cancelled: threading.Event) -> T:
    # An endless wait sleeps through Ctrl-C on Windows, and wherever polars has set its handler.
    while not future.done():
        if cancelled.is_set():
            raise Cancelled
        wait([future], _WAKING_SECONDS)
    return future.result()


def as_executor(executor: Executor | int) -> Executor:
    return Executor(executor) if isinstance(executor, int) else executor


def timed(work: Work[T], games: range) -> tuple[T, float]:
    elapsed = stopwatch()
    return work(games), elapsed()


def stopwatch() -> Callable[[], float]:
    """Gives this thread's CPU seconds from now. The wall clock corrects a tick that comes early."""
    cpu, wall = time.thread_time(), time.perf_counter()
    return lambda: min(time.thread_time() - cpu, time.perf_counter() - wall)


def pieces(games: range, size: int = LARGEST_CHUNK) -> Iterator[range]:
    return (games[first : first + size] for first in range(0, len(games), size))


@dataclass(frozen=True)
class Done(Generic[T]):
    work: Work[T]
    games: range
    result: T
    seconds: float


def in_order(
    jobs: Iterable[tuple[Work[T], range]], executor: Executor
) -> Generator[Done[T], None, None]:
    """Do each job. Only a few are taken from `jobs` ahead of the results."""
    running: deque[tuple[Work[T], range, Callable[[], tuple[T, float]]]] = deque()

    def oldest() -> Done[T]:
        work, games, result = running.popleft()
        return Done(work, games, *result())

    with executor.running() as start:
        for work, games in jobs:
            running.append((work, games, start(work, games)))
            while len(running) >= 2 * executor.workers:
                yield oldest()
        while running:
            yield oldest()


def in_chunks(
    work: Work[T], games: range, executor: Executor | int, chunk_size: int | None = None
) -> Generator[T, None, None]:
    """Yield `work` for each chunk of `games`. Unless fixed, chunks are sized by their speed."""
    executor, size = as_executor(executor), chunk_size or 1

    def jobs() -> Iterator[tuple[Work[T], range]]:
        waiting = games
        while waiting:
            chunk, waiting = waiting[:size], waiting[size:]
            yield work, chunk

    with closing(in_order(jobs(), executor)) as results:
        for done in results:
            measured = max(done.seconds, _TICK_SECONDS) / len(done.games)
            # No game is taken to be so quick that the next job would more than double.
            size = chunk_size or executor.job_size(max(measured, executor.job_seconds / (2 * size)))
            yield done.result
