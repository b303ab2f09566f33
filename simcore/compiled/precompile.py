"""Compiling in two processes at once, since numba compiles one function at a time."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Sequence

from . import cache
from .kernels import Entry

_HELPER = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "[entry.ready() for entry in pickle.load(sys.stdin.buffer)]"
)


def precompile(here: Sequence[Entry], elsewhere: Sequence[Entry]) -> None:
    """A second process leaves `elsewhere` in the cache. Whatever it fails at is compiled here."""
    helper = None
    if not all(entry.is_cached for entry in here):
        helper = _start_helper([entry for entry in elsewhere if not entry.is_cached])
    try:
        for entry in here:
            entry.ready()
        if helper:
            helper.wait()
    finally:
        if helper:
            helper.kill()
            helper.wait()
    for entry in elsewhere:
        entry.ready()


def _start_helper(entries: Sequence[Entry]) -> subprocess.Popen[bytes] | None:
    if not entries or (os.cpu_count() or 1) < 2 or not cache.is_writable():
        return None
    try:
        with tempfile.TemporaryFile() as orders:
            orders.write(pickle.dumps(sys.path) + pickle.dumps(entries))
            orders.seek(0)
            # -P keeps the user's own files, in the current folder, from shadowing any module.
            command, quiet = [sys.executable, "-P", "-c", _HELPER], subprocess.DEVNULL
            return subprocess.Popen(command, stdin=orders, stdout=quiet, stderr=quiet)
    except (OSError, pickle.PicklingError, AttributeError):
        return None
