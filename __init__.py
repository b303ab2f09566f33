"""Monte Carlo balance analysis for board games. The names below are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tippingpoint.analysis.experiments.catalogue import games, rule_values
    from tippingpoint.analysis.experiments.lab.cards import cards
    from tippingpoint.analysis.experiments.lab.check import check
    from tippingpoint.analysis.experiments.lab.compare import compare
    from tippingpoint.analysis.experiments.lab.experiment import Experiment
    from tippingpoint.analysis.experiments.lab.sensitivity import sensitivity
    from tippingpoint.analysis.experiments.lab.sweep import sweep
    from tippingpoint.analysis.experiments.lab.tournament import tournament
    from tippingpoint.analysis.experiments.lab.train import train
    from tippingpoint.analysis.experiments.lab.tune import tune
    from tippingpoint.analysis.experiments.replaying import replay
    from tippingpoint.analysis.experiments.resuming import resume
    from tippingpoint.analysis.experiments.simulation import simulate
    from tippingpoint.analysis.experiments.study import study
    from tippingpoint.analysis.experiments.verifying.stored import Verification
    from tippingpoint.analysis.experiments.verifying.verify import verify_game
    from tippingpoint.analysis.reports.run_report import report
    from tippingpoint.analysis.statistics.frames import findings, metrics, win_rates
    from tippingpoint.simcore.errors import InputError, RunError
    from tippingpoint.simcore.rules.loading import load_rules
    from tippingpoint.simcore.rules.ruleset import RuleSet
    from tippingpoint.simcore.rules.writing import write_rules
    from tippingpoint.simcore.runs.run import Run, load_run

# Imported on first use: numba, pandas and matplotlib each take seconds to load.
_HOMES = {
    "Experiment": "analysis.experiments.lab.experiment",
    "InputError": "simcore.errors",
    "RuleSet": "simcore.rules.ruleset",
    "Run": "simcore.runs.run",
    "RunError": "simcore.errors",
    "Verification": "analysis.experiments.verifying.stored",
    "cards": "analysis.experiments.lab.cards",
    "check": "analysis.experiments.lab.check",
    "compare": "analysis.experiments.lab.compare",
    "findings": "analysis.statistics.frames",
    "games": "analysis.experiments.catalogue",
    "load_rules": "simcore.rules.loading",
    "load_run": "simcore.runs.run",
    "metrics": "analysis.statistics.frames",
    "replay": "analysis.experiments.replaying",
    "report": "analysis.reports.run_report",
    "resume": "analysis.experiments.resuming",
    "rule_values": "analysis.experiments.catalogue",
    "sensitivity": "analysis.experiments.lab.sensitivity",
    "simulate": "analysis.experiments.simulation",
    "study": "analysis.experiments.study",
    "sweep": "analysis.experiments.lab.sweep",
    "tournament": "analysis.experiments.lab.tournament",
    "train": "analysis.experiments.lab.train",
    "tune": "analysis.experiments.lab.tune",
    "verify_game": "analysis.experiments.verifying.verify",
    "win_rates": "analysis.statistics.frames",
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
    "findings",
    "games",
    "load_rules",
    "load_run",
    "metrics",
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
    if name not in _HOMES:
        raise AttributeError(f"module 'tippingpoint' has no attribute {name!r}")
    return getattr(import_module(f"tippingpoint.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
