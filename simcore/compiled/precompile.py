"""Compiling in two processes at once, since numba compiles one function at a time."""

import pickle
import subprocess
import sys
import tempfile
from collections.abc import Sequence

from loky import cpu_count

from . import cache
from .kernels import Entry

_HELPER = (
    "import os, pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "[entry.is_cached or entry.ready() for entry in pickle.load(sys.stdin.buffer)]; os._exit(0)"
)


def precompile(here: Sequence[Entry], elsewhere: Sequence[Entry]) -> None:
    """A second process leaves `elsewhere` in the cache, and then helps with `here` from its end.

    Whatever it cannot be sent, or fails at, is compiled here.
    """
    missing = [entry for entry in (*here, *elsewhere) if not entry.is_cached]
    sendable = list(filter(_can_be_sent, missing))
    theirs = [entry for entry in sendable if entry in elsewhere]
    shared = [entry for entry in sendable if entry not in elsewhere]
    ours = [*(entry for entry in missing if entry not in sendable), *shared]
    helper = None
    if ours:
        helper = _start_helper([*theirs, *(each for each in shared[::-1] if each is not ours[0])])
    try:
        for entry in ours:
            entry.ready()
        if helper and not all(entry.is_cached for entry in theirs):
            helper.wait()
    finally:
        if helper:
            helper.kill()
            helper.wait()
    for entry in (*here, *elsewhere):
        entry.ready()


def _can_be_sent(entry: Entry) -> bool:
    try:
        pickle.dumps(entry)
    except (pickle.PicklingError, AttributeError):
        return False
    return True


def _start_helper(entries: Sequence[Entry]) -> subprocess.Popen[bytes] | None:
    if not entries or cpu_count() < 2 or not cache.is_writable():
        return None
    try:
        with tempfile.TemporaryFile() as orders:
            orders.write(pickle.dumps(sys.path) + pickle.dumps(entries))
            orders.seek(0)
            # -P keeps the user's own files, in the current folder, from shadowing any module.
            command, quiet = [sys.executable, "-P", "-c", _HELPER], subprocess.DEVNULL
            return subprocess.Popen(command, stdin=orders, stdout=quiet, stderr=quiet)
    except OSError:
        return None
