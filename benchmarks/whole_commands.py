"""The command line, in a fresh process that may use every core."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from statistics import median

from timing import Row, Stopwatch, on_all_cores, ratio_row

_GAMES_FOR_EACH_SECOND = 100_000


@cache
def _bytecode() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()


def _command(*arguments: str) -> tuple[float, str]:
    """Its seconds by the wall clock, and what it printed."""
    environment = dict(os.environ)
    # pip leaves every module compiled. Where that is forbidden, a first run does it on the side.
    if environment.pop("PYTHONDONTWRITEBYTECODE", None):
        environment["PYTHONPYCACHEPREFIX"] = _bytecode().name
    command = [sys.executable, "-c", "from tippingpoint.cli import main; main()", *arguments]
    with tempfile.TemporaryDirectory() as folder, on_all_cores():
        began = time.perf_counter()
        printed = subprocess.check_output(command, cwd=folder, env=environment, text=True)
        return time.perf_counter() - began, printed


def threads(watch: Stopwatch) -> Iterator[Row]:
    games = max(int(_GAMES_FOR_EACH_SECOND * watch.seconds), 1)

    def rate(count: int) -> float:
        options = f"--games={games}", f"--threads={count}", "--no-report", "--json"
        return games / float(json.loads(_command("run", "one-earth", *options)[1])["play_seconds"])

    rates = watch.middle(lambda: (rate(2), rate(1)))
    yield ratio_row("One Earth standard, two threads", "games", "one thread", rates, 1.7)


def _warm(watch: Stopwatch, work: str, most: float, *arguments: str) -> Row:
    _command(*arguments)
    seconds = median(_command(*arguments)[0] for _ in range(watch.repeats))
    return Row(
        work, "", "", f"{seconds:.2f} s", f"{most:g} s", "missed" if seconds > most else "met"
    )


def help_page(watch: Stopwatch) -> Iterator[Row]:
    yield _warm(watch, "`--help`", 0.5, "--help")


def run_with_report(watch: Stopwatch) -> Iterator[Row]:
    work = "`run one-earth`: 100,000 games and their report"
    yield _warm(watch, work, 5, "run", "one-earth", "--games=100000")
