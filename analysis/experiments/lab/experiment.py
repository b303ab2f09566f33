"""Opening an experiment's folder."""

import os
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from ....simcore.errors import InputError
from ....simcore.runs.run import Run
from ...statistics import lab
from ...statistics.lab.answer import Answer
from ...statistics.lab.measured import Measured
from .stored import is_experiment, read_design, read_totals

if TYPE_CHECKING:
    import pandas as pd

# Each but the study has a module of its name in statistics/lab, and one in reports/lab.
COMMANDS = (
    "compare",
    "sweep",
    "sensitivity",
    "cards",
    "check",
    "tune",
    "robust",
    "train",
    "tournament",
    "study",
)


class Experiment:
    """A finished experiment: its `folder`, its main `table`, all its `tables` and `findings`."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        self.design = read_design(self.folder)
        if self.design.command not in COMMANDS:
            raise InputError(
                f"{self.folder} was written by `{self.design.command}`, which this version of "
                "tippingpoint does not have. Upgrade tippingpoint to open it."
            )

    def __repr__(self) -> str:
        return f"<Experiment: {self.design.command} in {self.folder}>"

    @cached_property
    def arms(self) -> list[Measured]:
        found: list[Measured] = []
        for arm, totals in zip(
            self.design.arms, read_totals(self.folder, self.design), strict=True
        ):
            outline = self.design.outlines[arm.outline]
            reference = None if arm.against is None else found[arm.against]
            found.append(
                Measured(len(found), arm.label, arm.tags, outline, totals, reference, arm.identical)
            )
        return found

    @cached_property
    def answer(self) -> Answer:
        if self.design.command == "study":
            # It also reads the experiments in its subfolders.
            from ...statistics.study.answer import answer_study

            return answer_study(self)
        module = import_module(f"{lab.__name__}.{self.design.command}")
        answer: Answer = module.answer(self.design, self.arms)
        return answer

    @property
    def tables(self) -> dict[str, "pd.DataFrame"]:
        """Every result table, by the name of its CSV file."""
        import pandas as pd

        return {name: pd.DataFrame(rows) for name, rows in self.answer.tables.items()}

    @property
    def table(self) -> "pd.DataFrame":
        return next(iter(self.tables.values()))

    @property
    def findings(self) -> "pd.DataFrame":
        """What the report opens with: the `metric`, the `text` and its `size`."""
        import pandas as pd

        rows = [vars(finding) for finding in self.answer.findings]
        return pd.DataFrame(rows, columns=["metric", "text", "size"])


def open_folder(given: Run | Experiment | str | os.PathLike[str]) -> Run | Experiment:
    if isinstance(given, Run | Experiment):
        return given
    return Experiment(given) if is_experiment(Path(given)) else Run(given)
