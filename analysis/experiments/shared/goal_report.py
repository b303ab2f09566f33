"""The words, tables and chart for goals."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from ....simcore.errors import listed
from ...charts.goals import Landing, goal_chart
from ...formatting import code, counted, figure, span
from ...reports.document import Exhibit, Statement, Table
from ...statistics.effects import tolerance_of
from ...statistics.measured import MEDIAN_LENGTH
from ...statistics.significance import games_advised
from .goals import GoalResult

# In tolerances.
_NEAR_THE_EDGE = 0.2
_MOST_PANELS = 12


def tally(goals: Sequence[GoalResult]) -> str:
    counts = Counter(goal.verdict for goal in goals)
    return f"Of {counted(len(goals), 'goal')}: {listed(f'{n} {v}' for v, n in counts.items())}."


def unmet(goals: Sequence[GoalResult]) -> list[Statement]:
    some = [goal for goal in goals if goal.verdict != "met"]
    some.sort(key=lambda goal: (goal.verdict != "missed", -goal.shortfall))
    return [
        Statement(
            goal.metric, goal_sentence(goal), goal.shortfall if goal.estimate.is_defined else 0.0
        )
        for goal in some
    ]


def goal_table(goals: Sequence[GoalResult]) -> Iterator[list[str]]:
    yield ["", "Goal", "Value", "Interval", "Verdict"]
    for goal in goals:
        value = figure(goal.estimate.value, goal.family)
        yield [
            f"{goal_name(goal)} {code(goal.metric)}",
            goal_in_words(goal),
            value,
            span(goal.estimate, goal.family),
            goal.verdict,
        ]


def goal_method(tests: int) -> str:
    return (
        "A goal is met when its whole interval lies inside it, missed when all of it lies outside, "
        f"and otherwise undecided. The {counted(tests, 'interval')} hold together, 95 times in 100."
    )


def goal_name(goal: GoalResult) -> str:
    title = goal.arm.title_of(goal.metric)
    return f"{title} ({goal.table})" if goal.table else title


def goal_in_words(goal: GoalResult) -> str:
    low, high = (figure(end, goal.family) if math.isfinite(end) else "" for end in goal.bounds)
    return f"{low} to {high}" if low and high else f"at least {low}" if low else f"at most {high}"


def goal_sentence(goal: GoalResult) -> str:
    if not goal.estimate.is_defined:
        return f'Undecided: "{goal_name(goal)}" had no value in these games.'
    value = f"{figure(goal.estimate.value, goal.family)} ({span(goal.estimate, goal.family)})"
    wanted = goal_in_words(goal)
    text = f'{goal.verdict.capitalize()}: "{goal_name(goal)}" is {value}; the goal is {wanted}.'
    return f"{text} {_advice(goal)}" if goal.verdict == "undecided" else text


def _advice(goal: GoalResult) -> str:
    value, low, high = goal.estimate
    if math.isnan(low + high) or goal.metric == MEDIAN_LENGTH:
        return "Play more games."
    is_share = goal.family.kind == "rate"
    ends = [
        end
        for end, limit in zip(goal.bounds, (0, 1), strict=True)
        if not (is_share and end == limit)
    ]
    room, half_width = min(abs(value - end) for end in ends), max(high - value, value - low)
    near = tolerance_of(goal.arm, goal.metric) * _NEAR_THE_EDGE
    if max(room, half_width) < near:
        return "It lies so near the edge that more games may not decide it. Widen the goal."
    games = 2 * goal.arm.games * max(half_width / max(room, near), 1) ** 2
    return f"Play about {games_advised(games):,} games."


def goal_exhibit(rule_sets: Mapping[str, Sequence[GoalResult]]) -> Exhibit:
    """The table is of the last rule set."""
    title, (header, *rows) = (
        "Each goal, and where the game lands",
        goal_table([*rule_sets.values()][-1]),
    )
    landings = {name: list(map(_landing, goals)) for name, goals in rule_sets.items()}
    draw = partial(goal_chart, title, landings) if len(rows) <= _MOST_PANELS else None
    return Exhibit("goals", title, Table(header, rows), draw)


def _landing(goal: GoalResult) -> Landing:
    heading = f"{goal_name(goal)}: {goal_in_words(goal)}"
    return Landing(heading, goal.family, goal.bounds, goal.estimate, goal.verdict)
