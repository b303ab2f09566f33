"""What does this tweak do?"""

import math
import os
from collections.abc import Iterable, Mapping, Sequence

from ....simcore.errors import InputError
from ....simcore.rules.ruleset import RuleSet
from ...statistics.findings import rounded_up
from ...statistics.lab.compare import least_precise
from ..simulation import DEFAULT_SEED, MOST_GAMES
from .arms import Arm, fresh_seed
from .bench import BASELINE, Bench, Folder, GameCount, RulesGiven, Texts
from .calls import resumable
from .experiment import Experiment
from .retraining import Retraining
from .robust import Retrial
from .variants import Variant, VariantGiven, differences, read_variant

PILOT_GAMES = 4_000
# The pilot's own estimate of the spread is noisy, and falling short costs a whole new run.
_PILOT_MARGIN = 1.2


@resumable
def compare(
    rules: RulesGiven,
    variants: VariantGiven | Iterable[VariantGiven],
    *,
    strategies: Texts = (),
    games: GameCount = None,
    precision: float | None = None,
    robust: bool = False,
    retrain: bool = False,
    effort: float | None = None,
    seed: int = DEFAULT_SEED,
    roles: Texts = (),
    threads: int | None = None,
    scheduler: str | None = None,
    out: Folder = None,
) -> Experiment:
    """Play the same games under `rules` and each variant, and measure every difference.

    A variant is changes, as "PATH=VALUE;PATH+=1" or {path: value}, or another rule set. With
    `precision`, a pilot decides how many games pin the changes in wins and endings to within that.
    With `robust`, each finding is tested again with other plausible cards and kinds of player.
    With `retrain`, players are also trained under each rule set, for `effort` times the usual.
    """
    bench = Bench(rules, strategies, roles, seed, threads, scheduler)
    is_one = isinstance(variants, RuleSet | str | os.PathLike | Mapping)
    given: list[VariantGiven] = [variants] if is_one else list(variants)  # type: ignore[list-item, arg-type]
    tried = [read_variant(bench.rules, each) for each in given]
    if not tried:
        raise InputError("There is nothing to compare. Name a change with --try PATH=VALUE.")
    if precision is not None and games is not None:
        raise InputError("--precision decides the number of games, so leave out --games.")
    if precision is not None and not 0 < precision < 1:
        raise InputError(
            f"--precision is a share above 0 and below 1, such as 0.002 for 0.2 points; "
            f"not {precision:g}."
        )
    if effort is not None and not retrain:
        raise InputError("--effort says how long --retrain trains, so add --retrain.")
    retraining = Retraining(bench, 1.0 if effort is None else effort) if retrain else None
    count, arms = bench.game_count(games), _arms(bench, tried, seed)
    with bench.working("compare", out):
        if precision is not None:
            count = _games_for(precision, bench, tried)
        retrial = Retrial(bench, count, tried) if robust else None
        more_games = retrial.games * len(retrial.arms) if retrial else 0
        adapted = retraining.adapted(arms) if retraining else []
        with bench.progress(count * len(arms + adapted) + more_games):
            bench.play(arms + adapted, count)
            if retrial:
                bench.play(retrial.arms, retrial.games)
        labels = [each.label for each in tried]
        options = {"--try": labels, "--effort": [f"{effort:g}"] if effort else []}
        return bench.finish(
            {**options, "--retrain": [retrain], "--robust": [robust], "-n": [count]},
            precision=precision,
            robust=retrial and retrial.asked,
        )


def _arms(bench: Bench, variants: Sequence[Variant], seed: int) -> list[Arm]:
    baseline = Arm(BASELINE, bench.match_for(bench.rules, seed))
    return [
        baseline,
        *(
            Arm(
                variant.label,
                bench.match_for(variant.rules, seed),
                baseline,
                tags={"differs": differences(bench.rules, variant.rules)},
            )
            for variant in variants
        ),
    ]


def _games_for(precision: float, bench: Bench, variants: Sequence[Variant]) -> int:
    arms = _arms(bench, variants, fresh_seed(bench.seed, "pilot"))
    with bench.progress(PILOT_GAMES * len(arms)):
        _, *pilots = bench.try_out(arms, PILOT_GAMES)
    times = min(max(map(least_precise, pilots)) / precision, math.sqrt(MOST_GAMES))
    needed = _PILOT_MARGIN * PILOT_GAMES * times**2
    if needed > MOST_GAMES:
        raise InputError(f"A precision of {precision:g} would need over {MOST_GAMES:,} games.")
    return max(rounded_up(needed), PILOT_GAMES)
