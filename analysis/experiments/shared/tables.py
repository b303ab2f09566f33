"""Playing one request at several tables, and answering with one grid.

Each table is an ordinary run or experiment in a subfolder, whose intervals allow for the others.
"""

import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ....simcore.errors import InputError, listed
from ....simcore.runs.run import Run
from ...formatting import capitalised
from ...reports.context import changes_made, in_context
from ...reports.document import Document, Scorecard, Section, Statement, slug
from ...reports.unused import with_unused
from ...runner.request import TablesRequest
from ...runner.runner import Runner
from ...statistics.rows import Rows
from ...storage.experiment import Design, Part, Record
from .procedure import Procedure, play_part

_MOST_CHARTS = 24
_MOST_COLUMNS = 5
_GATES = "missed", "undecided", "met"


@dataclass(frozen=True)
class TableResult:
    part: Part
    played: Run | Record
    result: Any


@dataclass(frozen=True)
class SeveralTables:
    record: Record
    tables: list[TableResult]


def over_tables(one: Procedure[Any, Any, Any]) -> Procedure[Any, Record, SeveralTables]:
    return Procedure(
        one.request, partial(_play, one), partial(_analyse, one), partial(_present, one)
    )


def _play(one: Procedure[Any, Any, Any], request: TablesRequest, runner: Runner) -> Record:
    rules, parts = runner.load_rules(request.rules), list[Part]()
    for seating in runner.seatings:
        with runner.blaming(seating):
            seating.set_up(rules, request)
    runner.checkpoint  # noqa: B018 (so that the whole can be resumed from its first table on)
    try:
        for number, seating in enumerate(runner.seatings, start=1):
            folder = f"{number}-{slug(seating.label)}".rstrip("-")
            parts.append(
                Part(label=seating.label, mode=seating.mode, players=seating.players, folder=folder)
            )
            runner.announce(f"table {number} of {len(runner.seatings)}: {seating.label}")
            narrowed = replace(
                request,
                rules=rules,
                players=seating.players,
                tables=[seating.name] if seating.name else [],
                out=runner.folder / folder,
            )
            with runner.blaming(seating):
                play_part(one, narrowed, runner, among=len(runner.seatings))
    except InputError:
        # Bad input leaves no folder, even where it shows only at a later table.
        for part in () if runner.is_resumed else parts:
            shutil.rmtree(runner.folder / part.folder, ignore_errors=True)
        raise
    return runner.finish(request, parts)


def _analyse(one: Procedure[Any, Any, Any], record: Record) -> SeveralTables:
    tables = []
    for part in record.design.parts:
        played = one.read(record.folder / part.folder)
        tables.append(TableResult(part, played, one.analyse(played)))
    return SeveralTables(record, tables)


def _present(one: Procedure[Any, Any, Any], several: SeveralTables) -> Document:
    design, each = several.record.design, dict[str, Document]()
    for table in several.tables:
        document = one.present(table.result)
        if isinstance(table.played, Record):
            document = in_context(document, table.played)
        each[table.part.label] = with_unused(document, table.played.folder)
    first = next(iter(each.values()))
    findings = _findings(each, one.merges_findings)
    notes, warnings = _once(each, lambda d: d.notes), _once(each, lambda d: d.warnings)
    gate = next(gate for gate in _GATES if any(d.gate == gate for d in each.values()))
    seconds, grid = sum(d.json["play_seconds"] for d in each.values()), _grid(each)
    games = sorted({document.json["games"] for document in each.values()})
    overview = _overview(each)
    whole = Document(
        title=f"{first.title.removesuffix('?')}, at {len(each)} tables",
        subtitle=_subtitle(design, games),
        warnings=warnings,
        scorecard=grid,
        overview=overview,
        findings=findings,
        notes=notes,
        briefs=[grid.as_table()],
        sections=lambda: list(_sections(each, design, one.merges_findings)),
        assumptions=[
            *dict.fromkeys(text for document in each.values() for text in document.assumptions),
            f"Every corrected interval allows for all {len(each)} tables.",
        ],
        rules=design.rules,
        command=design.command_line,
        footer=[f"Played in {seconds:.1f} s. Tables: {several.record.folder}"],
        tables=_rows(each),
        json={
            "games": games[-1],
            "play_seconds": seconds,
            "out": str(several.record.folder),
            "warnings": warnings,
            "overview": overview,
            "findings": [vars(finding) for finding in findings],
            "notes": notes,
            "tables": [
                part.model_dump(exclude={"folder"}) | each[part.label].json | {"report": None}
                for part in design.parts
            ],
        },
        gate=gate,
    )
    return one.sum_up(whole, [table.result for table in several.tables])


