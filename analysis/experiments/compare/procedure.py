"""Playing the same games under the rules and under each variant."""

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from ....simcore.errors import InputError, listed
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.titles import titles_of
from ...runner.arms import BASELINE, Arm, fresh_seed
from ...runner.request import MOST_GAMES, as_list
from ...runner.runner import Runner
from ...runner.setup import SetUp
from ...statistics.significance import rounded_up
from ...storage.experiment import Record
from ..shared.learning import Learners
from ..shared.procedure import Procedure
from ..shared.robustness.play import RobustnessCheck
from ..shared.variants import Variant, VariantGiven, differences, read_variant
from .analyse import analyse, least_precise
from .present import present
from .relearning import is_for_learners, play_relearned
from .request import CompareRequest
from .retraining import Retraining

PILOT_GAMES = 4_000
# The pilot's own estimate of the spread is noisy, and falling short costs a whole new run.
_PILOT_MARGIN = 1.2


def play(request: CompareRequest, runner: Runner) -> Record:
    setup, variants = runner.setup, request.variants
    precision, effort = request.precision, request.effort
    is_one = isinstance(variants, RuleSet | str | os.PathLike | Mapping)
    given: list[VariantGiven] = [variants] if is_one else list(variants)  # type: ignore[list-item, arg-type]
    tried = list[Variant]()
    for each in given:
        base = tried[-1].rules if request.chain and tried else setup.rules
        tried.append(read_variant(base, each, runner.load_rules))
    if not tried:
        raise InputError("There is nothing to compare. Name a change with --try PATH=VALUE.")
    if request.chain and (request.robust or request.retrain):
        raise InputError(
            "--robust and --retrain test each variant against RULES, so leave out --chain. To test "
            "one version against the one before, give that one as RULES."
        )
    names = _names(tried, as_list(request.names))
    arms_for = partial(_arms, setup, dict(zip(names, tried, strict=True)), request.chain)
    if precision is not None and request.games is not None:
        raise InputError("--precision decides the number of games, so leave out --games.")
    if precision is not None and not 0 < precision < 1:
        raise InputError(
            f"--precision is a share above 0 and below 1, such as 0.002 for 0.2 points; "
            f"not {precision:g}."
        )
    if effort is not None and not request.retrain:
        raise InputError("--effort says how long --retrain trains, so add --retrain.")
    effort, learners, retraining = 1.0 if effort is None else effort, None, None
    if request.retrain and is_for_learners(runner):
        learners = Learners(runner, setup.rules, effort, setup.seed)
    elif request.retrain:
        retraining = Retraining(runner, effort)
    count, arms = setup.game_count(request.games), arms_for(setup.seed)
    if precision is not None:
        count = _games_for(precision, runner, arms_for(fresh_seed(setup.seed, "pilot")))
    check = RobustnessCheck(setup, count, tried) if request.robust else None
    if check and not check.has_tests(count):
        check = None
    arms += retraining.adapted(arms) if retraining else []
    with runner.progress(count * len(arms) + (check.games * len(check.arms) if check else 0)):
        runner.play(arms, count)
        if check:
            runner.play(check.arms, check.games)
    if learners:
        play_relearned(runner, learners, arms, count)
    elif check:
        check.play_with_learners(runner, count)
    settled = replace(request, variants=[each.label for each in tried], precision=None, games=count)
    settled = replace(settled, names=names if request.names else ())
    # A house rule brings values of its own.
    games = (each.rules.game for each in tried if each.rules.game is not setup.rules.game)
    titles = {path: title for game in games for path, title in titles_of(game).items()}
    return runner.finish(
        settled, precision=precision, robust=check and check.parameters, titles=titles
    )


def _names(variants: Sequence[Variant], given: Sequence[str]) -> list[str]:
    if not given:
        own = [each.name for each in variants]
        return [
            name if name and own.count(name) == 1 else f"Variant {number}" + (name and f" ({name})")
            for number, name in enumerate(own, start=1)
        ]
    names = [" ".join(name.split()) for name in given]
    if len(names) != len(variants) or len(set(names) - {""}) != len(names):
        raise InputError(
            f"Give each --try a --name of its own, in the same order: there are {len(variants)} "
            f"to name, and the names are {listed(map(repr, names))}."
        )
    return names


def _arms(setup: SetUp, variants: Mapping[str, Variant], is_chain: bool, seed: int) -> list[Arm]:
    arms = [Arm(BASELINE, setup.match_for(setup.rules, seed))]
    for name, variant in variants.items():
        against = arms[-1 if is_chain else 0]
        tags = {"differs": differences(against.match.rules, variant.rules), "name": name}
        arms.append(Arm(variant.label, setup.match_for(variant.rules, seed), against, tags=tags))
    return arms


def _games_for(precision: float, runner: Runner, arms: Sequence[Arm]) -> int:
    _, *pilots = runner.try_out(arms, PILOT_GAMES)
    times = min(max(map(least_precise, pilots)) / precision, math.sqrt(MOST_GAMES))
    needed = _PILOT_MARGIN * PILOT_GAMES * times**2
    if needed > MOST_GAMES:
        raise InputError(f"A precision of {precision:g} would need over {MOST_GAMES:,} games.")
    return max(rounded_up(needed), PILOT_GAMES)


PROCEDURE = Procedure(CompareRequest, play, analyse, present)
