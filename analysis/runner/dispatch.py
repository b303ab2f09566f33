"""Playing the same games under many rule sets. Every experiment goes through here."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

from ...simcore.engine.executor import Executor, as_executor, in_order, pieces, stopwatch
from ...simcore.engine.forbidding import changed_by_forbidding
from ...simcore.errors import RunError
from ..statistics.arm_totals import ArmTotals, Pairing
from .arms import Arm
from .sampling import Sample, pairing_of

LARGEST_GROUP = 32
# A job plays a whole group, so it may take this many times as long as one that plays one match.
_LONGER_JOBS = 16
_FIRST_JOB_SHARE = 10
_TIMING_SECONDS = 0.01


@contextmanager
def _blaming(arm: Arm) -> Iterator[None]:
    try:
        yield
    except RunError as error:
        raise RunError(f"With {arm.label}: {error}") from error


@dataclass(frozen=True, eq=False)
class Group:
    """Arms that are played and paired in one place, so that only their totals have to travel."""

    arms: Sequence[Arm]

    def __call__(self, games: range) -> list[ArmTotals]:
        totals = [ArmTotals() for _ in self.arms]
        for chunk in pieces(games):
            for total, more in zip(totals, self._play(chunk), strict=True):
                total.add(more)
        return totals

    def _play(self, games: range) -> Iterator[ArmTotals]:
        """A reference's games are held only until the last arm that is paired with it."""
        last_paired = {arm.against: arm for arm in self.arms if arm.against}
        references: dict[Arm, Sample] = {}

        def sample_of(arm: Arm) -> Sample:
            with _blaming(arm):
                sample = references.get(arm) or played(arm)
            if arm in last_paired:
                references[arm] = sample
            return sample

        @cache
        def changes(reference: Arm) -> dict[int, NDArray[np.bool_]]:
            cards = [arm.only_forbids for arm in self.arms if arm.against is reference]
            # If a choice fails, its arm is played in full, so that the error names the arm.
            with suppress(RunError):
                return changed_by_forbidding(reference.match, games, list(filter(None, cards)))
            return {}

        def played(arm: Arm) -> Sample:
            if arm.against and arm.only_forbids:
                known = sample_of(arm.against).chunk
                if (changed := changes(arm.against).get(arm.only_forbids)) is not None:
                    return Sample(arm, games, arm.match.play_changed(known, changed))
            return Sample(arm, games)

        for arm in self.arms:
            sample, pairing = sample_of(arm), Pairing()
            if arm.against:
                pairing = pairing_of(sample, sample_of(arm.against))
                if last_paired[arm.against] is arm:
                    del references[arm.against]
            yield ArmTotals(sample.totals, pairing)


def groups_of(arms: Sequence[Arm]) -> list[Group]:
    """Each arm is beside its reference. Where a cut parts them, that is played once more."""
    places = {arm: place for place, arm in enumerate(arms)}
    ordered = sorted(arms, key=lambda arm: places[arm.against or arm])
    count = -(-len(arms) // LARGEST_GROUP)
    return [
        Group(ordered[len(arms) * group // count : len(arms) * (group + 1) // count])
        for group in range(count)
    ]


@dataclass(frozen=True)
class _Timing:
    arm: Arm

    def warm_up(self) -> None:
        self.arm.match.warm_up()

    def __call__(self, games: range) -> float:
        """The seconds that one game takes, judged from the first few."""
        match, played = self.arm.match, 0
        with _blaming(self.arm):
            match.warm_up()
            match.plan  # noqa: B018 (made before the clock starts)
            elapsed = stopwatch()
            while chunk := games[played : 2 * played + 1]:
                played += len(match.play(chunk).games)
                if elapsed() > _TIMING_SECONDS:
                    break
        return elapsed() / played


def _kind_of_table(arm: Arm) -> tuple[object, ...]:
    """Weights and most rules hardly change a game's speed. Who plays changes it a thousandfold."""
    rules = arm.match.rules
    who = (each.spec if each.behaviour else each.base for each in arm.match.players)
    return type(arm.match), rules.mode, rules.record.max_rounds.bit_length(), *sorted(who)


class Dispatcher:
    """Cuts an experiment's games into jobs that suit the speed of each table of players."""

    def __init__(self, executor: Executor) -> None:
        self.executor = executor
        self._seconds: dict[tuple[object, ...], float] = {}

    def time(self, groups: Sequence[Group], games: range) -> None:
        """Compile and time whichever tables are new."""
        tables = {_kind_of_table(arm): arm for group in groups[::-1] for arm in group.arms[::-1]}
        new = {kind: _Timing(arm) for kind, arm in tables.items() if kind not in self._seconds}
        for timing in new.values():
            self.executor.prepare(timing)
        timed = in_order(((timing, games) for timing in new.values()), self.executor)
        self._seconds.update(zip(new, [done.result for done in timed], strict=True))

    @property
    def quickest(self) -> float:
        return min(self._seconds.values(), default=0.0)

    def seconds_a_game(self, group: Group) -> float:
        return sum(self._seconds[_kind_of_table(arm)] for arm in group.arms)

    def play(
        self, left: Mapping[Group, range], chunk_size: int | None = None, starts_small: bool = False
    ) -> Generator[tuple[Group, list[ArmTotals]], None, None]:
        """Yield the totals of each job. A group's jobs come in the order of their games.

        With `starts_small`, the first job is short, for somebody who waits for the first totals.
        """

        def jobs() -> Iterator[tuple[Group, range]]:
            for place, (group, games) in enumerate(left.items()):
                size = chunk_size or self._job_size(group, len(games), len(left))
                if first := games[: size // _FIRST_JOB_SHARE if starts_small and not place else 0]:
                    yield group, first
                yield from ((group, chunk) for chunk in pieces(games[len(first) :], size))

        with closing(in_order(jobs(), self.executor)) as results:
            for done in results:
                yield cast(Group, done.work), done.result

    def _job_size(self, group: Group, games: int, groups: int) -> int:
        workers = self.executor.workers
        size = self.executor.job_size(
            self.seconds_a_game(group) / min(len(group.arms), _LONGER_JOBS)
        )
        if groups < 4 * workers and groups % workers:
            # There are so few jobs that each worker must get the same number.
            turns = -(-games // (size * workers))
            size = -(-games // (turns * workers))
        return size


def play_arms(
    arms: Sequence[Arm], games: range, threads: Executor | int, chunk_size: int | None = None
) -> list[ArmTotals]:
    """Each arm's totals over `games`, the same whatever the threads and the chunks."""
    dispatcher, groups = Dispatcher(as_executor(threads)), groups_of(arms)
    totals = {arm: ArmTotals() for arm in arms}
    dispatcher.time(groups, games)
    with closing(dispatcher.play(dict.fromkeys(groups, games), chunk_size)) as jobs:
        for group, results in jobs:
            for arm, more in zip(group.arms, results, strict=True):
                totals[arm].add(more)
    return list(totals.values())
