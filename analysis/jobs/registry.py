"""Every command that plays games."""

from typing import Any

from ..experiments.cards import procedure as cards
from ..experiments.check import procedure as check
from ..experiments.compare import procedure as compare
from ..experiments.explain import procedure as explain
from ..experiments.learn import procedure as learn
from ..experiments.run import procedure as run
from ..experiments.sensitivity import procedure as sensitivity
from ..experiments.shared.procedure import Procedure
from ..experiments.shared.robustness import procedure as robustness
from ..experiments.study import procedure as study
from ..experiments.sweep import procedure as sweep
from ..experiments.tournament import procedure as tournament
from ..experiments.train import procedure as train
from ..experiments.tune import procedure as tune

_LISTED: tuple[Procedure[Any, Any, Any], ...] = (
    cards.PROCEDURE,
    check.PROCEDURE,
    compare.PROCEDURE,
    explain.PROCEDURE,
    learn.PROCEDURE,
    robustness.PROCEDURE,
    run.PROCEDURE,
    sensitivity.PROCEDURE,
    study.PROCEDURE,
    sweep.PROCEDURE,
    tournament.PROCEDURE,
    train.PROCEDURE,
    tune.PROCEDURE,
)
PROCEDURES = {procedure.request.command: procedure for procedure in _LISTED}
