"""The chart and tables of a tuning."""

from ...statistics.lab.check import overall
from ...statistics.lab.sweep import with_interval
from ...statistics.lab.tune import Tuned
from ...statistics.wording import shown
from ..document import Exhibit, Section, Table
from .check import goal_exhibit

_MOST_GOALS_SHOWN = 4


def sections(tuned: Tuned) -> list[Section]:
    winner = tuned.winner
    sides = {"Before: ": tuned.finalists[0], "After: ": tuned.finalists[winner.number]}
    changes = [
        (row["path"], shown(row["before"]), shown(row["after"])) for row in tuned.tables["changes"]
    ]
    named = [goal.metric for goal in tuned.finalists[0]][:_MOST_GOALS_SHOWN]
    finalists = [
        (arm.label, str(arm.number), *(with_interval(arm, each) for each in named), overall(goals))
        for goals in tuned.finalists
        for arm in [goals[0].arm]
    ]
    header = "Rule set", "Variant", *(f"{metric} (95% interval)" for metric in named), "Goals"
    exhibits = [
        goal_exhibit(sides if changes else {"": tuned.finalists[0]}),
        Exhibit("changes", "What to change", Table(("Path", "Before", "After"), changes)),
        Exhibit("finalists", "The best few", Table(header, finalists)),
    ]
    return [Section("The winner", [exhibit for exhibit in exhibits if exhibit.table.rows])]
