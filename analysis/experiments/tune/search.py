"""The search behind `tune`. All its games share one seed, which the final games do not."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product

from ....simcore.rules.values import Number, Scalar
from ...runner.arms import Arm, fresh_seed
from ...runner.runner import Runner
from ..shared.factors import Factor
from ..shared.goals import GoalResult, judge_goals
from .space import Move, Space, label_of

MOST_FINALISTS = 6
# What one more changed value, and one more step, weigh against a goal missed by one tolerance.
_A_CHANGE, _A_STEP = 0.1, 0.02
_FORBIDDEN = 1e9
# Each stage ends when this share of the trials has been used in all.
_SHARE_FOR_BUILDING, _SHARE_FOR_OPTUNA = 0.5, 0.8
# A place in each factor's options.
Point = tuple[int, ...]


@dataclass(frozen=True)
class Candidate:
    """One rule set that the search played.

    `shortfall` is by how much its values miss the goals, and `overhang` its intervals. `strain`
    sums the squares of the overhangs, so it falls when the worst miss is eased.
    """

    point: Point
    moves: list[Move]
    cost: float
    shortfall: float
    overhang: float
    strain: float

    @property
    def loss(self) -> float:
        return 10 * self.shortfall + self.overhang + self.cost


class TuningSearch:
    """The search for rule sets that meet the goals.

    A trial is one rule set at every table. Only the tables that it changes are played.
    """

    def __init__(self, runner: Runner, space: Space, games: int, trials: int) -> None:
        self._runner, self._space, self._games = runner, space, games
        factors = [factor for _, factor in space.factors]
        self._options = [_options(factor) for factor in factors]
        self._home = tuple(o.index(f.current) for o, f in zip(self._options, factors, strict=True))
        self._judged: dict[tuple[int, str], list[GoalResult] | None] = {}
        self._seen: dict[Point, Candidate | None] = {}
        self.possible = math.prod(map(len, self._options))
        self.most_trials = min(trials, self.possible)

    @property
    def tried(self) -> int:
        return math.ceil(len(self._judged) / len(self._space.seatings))

    def finalists(self) -> list[Candidate]:
        """The cheapest that seem to meet the goals, the cheapest that surely do, and the safest."""
        if self.possible == self.most_trials:
            for point in product(*(range(len(options)) for options in self._options)):
                self._try(point)
        elif len(self._space.seatings) > 1:
            self._descend()
        else:
            self._build_up()
            self._explore()
            self._simplify()
        found = [each for each in self._seen.values() if each and each.point != self._home]
        rankings = (
            sorted(found, key=lambda each: (each.shortfall, each.cost, each.overhang)),
            sorted(found, key=lambda each: (each.overhang, each.cost)),
            sorted(found, key=lambda each: each.loss),
        )
        in_turn = {each.point: each for level in zip(*rankings, strict=True) for each in level}
        return list(in_turn.values())[:MOST_FINALISTS]

    def _try(self, point: Point) -> Candidate | None:
        is_spent = self.tried >= self.most_trials and self.possible > self.most_trials
        if point in self._seen or is_spent:
            return self._seen.get(point)
        self._seen[point], goals = None, list[GoalResult]()
        moves = [
            Move(table, factor, options[place])
            for (table, factor), options, place in zip(
                self._space.factors, self._options, point, strict=True
            )
            if options[place] != factor.current
        ]
        for place in range(len(self._space.seatings)):
            if (judged := self._judge(place, self._space.moves_at(place, moves))) is None:
                return None
            goals += judged
        self._seen[point] = Candidate(
            point,
            moves,
            sum(_A_CHANGE + _A_STEP * _steps(move.factor, move.setting) for move in moves),
            sum(goal.shortfall for goal in goals),
            sum(goal.overhang for goal in goals),
            sum(goal.overhang**2 for goal in goals),
        )
        return self._seen[point]

    def _judge(self, place: int, moves: Sequence[Move]) -> list[GoalResult] | None:
        """The goals of one table, unless the rules forbid these moves there."""
        runner, goals, label = self._runner, self._space.goals[place], label_of(moves)
        if (place, label) not in self._judged:
            self._judged[place, label] = None
            with runner.unless_forbidden(label):
                match = self._space.match(place, moves, fresh_seed(runner.setup.seed, "search"))
                (arm,) = runner.try_out([Arm(label, match, only=goals)], self._games)
                self._judged[place, label] = judge_goals(arm, goals)
        return self._judged[place, label]

    def _descend(self) -> None:
        """Coordinate descent: move one value at a time while that helps, then undo what is
        needless.

        Many goals need many values to move, which adding one change at a time would never reach.
        """

        def strain(point: Point) -> float:
            return found.strain if (found := self._try(point)) else _FORBIDDEN

        point, before = self._home, None
        while point != before and strain(point):
            before = point
            for factor, options in enumerate(self._options):
                for way in 1, -1:
                    start, stride = point, 1
                    while stride and strain(point):
                        place = min(max(point[factor] + way * stride, 0), len(options) - 1)
                        if strain(further := _with(point, factor, place)) < strain(point):
                            point, stride = further, 2 * stride
                        else:
                            stride //= 2
                    if point != start:
                        break
        self._settle(point)

    def _loss(self, point: Point) -> float:
        return found.loss if (found := self._try(point)) else _FORBIDDEN

    def _build_up(self) -> None:
        """Search as a designer would: each value alone, then one more beside the nearest miss."""
        budget, starts = self.most_trials * _SHARE_FOR_BUILDING, [self._home]
        grown: set[Point] = set()
        while starts and self.tried < budget:
            grown.add(start := starts[0])
            if not self._shortfall(start):
                return
            for factor, home in enumerate(self._home):
                if start[factor] == home and self.tried < budget:
                    self._slide(start, factor)
            starts = sorted(
                (point for point, found in self._seen.items() if found and point not in grown),
                key=lambda p: (bool(self._shortfall(p)), self._changes_in(p), self._loss(p)),
            )

    def _shortfall(self, point: Point) -> float:
        return found.shortfall if (found := self._try(point)) else _FORBIDDEN

    def _slide(self, start: Point, factor: int) -> None:
        """Move one value, either way, for as long as each step comes nearer to the goals."""
        for way in 1, -1:
            point = start
            while 0 <= point[factor] + way < len(self._options[factor]):
                further = _with(point, factor, point[factor] + way)
                if self._shortfall(further) >= self._shortfall(point):
                    break
                point = further
            if point != start:
                return

    def _explore(self) -> None:
        import optuna

        budget = max(int(self.most_trials * _SHARE_FOR_OPTUNA), 2)
        with _quietly():
            sampler = optuna.samplers.TPESampler(seed=self._runner.setup.seed % 2**32)
            study = optuna.create_study(sampler=sampler)
            # Left to itself, the sampler would hardly ever change just one value.
            singles = self._single_changes()[: max(budget - self.tried, 0) // 2 + 1]
            for point in dict.fromkeys([self._home, *self._seen, *singles]):
                study.enqueue_trial({str(factor): place for factor, place in enumerate(point)})
            for _ in range(3 * budget):
                trial = study.ask()
                point = tuple(
                    trial.suggest_int(str(factor), 0, len(options) - 1)
                    for factor, options in enumerate(self._options)
                )
                study.tell(trial, self._loss(point))
                if self.tried >= budget:
                    break

    def _single_changes(self) -> list[Point]:
        """Each value alone, at either end of its range."""
        return [
            _with(self._home, factor, end)
            for factor, options in enumerate(self._options)
            for end in (0, len(options) - 1)
            if end != self._home[factor]
        ]

    def _simplify(self) -> None:
        """From the best points, undo a change or move a step for as long as that is better."""
        starts = [point for point in self._seen if self._seen[point]]
        cheapest = sorted(starts, key=lambda p: (self._changes_in(p) > 1, self._loss(p)))
        for point in cheapest[:1] + sorted(starts, key=self._loss):
            self._settle(point)
            if self.tried >= self.most_trials:
                return

    def _settle(self, point: Point) -> None:
        while better := next(
            (near for near in self._neighbours(point) if self._loss(near) < self._loss(point)), None
        ):
            point = better

    def _changes_in(self, point: Point) -> int:
        return sum(place != home for place, home in zip(point, self._home, strict=True))

    def _neighbours(self, point: Point) -> Iterator[Point]:
        moved = [factor for factor, home in enumerate(self._home) if point[factor] != home]
        yield from (_with(point, factor, self._home[factor]) for factor in moved)
        for factor in moved:
            inward = 1 if point[factor] < self._home[factor] else -1
            halfway = (point[factor] + self._home[factor]) // 2
            for place in halfway, point[factor] + inward, point[factor] - inward:
                if 0 <= place < len(self._options[factor]):
                    yield _with(point, factor, place)


def _with(point: Point, factor: int, place: int) -> Point:
    return (*point[:factor], place, *point[factor + 1 :])


def _options(factor: Factor) -> list[Scalar]:
    """The factor's settings, which always include leaving it as it is."""
    options = list(dict.fromkeys([factor.current, *factor.settings]))
    if all(type(option) in (int, float) for option in options):
        options.sort(key=lambda number: float(number or 0))
    return options


def _steps(factor: Factor, setting: Scalar) -> float:
    if isinstance(factor.declared, Number) and factor.current is not None:
        return abs(int(setting or 0) - int(factor.current)) / factor.declared.step
    return 1.0


@contextmanager
def _quietly() -> Iterator[None]:
    from optuna import logging

    before = logging.get_verbosity()
    logging.set_verbosity(logging.WARNING)
    try:
        yield
    finally:
        logging.set_verbosity(before)
