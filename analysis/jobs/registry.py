"""Every command that plays games. Each is imported when it is first needed, to start sooner."""

from importlib import import_module
from typing import Any

from ..experiments.shared.procedure import Procedure

# The package of each command, within analysis/experiments/.
COMMANDS = {
    "cards": "cards",
    "check": "check",
    "compare": "compare",
    "explain": "explain",
    "learn": "learn",
    "robust": "shared.robustness",
    "run": "run",
    "sensitivity": "sensitivity",
    "study": "study",
    "sweep": "sweep",
    "tournament": "tournament",
    "train": "train",
    "tune": "tune",
}


def procedure_of(command: str) -> Procedure[Any, Any, Any]:
    module = import_module(f"..experiments.{COMMANDS[command]}.procedure", __package__)
    procedure: Procedure[Any, Any, Any] = module.PROCEDURE
    return procedure
