"""A chunk of games as the whole-number arrays that the measures and the logs are made from."""

from functools import cached_property
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..contract import MAX_SEATS
from ..match import Chunk, Match
from ..readings import Count
from .counting import follow_leads

Numbers = NDArray[Any]
# One win, in units that any number of tied players can split exactly.
WHOLE_CREDIT = lcm(*range(1, MAX_SEATS + 1))


class Played:
    """Arrays have a row for each game, and a column for each seat or else just one."""

    def __init__(self, match: Match, chunk: Chunk) -> None:
        self.match, self.chunk = match, chunk
        self.players, self.readings = match.rules.players, match.rules.readings
        self.size = len(chunk.games)
        self.once = np.ones((self.size, 1), np.int32)
        self.win, self.first, self.score, self.role = (
            np.ascontiguousarray(chunk.outcomes[name][:, : self.players])
            for name in ("win", "first", "score", "role")
        )
        self.rounds = chunk.outcomes["rounds"][:, None]
        # An index into `Game.all_endings`.
        self.ending = chunk.outcomes["end"][:, None] - 1

    def read(self, count: Count, columns: int | None = None) -> Numbers:
        tallies = self.chunk.tallies
        numbers: Numbers = tallies
        if isinstance(count, str):
            for name in count.split("."):
                numbers = numbers[name]
        else:
            numbers = count(tallies, self.chunk.outcomes)
        if numbers.dtype.kind not in "biu":
            raise TypeError(f"A measure counts whole numbers, not {numbers.dtype}.")
        return numbers.reshape(self.size, -1)[:, :columns]

    @cached_property
    def strategy(self) -> Numbers:
        """An index into the match's labels."""
        labels = np.array(
            [self.match.labels.index(player.label) for player in self.match.players], np.int32
        )
        return np.take(labels, self.chunk.outcomes["player"][:, : self.players])

    @cached_property
    def is_won(self) -> Numbers:
        return across_seats(self.win) > 0

    @cached_property
    def is_decided(self) -> Numbers:
        return across_seats(self.first) > 0

    @cached_property
    def credit(self) -> Numbers:
        return np.where(self.first, WHOLE_CREDIT // np.maximum(across_seats(self.first), 1), 0)

    @cached_property
    def margin(self) -> Numbers:
        """The winner's score less the runner-up's; 0 for a shared win or none."""
        lowest = np.iinfo(np.int32).min
        others = np.where(self.first, lowest, self.score)
        runner_up = np.maximum.reduce(np.ascontiguousarray(others.T))[:, None].astype(np.int64)
        is_sole = (across_seats(self.first) == 1) & (self.players > 1)
        return np.where(is_sole, across_seats(self.score * self.first) - runner_up, 0)

    @cached_property
    def leads(self) -> Numbers:
        standings = self.chunk.points[str(self.readings.lead)][:, : self.players]
        return follow_leads(standings, self.chunk.outcomes["rounds"])

    def at_each_point(self, by_game: Numbers) -> Numbers:
        return np.repeat(by_game, self.rounds[:, 0], axis=0)

    @cached_property
    def point_round(self) -> Numbers:
        before = self.at_each_point(np.cumsum(self.rounds, axis=0) - self.rounds)
        return np.arange(1, len(before) + 1)[:, None] - before


def across_seats(numbers: Numbers) -> Numbers:
    # Several times faster than sum(axis=1) when rows are this short.
    total: Numbers = np.zeros((len(numbers), 1), np.int32)
    for seat in range(numbers.shape[1]):
        total[:, 0] += numbers[:, seat]
    return total
