"""The chart of a check."""

from collections.abc import Mapping, Sequence
from functools import partial

from ...charts.lab.goals import goal_chart
from ...statistics.lab.check import Checked, Judged, goal_table
from ..document import Exhibit, Section, Table

_MOST_PANELS = 12


def sections(checked: Checked) -> list[Section]:
    return [Section("Goals", [goal_exhibit({"": checked.goals})])]


def goal_exhibit(rule_sets: Mapping[str, Sequence[Judged]]) -> Exhibit:
    """The table is of the last rule set."""
    title, (header, *rows) = (
        "Each goal, and where the game lands",
        goal_table([*rule_sets.values()][-1]),
    )
    draw = partial(goal_chart, title, rule_sets) if len(rows) <= _MOST_PANELS else None
    return Exhibit("goals", title, Table(header, rows), draw)
