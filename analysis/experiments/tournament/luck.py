"""How much of a game's result is fixed by its deal, from each deal played twice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....simcore.contract.records import MAX_SEATS
from ...statistics.intervals import ALPHA, Estimate, wilson
from ...statistics.measured import Measured
from ...statistics.rows import columns

# Players who repeat more of their games than this hardly play a deal in two ways.
MOST_REPEATS = 0.25
# With fewer games that go against the usual result, there is no variation to divide up.
_FEWEST_EXCEPTIONS = 10
Results = Mapping[tuple[int, int], int]
Floats = NDArray[np.float64]


def deal_share(results: Results, alpha: float = ALPHA) -> Estimate:
    """The share of the result's variance that lies between deals.

    `results` counts the deals by who came first in each play, as a bit for each seat. A result
    is each seat's credit, with one more place for nobody. Half the mean squared distance between
    two results is an unbiased variance: within a deal from its two plays, and in all from plays
    of different deals. The jackknife takes out the bias of their ratio, and gives its variance.
    So the value can come out a little below 0.
    """
    counts = np.array(list(results.values()), float)
    deals = float(counts.sum())
    if deals < _FEWEST_EXCEPTIONS:
        return Estimate()
    one, other = (_as_credit([pair[play] for pair in results]) for play in range(2))
    both, within = one + other, ((one - other) ** 2).sum(axis=1) / 2
    squares, lengths = (one**2 + other**2).sum(axis=1), (both**2).sum(axis=1)

    def variances(left_out: int) -> tuple[Floats, Floats]:
        """For each kind of deal, with `left_out` fewer of that kind."""
        size = deals - left_out
        kept_both, kept_within, kept_squares, kept_lengths = (
            counts @ each - left_out * each for each in (both, within, squares, lengths)
        )
        across = ((kept_both**2).sum(axis=1) - kept_lengths) / (4 * size * (size - 1))
        return kept_within / size, kept_squares / (2 * size) - across

    inside, total = (each[0] for each in variances(0))
    if deals * total < _FEWEST_EXCEPTIONS:
        return Estimate()
    without_one = 1 - np.divide(*variances(1))
    middle = counts @ without_one / deals
    value = min(float(deals * (1 - inside / total) - (deals - 1) * middle), 1.0)
    variance = float(counts @ (without_one - middle) ** 2) * (deals - 1) / deals
    _, low, high = wilson(max(value, 0.0), variance, float(deals * total), alpha)
    return Estimate(value, min(low, value), high)


def _as_credit(firsts: Sequence[int]) -> Floats:
    seats = np.array(firsts)[:, None] >> np.arange(MAX_SEATS) & 1
    places = np.column_stack([seats, ~seats.any(axis=1)])
    credit: Floats = places / places.sum(axis=1, keepdims=True)
    return credit


def from_zero(share: Estimate) -> Estimate:
    """The share as a reader should see it, which is never below 0."""
    return Estimate(*(max(each, 0.0) for each in share)) if share.is_defined else share


@dataclass(frozen=True)
class Replayed:
    """`arm` played its reference's deals again, with the same players and other choices."""

    arm: Measured

    @property
    def players(self) -> str:
        return str(self.arm.tags["replay"])

    @cached_property
    def _results(self) -> Results:
        cells = self.arm.pairing.results.items()
        return {(int(key.split()[0]), int(key.split()[1])): count for key, count in cells}

    @cached_property
    def share(self) -> Estimate:
        return deal_share(self._results) if self.arm.outline.competitive else self.share_of_winning

    @cached_property
    def share_of_winning(self) -> Estimate:
        """The deal's share of whether the game has a winner at all."""
        won: dict[tuple[int, int], int] = {}
        for (one, other), count in self._results.items():
            pair = min(one, 1), min(other, 1)
            won[pair] = won.get(pair, 0) + count
        return deal_share(won)

    @property
    def repeats(self) -> float:
        """The share of replays with the same ending, winners, length and scores."""
        return 1 - self.arm.pairing.disturbed / self.arm.games

    @property
    def same_result(self) -> float:
        return sum(n for (one, other), n in self._results.items() if one == other) / self.arm.games

    @property
    def same_by_chance(self) -> float:
        """How often plays of two different deals have the same result."""
        first, again = np.zeros((2, 2**MAX_SEATS))
        for (one, other), count in self._results.items():
            first[one] += count
            again[other] += count
        games = self.arm.games
        return float(first @ again - self.same_result * games) / max(games * (games - 1), 1)

    @property
    def plays_differently(self) -> bool:
        return self.repeats <= MOST_REPEATS

    def row(self) -> dict[str, Any]:
        return {
            "variant": self.arm.number,
            "first_play": self.arm.reference.number,
            "players": self.players,
            "deals": self.arm.games,
            **self.share._asdict(),
            **columns("whether_won", self.share_of_winning),
            "same_result": self.same_result,
            "same_by_chance": self.same_by_chance,
            "repeats": self.repeats,
            "plays_differently": self.plays_differently,
        }


def most_informative(replays: Sequence[Replayed]) -> Replayed | None:
    """The highest rung whose replays really differ, or else the one whose differ most."""
    measured = [each for each in replays if each.share.is_defined]
    varied = [each for each in measured if each.plays_differently]
    return varied[-1] if varied else min(measured, key=lambda each: each.repeats, default=None)
