"""Finding patterns that foretell an outcome in half of the games, and checking them on the rest.

A pattern at a round is judged only on the games that outlast that round. All have then had equally
long to show it, and it cannot be the ending itself.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .....simcore.totals.played import Numbers
from .....simcore.totals.steps import GAME, SEAT
from ....statistics.significance import Direction, Finding
from .contrast import binned, centred, contrast, strata_of
from .quantities import END, Quantity
from .sample import Sample
from .stored import Pattern, Reason

_MOST_CHECKED, _MOST_EVENTS, _MOST_REASONS = 11, 3, 4
FEWEST_CASES = 15
# A pattern must move the outcome by this much, or by half of a rare outcome's rate.
_SMALLEST_GAP = 0.05
_MOST_ROUNDS = 9
_FEWEST_GOING_ON = 0.2
_SMALLEST_GROUP = 0.02
# What a pattern's strength is multiplied by. It is 1 at the start, and falls round by round.
_IN_THE_LAST_ROUND, _OVER_THE_WHOLE_GAME = 0.35, 0.15
# A supply names a limit that the designer set, so it says more than what follows from it.
_OF_A_SUPPLY = 2.5
# An amount keeps the score if its last value tells the outcome this well, and an early one cannot.
_TELLS_THE_OUTCOME, _EARLY_SHARE = 0.85, 0.8
_BINS = 12


@dataclass(frozen=True)
class _Candidate:
    strength: float
    quantity: Quantity
    pattern: Pattern


def holds(pattern: Pattern, values: Numbers) -> Numbers:
    flags: Numbers = values >= pattern.level if pattern.at_least else values <= pattern.level
    return flags


class Inquiry:
    """The search for patterns that foretell one outcome, such as a loss.

    `outcomes` has a row for each game, and one column or else a column for each seat. Only the
    games that are `relevant` count. Those with even numbers suggest, and the odd check.
    """

    def __init__(
        self,
        sample: Sample,
        quantities: Sequence[Quantity],
        outcomes: Numbers,
        relevant: Numbers,
        pure_luck: bool,
    ) -> None:
        self.sample, self.outcomes, self._pure_luck = sample, outcomes, pure_luck
        self.is_by_seat = outcomes.shape[1] > 1
        self.quantities = [each for each in quantities if each.per_seat or not self.is_by_seat]
        is_even = np.arange(sample.games) % 2 == 0
        self.suggesting, self.checking = relevant & is_even, relevant & ~is_even
        self._strata_by_round: dict[int, Numbers] = {}

    def values(self, quantity: Quantity, after: int) -> Numbers:
        return quantity.after(after) if self.is_by_seat else quantity.of_table(after)

    def rounds(self, going_on: float) -> list[int]:
        """A few rounds, evenly spread, that at least this share of the games outlast."""
        last = int(np.quantile(self.sample.rounds, 1 - going_on, method="lower")) - 1
        return sorted(
            {math.ceil(last * n / _MOST_ROUNDS) for n in range(1, _MOST_ROUNDS + 1)} - {0}
        )

    def _outlasting(self, games: Numbers, after: int) -> Numbers:
        return games if after == END else games & (self.sample.rounds > after)

    @cached_property
    def _scorekeepers(self) -> list[Quantity]:
        """The amounts that only restate the outcome, as a score or a doom track does."""
        readings, games = self.sample.match.rules.readings, self.suggesting
        early = int(np.median(self.sample.rounds)) // 3

        def separation(quantity: Quantity, after: int) -> float:
            values, outcomes = self.values(quantity, after)[games], self.outcomes[games]
            if self.is_by_seat:
                best = (values.argmax(axis=1), values.argmin(axis=1))
                right = max(outcomes[np.arange(len(values)), seat].mean() for seat in best)
                return float((right - outcomes.mean()) / (1 - outcomes.mean()))
            _, sums, _ = _splits(values.ravel(), (outcomes - outcomes.mean()).ravel())
            return float(np.abs(sums).max(initial=0) / (outcomes.size * outcomes.var()))

        def keeps_score(quantity: Quantity) -> bool:
            if self.is_by_seat and quantity.subject.key in (readings.lead, "score[seat]"):
                return True
            at_the_end = separation(quantity, END)
            return at_the_end >= _TELLS_THE_OUTCOME and (
                separation(quantity, early) < _EARLY_SHARE * at_the_end
            )

        return [q for q in self.quantities if q.subject.kind == "amount" and keeps_score(q)]

    def _strata(self, after: int) -> Numbers:
        """The groups within which to compare. Players are grouped by seat, role and strategy."""
        if after not in self._strata_by_round:
            sample, played = self.sample, self.sample.played
            labels = [np.zeros(self.outcomes.shape, int)]
            if self.is_by_seat:
                labels += [np.arange(played.players), played.role + 1, played.strategy]
            if after == END:
                # A longer game has more of everything.
                cells = sample.steps[:, GAME] * played.players + sample.steps[:, SEAT]
                made = np.bincount(cells, minlength=played.win.size).reshape(played.win.shape)
                made = made if self.is_by_seat else made.sum(axis=1, keepdims=True)
                labels += [binned(played.rounds, _BINS), binned(made, _BINS)]
            self._strata_by_round[after] = strata_of(*labels)
        return self._strata_by_round[after]

    def _is_the_ending(self, quantity: Quantity) -> bool:
        return quantity.subject.topic in {each.subject.topic for each in self._scorekeepers}

    def _candidates(self) -> Iterator[_Candidate]:
        rounds, length = self.rounds(_FEWEST_GOING_ON), float(np.median(self.sample.rounds))
        quantities = [
            q for q in self.quantities if not (self.is_by_seat and self._is_the_ending(q))
        ]
        for after in 0, *rounds, END:
            games = self._outlasting(self.suggesting, after)
            residuals = centred(self.outcomes[games], self._strata(after)[games]).ravel()
            if not (scatter := float(np.square(residuals).sum())):
                continue
            weight = max(1 - (1 - _IN_THE_LAST_ROUND) * after / length, _IN_THE_LAST_ROUND)
            weight = _OVER_THE_WHOLE_GAME if after == END else weight
            weight *= math.sqrt(games.sum() / self.suggesting.sum() / scatter)
            for quantity in quantities:
                if self._is_looked_at(quantity, after, bool(rounds)):
                    values = self.values(quantity, after)[games].ravel()
                    yield from _best_split(quantity, after, values, residuals, weight)

    def _is_looked_at(self, quantity: Quantity, after: int, has_rounds: bool) -> bool:
        is_in_play = quantity.is_an_event and after != END and not self._is_the_ending(quantity)
        if self._pure_luck and (self.is_by_seat or not is_in_play):
            return False
        if quantity.subject.kind == "amount":
            return after != END or not has_rounds
        return after > 0

    def reasons(self, alpha: float) -> list[Reason]:
        """The patterns that held up, the strongest and earliest first.

        Each must add something to those above it that come no later in the game.
        """
        best: dict[str, _Candidate] = {}
        for each in sorted(self._candidates(), key=lambda each: -each.strength):
            best.setdefault(each.quantity.subject.key, each)
        ending = [each for each in best.values() if self._is_the_ending(each.quantity)][:1]
        others = [each for each in best.values() if not self._is_the_ending(each.quantity)]
        events = [each for each in best.values() if each.quantity.is_an_event][:_MOST_EVENTS]
        alpha /= _MOST_CHECKED + len(ending) + _MOST_EVENTS
        # Unless something that happens in play holds up too, amounts only tell who rolled well.
        if not any(next(self._checked(each, (), alpha), None) for each in events):
            return []
        kept: list[tuple[Reason, Numbers]] = []
        for candidate in *others[:_MOST_CHECKED], *ending:
            topics = [reason.pattern.subject.topic for reason, _ in kept]
            if len(kept) < _MOST_REASONS and topics.count(candidate.pattern.subject.topic) < 2:
                kept += self._checked(candidate, kept, alpha)
        return [reason for reason, _ in kept]

    def _checked(
        self, candidate: _Candidate, kept: Sequence[tuple[Reason, Numbers]], alpha: float
    ) -> Iterator[tuple[Reason, Numbers]]:
        pattern, quantity = candidate.pattern, candidate.quantity
        after = round_of(pattern)
        everywhere = holds(pattern, self.values(quantity, after))
        games = self._outlasting(self.checking, after)
        flags, outcomes, strata = (
            everywhere[games],
            self.outcomes[games],
            self._strata(after)[games],
        )
        if not _are_enough(flags, outcomes):
            return
        with_it, without = float(outcomes[flags].mean()), float(outcomes[~flags].mean())
        rate = float(outcomes.mean())
        smallest = min(_SMALLEST_GAP, rate / 2, (1 - rate) / 2)
        earlier = [each[games] for reason, each in kept if round_of(reason.pattern) <= after]
        if self.is_by_seat and pattern.subject.kind == "amount":
            # Or it may only be the score by another name.
            earlier += [binned(q.after(after)[games], _BINS) for q in self._scorekeepers[:1]]
        gap = contrast(flags, outcomes, strata, alpha)
        added = contrast(flags, outcomes, strata_of(strata, *earlier), alpha)
        # A supply's running out may make the outcome rarer. Other patterns make it more common.
        points_down = pattern.subject.kind == "supply" and with_it < without
        direction: Direction = "lower" if points_down else "higher"
        if all(Finding("", each, smallest).shows(direction) for each in (gap, added)) and (
            (with_it > without) == (direction == "higher")
        ):
            reason = Reason(
                pattern=pattern,
                going_on=float(games.sum() / self.checking.sum()),
                share=float(flags.mean()),
                with_it=with_it,
                without=without,
                gap=gap,
                is_the_ending=self._is_the_ending(quantity),
                gone=self._gone(quantity) if pattern.subject.kind == "supply" else None,
            )
            yield reason, everywhere

    def _gone(self, supply: Quantity) -> tuple[float, float]:
        gone, outcomes = supply.after(END)[self.checking], self.outcomes[self.checking]
        return float(gone[outcomes].mean()), float(gone[~outcomes].mean())


def round_of(pattern: Pattern) -> int:
    return END if pattern.round is None else pattern.round


def _are_enough(flags: Numbers, outcomes: Numbers) -> bool:
    """Whether there are cases enough for the normal approximation to hold."""
    if not flags.size:
        return False
    group, rare = (each if each.mean() < 0.5 else ~each for each in (flags, outcomes))
    expected, seen = group.sum() * rare.mean(), (group & rare).sum()
    return bool(group.sum() >= FEWEST_CASES and (expected >= 5 or seen >= 10))


def _splits(values: Numbers, residuals: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """The distinct values. For each but the last, the sum and the number of residuals up to it."""
    low, high = values.min(), values.max()
    if values.dtype.kind in "iu" and int(high) - int(low) < len(values):
        levels, places = np.arange(low, high + 1), values - low
    else:
        levels, places = np.unique(values, return_inverse=True)
    sizes = np.bincount(places)
    sums = np.bincount(places, residuals)[sizes > 0]
    return levels[sizes > 0], sums.cumsum()[:-1], sizes[sizes > 0].cumsum()[:-1]


def _best_split(
    quantity: Quantity, after: int, values: Numbers, residuals: Numbers, weight: float
) -> Iterator[_Candidate]:
    levels, sums, below = _splits(values, residuals)
    above = len(values) - below
    is_large = np.minimum(below, above) >= max(FEWEST_CASES, _SMALLEST_GROUP * len(values))
    if is_large.any():
        strengths = np.abs(sums) / np.sqrt(below * (above / len(values))) * is_large
        place, is_supply = int(strengths.argmax()), quantity.subject.kind == "supply"
        at_least = bool(is_supply or sums[place] < 0)
        pattern = Pattern(
            subject=quantity.subject,
            round=None if after == END else after,
            level=float(levels[place + at_least]),
            at_least=at_least,
        )
        strength = float(strengths[place]) * weight * (_OF_A_SUPPLY if is_supply else 1)
        yield _Candidate(strength, quantity, pattern)
