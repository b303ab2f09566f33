"""A Dask cluster in the place of this machine's threads."""

import asyncio
import logging
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from ....simcore.engine.executor import Compiled, Executor, Start
from ....simcore.errors import InputError
from ....simcore.runs.folders import SetbackError
from ....simcore.version import code_version
from .serialization import open_answer, serialize

log = logging.getLogger(__name__)
CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 20
# Once games are under way, long enough for a machine to start its worker again.
NEXT_WORKER_SECONDS = 120
_RECOUNT_SECONDS, _LONGEST_PATIENCE = 2, 60


def _task() -> Callable[..., Any]:
    """Nested, so that it is sent whole: a worker that lacks this package can still say so."""

    def task(wanted: str, payload: bytes = b"", start: int = 0, stop: int = 0) -> Any:
        """The worker's version, if it is not the one wanted."""
        try:
            from tippingpoint.simcore.version import code_version as own_version
        except ImportError:
            return "no tippingpoint, or an earlier one"
        if own_version() != wanted:
            return own_version()
        if not payload:
            return None
        from tippingpoint.analysis.runner.cluster.serialization import serve

        return serve(payload, range(start, stop))

    return task


def _refusal(worker: str, version: str) -> str:
    return (
        f"{worker} has {version}, but this is {code_version()}, so it might play other games. "
        "Install the same on every machine, and start their workers again."
    )


class Cluster(Executor):
    """Dask hands a lost worker's games to another, and a game goes the same way anywhere."""

    is_remote = True
    # A job must be worth its journey.
    job_seconds = 0.5
    chunks_in_a_job = 8

    def __init__(self, address: str) -> None:
        super().__init__(1)
        self._address, self._task = address, _task()
        self._last_sent: tuple[object, bytes] = None, b""
        self._client = _connect(address)
        try:
            self._await_workers(FIRST_WORKER_SECONDS)
            with self._over_the_network():
                versions = self._client.run(self._task, code_version(), on_error="ignore")
            for worker, version in versions.items():
                if version:
                    raise InputError(_refusal(f"The worker at {worker}", version))
        except BaseException as error:
            self.close()
            if isinstance(error, SetbackError):
                raise InputError(str(error)) from None
            raise

    @property
    def cores(self) -> int:
        return self.workers

    def prepare(self, work: Compiled) -> None:
        waits = [self._start(work, range(0), worker) for worker in self._threads]
        for wait in waits:
            wait()

    @contextmanager
    def running(self) -> Iterator[Start]:
        # Dask drops the jobs that nobody is waiting for any more.
        yield self._start

    def close(self) -> None:
        # If the scheduler is gone, Dask logs a traceback that says no more than our own error.
        dask_log = logging.getLogger("distributed.client")
        was_disabled, dask_log.disabled = dask_log.disabled, True
        try:
            with suppress(OSError):
                self._client.close(timeout=1)
        finally:
            dask_log.disabled = was_disabled

    def _start(
        self, work: object, games: range, worker: str | None = None
    ) -> Callable[[], tuple[Any, float]]:
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            self._await_workers(NEXT_WORKER_SECONDS)
        if work is not self._last_sent[0]:
            self._last_sent = work, serialize(work)
        orders = code_version(), self._last_sent[1], games.start, games.stop
        where = {"workers": [worker], "allow_other_workers": True} if worker else {}
        with self._over_the_network():
            key = f"tippingpoint-{uuid.uuid4().hex}"
            future = self._client.submit(self._task, *orders, key=key, **where)
        return partial(self._answer, future)

    def _answer(self, future: Any) -> tuple[Any, float]:
        patience, answer = 1, None
        while answer is None:
            with self._over_the_network(), suppress(TimeoutError):
                answer = future.result(timeout=patience)
            if answer is None:
                self._await_workers(NEXT_WORKER_SECONDS)
                # Giving up also abandons a download, so a slow network needs longer.
                patience = min(2 * patience, _LONGEST_PATIENCE)
        if isinstance(answer, str):
            raise SetbackError(_refusal("A worker that has just joined", answer))
        return open_answer(answer)

    def _await_workers(self, seconds: float) -> None:
        deadline, has_said_so = time.monotonic() + seconds, False
        while not self._count_workers():
            if time.monotonic() > deadline:
                raise SetbackError(
                    f"The scheduler at {self._address} has no workers. "
                    f"Start one on each machine with: dask worker {self._address}"
                )
            if not has_said_so:
                log.warning("Waiting up to %d s for a worker to join %s...", seconds, self._address)
                has_said_so = True
            time.sleep(0.2)

    def _count_workers(self) -> int:
        with self._over_the_network():
            self._threads: dict[str, int] = self._client.nthreads()
        self.workers, self._counted = max(sum(self._threads.values()), 1), time.monotonic()
        return len(self._threads)

    @contextmanager
    def _over_the_network(self) -> Iterator[None]:
        """Dask has many kinds of error for a broken link, and no common parent."""
        try:
            yield
        except (Exception, asyncio.CancelledError) as error:
            said = getattr(error, "msg", None) or str(error)
            reason = " ".join(said.split()) or type(error).__name__
            raise SetbackError(f"The cluster at {self._address} failed: {reason}") from error


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '--scheduler needs Dask. Install it with: pip install "tippingpoint[cluster]"'
        ) from None
    hint = "Give the address that `dask scheduler` prints, such as tcp://192.168.1.20:8786."
    if not address.strip():
        raise InputError(f"--scheduler is empty. {hint}")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError):
        raise InputError(f"No Dask scheduler answers at {address!r}. {hint}") from None
