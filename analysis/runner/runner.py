"""What every command plays its games through."""

import json
import logging
import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ...simcore.engine.executor import Executor
from ...simcore.errors import InputError
from ...simcore.files import write_whole
from ...simcore.rules.loading import OnlyCardsError, load_cards, load_rules
from ...simcore.rules.lookup import Lookup, refuse_code_inside
from ...simcore.rules.ruleset import RuleSet
from ...simcore.runs.folders import UNFINISHED, new_folder, writing_to
from ...simcore.version import package_version
from ..statistics.arm_totals import ArmTotals
from ..statistics.measured import Measured
from ..storage.experiment import FORMAT, PLAIN_FORMAT, Design, Part, Record, Skipped, save
from ..storage.notes import keep_note
from ..storage.players import keep_players
from ..storage.request import REQUEST, StoredRequest, has_request
from ..storage.unused import save_unused
from .arms import Arm, measured
from .checkpoint import Checkpoint
from .describing import describe
from .dispatch import Dispatcher, Group, groups_of
from .events import Monitor, Progress, Stage
from .executors import open_executor
from .folders import checkpointed, name_for_folders, reopened, saying_what_is_kept
from .request import Request, RulesGiven, TablesRequest
from .setup import SetUp
from .tables import Seating, seatings_of
from .unused import unused_options

log = logging.getLogger(__name__)
LONG_WAIT_SECONDS = 300


@dataclass(frozen=True)
class Resumed:
    """What a stopped command had read, so that it need not read its rules files again."""

    lookup: Lookup
    loaded: dict[str, RuleSet] = field(default_factory=dict)


