"""Tasks for the workbench's worker, in a module that its process loads quickly."""

import os
import threading


def process_number(line):
    return os.getpid()


def loop_forever(line):
    while True:
        pass


def crash(line):
    os._exit(1)


def wait_until_cancelled(line):
    cancelled = threading.Event()
    line.on_cancel(cancelled.set)
    line.send("waiting")
    cancelled.wait()
