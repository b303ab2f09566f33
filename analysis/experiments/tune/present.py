"""The report on a tuning."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ....simcore.errors import listed
from ....simcore.rules.changes import read_changes
from ....simcore.rules.goals import table_and_metric
from ...formatting import capitalised, code, counted, figure, shown
from ...reports.document import Document, Exhibit, Section, Statement, Table, headed
from ...reports.effects import saving_note
from ...runner.arms import BASELINE
from ..shared.goal_report import (
    goal_exhibit,
    goal_method,
    goal_name,
    goal_sentence,
    goal_table,
    tally,
    unmet,
)
from ..shared.goals import GoalResult, overall
from .analyse import Finalist, Tuned

RULES_FOLDER = "rules"
DIFF_FILE = "changes.txt"
_MOST_NAMED = 4


def change_lines(finalist: Finalist) -> list[str]:
    changes = finalist.differs.items()
    lines = [f"{path}: {shown(old)} -> {shown(new)}" for path, (old, new) in changes]
    return lines or ["No change."]


def _at_its_table(text: str, in_words: Callable[[str], str]) -> str:
    """A path or a change in words. One written TABLE:PATH is followed by its table."""
    table, _ = table_and_metric(text.partition("=")[0])
    return f"{in_words(text.partition(':')[2])} ({table})" if table else in_words(text)


def _each_change(finalist: Finalist, in_words: Callable[[str], str]) -> list[str]:
    if finalist.label == BASELINE:
        return [in_words(BASELINE)]
    return [_at_its_table(change.text, in_words) for change in read_changes(finalist.label)]


def present(tuned: Tuned) -> Document:
    finalists, winner = tuned.finalists, tuned.winner
    before, after, is_several = finalists[0].goals, winner.goals, len(tuned.tables) > 1
    verdict, what = overall(after), listed(_each_change(winner, tuned.titles.phrase))
    if winner is finalists[0]:
        what = "no change"
    elif len(winner.differs) > _MOST_NAMED:
        what = f"the {len(winner.differs)} changes listed below"
    overview = {
        "met": f"Every goal is met with {what}.",
        "undecided": f"No rule set is shown to meet every goal. The nearest has {what}.",
        "missed": f"The goals were not all met. The nearest rule set has {what}.",
    }[verdict]
    met = [
        Statement(goal.metric, goal_sentence(goal), 0.0)
        for goal in after
        if goal.verdict == "met" and not is_several
    ]
    of_all = f" of the {tuned.possible:,} possible" if tuned.possible else ""
    tried = f"about {tuned.tried:,} rule sets for each table" if is_several else ""
    notes = [
        f"The search tried {tried or counted(tuned.tried, 'rule set') + of_all}, at "
        f"{tuned.search_games:,} games each. The figures here come from other games.",
        f"The winner is saved beside the tables, in the folder {RULES_FOLDER}, and {DIFF_FILE} "
        "lists what changed. Only the goals were looked at: `compare` it with your rules to see "
        "what else moves.",
    ]
    also = [
        listed(_each_change(each, tuned.titles.phrase))
        for each in finalists
        if each is not winner and overall(each.goals) == "met"
    ]
    if winner is not finalists[0] and also and not is_several:
        notes.insert(0, f"The goals are also met with {', or with '.join(also)}.")
    if tuned.strategies:
        typed = " ".join(f'-s "{each}"' for each in tuned.strategies)
        notes.append(
            f"A rules file keeps players only in a named table, so play it with {code(typed)}."
        )
    if modes := tuned.other_modes:
        notes.append(
            f"The winner also changes what was not played: the {listed(modes)} "
            f"{'mode' if len(modes) == 1 else 'modes'}. To keep a rule value to this mode, write "
            f"`--vary PATH.{tuned.mode}`. Cards are the same in every mode."
        )
    if verdict == "missed":
        more = "" if tuned.tried == tuned.possible else ", or raise --trials"
        notes.append(f"Let more values vary, or vary them further{more}.")
        if is_several and not any(":" in path for each in finalists for path in each.differs):
            notes.append(
                "These values were shared by the tables. To give each table a value of its own, "
                "write `--vary *:PATH`."
            )
        if any(".*." in each.label for each in finalists):
            notes.append(
                "With a range, all the cards under * move together. Leave the range out to let "
                "each move on its own."
            )
    rows = [
        {"variant": goal.arm.number, "label": each.label, "winner": each is winner} | goal.row()
        for each in finalists
        for goal in each.goals
    ]
    changes = [
        {"path": path, "before": old, "after": new} for path, (old, new) in winner.differs.items()
    ]
    earlier = ["Before", *(row[2] for row in list(goal_table(before))[1:])]
    return Document(
        title="numbers that meet the goals",
        overview=f"{overview} {tally(after)}" if verdict != "met" else overview,
        findings=unmet(after) + met,
        notes=notes
        + saving_note(a for each in finalists for a in each.arms if a not in finalists[0].arms),
        assumptions=[
            goal_method(len(after) * len(finalists)),
            "The search prefers fewer changes, then smaller ones. It may miss a simpler answer.",
        ],
        briefs=[
            *([_changes(tuned)] if winner.differs else []),
            headed(
                [
                    [*row[:2], was, *row[2:]]
                    for row, was in zip(goal_table(after), earlier, strict=True)
                ]
            ),
        ],
        tables={"finalists": rows, "changes": changes},
        json={
            "verdict": verdict,
            "winner": {"variant": winner.arms[0].number, "label": winner.label, "changes": changes},
            "goals": [goal.row() for goal in after],
            "finalists": rows,
            **({"tables": list(_by_table(tuned))} if is_several else {}),
        },
        sections=partial(_sections, tuned),
    )


def _by_table(tuned: Tuned) -> Iterator[dict[str, Any]]:
    for table, arm in zip(tuned.tables, tuned.winner.arms, strict=True):
        goals = [goal for goal in tuned.winner.goals if goal.arm is arm]
        yield table | {
            "variant": arm.number,
            "verdict": overall(goals),
            "goals": [g.row() for g in goals],
        }


def _changes(tuned: Tuned) -> Table:
    rows = [
        (
            f"{capitalised(_at_its_table(path, tuned.titles.of))} {code(path)}",
            shown(old),
            shown(new),
        )
        for path, (old, new) in tuned.winner.differs.items()
    ]
    return Table(("", "Before", "After"), rows)


def _sections(tuned: Tuned) -> list[Section]:
    winner, changes = tuned.winner, _changes(tuned)
    sides = {"Before: ": tuned.finalists[0].goals, "After: ": winner.goals}
    finalists = [
        (
            "; ".join(_each_change(each, tuned.titles.caption)),
            listed(arm.number for arm in each.arms),
            _result(each.goals, len(each.arms)),
        )
        for each in tuned.finalists
    ]
    header = "Rule set", "Variant", "Goals"
    exhibits = [
        goal_exhibit(sides if changes.rows else {"": winner.goals}),
        Exhibit("changes", "What to change", changes),
        Exhibit("finalists", "The best few", Table(header, finalists, prose=True)),
    ]
    return [Section("The winner", [exhibit for exhibit in exhibits if exhibit.table.rows])]


def _result(goals: list[GoalResult], tables: int) -> str:
    if tables > 1:
        return tally(goals)
    values = (f"{goal_name(each)}: {figure(each.estimate.value, each.family)}" for each in goals)
    return f"{overall(goals)}: {'; '.join(values)}"
