"""The chart and tables of a tuning."""

from ...statistics.lab.check import Judged, overall
from ...statistics.lab.tune import Tuned
from ...statistics.wording import figure, shown
from ..document import Exhibit, Section, Table
from .check import goal_exhibit


def sections(tuned: Tuned) -> list[Section]:
    winner = tuned.winner
    sides = {"Before: ": tuned.finalists[0], "After: ": tuned.finalists[winner.number]}
    changes = [
        (row["path"], shown(row["before"]), shown(row["after"])) for row in tuned.tables["changes"]
    ]
    finalists = [
        (goals[0].arm.label, str(goals[0].arm.number), _result(goals)) for goals in tuned.finalists
    ]
    header = "Rule set", "Variant", "Goals"
    exhibits = [
        goal_exhibit(sides if changes else {"": tuned.finalists[0]}),
        Exhibit("changes", "What to change", Table(("Path", "Before", "After"), changes)),
        Exhibit("finalists", "The best few", Table(header, finalists, prose=True)),
    ]
    return [Section("The winner", [exhibit for exhibit in exhibits if exhibit.table.rows])]


def _result(goals: list[Judged]) -> str:
    values = (f"{each.metric} {figure(each.estimate.value, each.family)}" for each in goals)
    return f"{overall(goals)}: {'; '.join(values)}"
