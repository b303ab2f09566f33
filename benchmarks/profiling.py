"""Where a game's time goes: Linux perf samples a run, and each sample goes to its compiled step."""

import bisect
import gc
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from against_yardstick import Case, yardstick
from timing import Stopwatch

_RULES, _MEASURING, _RATING = "`apply`, `setup`", "The game's measures", "The heuristic"
_LEGAL, _LOOP, _REST = "`legal`", "The loop", "Totals and logs"
_PARTS = _RULES, _LEGAL, _RATING, _LOOP, _MEASURING, _REST
_SECONDS_TO_ATTACH = 1


def print_profiles(cases: Sequence[Case], watch: Stopwatch) -> None:
    if not shutil.which("perf"):
        sys.exit("--profile needs Linux's perf.")
    print(f"| Microseconds a game | {' | '.join(_PARTS)} | All | The target allows |")
    print("|---|" + "---:|" * (len(_PARTS) + 2))
    for case in cases:
        figures = " | ".join(f"{seconds * 1e6:.1f}" for seconds in _profile(case, watch))
        print(f"| {case.name} | {figures} |", flush=True)


def _profile(case: Case, watch: Stopwatch) -> list[float]:
    import tippingpoint as tp
    from tippingpoint.simcore.engine.loop import PLAY_GAMES
    from tippingpoint.simcore.totals.counting import ENTRIES
    from tippingpoint.strategies.lineup import line_up

    rules, watch = tp.load_rules(case.game, mode=case.mode), replace(watch, by_cpu=True)
    games = watch.games_to_fill(rules, strategies=case.strategy)
    part_of = {"legal": _LEGAL, **dict.fromkeys(("watch", "observe", "conclude"), _MEASURING)}
    starts = {
        **{each.address: part_of.get(step, _RULES) for step, each in rules.game.entries.items()},
        **{each.rate.address: _RATING for each in line_up(rules, case.strategy) if each.rate},
        **{each.address: _REST for each in ENTRIES},
        PLAY_GAMES.address: _LOOP,
    }
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "samples")
        gc.collect()
        with subprocess.Popen(["perf", "record", "-q", "-o", data, "-p", str(os.getpid())]) as perf:
            time.sleep(_SECONDS_TO_ATTACH)
            began, out = watch.now(), Path(folder, "run")
            run = tp.simulate(rules, strategies=case.strategy, games=games, threads=1, out=out)
            each_game = (watch.now() - began) / games
            perf.send_signal(signal.SIGINT)
        listing = subprocess.check_output(["perf", "script", "-i", data, "-F", "ip,dso"], text=True)
    samples = Counter(_part(line, starts) for line in listing.splitlines())
    allowed = getattr(run.totals, case.unit) / games / (case.target * yardstick()[case.unit])
    return [*(each_game * samples[part] / samples.total() for part in _PARTS), each_game, allowed]


def _part(sample: str, starts: Mapping[int, str]) -> str:
    """An entry's code follows its address, in memory that belongs to no file."""
    address, _, file = sample.strip().partition(" ")
    addresses = sorted(starts)
    place = bisect.bisect(addresses, int(address, 16))
    return starts[addresses[place - 1]] if place and "/perf-" in file else _REST
