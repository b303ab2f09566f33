"""What an experiment keeps of one arm: whole numbers that merge exactly, in any order."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from ....simcore.totals.counting import moments
from ....simcore.totals.histograms import Histogram, histograms_of
from ....simcore.totals.played import Numbers, Played
from ....simcore.totals.totals import Totals
from .arms import Arm

MOST_EXAMPLES = 5
# The histogram whose cells are (game, count, base) for `Arm.by_game`.
BY_GAME = "by_game"
MOST_KEPT_BY_GAME = 2_000


class Sample:
    """One arm's chunk of games: its totals, and each metric's count and base in each game."""

    def __init__(self, arm: Arm, games: range) -> None:
        played = Played(arm.match, arm.match.play(games))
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
        for name, histogram in histograms_of(played):
            self.totals.histograms[name] = histogram
            if arm.only is not None and name == "rounds":
                break
        if arm.by_game:
            row, kept = self.rows[arm.by_game], range(games.start, MOST_KEPT_BY_GAME)
            cells = zip(kept, self.counts[row].tolist(), self.bases[row].tolist(), strict=False)
            self.totals.histograms[BY_GAME] = Histogram.of(Counter(cells))


@dataclass
class Pairing:
    """An arm beside its reference, game by game.

    For each metric that both have, `products` sums y*y', y*x', x*y' and x*x', where y and x are
    the arm's count and base and y' and x' the reference's. A game is `flipped` if it has another
    ending or other winners, and `disturbed` if even its length or a score differs. The examples
    are the first such games, as [game, the reference's ending, the arm's].

    Where the arm replays the reference's deals with other play, `results` counts the games by who
    came first in the reference and in the arm: "1 6" is seat 1, and then seats 2 and 3, as bits.
    """

    products: dict[str, list[int]] = field(default_factory=dict)
    flipped: int = 0
    disturbed: int = 0
    other_endings: list[list[int]] = field(default_factory=list)
    other_winners: list[list[int]] = field(default_factory=list)
    results: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, own: Sample, reference: Sample) -> Self:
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

        return cls(
            dict(zip(shared, np.transpose(sums).tolist(), strict=True)),
            int((ending | winners).sum()),
            int((ending | winners | course).sum()),
            examples(ending),
            examples(winners & ~ending),
            _results(reference, own) if own.is_replay else {},
        )

    def add(self, more: "Pairing") -> None:
        for metric, sums in more.products.items():
            before = self.products.get(metric, [0] * len(sums))
            self.products[metric] = [old + new for old, new in zip(before, sums, strict=True)]
        self.flipped += more.flipped
        self.disturbed += more.disturbed
        self.other_endings = sorted(self.other_endings + more.other_endings)[:MOST_EXAMPLES]
        self.other_winners = sorted(self.other_winners + more.other_winners)[:MOST_EXAMPLES]
        self.results = dict(sorted((Counter(self.results) + Counter(more.results)).items()))


def _results(*samples: Sample) -> dict[str, int]:
    firsts = [(each.first != 0) @ (1 << np.arange(each.first.shape[1])) for each in samples]
    cells, counts = np.unique(firsts, axis=1, return_counts=True)
    return {f"{one} {other}": int(n) for (one, other), n in zip(cells.T, counts, strict=True)}


def _differ(left: Numbers, right: Numbers) -> Numbers:
    if left.shape != right.shape:
        return np.ones(len(left), bool)
    differ: Numbers = np.any(left != right, axis=1)
    return differ


@dataclass
class ArmTotals:
    own: Totals = field(default_factory=Totals)
    pairing: Pairing = field(default_factory=Pairing)

    def add(self, more: "ArmTotals") -> None:
        self.own.add(more.own)
        self.pairing.add(more.pairing)

    def as_json(self) -> dict[str, Any]:
        pairing = dict(vars(self.pairing))
        if not self.pairing.results:
            # Earlier versions refuse a key that they do not know.
            del pairing["results"]
        return {"own": json.loads(self.own.to_json()), "pairing": pairing}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        own = Totals.from_json(json.dumps(stored["own"]).encode())
        return cls(own, Pairing(**stored["pairing"]))
