"""Spreading games over threads. Results come back in order, whatever the threads or chunks."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from .errors import InputError

T = TypeVar("T")

FIRST_CHUNK = 64
LARGEST_CHUNK = 4096
# Short enough for a lively progress bar and a prompt Ctrl-C, long enough to hide Python's share.
CHUNK_SECONDS = 0.25
MOST_THREADS = 1024


def thread_count(asked: int | None) -> int:
    if asked is None:
        available = getattr(os, "sched_getaffinity", None)
        return len(available(0)) if available else os.cpu_count() or 1
    if not 1 <= asked <= MOST_THREADS:
        raise InputError(f"The number of threads must be from 1 to {MOST_THREADS}, not {asked}.")
    return asked


def in_chunks(
    work: Callable[[range], T], games: range, threads: int, chunk_size: int | None = None
) -> Generator[T, None, None]:
    """Yield `work` for each chunk of `games`. Unless fixed, chunks are sized by their speed."""

    def timed(chunk: range) -> tuple[T, float]:
        began = time.perf_counter()
        result = work(chunk)
        return result, len(chunk) / max(time.perf_counter() - began, 1e-6)

    size, waiting = chunk_size or FIRST_CHUNK, games
    running: deque[Future[tuple[T, float]]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        while waiting or running:
            while waiting and len(running) < 2 * threads:
                running.append(pool.submit(timed, waiting[:size]))
                waiting = waiting[size:]
            result, games_a_second = running.popleft().result()
            size = chunk_size or max(1, min(LARGEST_CHUNK, int(games_a_second * CHUNK_SECONDS)))
            yield result
    finally:
        pool.shutdown(cancel_futures=True)
