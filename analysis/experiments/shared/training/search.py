"""The search for better weights. None of its games counts in the result."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from .....simcore.engine.match import Match
from .....simcore.errors import InputError
from ....runner.arms import Arm, fresh_seed
from ....runner.runner import Runner
from ....statistics.intervals import ALPHA
from ....statistics.measured import Measured
from .trainee import LEAD, OBJECTIVE, Trainee, Weights
from .weights import Trainable, furthest_first, trainables_of

Steps = NDArray[np.float64]
MOST_EFFORT = 1_000
# The budget is in decisions rather than seconds, so that a seed gives one result on any machine.
_USUAL_DECISIONS = 60_000_000
_MOST_USUAL_GAMES = 1_500_000
_PILOT_GAMES = 64
_FEWEST_GAMES = 40
# Shares of the budget.
_PROBING, _EVOLVING, _CHARTING, _SIFTING, _CHOOSING = 0.1, 0.64, 0.08, 0.12, 0.06
_NEAR, _FAR, _FARTHEST = 2, 6, 24
_RARELY_DISTURBED = 0.03
# What moving every weight by a step may cost. More, and the search favours weights that bear
# being shaken over those that play best.
_BEARABLE_LOSS = 0.12
_SHORTEST, _LONGEST = 0.25, 1.5
_GENERATIONS, _FEWEST_GENERATIONS = 30, 6
_POPULATION, _SMALLEST_POPULATION = 48, 12
# What each step from the start costs a candidate, in standard deviations of its generation.
_PULL = 0.05
_TOO_FEW_WINS = 3
_CHECKPOINTS = 6
_SMALLEST_MOVE = 0.4
_MOST_SIFTED = 12
_SHORTLISTS = 1, 2, 4, 7
# How far, in standard errors, a shorter list of weights may trail the best and still be chosen.
_SLACK = 0.5
# The alpha that gives an interval of that reach.
_ONE_STANDARD_ERROR = 0.32


@dataclass
class Trained:
    """What a search found.

    `weights` are those that moved, the most useful first. `idle` ones changed no game.
    """

    weights: Weights = field(default_factory=dict)
    trainables: list[Trainable] = field(default_factory=list)
    idle: list[str] = field(default_factory=list)
    curve: list[dict[str, float]] = field(default_factory=list)
    generations: int = 0
    games: int = 0


def check_effort(effort: float) -> None:
    if not 0 < effort <= MOST_EFFORT:
        raise InputError(
            f"--effort multiplies the usual amount of training, so it is above 0 and at most "
            f"{MOST_EFFORT:,}, such as 0.2 or 5; not {effort:g}."
        )


def training_budget(runner: Runner, match: Match, effort: float) -> int:
    """How many games the search may play."""
    (pilot,) = runner.try_out([Arm("the starting table", match, only=())], _PILOT_GAMES)
    usual = _USUAL_DECISIONS * _PILOT_GAMES / max(pilot.totals.decisions, 1)
    return round(effort * min(usual, _MOST_USUAL_GAMES))


class WeightSearch:
    """One search for better weights. Each batch of candidates shares games of its own."""

    def __init__(self, runner: Runner, trainee: Trainee, budget: int, seed: int) -> None:
        self._runner, self._trainee, self._budget, self._seed = runner, trainee, budget, seed
        self._trained, self._batches = Trained(), 0

    def learn(self, with_curve: bool = True) -> Trained:
        origin = self._probe()
        if self._trained.trainables:
            path = self._evolve(origin)
            self._trained.weights = self._sift(_settled(path))
            if with_curve:
                self._chart(path)
        return self._trained

    def _games(self, share: float, candidates: int) -> int:
        return max(round(share * self._budget / candidates), _FEWEST_GAMES)

    def _play(
        self, candidates: Sequence[Weights], games: int, paired: bool = True
    ) -> list[Measured]:
        """If `paired`, all the others are measured against the first."""
        self._batches += 1
        self._trained.games += games * len(candidates)
        seed, arms = fresh_seed(self._seed, f"training {self._batches}"), list[Arm]()
        for weights in candidates:
            label = ",".join(f"{name}={value:g}" for name, value in weights.items())
            match = self._trainee.match_with(weights, seed)
            against = arms[0] if arms and paired else None
            arms.append(self._trainee.arm(label or "the starting weights", match, against))
        return self._runner.try_out(arms, games)

    def _weights(self, steps: Steps) -> dict[str, float]:
        values = zip(self._trained.trainables, steps, strict=True)
        return {
            trainable.name: trainable.at(n)
            for trainable, n in values
            if trainable.at(n) != trainable.start
        }

    def _probe(self) -> Steps:
        """Move each weight alone, to drop the idle ones and size the others' steps.

        Returns where to search from: the best such move, if it is clearly good.
        """
        trainables = list(trainables_of(self._trainee.start))
        games = self._games(_PROBING, 4 * max(len(trainables), _SMALLEST_POPULATION))
        far = self._nudge(trainables, [_FAR] * len(trainables), games)
        is_awake = [any(arm.pairing.disturbed for _, arm in both) for both in far]
        second = self._nudge(
            trainables, [_NEAR if awake else _FARTHEST for awake in is_awake], games
        )
        best, moved = 0.0, dict[str, float]()
        for trainable, awake, wide, other in zip(trainables, is_awake, far, second, strict=True):
            arms = [arm for _, arm in other]
            if awake:
                self._trained.trainables.append(
                    trainable.scaled(_rescaling(arms, [arm for _, arm in wide], sum(is_awake)))
                )
            elif any(arm.pairing.disturbed for arm in arms):
                self._trained.trainables.append(trainable.scaled(_FARTHEST / _NEAR))
            else:
                self._trained.idle.append(trainable.name)
            for value, arm in wide + other:
                if (gain := arm.difference(OBJECTIVE, ALPHA / (4 * len(trainables))).low) > best:
                    best, moved = gain, {trainable.name: value}
        return np.array([k.steps_to(moved.get(k.name, k.start)) for k in self._trained.trainables])

    def _nudge(
        self, trainables: Sequence[Trainable], steps: Sequence[int], games: int
    ) -> list[list[tuple[float, Measured]]]:
        values = [
            (trainable.at(-n), trainable.at(n))
            for trainable, n in zip(trainables, steps, strict=True)
        ]
        moves = [
            {k.name: value} for k, both in zip(trainables, values, strict=True) for value in both
        ]
        arms = iter(self._play([{}, *moves], games)[1:])
        return [[(value, next(arms)) for value in both] for both in values]

    def _evolve(self, origin: Steps) -> list[Steps]:
        """Run CMA-ES, and return the mean of each generation."""
        from cmaes import SepCMA

        trainables, plays = self._trained.trainables, self._games(_EVOLVING, 1) // _FEWEST_GAMES
        size = min(_POPULATION, _SMALLEST_POPULATION + 2 * len(trainables), math.isqrt(2 * plays))
        size = max(size, _SMALLEST_POPULATION)
        self._trained.generations = min(max(plays // size, _FEWEST_GENERATIONS), _GENERATIONS)
        games = self._games(_EVOLVING, size * self._trained.generations)
        # The library wants at least two dimensions, so there is always one to spare.
        seed = fresh_seed(self._seed, "candidates") % 2**32
        search = SepCMA(np.append(origin, 0.0), 1.0, seed=seed, population_size=size)
        path = []
        for _ in range(self._trained.generations):
            asked = np.array([search.ask() for _ in range(size)])
            arms = self._play([self._weights(steps[:-1]) for steps in asked], games, paired=False)
            rates = np.array([arm.at(OBJECTIVE).value for arm in arms])
            merit = _standardised(rates)
            if arms[0].family_of(OBJECTIVE).kind == "rate" and rates.mean() * games < _TOO_FEW_WINS:
                merit += _standardised(np.array([arm.at(LEAD).value for arm in arms]))
            costs = _PULL * np.abs(asked).sum(axis=1) - merit
            search.tell(list(zip(asked, costs.tolist(), strict=True)))
            path.append(search.mean[:-1].copy())
        return path

    def _sift(self, steps: Steps) -> Weights:
        """Put back as many weights as can be without a loss that shows."""
        found = self._weights(steps * (np.abs(steps) >= _SMALLEST_MOVE))
        names = furthest_first(self._trained.trainables, found)
        tested = names[:_MOST_SIFTED]
        fewer = [{key: value for key, value in found.items() if key != name} for name in tested]
        _, *arms = self._play([found, *fewer], self._games(_SIFTING, 1 + _MOST_SIFTED))
        change = {n: arm.difference(OBJECTIVE).value for n, arm in zip(tested, arms, strict=True)}
        useful = sorted((name for name in tested if change[name] < 0), key=change.__getitem__)
        lists = [useful[:count] for count in _SHORTLISTS] + [useful + names[_MOST_SIFTED:]]
        lists.append(useful + [name for name in names if name not in useful])
        choices = [
            {name: found[name] for name in some} for some in dict.fromkeys(map(tuple, lists))
        ]
        arms = self._play(choices[::-1], self._games(_CHOOSING, len(choices)))[::-1]
        rates = [arm.at(OBJECTIVE).value for arm in arms]
        doubts = [arm.difference(OBJECTIVE, _ONE_STANDARD_ERROR) for arm in arms[:-1]]
        slack = _SLACK * min(((doubt.high - doubt.low) / 2 for doubt in doubts), default=0.0)
        return next(c for c, rate in zip(choices, rates, strict=True) if rate >= max(rates) - slack)

    def _chart(self, path: Sequence[Steps]) -> None:
        ends = [len(path) * (place + 1) // _CHECKPOINTS for place in range(_CHECKPOINTS)]
        stages = [self._weights(_settled(path[:end])) for end in ends]
        _, *arms = self._play([{}, *stages], self._games(_CHARTING, 1 + _CHECKPOINTS))
        for end, arm in zip(ends, arms, strict=True):
            gain, low, high = arm.difference(OBJECTIVE)
            self._trained.curve.append({"generation": end, "gain": gain, "low": low, "high": high})


def _rescaling(near: Sequence[Measured], far: Sequence[Measured], trainables: int) -> float:
    """Longer steps for a weight that seldom matters, and shorter where any move does harm."""
    # Near its best value, what a weight loses grows with the square of the move.
    loss = max(
        -np.mean([arm.difference(OBJECTIVE, _ONE_STANDARD_ERROR).high for arm in near]) / _NEAR**2,
        -np.mean([arm.difference(OBJECTIVE).value for arm in far]) / _FAR**2,
    )
    is_quiet = all(arm.pairing.disturbed < _RARELY_DISTURBED * arm.games for arm in near)
    longest, allowed = _FAR / _NEAR if is_quiet else _LONGEST, _BEARABLE_LOSS / trainables
    return min(max(math.sqrt(allowed / loss), _SHORTEST), longest) if loss > 0 else longest


def _standardised(numbers: Steps) -> Steps:
    return (numbers - numbers.mean()) / numbers.std() if np.ptp(numbers) else 0 * numbers


def _settled(path: Sequence[Steps]) -> Steps:
    """Luck moves each generation a little, so take the average of the last third."""
    average: Steps = np.mean(path[len(path) * 2 // 3 :], axis=0)
    return average
