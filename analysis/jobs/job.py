"""Carrying out a request: in this thread until it is done, or as a job in the background."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from pathlib import Path

from ...simcore.engine.stopping import Cancelled
from ...simcore.runs.run import Run as StoredRun
from ...strategies.learned.cache import USUAL_REPORT
from ..experiments.shared.learning import STEPS
from ..experiments.shared.procedure import carry_out
from ..experiments.shared.tables import over_tables
from ..runner.events import Done, Event, Monitor, Progress, Provisional, Stage, Warned
from ..runner.request import Request
from ..runner.runner import Resumed, Runner
from ..storage.request import has_request
from .progress import on_terminal
from .registry import procedure_of
from .results import Experiment, Run


def perform(request: Request, monitor: Monitor, resumed: Resumed | None = None) -> Run | Experiment:
    """Also reports the progress of any training that `-s learned` brings about."""

    def report(training: int, of: int, share: float) -> None:
        monitor.emit(Progress(int(STEPS * share), STEPS, "steps"))

    before = USUAL_REPORT.set(report)
    try:
        return _perform(request, monitor, resumed)
    finally:
        USUAL_REPORT.reset(before)


def _perform(request: Request, monitor: Monitor, resumed: Resumed | None) -> Run | Experiment:
    procedure, runner = procedure_of(request.command), Runner(request, monitor, resumed)
    # A run that is resumed is known by its manifest, and has one table.
    is_known = resumed and request.out and not has_request(Path(request.out))
    if not (is_known or procedure.plays_all_tables) and len(runner.seatings) > 1:
        procedure = over_tables(procedure)
    played = carry_out(procedure, request, runner)
    return Run.of(played) if isinstance(played, StoredRun) else Experiment.of(played)


def wait_for(request: Request, resumed: Resumed | None = None) -> Run | Experiment:
    """In this thread, so that Ctrl-C and a debugger reach it, with a progress bar."""
    with on_terminal() as monitor:
        return perform(request, monitor, resumed)


class Job:
    """A request that is being carried out in a thread of its own."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self._monitor = Monitor(self._post, provisional=True)
        self._future: Future[Run | Experiment] = Future()
        self._unread: list[Event] = []
        self._news = threading.Condition()
        threading.Thread(target=self._work, daemon=True).start()

    def events(self) -> Iterator[Event]:
        """For one reader, up to `Done`. A slow one misses only outdated progress and results."""
        while True:
            with self._news:
                self._news.wait_for(lambda: self._unread)
                event = (
                    self._unread[0] if isinstance(self._unread[0], Done) else self._unread.pop(0)
                )
            yield event
            if isinstance(event, Done):
                return

    def cancel(self) -> None:
        """From any thread. As after Ctrl-C, the finished games are kept and `resume` goes on.

        Compiling cannot be interrupted, so a job that is compiling stops after that.
        """
        self._monitor.cancelled.set()

    def result(self, timeout: float | None = None) -> Run | Experiment:
        """Raises whatever the job did, or CancelledError."""
        return self._future.result(timeout)

    def _work(self) -> None:
        log, warnings = logging.getLogger(__name__.partition(".")[0]), _Forwarder(self._post)
        log.addHandler(warnings)
        try:
            self._future.set_result(perform(self.request, self._monitor))
        except Cancelled:
            self._future.cancel()
        except BaseException as error:
            self._future.set_exception(error)
        finally:
            log.removeHandler(warnings)
            self._post(Done())

    def _post(self, event: Event) -> None:
        with self._news:
            if isinstance(event, Progress | Provisional):
                self._unread = [each for each in self._unread if type(each) is not type(event)]
            self._unread.append(event)
            self._news.notify_all()


class _Forwarder(logging.Handler):
    """Turns what is logged in the thread that made it into events."""

    def __init__(self, post: Callable[[Event], None]) -> None:
        super().__init__()
        self._post, self._thread = post, threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            kind = Warned if record.levelno >= logging.WARNING else Stage
            self._post(kind(record.getMessage()))


def start(request: Request) -> Job:
    return Job(request)
