"""Do my goals still hold?"""

import math
from typing import Any

from ....simcore.errors import InputError
from ....simcore.rules.goals import Bounds, GoalsGiven, read_goals
from ..simulation import DEFAULT_SEED
from .arms import Arm
from .bench import BASELINE, Bench, Folder, GameCount, RulesGiven, Texts
from .calls import resumable
from .experiment import Experiment


@resumable
def check(
    rules: RulesGiven,
    goals: GoalsGiven = (),
    *,
    strategies: Texts = (),
    games: GameCount = None,
    seed: int = DEFAULT_SEED,
    roles: Texts = (),
    threads: int | None = None,
    scheduler: str | None = None,
    out: Folder = None,
) -> Experiment:
    """Say of each goal whether it is "met", "missed" or "undecided", in the `verdict` column.

    `goals` are texts such as "win_rate=0.5..0.7", or {metric: (low, high)}. They are laid over
    those in the rules file's [goals] table.
    """
    bench = Bench(rules, strategies, roles, seed, threads, scheduler)
    wanted, count = goals_of(bench, goals), bench.game_count(games)
    with bench.working("check", out):
        with bench.progress(count):
            bench.play([Arm(BASELINE, bench.match, only=wanted)], count)
        return bench.finish({"--goal": as_options(wanted), "-n": [count]}, goals=as_stored(wanted))


def goals_of(bench: Bench, given: GoalsGiven) -> dict[str, Bounds]:
    goals = {}
    for name, bounds in [*bench.rules.book.goals.items(), *read_goals(given).items()]:
        try:
            metrics = bench.metrics(name)
        except InputError as error:
            raise InputError(f"The goal {name}={bounds}: {error}") from None
        for metric in metrics:
            is_share = bench.families[metric].kind == "rate"
            if is_share and any(not 0 <= end <= 1 for end in bounds if math.isfinite(end)):
                raise InputError(
                    f"The goal {name}={bounds}: {metric} is a share from 0 to 1, so write its "
                    "range as 0.5..0.7 or as 50%..70%."
                )
            goals[metric] = bounds
    if not goals:
        raise InputError(
            "There are no goals. Give some, as in --goal win_rate=0.5..0.7, or put a [goals] "
            'table in rules.toml, with lines such as win_rate = "0.5..0.7".'
        )
    return goals


def as_options(goals: dict[str, Bounds]) -> list[str]:
    return [f"{metric}={bounds}" for metric, bounds in goals.items()]


def as_stored(goals: dict[str, Bounds]) -> dict[str, Any]:
    return {metric: str(bounds) for metric, bounds in goals.items()}