def _findings(each: dict[str, Document], are_merged: bool) -> list[Statement]:
    """The findings of all the tables, the largest first."""
    found = [
        (label, finding)
        for label, document in each.items()
        for finding in document.findings
        if finding.metric not in document.restated
    ]
    told: dict[object, list[tuple[str, Statement]]] = {}
    for number, (label, finding) in enumerate(sorted(found, key=lambda pair: -pair[1].size)):
        told.setdefault(finding.metric if are_merged else number, []).append((label, finding))
    statements = []
    for (label, finding), *others in told.values():
        also = [other for other in each if other in dict(others)]
        more = f" This figure is a finding at {_several(also)} too." if also else ""
        statements.append(replace(finding, text=f"{_at(label)}: {finding.text}{more}"))
    return statements


def _subtitle(design: Design, games: Sequence[int]) -> str:
    modes = dict.fromkeys(part.mode for part in design.parts)
    where = f"the {listed(modes)} {'mode' if len(modes) == 1 else 'modes'}"
    changes = changes_made(design.rules)
    count = " to ".join(f"{n:,}" for n in dict.fromkeys((games[0], games[-1])))
    return f"{count} simulated games for each set-up at each table, in {where}.{changes}"


def _overview(each: dict[str, Document]) -> str:
    clear = [label for label, document in each.items() if not document.findings]
    if len(clear) == len(each):
        return f"There is no finding at any of the {len(each)} tables."
    if not clear:
        return "There are findings at every table. The largest come first."
    return f"There are findings at {len(each) - len(clear)} of the {len(each)} tables."


def _once(each: dict[str, Document], texts_of: Callable[[Document], Sequence[str]]) -> list[str]:
    """What every table says is said once. The rest names its tables."""
    where: dict[str, list[str]] = {}
    for label, document in each.items():
        for text in texts_of(document):
            where.setdefault(text, []).append(label)
    return [
        text if len(labels) == len(each) else f"{_at(_several(labels))}: {text}"
        for text, labels in where.items()
    ]


def _several(labels: Sequence[str]) -> str:
    """Semicolons keep apart labels that have commas of their own, as "easy, 3 players" does."""
    return "; ".join(labels) if any("," in label for label in labels) else listed(labels)


def _at(label: str) -> str:
    """To open a sentence, which in a numbered list should not be with another number."""
    return f"With {label}" if label[0].isdigit() else capitalised(label)


def _anchor(number: int) -> str:
    return f"table-{number}"


def _grid(each: dict[str, Document]) -> Scorecard:
    """A column for each table, unless there are so many that a row for each fits better."""
    questions = list(dict.fromkeys(q for document in each.values() for q in document.headlines))
    cells = {
        capitalised(label): [
            (point := document.headlines.get(question)) and replace(point, link=_anchor(number))
            for question in questions
        ]
        for number, (label, document) in enumerate(each.items(), start=1)
    }
    if len(each) > max(_MOST_COLUMNS, len(questions)):
        return Scorecard(["Table", *questions], cells)
    return Scorecard(
        ["", *cells], dict(zip(questions, zip(*cells.values(), strict=True), strict=True))
    )


def _sections(each: dict[str, Document], design: Design, lists_findings: bool) -> Iterator[Section]:
    for number, part in enumerate(design.parts, start=1):
        document = each[part.label]
        found = {finding.metric for finding in document.findings}
        charts = [e for section in document.sections() for e in section.exhibits if e.draw]
        charts.sort(key=lambda exhibit: found.isdisjoint(exhibit.metrics))
        yield Section(
            capitalised(part.label),
            [
                replace(exhibit, name=f"{_anchor(number)}-{exhibit.name}")
                for exhibit in charts[: max(min(_MOST_CHARTS // len(each), 4), 1)]
            ],
            _anchor(number),
            [
                f"{document.subtitle} {document.overview}",
                *(finding.text for finding in document.findings if lists_findings),
                "For all of this table's charts, give `tippingpoint report` "
                f"the folder {part.folder} beside this report.",
            ],
        )


def _rows(each: dict[str, Document]) -> dict[str, Rows]:
    tables: dict[str, Rows] = {}
    for label, document in each.items():
        # A document with no CSV files of its own still has its metrics, in its workbook.
        own = document.tables or {"metrics": document.more_sheets()["metrics"]}
        for name, rows in own.items():
            tables.setdefault(name, []).extend({"table": label} | row for row in rows)
    return tables
