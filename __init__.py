"""Monte Carlo balance analysis for board games. The names in `__all__` are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .analysis.experiments.cards.request import CardsRequest
from .analysis.experiments.check.request import CheckRequest
from .analysis.experiments.compare.request import CompareRequest
from .analysis.experiments.learn.request import LearnRequest
from .analysis.experiments.run.request import RunRequest
from .analysis.experiments.sensitivity.request import SensitivityRequest
from .analysis.experiments.study.request import StudyRequest
from .analysis.experiments.sweep.request import SweepRequest
from .analysis.experiments.tournament.request import TournamentRequest
from .analysis.experiments.train.request import TrainRequest
from .analysis.experiments.tune.request import TuneRequest
from .analysis.jobs.calls import experiment_call, run_call

if TYPE_CHECKING:
    from .analysis.inspection.catalogue import games, rule_values
    from .analysis.inspection.find import find
    from .analysis.inspection.replay import replay
    from .analysis.inspection.verification.stored import Verification
    from .analysis.inspection.verification.verify import verify_game
    from .analysis.jobs.explaining import explain
    from .analysis.jobs.frames import metrics, win_rates
    from .analysis.jobs.history import history
    from .analysis.jobs.reporting import report
    from .analysis.jobs.results import Experiment, Run, findings, load_run
    from .analysis.jobs.resuming import resume
    from .simcore.errors import InputError, RunError
    from .simcore.kit.starting import new_game
    from .simcore.rules.loading import load_rules
    from .simcore.rules.ruleset import RuleSet
    from .simcore.rules.writing import write_rules

    __version__: str

simulate = run_call(RunRequest, "simulate")
cards = experiment_call(CardsRequest, "cards")
check = experiment_call(CheckRequest, "check")
compare = experiment_call(CompareRequest, "compare")
sensitivity = experiment_call(SensitivityRequest, "sensitivity")
study = experiment_call(StudyRequest, "study")
sweep = experiment_call(SweepRequest, "sweep")
tournament = experiment_call(TournamentRequest, "tournament")
learn = experiment_call(LearnRequest, "learn")
train = experiment_call(TrainRequest, "train")
tune = experiment_call(TuneRequest, "tune")

# Imported on first use: numba, pandas and matplotlib each take seconds to load.
_HOMES = {
    "Experiment": "analysis.jobs.results",
    "InputError": "simcore.errors",
    "RuleSet": "simcore.rules.ruleset",
    "Run": "analysis.jobs.results",
    "RunError": "simcore.errors",
    "Verification": "analysis.inspection.verification.stored",
    "explain": "analysis.jobs.explaining",
    "find": "analysis.inspection.find",
    "findings": "analysis.jobs.results",
    "games": "analysis.inspection.catalogue",
    "history": "analysis.jobs.history",
    "load_rules": "simcore.rules.loading",
    "load_run": "analysis.jobs.results",
    "metrics": "analysis.jobs.frames",
    "replay": "analysis.inspection.replay",
    "report": "analysis.jobs.reporting",
    "resume": "analysis.jobs.resuming",
    "new_game": "simcore.kit.starting",
    "rule_values": "analysis.inspection.catalogue",
    "verify_game": "analysis.inspection.verification.verify",
    "win_rates": "analysis.jobs.frames",
    "write_rules": "simcore.rules.writing",
}
__all__ = [
    "Experiment",
    "InputError",
    "RuleSet",
    "Run",
    "RunError",
    "Verification",
    "cards",
    "check",
    "compare",
    "explain",
    "find",
    "findings",
    "games",
    "history",
    "learn",
    "load_rules",
    "load_run",
    "metrics",
    "new_game",
    "replay",
    "report",
    "resume",
    "rule_values",
    "sensitivity",
    "simulate",
    "study",
    "sweep",
    "tournament",
    "train",
    "tune",
    "verify_game",
    "win_rates",
    "write_rules",
]


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("tippingpoint.simcore.version").package_version()
    if name not in _HOMES:
        raise AttributeError(f"module 'tippingpoint' has no attribute {name!r}")
    return getattr(import_module(f"tippingpoint.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
