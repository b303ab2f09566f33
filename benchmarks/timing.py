"""How the benchmark takes its times. Nothing heavy is imported until the core is chosen."""

import gc
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

_CAN_PIN = hasattr(os, "sched_setaffinity")
_ALL_CORES = os.sched_getaffinity(0) if _CAN_PIN else set()


class Row(NamedTuple):
    work: str
    ours: str
    against: str
    result: str
    target: str
    verdict: str


def ratio_row(work: str, unit: str, rival: str, rates: tuple[float, float], target: float) -> Row:
    ours, theirs = rates
    return Row(
        work,
        f"{rounded(ours)} {unit}/s",
        f"{rival}: {rounded(theirs)}",
        f"{ours / theirs:#.3g}x",
        f"{target:g}x",
        "met" if ours / theirs >= target else "missed",
    )


def rounded(rate: float) -> str:
    return f"{float(f'{rate:.3g}'):,.0f}"


def keep_to_one_core() -> None:
    """Threads and programs started from now on share it, so logging gets no core of its own."""
    if _CAN_PIN:
        os.sched_setaffinity(0, {min(_ALL_CORES)})


@contextmanager
def on_all_cores() -> Iterator[None]:
    if _CAN_PIN:
        os.sched_setaffinity(0, _ALL_CORES)
    try:
        yield
    finally:
        keep_to_one_core()


class Timed(NamedTuple):
    games: int
    decisions: int
    seconds: float
    metrics: Any


@dataclass(frozen=True)
class Stopwatch:
    seconds: float
    repeats: int
    by_cpu: bool
    # A checkout of an earlier release, to time whole commands against.
    before: Path | None = None

    def now(self) -> float:
        return time.process_time() if self.by_cpu else time.perf_counter()

    def middle(self, both_rates: Callable[[], tuple[float, float]]) -> tuple[float, float]:
        """Of several timings of ours and theirs, the one with the middle ratio."""
        pairs = sorted((both_rates() for _ in range(self.repeats)), key=lambda p: p[0] / p[1])
        return pairs[(len(pairs) - 1) // 2]

    def play(self, rules: Any, games: int, **options: Any) -> Timed:
        """A run on one thread, from its first game to its last file."""
        import tippingpoint as tp

        with tempfile.TemporaryDirectory() as out:
            gc.collect()
            began = self.now()
            run = tp.simulate(rules, games=games, threads=1, out=out, **options)
            seconds = self.now() - began if self.by_cpu else run.manifest.play_seconds
            return Timed(games, run.totals.decisions, seconds, tp.metrics(run))

    def games_to_fill(self, rules: Any, **options: Any) -> int:
        """How many games take about `seconds`. Finding out also compiles them."""
        games = 1000
        self.play(rules, games, **options)
        while (taken := self.play(rules, games, **options).seconds) < self.seconds / 4:
            games *= 4
        return max(int(games * self.seconds / taken), 1)
