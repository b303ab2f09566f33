"""Laying out a Morris or Sobol design over some values.

Luck is one more factor, which picks the seed. Each point is then a pure function of its factors,
as the methods assume, and luck's own index measures how much of any other could be noise.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....simcore.engine.match import Match
from ....simcore.errors import InputError
from ....simcore.rules.values import Scalar
from ...runner.arms import BASELINE, Arm, fresh_seed
from ...runner.setup import SetUp
from ..shared.factors import Factor
from ..shared.variants import match_with
from .indices import MORRIS, SOBOL, problem_of

MOST_VALUES = 60
MOST_POINTS = 20_000
FEWEST_SAMPLES = 16
_USUAL_CENTRES, _USUAL_SAMPLES = 20, {MORRIS: 40, SOBOL: 256}
_TRAJECTORY_LEVELS, _MOST_LEVELS = 4, 5


def plan_design(
    setup: SetUp, method: str, factors: list[Factor], samples: int | None, metrics: list[str]
) -> tuple[list[Arm], dict[str, Any]]:
    """The arms, and what the analysis needs: for each point, its arm and its positions."""
    if not 2 <= len(factors) <= MOST_VALUES or any(len(factor.settings) < 2 for factor in factors):
        raise InputError(
            f"--method {method} needs 2 to {MOST_VALUES} values with at least two settings each, "
            "as in --vary PATH=1..8 --vary OTHER."
        )
    # An experiment that was begun with Morris's original trajectories is resumed with them.
    is_radial = method == MORRIS and not setup.rules.lookup.former_weights
    if samples is None:
        samples = _USUAL_CENTRES if is_radial else _USUAL_SAMPLES[method]
    points = _sample(method, factors, samples, setup.seed, is_radial)
    arms, places = [Arm(BASELINE, setup.match, only=metrics)], []
    known: dict[tuple[Scalar, ...], Match] = {}
    for row, (*positions, luck) in enumerate(points):
        settings = tuple(
            factor.settings[_setting_at(position, len(factor.settings), method)]
            for factor, position in zip(factors, positions, strict=True)
        )
        changes = [factor.change(each) for factor, each in zip(factors, settings, strict=True)]
        label, sample = "; ".join(change.text for change in changes), row * samples // len(points)
        # Morris reuses a few levels, so each of its samples needs seeds of its own.
        seed = fresh_seed(setup.seed, f"luck {luck:.12f} {sample if method == MORRIS else ''}")
        try:
            if settings not in known:
                known[settings] = match_with(setup, changes)
            match = replace(known[settings], seed=seed)
        except InputError as error:
            raise InputError(
                f"--method {method} needs every combination to be playable, so narrow the ranges. "
                f"The rules forbid {label}: {error}"
            ) from None
        arms.append(Arm(label, match, only=metrics))
        places.append([*positions, luck])
    described = [{"name": factor.name, "settings": factor.settings} for factor in factors]
    centres = {"centres": samples} if is_radial else {}
    return arms, {"dials": described, "factors": np.array(places).tolist(), **centres}


def _sample(
    method: str, factors: list[Factor], samples: int, seed: int, is_radial: bool
) -> NDArray[np.float64]:
    from SALib.sample import morris, sobol

    most = MOST_POINTS // (len(factors) + 3)
    if not FEWEST_SAMPLES <= samples <= most:
        raise InputError(f"--samples must be from {FEWEST_SAMPLES} to {most} here, not {samples}.")
    problem, chance = problem_of(len(factors)), np.random.default_rng(seed)
    if is_radial:
        return np.array(
            [point for _ in range(samples) for point in _around_a_centre(factors, chance)]
        )
    if method == MORRIS:
        return np.asarray(morris.sample(problem, samples, _TRAJECTORY_LEVELS, seed=chance))
    if samples.bit_count() > 1:
        raise InputError(f"--samples must be a power of two for sobol, such as 256; not {samples}.")
    return np.asarray(sobol.sample(problem, samples, calc_second_order=False, seed=chance))


def _around_a_centre(factors: list[Factor], chance: np.random.Generator) -> Iterator[list[float]]:
    """A random rule set, and then those in which one factor takes its other settings.

    A long range is tried at both ends, at the current setting, and at the centre's neighbour,
    which shows a rule that turns on odd and even numbers. Luck gets as many seeds as any of them.
    """
    sizes = [len(factor.settings) for factor in factors]
    sizes.append(min(max(sizes), _MOST_LEVELS))
    centre = chance.integers(sizes).tolist()
    positions = [level / (size - 1) for level, size in zip(centre, sizes, strict=True)]
    yield positions
    for at, size in enumerate(sizes):
        current = [
            level
            for factor in factors[at : at + 1]
            for level, setting in enumerate(factor.settings)
            if setting == factor.current
        ]
        wanted = [
            centre[at],
            0,
            size - 1,
            *current,
            (centre[at] + 1) % size,
            *chance.permutation(size),
        ]
        for level in list(dict.fromkeys(wanted))[1:_MOST_LEVELS]:
            yield [*positions[:at], level / (size - 1), *positions[at + 1 :]]


def _setting_at(position: float, settings: int, method: str) -> int:
    """Morris's levels run from end to end; Sobol's points fill the range evenly."""
    return round(position * (settings - 1)) if method == MORRIS else int(position * settings)