class Runner(ExitStack):
    """Plays the games of one `request`, and holds its executor and folder until it is closed.

    The folder is made with the first games. So plan the arms first, and bad input leaves none.
    A runner with a `parent` plays one part of that one's experiment, in a subfolder. Its
    intervals allow for `among` such parts.
    """

    def __init__(
        self,
        request: Request,
        monitor: Monitor,
        resumed: Resumed | None = None,
        parent: "Runner | None" = None,
        among: int = 1,
    ) -> None:
        super().__init__()
        self._request, self.monitor, self._parent, self._resumed = request, monitor, parent, resumed
        self._lookup = resumed.lookup if resumed else Lookup()
        self._loaded: dict[str, RuleSet] = dict(resumed.loaded) if resumed else {}
        if parent:
            self._loaded = parent._loaded
        self._skipped: list[Skipped] = []
        self._kept: dict[Arm, ArmTotals] = {}
        self._progress: Progress | None = None
        self._wait_announced = 0.0
        self.games_played, self.among = 0, among

    @property
    def is_resumed(self) -> bool:
        return self._resumed is not None

    def for_part(self, request: Request, among: int = 1) -> "Runner":
        return Runner(request, self.monitor, self._resumed, self, among)

    def load_rules(
        self, rules: RulesGiven, *, mode: str | None = None, players: int | None = None
    ) -> RuleSet:
        """A resumed experiment gets what the files held when it began.

        A file that holds only cards is laid over the request's rules.
        """
        if not isinstance(rules, RuleSet):
            key = json.dumps([os.fspath(rules), mode, players])
            if key not in self._loaded:
                path = self._lookup.folder / rules
                if self._lookup.untrusted:
                    refuse_code_inside(self._lookup.untrusted, path)
                is_elsewhere = self.is_resumed and os.path.exists(path)  # noqa: PTH110 (Path.exists can raise)
                source = path if is_elsewhere else rules
                try:
                    self._loaded[key] = load_rules(source, mode=mode, players=players)
                except OnlyCardsError:
                    if rules == self._request.rules:
                        raise
                    self._loaded[key] = load_cards(source, self.load_rules(self._request.rules))
                if self._parent and has_request(self._parent.folder):
                    write_whole(
                        self._parent.folder / REQUEST,
                        self._parent._stored().model_dump_json().encode(),
                    )
            rules = self._loaded[key]
        rules = copy(rules)
        rules.lookup = self._lookup
        return rules

    @cached_property
    def setup(self) -> SetUp:
        """As the request has it. A command that seats its players otherwise assigns its own."""
        return self.seatings[0].set_up(self.load_rules(self._request.rules), self._request)

    @cached_property
    def seatings(self) -> list[Seating]:
        return seatings_of(self.load_rules(self._request.rules), self._request)

    @contextmanager
    def blaming(self, seating: Seating) -> Iterator[None]:
        """Say at which table the block meets bad input, unless there is only the usual one."""
        try:
            yield
        except InputError as error:
            if seating.name or len(self.seatings) > 1:
                error.args = (f"At the table {seating.label!r}: {error}",)
            raise

    @cached_property
    def executor(self) -> Executor:
        if self._parent:
            return self._parent.executor
        executor = open_executor(self._request.threads, self._request.scheduler, self.monitor)
        return self.enter_context(closing(executor))

    @cached_property
    def _dispatcher(self) -> Dispatcher:
        return self._parent._dispatcher if self._parent else Dispatcher(self.executor)

    @cached_property
    def folder(self) -> Path:
        self.executor  # noqa: B018 (a cluster that does not answer leaves no folder)
        command, out = self._request.command, self._request.out
        if self.is_resumed and out is not None:
            folder = self.enter_context(reopened(Path(out)))
        else:
            rules = self.setup.rules
            is_several = isinstance(self._request, TablesRequest) and len(self.seatings) > 1
            where = f"{len(self.seatings)}-tables" if is_several else f"{rules.players}p"
            name = f"{name_for_folders(rules.game)}-{rules.mode}-{where}"
            if command != "run":
                name += f"-{command}"
            folder = self.enter_context(new_folder(None if out is None else Path(out), name))
        if not self._parent:
            self.enter_context(saying_what_is_kept(folder))
            self.callback(keep_note, folder, self._request.note)
        self.enter_context(writing_to(folder))
        return folder

    @cached_property
    def checkpoint(self) -> Checkpoint:
        # A part is resumed with its whole.
        stored = None if self._parent else self._stored()
        return self.enter_context(checkpointed(self.folder, stored, self.is_resumed))

    def _stored(self) -> StoredRequest:
        request = self._request
        return StoredRequest.of(request.command, request.arguments, self._loaded, self._lookup)

    @property
    def scratch(self) -> Path:
        """The checkpoint's folder, where a command may keep more of what `resume` needs."""
        self.checkpoint  # noqa: B018 (makes the folder, with the request in it)
        return self.folder / UNFINISHED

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

    def announce(self, games: str) -> None:
        self.monitor.emit(Stage(f"Playing {games}..."))

    @contextmanager
    def progress(self, games: int) -> Iterator[None]:
        """Count all the games of this block as one stretch of work, of about `games` in all."""
        outer = self._progress
        self._progress = outer or Progress(0, games)
        try:
            yield
        finally:
            if outer is None:
                self._progress = None

    def try_out(self, arms: Sequence[Arm], games: int) -> list[Measured]:
        """Play games that only guide the experiment, and are not kept."""
        return measured(arms, self._totals(arms, games))

    def play(self, arms: Sequence[Arm], games: int) -> list[Measured]:
        totals = self._totals(arms, games)
        self._kept.update(zip(arms, totals, strict=True))
        return measured(arms, totals)

    def number_of(self, arm: Arm) -> int:
        """The place in the finished experiment of an arm that was played."""
        return list(self._kept).index(arm)

    def finish(self, settled: Request, parts: Sequence[Part] = (), /, **parameters: Any) -> Record:
        """Save the arms that were played, with the `parameters` that their analysis needs.

        `settled` is the request with its defaults worked out, for playing it all again.
        """
        rules, is_several = self.setup.rules, False
        if isinstance(settled, TablesRequest):
            if is_several := len(self.seatings) > 1:
                rules = self.load_rules(settled.rules)
            else:
                settled = replace(settled, players=rules.players, tables=rules.book.table)
        design = Design(
            format=FORMAT if is_several or "finalists" in parameters else PLAIN_FORMAT,
            parts=tuple(parts),
            among=self.among,
            package_version=package_version(),
            command=self._request.command,
            command_line=settled.command_line(rules),
            play_seconds=self.checkpoint.seconds,
            asked=parameters,
            skipped=tuple(self._skipped),
            roles=tuple(self.setup.match.roles),
            **describe(rules, list(self._kept)),
        )
        keep_players(self.folder, (each for arm in self._kept for each in arm.match.players))
        if self._kept and not self._parent:
            self._note_unused()
        return save(self.folder, design, list(self._kept.values()))

    def _note_unused(self) -> None:
        """At the table of the set-up's own players, or failing that at the first."""
        own = [each.spec for each in self.setup.match.players]
        arms = [arm for arm in self._kept if [each.spec for each in arm.match.players] == own]
        arm = (arms or list(self._kept))[0]
        games = self._kept[arm].own.games
        save_unused(self.folder, unused_options(arm.match, games, self.executor))

    def _totals(self, arms: Sequence[Arm], games: int) -> list[ArmTotals]:
        entries = {group: self.checkpoint.totals_for(group, games) for group in groups_of(arms)}
        left = {group: entry.left for group, entry in entries.items() if entry.left}
        totals = {
            arm: each
            for group, entry in entries.items()
            for arm, each in zip(group.arms, entry.totals, strict=True)
        }
        self.games_played += games * len(arms)
        self._dispatcher.time(list(left), range(games))
        with self.progress(games * len(arms)):
            progress = self._advance(sum(each.own.games for each in totals.values()))
            self._warn_of_long_wait(left, progress)
            clock = time.perf_counter()
            jobs = self._dispatcher.play(left, starts_small=self.monitor.awaits_first_totals)
            with closing(jobs):
                for group, results in jobs:
                    before, clock = clock, time.perf_counter()
                    self.checkpoint.add(entries[group], results, clock - before)
                    self._advance(sum(more.own.games for more in results))
                    self.monitor.offer(lambda: _so_far(arms, totals))
        return [totals[arm] for arm in arms]

    def _advance(self, games: int) -> Progress:
        assert self._progress
        self._progress = replace(self._progress, done=self._progress.done + games)
        self.monitor.emit(self._progress)
        return self._progress

    def _warn_of_long_wait(self, left: Mapping[Group, range], progress: Progress) -> None:
        dispatcher = self._dispatcher
        now = sum(len(group.arms) * len(games) for group, games in left.items())
        later = max(progress.total - progress.done - now, 0)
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


def _so_far(arms: Sequence[Arm], totals: Mapping[Arm, ArmTotals]) -> list[Measured]:
    """Copies of the totals of the arms that have begun, and are level with their references."""
    copies: dict[Arm, ArmTotals] = {}
    for arm in arms:
        games = totals[arm].own.games
        reference = copies.get(arm.against) if arm.against else totals[arm]
        if games and reference and reference.own.games == games:
            copies[arm] = ArmTotals()
            copies[arm].add(totals[arm])
    return measured(list(copies), list(copies.values()))


def _duration(seconds: float) -> str:
    for unit, length in ("days", 86_400), ("hours", 3_600):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds / 60:.0f} minutes"
