"""What all experiments share: one table of players, a folder, a progress bar and a clock."""

import logging
import os
import shlex
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from ....simcore.contract.outline import Family
from ....simcore.engine.executor import Executor, thread_count
from ....simcore.engine.match import Match, Player
from ....simcore.errors import InputError, find, fold
from ....simcore.rules.ruleset import RuleSet
from ....simcore.totals.ratios import SEAT_PAIRS, outline_of
from ....simcore.version import package_version
from ....strategies.lineup import line_up, weighted
from ...reports.lab.sheets import write_tables
from ...statistics.estimates import derived_families
from ...statistics.lab.effects import headline_metrics
from ...statistics.lab.measured import Measured
from ...statistics.lab.robust import ROBUST
from ..crews import hire
from ..progress import progress_bar
from ..simulation import read_game_count
from .arms import Arm
from .calls import load_rules
from .describing import describe
from .experiment import Experiment
from .journal import Journal
from .playing import Dispatcher, Group, groups_of
from .stored import Design, Skipped, save
from .totals import ArmTotals
from .unfinished import journalled

log = logging.getLogger(__name__)

RulesGiven = RuleSet | str | os.PathLike[str]
Texts = str | Iterable[str]
GameCount = int | float | str | None
Folder = str | os.PathLike[str] | None

BASELINE = "the current rules"
LONG_WAIT_SECONDS = 300


def as_list(texts: Texts) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


