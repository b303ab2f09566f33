"""The one shape of a command that plays games, and its life cycle."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from ....simcore.files import home_expanded
from ....simcore.runs.folders import writing_to
from ....simcore.runs.run import Run
from ....simcore.usercode.plain import plain_python
from ...reports.context import in_context
from ...reports.document import Document
from ...reports.spreadsheets import write_tables
from ...reports.unused import with_unused
from ...runner.request import Request
from ...runner.runner import Runner
from ...statistics.measured import Measured
from ...storage.experiment import Record, is_finished_experiment, read_record

Q = TypeVar("Q", bound=Request)
P = TypeVar("P", Run, Record)
R = TypeVar("R")


@dataclass(frozen=True)
class Procedure(Generic[Q, P, R]):
    """The parts of one command.

    `play` plays only through its runner, and takes all its chance from the request's seed.
    `analyse` works out the numbers and verdicts, and `present` makes every sentence and chart.
    `restore` writes again any files of the command's own that a finished experiment has lost.
    """

    request: type[Q]
    play: Callable[[Q, Runner], P]
    analyse: Callable[[P], R]
    present: Callable[[R], Document]
    restore: Callable[[P, R], None] | None = None
    # Whether `play` takes several tables together. Otherwise it is called once for each, and the
    # fields below say how the tables are reported together.
    plays_all_tables: bool = False
    # Opens the folder that `play` wrote.
    read: Callable[[Path], Run | Record] = read_record
    # Whether the findings on one metric are told once, for the table where it is furthest out.
    merges_findings: bool = False
    # Amends the document of all the tables, given the result of each.
    sum_up: Callable[[Document, Sequence[R]], Document] = lambda document, _: document


class Analysed(Generic[R]):
    """A finished experiment's `record`, with what its procedure makes of it."""

    def __init__(self, procedure: Procedure[Any, Record, R], record: Record) -> None:
        self.procedure, self.record, self.design = procedure, record, record.design

    @property
    def folder(self) -> Path:
        return self.record.folder

    @property
    def arms(self) -> list[Measured]:
        return self.record.arms

    @cached_property
    def result(self) -> R:
        return self.procedure.analyse(self.record)

    @cached_property
    def document(self) -> Document:
        document = self.procedure.present(self.result)
        if self.design.parts:
            return document
        return with_unused(in_context(document, self.record), self.folder)

    def restore_files(self) -> None:
        """Write whatever is gone of the files that follow from the totals."""
        with writing_to(self.folder):
            write_tables(self.document.tables, self.folder, if_missing=True)
            if self.procedure.restore:
                self.procedure.restore(self.record, self.result)


FolderGiven = Run | Analysed[Any] | str | os.PathLike[str]


def folder_of(given: FolderGiven) -> Path:
    return given.folder if isinstance(given, Run | Analysed) else home_expanded(given)


def carry_out(procedure: Procedure[Q, Any, R], request: Q, runner: Runner) -> Run | Analysed[R]:
    """An experiment counts as finished, and loses its checkpoint, once its tables are saved."""
    with plain_python(not request.jit), runner:
        played = procedure.play(request, runner)
        if isinstance(played, Run):
            return played
        analysed = Analysed(procedure, played)
        write_tables(analysed.document.tables, analysed.folder)
        return analysed


def play_part(
    procedure: Procedure[Q, Record, R], request: Q, whole: Runner, among: int = 1
) -> Analysed[R]:
    """One experiment inside another, in the folder `request.out`. A finished one is only opened."""
    assert request.out is not None
    if is_finished_experiment(Path(request.out)):
        return Analysed(procedure, read_record(Path(request.out)))
    return cast(Analysed[R], carry_out(procedure, request, whole.for_part(request, among)))
