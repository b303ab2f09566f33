"""Decisions a second on one core, with logs written, against the C yardstick.

    python benchmarks/speed.py [GAME[:MODE[:STRATEGY]] ...]

Needs a C compiler called `cc`. The yardstick is timed before and after each run, and each line
is the middle one of several such ratios, so that a noisy machine slows both sides alike.
"""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path
from statistics import mean

ONE_CORE = {min(os.sched_getaffinity(0))} if hasattr(os, "sched_getaffinity") else None
TRIAL_GAMES = 2000


def build_yardstick(folder):
    program, source = Path(folder, "yardstick"), Path(__file__).with_name("yardstick.c")
    subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
    return program


def time_yardstick(program):
    """Its decisions and its games a second."""
    printed = subprocess.run([program], capture_output=True, text=True, check=True).stdout
    return [float(rate) for rate in re.findall(r"(\d+) \w+/s", printed)]


def time_ours(game, mode, strategy, games):
    import tippingpoint as tp

    with tempfile.TemporaryDirectory() as out:
        rules = tp.load_rules(game, mode=mode)
        run = tp.simulate(rules, strategies=strategy, games=games, threads=1, out=out)
        seconds = run.manifest.play_seconds
        return run.totals.decisions / seconds, run.games / seconds


def cases(asked):
    from tippingpoint.simcore.registry import find_game, game_names

    for game in game_names():
        for mode in find_game(game).modes:
            for strategy in "random", "balanced":
                name = f"{game}:{mode.name}:{strategy}"
                if not asked or any(name.startswith(wanted) for wanted in asked):
                    yield game, mode.name, strategy


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", nargs="*", metavar="GAME[:MODE[:STRATEGY]]")
    parser.add_argument("--seconds", type=float, default=3, help="the length of each run")
    parser.add_argument("--repeats", type=int, default=3)
    asked = parser.parse_args()
    # Before polars is imported, so that its threads share the core too.
    if ONE_CORE:
        os.sched_setaffinity(0, ONE_CORE)
    print(
        "| Game | Mode | Strategy | Games/s | Decisions/s | x yardstick's decisions | x its games |"
    )
    print("|---|---|---|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        program = build_yardstick(folder)
        after = None
        for case in cases(asked.cases):
            games = int(asked.seconds * time_ours(*case, TRIAL_GAMES)[1])
            timings = []
            for _ in range(asked.repeats):
                before = after or time_yardstick(program)
                ours = time_ours(*case, games)
                after = time_yardstick(program)
                theirs = map(mean, zip(before, after, strict=True))
                timings.append([*(a / b for a, b in zip(ours, theirs, strict=True)), *ours])
            by_decisions, by_games, decisions, played = sorted(timings)[len(timings) // 2]
            figures = f"{played:,.0f} | {decisions:,.0f} | {by_decisions:.3f} | {by_games:.3f}"
            print(f"| {' | '.join(case)} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
