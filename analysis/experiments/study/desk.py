"""One bench that serves every mode and player count of a study, and numbers its arms."""

import logging
from collections.abc import Sequence

from ....simcore.rules.ruleset import RuleSet, settle_mode
from ...statistics.lab.measured import Measured
from ..lab.arms import Arm, fresh_seed
from ..lab.bench import Bench

log = logging.getLogger(__name__)


def rules_for(given: RuleSet, mode: str, players: int | None = None) -> RuleSet:
    mode, players = settle_mode(given.game, mode, players)
    return RuleSet(given.book, mode, players, given.origin, given.changes)


class Desk:
    """`numbers` are the arms' places in the finished experiment. `games` counts all played."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.numbers: dict[Arm, int] = {}
        self.games = 0

    def announce(self, stage: str) -> None:
        log.info("Playing %s...", stage)

    def seed_for(self, purpose: str) -> int:
        """Short, since a reader may type it."""
        return fresh_seed(self.bench.seed, purpose) % 10**9

    def table(self, rules: RuleSet, purpose: str, strategies: Sequence[str] = ()) -> Bench:
        """A bench to plan arms on, with a seed of its own. They are played on this desk."""
        bench = self.bench
        return Bench(
            rules,
            strategies or bench.strategies,
            bench.roles,
            self.seed_for(purpose),
            bench.threads,
        )

    def play(self, arms: Sequence[Arm], games: int) -> list[Measured]:
        for arm in arms:
            self.numbers[arm] = len(self.numbers)
        self.games += games * len(arms)
        with self.bench.progress(games * len(arms)):
            return self.bench.play(arms, games)

    def try_out(self, arms: Sequence[Arm], games: int) -> list[Measured]:
        self.games += games * len(arms)
        with self.bench.progress(games * len(arms)):
            return self.bench.try_out(arms, games)
