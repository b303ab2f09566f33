"""Choosing among the rule sets that a search found, on games that the search never saw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ....simcore.errors import listed
from ....simcore.rules.goals import Bounds, read_goals
from ...experiments.lab.stored import Design
from ..findings import Finding
from ..wording import counted, shown
from .answer import Answer, saving_note
from .check import Judged, goal_method, goal_table, judge_goals, overall, tally, unmet
from .measured import Measured

RULES_FOLDER = "rules"
DIFF_FILE = "changes.txt"


@dataclass(kw_only=True)
class Tuned(Answer):
    """`finalists` has each one's goals, the current rules first."""

    finalists: list[list[Judged]]
    winner: Measured


def winner_among(arms: Sequence[Measured], goals: Mapping[str, Bounds]) -> Measured:
    """The least changed of those that meet every goal; or else the nearest."""

    def rank(arm: Measured) -> tuple[float, ...]:
        judged = judge_goals(arm, goals, len(arms))
        shortfall = sum(goal.shortfall for goal in judged)
        return shortfall, sum(goal.verdict != "met" for goal in judged), arm.tags["cost"]

    return min(arms, key=rank)


def change_lines(arm: Measured) -> list[str]:
    changes = arm.tags["differs"].items()
    return [f"{path}: {shown(old)} -> {shown(new)}" for path, (old, new) in changes] or [
        "No change."
    ]


def answer(design: Design, arms: Sequence[Measured]) -> Tuned:
    asked, goals = design.asked, read_goals(design.asked["goals"])
    finalists = [judge_goals(arm, goals, len(arms)) for arm in arms]
    winner = winner_among(arms, goals)
    before, after = finalists[0], finalists[winner.number]
    verdict, what = overall(after), winner.label
    overview = {
        "met": f"Every goal is met with {what}.",
        "undecided": f"No rule set is shown to meet every goal. The nearest is {what}.",
        "missed": f"The goals were not all met. The nearest rule set is {what}.",
    }[verdict]
    met = [Finding(goal.metric, goal.told, 0.0) for goal in after if goal.verdict == "met"]
    of_all = f" of the {asked['possible']:,} possible" if asked["possible"] else ""
    notes = [
        f"The search tried {counted(asked['tried'], 'rule set')}{of_all}, at "
        f"{asked['search_games']:,} games each. The figures here come from other games.",
        f"The winner is saved beside the tables, in the folder {RULES_FOLDER}, and {DIFF_FILE} "
        "lists what changed. Only the goals were looked at: `compare` it with your rules to see "
        "what else moves.",
    ]
    others = (judged for judged in finalists if judged is not after and overall(judged) == "met")
    if winner.number and (also := [judged[0].arm.label for judged in others]):
        notes.insert(0, f"The goals are also met with {', or with '.join(also)}.")
    if modes := asked.get("other_modes"):
        notes.append(
            f"The winner also changes what was not played: the {listed(modes)} "
            f"mode{'s' * (len(modes) > 1)}. To keep a rule value to this mode, write "
            f"--vary PATH.{design.rules.mode}. Cards are the same in every mode."
        )
    if verdict == "missed":
        more = "" if asked["tried"] == asked["possible"] else ", or raise --trials"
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
    return Tuned(
        title="numbers that meet the goals",
        overview=f"{overview} {tally(after)}" if verdict != "met" else overview,
        findings=unmet(after) + met,
        notes=notes + saving_note(arms[1:]),
        method=[
            goal_method(len(goals) * len(arms)),
            "The search prefers fewer changes, then smaller ones. It may miss a simpler answer.",
        ],
        brief=[
            [*row[:2], was, *row[2:]] for row, was in zip(goal_table(after), earlier, strict=True)
        ],
        tables={"finalists": rows, "changes": changes},
        json={
            "verdict": verdict,
            "winner": {"variant": winner.number, "label": winner.label, "changes": changes},
            "goals": [goal.row() for goal in after],
            "finalists": rows,
        },
        finalists=finalists,
        winner=winner,
    )
