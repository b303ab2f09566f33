"""Playing each setting of one value, or each combination of two."""

import math
from dataclasses import replace
from itertools import product

from ....simcore.errors import InputError
from ...runner.arms import BASELINE, Arm
from ...runner.runner import Runner
from ...storage.experiment import Record
from ..shared.factors import read_factors, texts_of
from ..shared.procedure import Procedure
from ..shared.variants import match_with
from .analyse import analyse
from .present import present
from .request import SweepRequest

MOST_CELLS = 2_500


def play(request: SweepRequest, runner: Runner) -> Record:
    setup, texts = runner.setup, texts_of(request.vary)
    factors = read_factors(setup.rules, texts, players=setup.match.players)
    if not 1 <= len(factors) <= 2:
        raise InputError(
            f"A sweep takes --vary once, or twice for a heat map; not {len(factors)} times. "
            "For more values at once, use `sensitivity` or `tune`."
        )
    if (cells := math.prod(len(factor.settings) for factor in factors)) > MOST_CELLS:
        raise InputError(f"That is {cells:,} combinations; the limit is {MOST_CELLS:,}.")
    charted, count = setup.metrics(request.metrics), setup.game_count(request.games, 0.2)
    baseline, arms = Arm(BASELINE, setup.match), []
    for settings in product(*(factor.settings for factor in factors)):
        changes = [factor.change(each) for factor, each in zip(factors, settings, strict=True)]
        with runner.unless_forbidden(label := "; ".join(change.text for change in changes)):
            match = match_with(setup, changes)
            only = None if len(factors) == 1 else charted
            arms.append(Arm(label, match, baseline, only, {"settings": settings}))
    runner.require(arms)
    runner.play([baseline, *arms], count)
    return runner.finish(
        replace(request, vary=texts, games=count),
        dials=[{"name": f.name, "settings": f.settings, "current": f.current} for f in factors],
        metrics=charted,
    )


PROCEDURE = Procedure(SweepRequest, play, analyse, present)
