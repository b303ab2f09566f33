"""Playing the same games under many rule sets. Every experiment goes through here."""

from collections.abc import Callable, Sequence
from contextlib import closing

from ....simcore.batch import LARGEST_CHUNK, in_chunks
from ....simcore.errors import RunError
from .arms import Arm
from .totals import ArmTotals, Pairing, Sample


def play_arms(
    arms: Sequence[Arm],
    games: range,
    threads: int,
    chunk_size: int = LARGEST_CHUNK,
    on_progress: Callable[[int], None] = lambda more_games: None,
) -> list[ArmTotals]:
    """Each arm's totals over `games`, the same whatever the threads and the chunks.

    All arms play one chunk before any starts the next, so that only that chunk of a reference is
    held in memory, and only until the last arm that is paired with it.
    """

    def work(jobs: range) -> Sample:
        chunk, place = divmod(jobs.start, len(arms))
        try:
            return Sample(arms[place], games[chunk * chunk_size :][:chunk_size])
        except RunError as error:
            raise RunError(f"With {arms[place].label}: {error}") from error

    totals = [ArmTotals() for _ in arms]
    last_paired = {arm.against: arm for arm in arms if arm.against}
    references: dict[Arm, Sample] = {}
    jobs = range(len(arms) * len(games[::chunk_size]))
    with closing(in_chunks(work, jobs, threads, chunk_size=1)) as samples:
        for job, sample in enumerate(samples):
            arm, pairing = arms[job % len(arms)], Pairing()
            if arm in last_paired:
                references[arm] = sample
            if arm.against:
                pairing = Pairing.of(sample, references[arm.against])
                if last_paired[arm.against] is arm:
                    del references[arm.against]
            totals[job % len(arms)].add(ArmTotals(sample.totals, pairing))
            on_progress(len(sample.games))
    return totals
