"""Tables of One Earth that have no rival to be timed against, in plain games a second."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from timing import Row, Stopwatch, rounded

GAME = "one-earth"


class Table(NamedTuple):
    mode: str
    strategy: str
    # For each of `Stopwatch.seconds`.
    games: int
    target: int | None = None

    @property
    def name(self) -> str:
        return f"{GAME}:{self.mode}:{self.strategy}"


TABLES = (
    Table("two-player", "random", 80_000),
    Table("solo", "random", 200_000),
    Table("standard", "learned", 4_000, 4_200),
    Table("standard", "search", 60, 20),
)


def measure(table: Table, watch: Stopwatch) -> Iterator[Row]:
    import tippingpoint as tp

    rules, games = tp.load_rules(GAME, mode=table.mode), max(int(table.games * watch.seconds), 1)
    # This compiles the table, and teaches a learned player.
    watch.play(rules, 1, strategies=table.strategy)
    runs = (watch.play(rules, games, strategies=table.strategy) for _ in range(watch.repeats))
    rate = games / median(run.seconds for run in runs)
    work = f"{rules.game.title} {table.mode}, {rules.players} `{table.strategy}`"
    target = verdict = ""
    if table.target:
        target, verdict = f"{table.target:,} games/s", "met" if rate >= table.target else "missed"
    yield Row(work, "", "", f"{rounded(rate)} games/s", target, verdict)
