"""What a command prints once its games are played."""

from ...simcore.runs.run import Run
from ..experiments.lab.experiment import Experiment
from .lab.summary import experiment_document, print_experiment
from .summary import print_summary, run_document
from .terminal import print_json, say


def present(
    played: Run | Experiment, *, with_report: bool, threads: int | None, as_json: bool
) -> None:
    """The summary comes first, so that it can be read while the charts are drawn."""
    if not as_json and isinstance(played, Run):
        print_summary(played)
    elif not as_json and isinstance(played, Experiment):
        print_experiment(played)
    page = None
    if with_report:
        from .run_report import report

        page = str(report(played, threads=threads))
    if as_json:
        document = run_document(played) if isinstance(played, Run) else experiment_document(played)
        print_json({**document, "report": page})
    elif page:
        say(f"Report: {page}")
