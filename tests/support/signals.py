"""Ctrl-C for a test, which inherits it switched off when it is run in the background."""

import signal
from contextlib import contextmanager


@contextmanager
def ctrl_c_switched_on():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
