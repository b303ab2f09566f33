"""The report on one run."""

import os
from collections.abc import Sequence
from pathlib import Path

from ...simcore.contract.outline import Section as SectionName
from ...simcore.engine.executor import thread_count
from ...simcore.runs.manifest import Manifest
from ...simcore.runs.run import Run
from ..experiments.companions import CompanionRun, companions_of
from ..experiments.lab.experiment import Experiment, open_folder
from ..statistics.curves import QUANTILES, groups_of, spread_by_round
from ..statistics.estimates import Estimates
from ..statistics.findings import Verdicts, overview
from ..statistics.lab.run_findings import is_robust, judge_run
from . import context, exhibits
from .curve_exhibits import curves
from .document import Document, Point, Section
from .lab.report import report_experiment
from .pages import write_document

_SECTION_TITLES: dict[SectionName, str] = {
    "outcome": "How games end",
    "fairness": "Is it fair?",
    "strategies": "Strategies",
    "roles": "Roles",
    "length": "Length",
    "course": "How a game unfolds",
    "cards": "Cards",
    "play": "What players do",
}


def report(run: Run | Experiment | str | os.PathLike[str], *, threads: int | None = None) -> Path:
    """Write report.html, report.md and results.xlsx in the run's folder, and return the first."""
    run = open_folder(run)
    if isinstance(run, Experiment):
        return report_experiment(run)
    return write_document(_document(run, thread_count(threads)), run.folder)


def _document(run: Run, threads: int) -> Document:
    manifest, estimates = run.manifest, Estimates.of(run)
    verdicts = judge_run(run)
    command = context.command(manifest) + " --robust" * is_robust(run)
    companions = companions_of(run, threads)
    placed = [
        *exhibits.outcomes(estimates),
        *exhibits.fairness(estimates),
        *exhibits.neighbours(companions),
        *curves(estimates),
        *exhibits.distributions(estimates),
        *exhibits.declared(estimates),
    ]
    shown_in = {metric: exhibit.name for _, exhibit in placed for metric in exhibit.metrics}
    sections = [
        Section(title, [exhibit for section, exhibit in placed if section == name])
        for name, title in _SECTION_TITLES.items()
    ]
    return Document(
        title=f"{manifest.outline.title}: balance report",
        subtitle=context.subtitle(manifest),
        warnings=context.warnings(manifest),
        overview=overview(estimates),
        findings=[Point(found.text, shown_in.get(found.metric)) for found in verdicts.findings],
        other_verdicts=verdicts.reassurances + verdicts.doubts,
        sections=[section for section in sections if section.exhibits],
        assumptions=context.assumptions(verdicts.tests),
        appendices=context.appendices(manifest.rules),
        command=command,
        sheets=_sheets(manifest, estimates, verdicts, command) | _companion_sheet(companions),
    )


def _sheets(
    manifest: Manifest, estimates: Estimates, verdicts: Verdicts, command: str
) -> dict[str, Sequence[Sequence[object]]]:
    about = [context.subtitle(manifest), *context.warnings(manifest), overview(estimates)]
    about += [found.text for found in verdicts.findings] + verdicts.reassurances + verdicts.doubts
    about += [*context.assumptions(verdicts.tests), command]
    described, histograms = estimates.described.items(), estimates.totals.histograms
    return {
        "Summary": [[manifest.outline.title], *([line] for line in about)],
        "Metrics": [
            ["metric", "value", "low", "high", "meaning"],
            *([metric, *estimate, family.title] for metric, (family, estimate) in described),
        ],
        "Curves": [
            ["curve", "games", "round", "count", "mean", *QUANTILES],
            *(
                [curve.name, name, *row]
                for curve in manifest.outline.curves
                for name, group in groups_of(curve, manifest.outline).items()
                for row in spread_by_round(histograms[f"curve.{curve.name}"], group).iter_rows()
            ),
        ],
        "Distributions": [
            ["of", "value", "games"],
            *(
                [name, *row]
                for name in histograms
                if not name.startswith("curve.")
                for row in sorted(estimates.counts(name).items())
            ),
        ],
        "Rules": [
            ["path", "value", "source"],
            *(
                [path, each.value, each.source.value]
                for path, each in manifest.rules.values.items()
            ),
        ],
    }


def _companion_sheet(companions: list[CompanionRun]) -> dict[str, Sequence[Sequence[object]]]:
    rows: list[list[object]] = [
        [each.topic, each.label, each.run.games, metric, *estimate]
        for each in companions
        for metric, (_, estimate) in Estimates.of(each.run).described.items()
        if metric.startswith("win_rate")
    ]
    header: list[object] = ["topic", "set-up", "games", "metric", "value", "low", "high"]
    return {"Other set-ups": [header, *rows]} if rows else {}
