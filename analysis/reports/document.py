"""What a command answers with, whichever way it is shown."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from ...simcore.contract.outline import Family
from ...simcore.runs.manifest import StoredRules
from ..formatting import figure, span
from ..statistics.intervals import Estimate
from ..statistics.rows import Rows

# A part of the run with fewer games than this gets no chart of its own.
FEWEST_GAMES = 20


@dataclass(frozen=True)
class Statement:
    """A finding put into words. `size` ranks it among the others of its command."""

    metric: str
    text: str
    size: float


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
    """Without a `link` of its own, it links to the exhibit that shows its `metric`."""

    text: str
    link: str | None = None
    title: str = ""
    badges: Sequence[Badge] = ()
    metric: str = ""


@dataclass(frozen=True)
class Scorecard:
    """Each row is a question and its answers, one for each of the `columns` after the first."""

    columns: Sequence[str]
    rows: Mapping[str, Sequence[Point | None]]

    def as_table(self) -> Table:
        """For the terminal."""

        def text(point: Point) -> str:
            verdicts = (part for badge in point.badges for part in (badge.label, badge.detail))
            return " ".join(filter(None, [point.text, *verdicts]))

        rows = [
            (question, *(text(point) if point else "" for point in points))
            for question, points in self.rows.items()
        ]
        return Table(self.columns, rows, prose=True)


@dataclass(kw_only=True)
class Document:
    """All the prose, tables and charts of one result.

    A report opens with the `scorecard`, the `overview` (unless `overview_leads`, and comes first),
    the `findings` and the `notes`. It lists `points` in place of the findings, if they are given.
    The terminal also prints the `briefs` and the `asides`, and ends on the `footer`. `tables` are
    saved as CSV files, the main one first, and `json` is what `--json` prints. `gate` is the
    verdict that sets the exit code. `games` says which games were played, where that is not one
    table of players under several rule sets. Text between backticks is set in code style.

    `headlines` are its few main figures, by their titles, for a grid beside other results.
    `restated` are the metrics whose findings only say again what another finding says.
    `sections` and the workbook's `more_sheets` are functions, since only a report needs them. A
    value in `json` may be one too.
    """

    title: str
    subtitle: str = ""
    games: str = ""
    warnings: Sequence[str] = ()
    scorecard: Scorecard | None = None
    overview: str
    overview_leads: bool = False
    headlines: Mapping[str, Point] = field(default_factory=dict)
    findings: Sequence[Statement] = ()
    points: Sequence[Point] | None = None
    restated: Collection[str] = ()
    notes: Sequence[str] = ()
    briefs: Sequence[Table] = ()
    asides: Sequence[str] = ()
    sections: Callable[[], Sequence[Section]]
    assumptions: Sequence[str]
    rules: StoredRules | None = None
    command: str = ""
    footer: Sequence[str] = ()
    tables: Mapping[str, Rows] = field(default_factory=dict)
    more_sheets: Callable[[], Mapping[str, Rows]] = dict
    json: dict[str, Any] = field(default_factory=dict)
    gate: str = "met"

    @property
    def listed(self) -> Sequence[Point]:
        if self.points is None:
            return [Point(each.text, metric=each.metric) for each in self.findings]
        return self.points


def headed(rows: Iterable[Sequence[str]]) -> Table:
    """A table from rows of which the first is its header."""
    header, *rest = rows
    return Table(header, rest)


def estimate_table(heading: str, rows: Mapping[str, Estimate], family: Family) -> Table:
    cells = [
        (label, figure(each.value, family), span(each, family)) for label, each in rows.items()
    ]
    return Table((heading, "Value", "95% interval"), cells)


def slug(text: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", text.lower()))
