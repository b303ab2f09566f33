"""A run in brief, for the terminal and for `--json`."""

from typing import Any

from ...simcore.runs.run import Run
from ..statistics.estimates import Estimates
from ..statistics.findings import fairness_family, overview
from ..statistics.lab.run_findings import judge_run
from ..statistics.wording import figure, span
from . import context
from .terminal import print_table, say

_MOST_ROWS_OF_A_KIND = 8


def run_document(run: Run) -> dict[str, Any]:
    estimates = Estimates.of(run)
    verdicts = judge_run(run)
    return {
        "games": run.games,
        "games_asked": run.manifest.games_asked,
        "decisions": run.totals.decisions,
        "play_seconds": run.manifest.play_seconds,
        "out": str(run.folder),
        "warnings": context.warnings(run.manifest),
        "metrics": {name: each._asdict() for name, (_, each) in estimates.described.items()},
        "findings": [vars(finding) for finding in verdicts.findings],
        "notes": verdicts.reassurances + verdicts.doubts,
    }


def print_summary(run: Run) -> None:
    manifest, estimates = run.manifest, Estimates.of(run)
    verdicts = judge_run(run)
    say(f"{manifest.outline.title}: {context.subtitle(manifest)}", "bold")
    say(overview(estimates))
    say()
    names = ["win_rate", *estimates.families["end"].metrics, "rounds.median"]
    for grouping in manifest.outline.groupings:
        family = fairness_family(estimates, grouping)
        if family and len(family.metrics) <= _MOST_ROWS_OF_A_KIND:
            names += family.metrics
    described = ((name, *estimates.described[name]) for name in names)
    rows = (
        (name, figure(each.value, family), span(each, family)) for name, family, each in described
    )
    print_table(("Metric", "Value", "95% interval"), rows, numeric=True)
    say()
    for place, finding in enumerate(verdicts.findings, start=1):
        say(f"{place}. {finding.text}")
    if verdicts.findings:
        say("Ranges in findings are wider than the table's, to allow for all that was checked.")
    for verdict in verdicts.reassurances + verdicts.doubts:
        say(verdict)
    for warning in context.warnings(manifest):
        say()
        say(warning, "yellow")
    say()
    say(f"Played in {manifest.play_seconds:.1f} s. Run folder: {run.folder}")
