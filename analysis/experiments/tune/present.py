"""The report on a tuning."""

from functools import partial

from ....simcore.errors import listed
from ...formatting import counted, figure, shown
from ...reports.document import Document, Exhibit, Section, Statement, Table, headed
from ...reports.effects import saving_note
from ...statistics.measured import Measured
from ..shared.goal_report import goal_exhibit, goal_method, goal_sentence, goal_table, tally, unmet
from ..shared.goals import GoalResult, overall
from .analyse import Tuned

RULES_FOLDER = "rules"
DIFF_FILE = "changes.txt"


def change_lines(arm: Measured) -> list[str]:
    changes = arm.tags["differs"].items()
    return [f"{path}: {shown(old)} -> {shown(new)}" for path, (old, new) in changes] or [
        "No change."
    ]


def present(tuned: Tuned) -> Document:
    finalists, winner = tuned.finalists, tuned.winner
    arms = [goals[0].arm for goals in finalists]
    before, after = finalists[0], finalists[winner.number]
    verdict, what = overall(after), winner.label
    overview = {
        "met": f"Every goal is met with {what}.",
        "undecided": f"No rule set is shown to meet every goal. The nearest is {what}.",
        "missed": f"The goals were not all met. The nearest rule set is {what}.",
    }[verdict]
    met = [
        Statement(goal.metric, goal_sentence(goal), 0.0) for goal in after if goal.verdict == "met"
    ]
    of_all = f" of the {tuned.possible:,} possible" if tuned.possible else ""
    notes = [
        f"The search tried {counted(tuned.tried, 'rule set')}{of_all}, at "
        f"{tuned.search_games:,} games each. The figures here come from other games.",
        f"The winner is saved beside the tables, in the folder {RULES_FOLDER}, and {DIFF_FILE} "
        "lists what changed. Only the goals were looked at: `compare` it with your rules to see "
        "what else moves.",
    ]
    others = (judged for judged in finalists if judged is not after and overall(judged) == "met")
    if winner.number and (also := [judged[0].arm.label for judged in others]):
        notes.insert(0, f"The goals are also met with {', or with '.join(also)}.")
    if modes := tuned.other_modes:
        notes.append(
            f"The winner also changes what was not played: the {listed(modes)} "
            f"mode{'s' * (len(modes) > 1)}. To keep a rule value to this mode, write "
            f"--vary PATH.{tuned.mode}. Cards are the same in every mode."
        )
    if verdict == "missed":
        more = "" if tuned.tried == tuned.possible else ", or raise --trials"
        notes.append(f"Let more values vary, or vary them further{more}.")
    rows = [
        {"variant": goal.arm.number, "label": goal.arm.label, "winner": goal.arm is winner}
        | goal.row()
        for judged in finalists
        for goal in judged
    ]
    changes = [
        {"path": path, "before": old, "after": new}
        for path, (old, new) in winner.tags["differs"].items()
    ]
    earlier = ["Before", *(row[2] for row in list(goal_table(before))[1:])]
    return Document(
        title="numbers that meet the goals",
        overview=f"{overview} {tally(after)}" if verdict != "met" else overview,
        findings=unmet(after) + met,
        notes=notes + saving_note(arms[1:]),
        assumptions=[
            goal_method(len(after) * len(arms)),
            "The search prefers fewer changes, then smaller ones. It may miss a simpler answer.",
        ],
        briefs=[
            headed(
                [
                    [*row[:2], was, *row[2:]]
                    for row, was in zip(goal_table(after), earlier, strict=True)
                ]
            )
        ],
        tables={"finalists": rows, "changes": changes},
        json={
            "verdict": verdict,
            "winner": {"variant": winner.number, "label": winner.label, "changes": changes},
            "goals": [goal.row() for goal in after],
            "finalists": rows,
        },
        sections=partial(_sections, tuned),
    )


def _sections(tuned: Tuned) -> list[Section]:
    winner = tuned.winner
    sides = {"Before: ": tuned.finalists[0], "After: ": tuned.finalists[winner.number]}
    changes = [
        (path, shown(old), shown(new)) for path, (old, new) in winner.tags["differs"].items()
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


def _result(goals: list[GoalResult]) -> str:
    values = (f"{each.metric} {figure(each.estimate.value, each.family)}" for each in goals)
    return f"{overall(goals)}: {'; '.join(values)}"
