"""polars' threads do not survive a fork, so a forked process would wait for them for ever."""

import os

from ..errors import InputError

_users_of_polars: set[int] = set()


def refuse_polars_after_fork() -> None:
    """Call this before anything that makes polars start its threads."""
    if _users_of_polars - {os.getpid()}:
        raise InputError(
            "This process was forked from one that had already used a run's logs, so it would "
            'hang. Start it with multiprocessing.get_context("spawn"), or play with rows=0. '
            "One call already plays on every core."
        )
    _users_of_polars.add(os.getpid())
