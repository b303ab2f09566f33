"""Time tippingpoint against its targets, and print the table in Markdown.

Needs a C compiler called `cc`, and OpenSpiel (the extra `bench`) for Connect Four. Each ratio is
the middle one of several, with the two sides timed in turn so that a noisy machine slows both.
"""

import argparse
import os
import platform
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path

import against_open_spiel
import against_yardstick
import games_a_second
import whole_commands
from against_yardstick import CASES
from profiling import print_profiles
from timing import Row, Stopwatch, keep_to_one_core

MEASURES: dict[str, Callable[[Stopwatch], Iterator[Row]]] = {
    **{case.name: partial(against_yardstick.measure, case) for case in CASES},
    "connect-four:random": against_open_spiel.random_play,
    "connect-four:search": against_open_spiel.search,
    **{table.name: partial(games_a_second.measure, table) for table in games_a_second.TABLES},
    "threads": whole_commands.threads,
    "help": whole_commands.help_page,
    "report": whole_commands.run_with_report,
    "warm": whole_commands.short_run,
    "cold": whole_commands.first_run,
    "cards": partial(whole_commands.at_its_defaults, "cards"),
    "sensitivity": partial(whole_commands.at_its_defaults, "sensitivity"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"Rows: {', '.join(MEASURES)}")
    parser.add_argument("rows", nargs="*", metavar="ROW", help="the start of a row's name")
    parser.add_argument("--seconds", type=float, default=2, help="the length of each timing")
    parser.add_argument("--repeats", type=int, default=3, help="the timings of each row")
    parser.add_argument(
        "--cpu-time", action="store_true", help="for a busy machine: time one-core rows by the CPU"
    )
    parser.add_argument(
        "--profile", action="store_true", help="show where a game's time goes (needs Linux perf)"
    )
    parser.add_argument(
        "--before", type=Path, metavar="DIR", help="a checkout of 0.2.0, for the last four rows"
    )
    asked = parser.parse_args()
    before = asked.before and asked.before.resolve()
    if before and (before.name != "tippingpoint" or not (before / "cli.py").is_file()):
        parser.error("--before must be a checkout in a folder called tippingpoint")
    if asked.seconds <= 0 or asked.repeats < 1:
        parser.error("--seconds and --repeats must be above 0")
    for start in asked.rows:
        if not any(name.startswith(start) for name in MEASURES):
            parser.error(f"no row starts with {start!r}; there are {', '.join(MEASURES)}")
    names = [name for name in MEASURES if name.startswith(tuple(asked.rows or [""]))]
    watch = Stopwatch(asked.seconds, asked.repeats, asked.cpu_time, before)
    keep_to_one_core()
    if asked.profile:
        print_profiles([case for case in CASES if case.name in names], watch)
        return

    print(f"{platform.platform(terse=True)}, {os.cpu_count()} cores,", end=" ")
    print(f"Python {platform.python_version()}, numba {version('numba')}\n")
    print("| Work | Ours | Against | Result | Target | Verdict |\n|---|---|---|---:|---:|---|")
    is_sound = True
    for name in names:
        for row in MEASURES[name](watch):
            print(f"| {' | '.join(row)} |", flush=True)
            is_sound &= row.verdict != against_open_spiel.DISAGREES
    sys.exit(not is_sound)


if __name__ == "__main__":
    main()
