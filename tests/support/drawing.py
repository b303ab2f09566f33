"""Stand-ins for charts, where a second process can import them."""

import os
import time


def signed():
    return str(os.getpid()).encode()


def leaving(sign):
    sign.touch()
    return signed()


def after(sign):
    patience = time.monotonic() + 60
    while not sign.exists() and time.monotonic() < patience:
        time.sleep(0.05)
    return signed()
