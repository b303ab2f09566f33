"""What a report is made of, whichever format it is written in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ...simcore.contract.outline import Family
from ..statistics.intervals import Estimate
from ..statistics.wording import figure, span


@dataclass(frozen=True)
class Table:
    """The cells of a table of `prose` may be long, and are not lined up as numbers are."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    prose: bool = False


@dataclass
class Exhibit:
    """A chart with its numbers, or numbers alone. `name` is safe as a file name and an anchor.

    `metrics` are those that a finding can link here for.
    """

    name: str
    title: str
    table: Table
    draw: Callable[[], bytes] | None = None
    note: str = ""
    metrics: Sequence[str] = ()

    @cached_property
    def image(self) -> bytes | None:
        return self.draw() if self.draw else None


@dataclass(frozen=True)
class Section:
    """Paragraphs, then `points`, the exhibits and a `command`. A `name` is its anchor."""

    title: str
    exhibits: Sequence[Exhibit]
    name: str = ""
    intro: Sequence[str] = ()
    points: Sequence[str] = ()
    command: str = ""


@dataclass(frozen=True)
class Badge:
    """A verdict in a word or a few, which its `tone` only colours, and what it rests on."""

    label: str
    tone: Literal["good", "poor", "bad", "plain"] = "plain"
    detail: str = ""


@dataclass(frozen=True)
class Point:
    text: str
    link: str | None = None
    title: str = ""
    badges: Sequence[Badge] = ()


@dataclass(frozen=True)
class Scorecard:
    """Each row is a question and its answers, one for each of the `columns` after the first."""

    columns: Sequence[str]
    rows: Mapping[str, Sequence[Point | None]]


@dataclass(frozen=True, kw_only=True)
class Document:
    """`sheets` are the workbook's: a header, then rows of plain values."""

    title: str
    subtitle: str
    warnings: Sequence[str]
    scorecard: Scorecard | None = None
    overview: str
    findings: Sequence[Point]
    other_verdicts: Sequence[str]
    sections: Sequence[Section]
    assumptions: Sequence[str]
    appendices: Sequence[Exhibit]
    command: str
    sheets: Mapping[str, Sequence[Sequence[object]]] = field(default_factory=dict)


def estimate_table(heading: str, rows: Mapping[str, Estimate], family: Family) -> Table:
    cells = [
        (label, figure(each.value, family), span(each, family)) for label, each in rows.items()
    ]
    return Table((heading, "Value", "95% interval"), cells)
