"""What a job says as it goes, and how it is told to stop."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...simcore.engine.stopping import Cancelled
from ..statistics.measured import Measured

_PROVISIONAL_SECONDS = 0.2
# Of the time, at most, that copying the totals so far may take from playing.
_PROVISIONAL_SHARE = 0.1


@dataclass(frozen=True)
class Stage:
    """What the job has turned to, as a sentence."""

    text: str


@dataclass(frozen=True)
class Progress:
    """Work done, of the `total` in this stretch of work. A job may have several stretches."""

    done: int
    total: int
    unit: str = "games"


@dataclass(frozen=True)
class Provisional:
    """The arms being played, with their totals so far. They carry estimates, and no verdict."""

    arms: Sequence[Measured]


@dataclass(frozen=True)
class Warned:
    text: str


@dataclass(frozen=True)
class Done:
    """The last event, whether the job finished, failed or was cancelled."""


Event = Stage | Progress | Provisional | Warned | Done


class Monitor:
    """A job's line to its `listener`. Any thread may set `cancelled`."""

    def __init__(
        self, listener: Callable[[Event], None] = lambda event: None, provisional: bool = False
    ) -> None:
        self._listener, self.cancelled = listener, threading.Event()
        self._next_provisional = 0.0 if provisional else math.inf

    @property
    def awaits_first_totals(self) -> bool:
        return not self._next_provisional

    def emit(self, event: Event) -> None:
        if self.cancelled.is_set():
            raise Cancelled
        self._listener(event)

    def offer(self, arms_so_far: Callable[[], Sequence[Measured]]) -> None:
        """Send provisional results, if they are wanted and due."""
        if (began := time.monotonic()) >= self._next_provisional:
            self.emit(Provisional(arms_so_far()))
            spent = time.monotonic() - began
            self._next_provisional = began + max(_PROVISIONAL_SECONDS, spent / _PROVISIONAL_SHARE)
