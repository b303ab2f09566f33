"""Making Ctrl-C prompt where games are played, and making it wait where they are saved."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ..compiled.records import Record


class Stop(Record):
    """Compiled code cannot be interrupted, so it looks here as it goes."""

    asked: bool


class Cancelled(KeyboardInterrupt):
    """Another thread asked for the work to stop. It leaves all that Ctrl-C would."""


_thread = threading.local()


def obey(stop: Stop) -> None:
    """From now on, `stop` ends whatever games this thread is playing."""
    _thread.stop = stop


def current_stop() -> Stop:
    return getattr(_thread, "stop", None) or Stop()


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C until the block is done."""
    usual = signal.getsignal(signal.SIGINT)
    if usual is None or threading.current_thread() is not threading.main_thread():
        yield
        return
    held = []
    signal.signal(signal.SIGINT, lambda number, frame: held.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if held:
            signal.raise_signal(signal.SIGINT)
