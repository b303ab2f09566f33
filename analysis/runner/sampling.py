"""From one arm's chunk of games to its totals, and to its pairing with another arm's."""

from collections import Counter

import numpy as np

from ...simcore.engine.match import Chunk
from ...simcore.totals.counting import moments
from ...simcore.totals.histograms import Histogram, histograms_of
from ...simcore.totals.played import Numbers, Played
from ...simcore.totals.totals import Totals
from ..statistics.arm_totals import BY_GAME, MOST_EXAMPLES, Pairing
from .arms import Arm

MOST_KEPT_BY_GAME = 2_000


class Sample:
    """One arm's chunk of games: its totals, and each metric's count and base in each game."""

    def __init__(self, arm: Arm, games: range, chunk: Chunk | None = None) -> None:
        self.chunk = chunk or arm.match.play(games)
        played = Played(arm.match, self.chunk)
        self.games, self.is_replay = games, arm.match.player_seed is not None
        self.ending, self.rounds = played.ending, played.rounds
        self.first, self.win, self.score = played.first, played.win, played.score
        metrics = [metric for ratio in arm.ratios for metric in ratio.family.metrics]
        self.rows = {metric: row for row, metric in enumerate(metrics)}
        self.counts, self.bases = np.empty((2, len(metrics), len(games)), np.int64)
        self.totals = Totals(len(games), int(played.chunk.outcomes["decisions"].sum()))
        row = 0
        for ratio in arm.ratios:
            counts, bases = ratio.of(played)
            self.totals.moments[ratio.family.name] = moments(counts, bases).tolist()
            rows = slice(row, row := row + counts.shape[1])
            self.counts[rows], self.bases[rows] = counts.T, bases.T
        if any(max(sums) >= 2**63 for rows in self.totals.moments.values() for sums in rows):
            # No sum of products is larger than both sums of squares, so only these can overflow.
            self.counts, self.bases = self.counts.astype(object), self.bases.astype(object)
        for name, histogram in histograms_of(played):
            self.totals.histograms[name] = histogram
            if arm.only is not None and name == "rounds":
                break
        if arm.by_game:
            row, kept = self.rows[arm.by_game], range(games.start, MOST_KEPT_BY_GAME)
            cells = zip(kept, self.counts[row].tolist(), self.bases[row].tolist(), strict=False)
            self.totals.histograms[BY_GAME] = Histogram.of(Counter(cells))


def pairing_of(own: Sample, reference: Sample) -> Pairing:
    shared = [metric for metric in own.rows if metric in reference.rows]
    here, there = ([each.rows[metric] for metric in shared] for each in (own, reference))
    theirs = reference.counts[there], reference.bases[there]
    sums = [
        np.einsum("mg,mg->m", left, right)
        for left in (own.counts[here], own.bases[here])
        for right in theirs
    ]
    ending = _differ(own.ending, reference.ending)
    winners = _differ(own.first, reference.first) | _differ(own.win, reference.win)
    course = _differ(own.rounds, reference.rounds) | _differ(own.score, reference.score)

    def examples(chosen: Numbers) -> list[list[int]]:
        return [
            [own.games[at], int(reference.ending[at, 0]), int(own.ending[at, 0])]
            for at in np.flatnonzero(chosen)[:MOST_EXAMPLES]
        ]

    return Pairing(
        dict(zip(shared, np.transpose(sums).tolist(), strict=True)),
        int((ending | winners).sum()),
        int((ending | winners | course).sum()),
        examples(ending),
        examples(winners & ~ending),
        _results(reference, own) if own.is_replay else {},
    )


def _results(*samples: Sample) -> dict[str, int]:
    firsts = [(each.first != 0) @ (1 << np.arange(each.first.shape[1])) for each in samples]
    cells, counts = np.unique(firsts, axis=1, return_counts=True)
    return {f"{one} {other}": int(n) for (one, other), n in zip(cells.T, counts, strict=True)}


def _differ(left: Numbers, right: Numbers) -> Numbers:
    if left.shape != right.shape:
        return np.ones(len(left), bool)
    differ: Numbers = np.any(left != right, axis=1)
    return differ
