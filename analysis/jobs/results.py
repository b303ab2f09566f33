"""Opening what a command wrote."""

import os
from typing import TYPE_CHECKING, Any, Self

from ...simcore.errors import InputError
from ...simcore.files import home_expanded
from ...simcore.runs.run import Run as StoredRun
from ..experiments.shared.procedure import Analysed, FolderGiven, folder_of
from ..experiments.shared.tables import over_tables
from ..reports.document import Document
from ..reports.pages import summary_html
from ..reports.unused import with_unused
from ..storage.experiment import is_experiment, read_record
from .registry import COMMANDS, procedure_of

if TYPE_CHECKING:
    import pandas as pd


class Run(StoredRun):
    """A finished or stopped run. It has its `folder`, and the number of `games` that it holds.

    `scan(table)` gives one of its logs, such as "games", "seats" or "rounds", as a polars query.
    """

    @classmethod
    def of(cls, stored: StoredRun) -> Self:
        run = cls.__new__(cls)
        vars(run).update(vars(stored))
        return run

    def _repr_html_(self) -> str:
        return summary_html(document_of(self))


def load_run(run: StoredRun | str | os.PathLike[str]) -> Run:
    """Open a run folder."""
    if isinstance(run, Run):
        return run
    return Run.of(run) if isinstance(run, StoredRun) else Run(run)


class Experiment(Analysed[Any]):
    """A finished experiment. `Experiment(folder)` opens one again.

    It has its `folder`, its main `table` and its `findings`, and all its `tables` by the names of
    their CSV files. Each table is a pandas frame.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        record = read_record(home_expanded(folder))
        if record.design.command not in COMMANDS:
            raise InputError(
                f"{folder} was written by `{record.design.command}`, which this version of "
                "tippingpoint does not have. Upgrade tippingpoint to open it."
            )
        procedure = procedure_of(record.design.command)
        super().__init__(over_tables(procedure) if record.design.parts else procedure, record)

    @classmethod
    def of(cls, analysed: Analysed[Any]) -> Self:
        """With all that was worked out already, so that nothing is read back."""
        experiment = cls.__new__(cls)
        vars(experiment).update(vars(analysed))
        return experiment

    def __repr__(self) -> str:
        return f"<Experiment: {self.design.command} in {self.folder}>"

    def _repr_html_(self) -> str:
        return summary_html(self.document)

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        """So that a worker of a process pool can return it."""
        return type(self), (self.folder.absolute(),)

    @property
    def tables(self) -> dict[str, "pd.DataFrame"]:
        """Every result table, by the name of its CSV file."""
        import pandas as pd

        return {name: pd.DataFrame(rows) for name, rows in self.document.tables.items()}

    @property
    def table(self) -> "pd.DataFrame":
        """The main result table."""
        return next(iter(self.tables.values()))

    @property
    def findings(self) -> "pd.DataFrame":
        """What the report opens with: the `metric`, the `text` and its `size`."""
        return findings(self)


def open_folder(given: FolderGiven) -> Run | Experiment:
    if isinstance(given, Run | Experiment):
        return given
    folder = folder_of(given)
    return Experiment(folder) if is_experiment(folder) else Run(folder)


def document_of(played: StoredRun | Experiment) -> Document:
    if isinstance(played, Experiment):
        return played.document
    procedure = procedure_of("run")
    return with_unused(procedure.present(procedure.analyse(played)), played.folder)


def findings(run: FolderGiven) -> "pd.DataFrame":
    """What the report opens with, largest first: the `metric`, the `text` and its `size`."""
    import pandas as pd

    rows = [vars(finding) for finding in document_of(open_folder(run)).findings]
    return pd.DataFrame(rows, columns=["metric", "text", "size"])
