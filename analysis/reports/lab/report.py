"""The report on an experiment. Each command adds its own sections."""

from importlib import import_module
from pathlib import Path

from ...experiments.lab.experiment import Experiment
from ...statistics.study.answer import Study
from .. import context
from ..document import Document, Exhibit, Point, Section, Table
from ..pages import write_document
from ..study.report import study_document
from . import summary
from .sheets import workbook_sheets


def report_experiment(experiment: Experiment) -> Path:
    answer = experiment.answer
    document = (
        study_document(experiment, answer) if isinstance(answer, Study) else _document(experiment)
    )
    return write_document(document, experiment.folder)


def _document(experiment: Experiment) -> Document:
    design, answer = experiment.design, experiment.answer
    sections: list[Section] = import_module(f"{__package__}.{design.command}").sections(answer)
    tables = dict(answer.tables)
    if design.skipped:
        rows = [(each.label, each.reason) for each in design.skipped]
        listing = Exhibit("skipped", "What the rules forbid", Table(("Set-up", "Why"), rows))
        sections.append(Section(f"Skipped ({len(rows)})", [listing]))
        tables["skipped"] = [each.model_dump() for each in design.skipped]
    assumptions = [*context.CAVEATS, *answer.method]
    about = [summary.subtitle(experiment), *summary.warnings(experiment), answer.overview]
    about += [finding.text for finding in answer.findings] + answer.notes
    about += [*assumptions, design.command_line]
    return Document(
        title=summary.title(experiment),
        subtitle=summary.subtitle(experiment),
        warnings=summary.warnings(experiment),
        overview=answer.overview,
        findings=[Point(finding.text) for finding in answer.findings],
        other_verdicts=answer.notes,
        sections=[section for section in sections if section.exhibits],
        assumptions=assumptions,
        appendices=context.appendices(design.rules),
        command=design.command_line,
        sheets=workbook_sheets(summary.title(experiment), about, tables, design.rules),
    )
