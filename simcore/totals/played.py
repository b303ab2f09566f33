"""A chunk of games as the whole-number arrays that the measures and the logs are made from."""

from functools import cached_property
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..contract.readings import Count
from ..contract.records import MAX_SEATS
from ..engine.match import Chunk, Match
from .counting import follow_leads

Numbers = NDArray[Any]
# One win, in units that any number of tied players can split exactly.
WHOLE_CREDIT = lcm(*range(1, MAX_SEATS + 1))
_CREDIT_BY_FIRSTS = WHOLE_CREDIT // np.arange(MAX_SEATS + 1, dtype=np.int32).clip(1)
_LOWEST_SCORE = np.int32(np.iinfo(np.int32).min)


class Played:
    """Arrays have a row for each game, and a column for each seat or else just one.

    They lie in memory column by column: NumPy is many times slower along rows this short.
    """

    def __init__(self, match: Match, chunk: Chunk) -> None:
        self.match, self.chunk = match, chunk
        self.players, self.readings = match.rules.players, match.rules.readings
        self.size = len(chunk.games)
        self.once = np.ones((self.size, 1), np.int32)
        self.win, self.first, self.score = map(self._by_seat, ("win", "first", "score"))
        self.rounds = np.asfortranarray(chunk.outcomes["rounds"][:, None])
        # An index into `Game.all_endings`.
        self.ending = chunk.outcomes["end"][:, None] - 1

    def _by_seat(self, field: str) -> Numbers:
        return np.asfortranarray(self.chunk.outcomes[field][:, : self.players])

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
        return np.asfortranarray(numbers.reshape(self.size, -1)[:, :columns])

    def curve(self, name: str) -> Numbers:
        """A row for each point: the games' rounds, one game after another."""
        values = self.chunk.points[name]
        return np.asfortranarray(values.reshape(len(values), -1)[:, : self.players])

    @cached_property
    def role(self) -> Numbers:
        return self._by_seat("role")

    @cached_property
    def strategy(self) -> Numbers:
        """An index into the match's labels."""
        labels = [self.match.labels.index(player.label) for player in self.match.players]
        return np.array(labels, np.int32).take(self._by_seat("player").T).T

    @cached_property
    def is_won(self) -> Numbers:
        return across_seats(self.win) > 0

    @cached_property
    def _firsts(self) -> Numbers:
        return across_seats(self.first)

    @cached_property
    def is_decided(self) -> Numbers:
        return self._firsts > 0

    @cached_property
    def credit(self) -> Numbers:
        credit: Numbers = self.first * _CREDIT_BY_FIRSTS.take(self._firsts)
        return credit

    @cached_property
    def rounds_to_win(self) -> Numbers:
        """For a seat that does not win, the round cap."""
        cap = np.int32(self.match.rules.record.max_rounds)
        return np.asfortranarray(np.where(self.win, self.rounds, cap))

    @cached_property
    def margin(self) -> Numbers:
        """The winner's score less the runner-up's; 0 for a shared win or none."""
        others = self.score * ~self.first + _LOWEST_SCORE * self.first
        runner_up = others.max(axis=1, keepdims=True).astype(np.int64)
        is_sole = (self._firsts == 1) & (self.players > 1)
        margin: Numbers = (across_seats(self.score * self.first) - runner_up) * is_sole
        return margin

    @cached_property
    def leads(self) -> Numbers:
        return follow_leads(self.curve(str(self.readings.lead)), self.rounds)

    @cached_property
    def _point_game(self) -> Numbers:
        return np.repeat(np.arange(self.size), self.rounds[:, 0])

    def at_each_point(self, by_game: Numbers) -> Numbers:
        return by_game.T.take(self._point_game, axis=-1).T

    @cached_property
    def point_round(self) -> Numbers:
        before = self.at_each_point(np.cumsum(self.rounds, axis=0) - self.rounds)
        return np.arange(1, len(before) + 1)[:, None] - before


def across_seats(numbers: Numbers) -> Numbers:
    total: Numbers = numbers.sum(axis=1, dtype=np.int32, keepdims=True)
    return total
