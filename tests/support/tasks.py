"""Tasks for the workbench's worker, in a module that its process loads quickly."""

import os
import threading


def process_number(channel):
    return os.getpid()


def loop_forever(channel):
    while True:
        pass


def crash(channel):
    os._exit(1)


def wait_until_cancelled(channel):
    cancelled = threading.Event()
    channel.on_cancel(cancelled.set)
    channel.send("waiting")
    cancelled.wait()
