"""Choosing where the games are played."""

from ...simcore.engine.executor import Executor, thread_count
from ...simcore.errors import InputError
from ...simcore.usercode.plain import is_plain
from .events import Monitor


def open_executor(threads: int | None, scheduler: str | None, monitor: Monitor) -> Executor:
    """The caller closes it."""
    workers = thread_count(threads)
    if scheduler is None:
        return Executor(workers, monitor.cancelled)
    if is_plain():
        raise InputError("--no-jit plays on this machine, for debugging, so leave out --scheduler.")
    from .cluster.executor import Cluster

    return Cluster(scheduler)
