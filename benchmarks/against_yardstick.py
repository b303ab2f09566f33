"""The built-in games, with every game logged, against yardstick.c, which logs nothing."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from timing import Row, Stopwatch, Timed, ratio_row


class Case(NamedTuple):
    game: str
    mode: str
    strategy: str
    target: float
    unit: str = "decisions"

    @property
    def name(self) -> str:
        return f"{self.game}:{self.mode}:{self.strategy}"


CASES = (
    Case("one-earth", "standard", "random", 0.7),
    Case("one-earth", "standard", "balanced", 0.25),
    Case("one-earth", "advanced", "random", 0.4),
    *(Case("earth-rising", mode, "random", 0.33) for mode in ("standard", "solo", "quickplay")),
    Case("climatic-crisis", "standard", "random", 0.5),
    Case("earth-rising", "standard", "balanced", 0.022, "games"),
)

# The latest timing, which serves as the "before" of the next row too.
_latest: dict[str, float] = {}


@cache
def _built() -> tempfile.TemporaryDirectory[str]:
    folder, source = tempfile.TemporaryDirectory(), Path(__file__).with_name("yardstick.c")
    try:
        subprocess.run(
            ["cc", "-O3", "-march=native", source, "-o", "yardstick"], cwd=folder.name, check=True
        )
    except FileNotFoundError:
        sys.exit("The yardstick needs a C compiler called cc.")
    return folder


def yardstick() -> dict[str, float]:
    """Its "decisions" and "games" a second."""
    printed = subprocess.check_output([Path(_built().name, "yardstick")], text=True)
    _latest.update((unit, float(rate)) for rate, unit in re.findall(r"(\d+) (\w+)/s", printed))
    return dict(_latest)


def measure(case: Case, watch: Stopwatch) -> Iterator[Row]:
    import tippingpoint as tp

    rules = tp.load_rules(case.game, mode=case.mode)
    games = watch.games_to_fill(rules, strategies=case.strategy)
    runs: list[Timed] = []

    def both_rates() -> tuple[float, float]:
        before = (_latest or yardstick())[case.unit]
        runs.append(run := watch.play(rules, games, strategies=case.strategy, rows=games))
        return getattr(run, case.unit) / run.seconds, (before + yardstick()[case.unit]) / 2

    rates = watch.middle(both_rates)
    work = f"{rules.game.title} {case.mode}, {rules.players} `{case.strategy}`"
    if case.unit == "games":
        won = runs[0].metrics.loc["win_rate"]
        work += f", winning {won.value:.0%} ({won.low:.0%} to {won.high:.0%})"
    yield ratio_row(work, case.unit, "yardstick", rates, case.target)
