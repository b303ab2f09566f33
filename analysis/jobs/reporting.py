"""Writing a result's report, and what a command prints once its games are played."""

from pathlib import Path

from ...simcore.runs.run import Run
from ..experiments.run.references import play_reference_runs
from ..experiments.run.why import keep_explanation
from ..experiments.shared.procedure import FolderGiven
from ..reports.document import Document
from ..reports.pages import write_document
from ..reports.render_pool import RenderPool
from ..reports.terminal import print_document, print_json, say
from ..runner.executors import open_executor
from .progress import on_terminal
from .results import Experiment, document_of, open_folder


def report(run: FolderGiven, *, threads: int | None = None) -> Path:
    """Write report.html, report.md and results.xlsx in the run's folder, and return the first."""
    return write_report(open_folder(run), threads)


def write_report(
    played: Run | Experiment, threads: int | None, pool: RenderPool | None = None
) -> Path:
    if isinstance(played, Run):
        with on_terminal() as monitor:
            executor = open_executor(threads, None, monitor)
            play_reference_runs(played, executor, monitor)
            keep_explanation(played, executor)
    return write_document(document_of(played), played.folder, pool)


def show(
    played: Run | Experiment, threads: int | None, pool: RenderPool | None, as_json: bool
) -> Document:
    """Print the result. With a `pool` also write its report, while the summary is being read."""
    document = document_of(played)
    if not as_json:
        print_document(document)
    page = str(write_report(played, threads, pool)) if pool else None
    if as_json:
        print_json({**document.json, "report": page})
    elif page:
        say(f"Report: {page}")
    return document
