"""The command line, in a fresh process that may use every core."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import median

from timing import Row, Stopwatch, on_all_cores, ratio_row

_GAMES_FOR_EACH_SECOND = 100_000


@cache
def _bytecode() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()


def _command(
    *arguments: str, checkout: Path | None = None, is_cold: bool = False
) -> tuple[float, str]:
    """Its seconds by the wall clock, and what it printed."""
    environment = dict(os.environ)
    if checkout:
        environment["PYTHONPATH"] = str(checkout.parent)
    # pip leaves every module compiled. Where that is forbidden, a first run does it on the side.
    if environment.pop("PYTHONDONTWRITEBYTECODE", None):
        environment["PYTHONPYCACHEPREFIX"] = _bytecode().name
    command = [sys.executable, "-c", "from tippingpoint.cli import main; main()", *arguments]
    with tempfile.TemporaryDirectory() as folder, on_all_cores():
        if is_cold:
            environment["TIPPINGPOINT_CACHE"] = str(Path(folder, "cache"))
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


def _against_before(
    watch: Stopwatch, work: str, target: float, *arguments: str, is_cold: bool = False
) -> Row:
    """`target` is the most that it may take, as a share of the earlier release's time."""

    def seconds(checkout: Path | None) -> float:
        return _command(*arguments, checkout=checkout, is_cold=is_cold)[0]

    for checkout in {None, watch.before}:
        _command(*arguments[:2], "--games=20", checkout=checkout)
    if not watch.before:
        taken = median(seconds(None) for _ in range(watch.repeats))
        return Row(work, "", "", f"{taken:.2f} s", "", "")
    ours, theirs = watch.middle(lambda: (seconds(None), seconds(watch.before)))
    verdict = "met" if ours / theirs <= target else "missed"
    shares = f"{ours / theirs:.2f} of the time", f"{target:.2f}"
    return Row(work, f"{ours:.2f} s", f"0.2.0: {theirs:.2f} s", *shares, verdict)


def short_run(watch: Stopwatch) -> Iterator[Row]:
    words = "run", "one-earth", "-n", "100", "--no-report"
    yield _against_before(watch, f"A warm `{' '.join(words)}`", 2 / 3, *words)


def first_run(watch: Stopwatch) -> Iterator[Row]:
    work = "A first `run one-earth` with its report, on a cold cache"
    yield _against_before(watch, work, 2 / 3, "run", "one-earth", is_cold=True)


def at_its_defaults(command: str, watch: Stopwatch) -> Iterator[Row]:
    """It is long enough to be timed only once."""
    work = f"`{command} one-earth` with its report"
    yield _against_before(replace(watch, repeats=1), work, 1 / 2, command, "one-earth")
