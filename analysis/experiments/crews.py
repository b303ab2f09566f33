"""Choosing where the games are played."""

from ...simcore.batch import Crew, thread_count
from ...simcore.errors import InputError
from ...simcore.usercode.plain import is_plain


def hire(threads: int | None, scheduler: str | None) -> Crew:
    """The caller closes it."""
    hands = thread_count(threads)
    if scheduler is None:
        return Crew(hands)
    if is_plain():
        raise InputError("--no-jit plays on this machine, for debugging, so leave out --scheduler.")
    from .cluster.crew import Cluster

    return Cluster(scheduler)
