"""Finding the program's own names, such as meeting_from or end.deck, in what people read."""

import re
from unittest import mock

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from tippingpoint.analysis.reports.context import appendices

_CODE_OR_FILE = re.compile(r"`[^`]+`|\S+\.(?:csv|toml|txt|xlsx|py|md|npz|html)\b")
_RAW = re.compile(r"\S*(?:[a-z]_[a-z0-9]|[a-z]{2}\.[A-Za-z*]|[a-z][+-]?=)\S*")


class _DrawnError(Exception):
    pass


def chart_texts(exhibit):
    """The chart is built, but stopped before it is rendered, which is the slow part."""

    def stop(canvas):
        raise _DrawnError([text.get_text() for text in canvas.figure.findobj(Text)])

    try:
        with mock.patch.object(FigureCanvasAgg, "draw", stop):
            exhibit.draw()
    except _DrawnError as drawn:
        return drawn.args[0]


def _table_texts(table):
    return [*table.columns, *(cell for row in table.rows for cell in row)]


def texts_of(document, charts=True):
    yield from (document.title, document.subtitle, document.overview, *document.warnings)
    yield from (*document.notes, *document.asides, *document.assumptions, *document.headlines)
    yield from (finding.text for finding in document.findings)
    for point in *document.listed, *document.headlines.values():
        yield from (point.title, point.text, *(f"{b.label} {b.detail}" for b in point.badges))
    for table in *document.briefs, *([document.scorecard.as_table()] if document.scorecard else []):
        yield from _table_texts(table)
    exhibits = appendices(document.rules)
    for section in document.sections():
        yield from (section.title, *section.intro, *section.points)
        exhibits += section.exhibits
    for exhibit in exhibits:
        yield from (exhibit.title, exhibit.note, *_table_texts(exhibit.table))
        if charts and exhibit.draw:
            yield from (text.replace("`", "") for text in chart_texts(exhibit))


def raw_names(document, charts=True):
    """Each text that holds one outside code style, by the first such name in it."""
    found = (
        (_RAW.search(_CODE_OR_FILE.sub("", text)), text) for text in texts_of(document, charts)
    )
    return {match[0]: text for match, text in found if match}