class Bench:
    """Plan the arms first, so that bad input leaves no folder. Then, inside `working`, `play`
    them and `finish`."""

    def __init__(
        self,
        rules: RulesGiven,
        strategies: Texts,
        roles: Texts,
        seed: int,
        threads: int | None,
        scheduler: str | None = None,
        *,
        players: Sequence[Player] = (),
    ) -> None:
        self.rules = rules if isinstance(rules, RuleSet) else load_rules(rules)
        self.rules.game.refuse_if_unrepeatable()
        self.strategies, self.roles, self.seed = as_list(strategies), as_list(roles), seed
        self.threads, self.scheduler = thread_count(threads), scheduler
        players = players or line_up(self.rules, self.strategies)
        self.match = Match(self.rules, players, seed, self.roles)
        self._skipped: list[Skipped] = []
        self._played: dict[Arm, ArmTotals] = {}
        self._journal, self._wait_announced = Journal(), 0.0
        self._lent_crew: Executor | None = None

    @classmethod
    def around(cls, match: Match, strategies: Texts, executor: Executor) -> Self:
        """For a run's own rules, players and executor."""
        bench = cls(match.rules, strategies, match.roles, match.seed, None, players=match.players)
        bench._lent_crew = executor
        return bench

    def match_for(self, rules: RuleSet, seed: int | None = None) -> Match:
        if (rules.mode, rules.players) == (self.rules.mode, self.rules.players):
            # A strategy's file is not read again, since it may be edited while this goes on.
            players = [weighted(rules, each, each.settings) for each in self.match.players]
        else:
            players = line_up(rules, self.strategies)
        return Match(rules, players, self.seed if seed is None else seed, self.roles)

    def game_count(
        self, games: GameCount, share_of_usual: float = 1.0, at_least: int = 2_000
    ) -> int:
        if games is not None:
            return read_game_count(games)
        return max(round(self.rules.game.default_games * share_of_usual), at_least)

    @cached_property
    def families(self) -> dict[str, Family]:
        """Every metric of this match, with its family."""
        outline = outline_of(self.match)
        return {
            metric: family
            for family in (*outline.families, *derived_families(outline))
            if family.name != SEAT_PAIRS
            for metric in family.metrics
        }

    def metrics(self, asked: Texts) -> list[str]:
        """Those named, where FAMILY.* is all of a family; or else the headline ones."""
        found = []
        for name in as_list(asked):
            kin = [m for m, family in self.families.items() if fold(name) == f"{family.name}.*"]
            found += kin or [find(name, self.families, "metric")]
        return list(dict.fromkeys(found)) or headline_metrics(outline_of(self.match))

    @contextmanager
    def unless_forbidden(self, label: str) -> Iterator[None]:
        """If the rules refuse what the block sets up, list it as skipped and go on."""
        try:
            yield
        except InputError as error:
            self._skipped.append(Skipped(label=label, reason=" ".join(str(error).split())))

    def require(self, arms: Sequence[Arm]) -> None:
        if not arms:
            reason = f" {self._skipped[0].reason}" if self._skipped else ""
            raise InputError(f"None of these settings can be played.{reason}")

    @cached_property
    def _dispatcher(self) -> Dispatcher:
        return Dispatcher(self._lent_crew or hire(self.threads, self.scheduler))

    @contextmanager
    def progress(self, games: int) -> Iterator[None]:
        """Announce that `games` are about to be played in all, and show how far they are."""
        self._dispatcher.executor.prepare(self.match)
        with progress_bar(games) as self._show_progress:
            self._games_announced, self._games_done = games, 0
            yield

    def _advance(self, games: int) -> None:
        self._games_done += games
        self._show_progress(self._games_done)

    def _warn_of_long_wait(self, left: Mapping[Group, range]) -> None:
        dispatcher = self._dispatcher
        now = sum(len(group.arms) * len(games) for group, games in left.items())
        later = max(self._games_announced - self._games_done - now, 0)
        seconds = sum(dispatcher.seconds_a_game(group) * len(left[group]) for group in left)
        seconds = (seconds + later * dispatcher.quickest) / dispatcher.executor.cores
        if seconds > max(LONG_WAIT_SECONDS, 2 * self._wait_announced):
            self._wait_announced = seconds
            log.warning(
                "This plays %s games and will take about %s. Ctrl-C stops it and `resume` goes "
                "on; ask for fewer games or fewer values to finish sooner.",
                f"{now + later:,}",
                _duration(seconds),
            )

    def _totals(self, arms: Sequence[Arm], games: int) -> list[ArmTotals]:
        pages = {group: self._journal.page_for(group, games) for group in groups_of(arms)}
        left = {group: page.left for group, page in pages.items() if page.left}
        self._dispatcher.time(list(left), range(games))
        self._advance(sum(len(group.arms) * page.left.start for group, page in pages.items()))
        self._warn_of_long_wait(left)
        clock = time.perf_counter()
        with closing(self._dispatcher.play(left)) as jobs:
            for group, results in jobs:
                before, clock = clock, time.perf_counter()
                self._journal.add(pages[group], results, clock - before)
                self._advance(sum(more.own.games for more in results))
        totals = {
            arm: each
            for group, page in pages.items()
            for arm, each in zip(group.arms, page.totals, strict=True)
        }
        return [totals[arm] for arm in arms]

    def try_out(self, arms: Sequence[Arm], games: int) -> list[Measured]:
        """Play games that only guide the experiment, and are not kept."""
        return measured(arms, self._totals(arms, games))

    def play(self, arms: Sequence[Arm], games: int) -> list[Measured]:
        totals = self._totals(arms, games)
        self._played.update(zip(arms, totals, strict=True))
        return measured(arms, totals)

    @contextmanager
    def working(self, command: str, out: Folder) -> Iterator[Path]:
        """Claim a folder, and keep in it all that `resume` needs until the block is done."""
        rules, executor = self.rules, self._dispatcher.executor
        name = f"{rules.game.name}-{rules.mode}-{rules.players}p-{command}"
        with ExitStack() as stack:
            if executor is not self._lent_crew:
                stack.callback(executor.close)
            self._command = command
            self._folder, self._journal = stack.enter_context(
                journalled(command, None if out is None else Path(out), name)
            )
            yield self._folder

    def finish(self, options: Mapping[str, Sequence[object]], **asked: Any) -> Experiment:
        """`options` are this command's own, with their values, for playing it all again."""
        design = Design(
            package_version=package_version(),
            command=self._command,
            command_line=self._command_line(options),
            play_seconds=self._journal.seconds,
            asked=asked,
            skipped=tuple(self._skipped),
            roles=tuple(self.match.roles),
            **describe(self.rules, list(self._played)),
        )
        save(self._folder, design, list(self._played.values()))
        experiment = Experiment(self._folder)
        write_tables(experiment.answer.tables, self._folder)
        return experiment

    def _command_line(self, own: Mapping[str, Sequence[object]]) -> str:
        rules = self.rules
        options: dict[str, Sequence[object]] = {
            "--mode": [rules.mode],
            "-p": [rules.players],
            "-s": self.strategies,
            "--role": self.roles,
            "--set": rules.changes,
            **own,
            "--seed": [self.seed],
        }
        words = ["tippingpoint", "run" if self._command == ROBUST else self._command, rules.origin]
        for flag, values in options.items():
            for value in values:
                words += [flag] * value if isinstance(value, bool) else [flag, str(value)]
        return shlex.join(words)


def measured(arms: Sequence[Arm], totals: Sequence[ArmTotals]) -> list[Measured]:
    found: dict[Arm, Measured] = {}
    for arm, each in zip(arms, totals, strict=True):
        reference = found[arm.against] if arm.against else None
        found[arm] = Measured(
            len(found), arm.label, arm.tags, arm.outline, each, reference, arm.is_identical
        )
    return list(found.values())


def _duration(seconds: float) -> str:
    for unit, length in ("days", 86_400), ("hours", 3_600):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds / 60:.0f} minutes"
