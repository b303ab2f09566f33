"""Each of a study's findings in words."""

import re
from functools import singledispatch
from typing import NamedTuple

from ....simcore.errors import listed
from ....simcore.rules.titles import Titles, value_in_words
from ...formatting import A_SHARE, capitalised, code, counted, first_few, percent, points, span
from ...reports.effects import stall_caution
from ...statistics.effects import Effect
from ...statistics.measured import SEAT_GAP
from ...statistics.significance import TOLERANCE
from ..cards.present import grounds
from ..run.sentences import other_cases, statement_of, worst_case
from .evidence import TOURNAMENT, Evidence
from .problems import (
    CARDS,
    CardProblem,
    CountProblem,
    Problem,
    RulingProblem,
    StyleProblem,
    TableProblem,
)

IN_WORDS = {
    "win_rate": "how often the game is won",
    "rounds.mean": "how long it lasts",
    "seat_gap": "the gap between the seats",
}
_MOST_NAMED = 3
_CARD_TITLES = {
    "must-have": "is a must-have",
    "trap": "is a trap",
    "overlooked": "is stronger than the computer players know",
    "dead": "is hardly ever taken",
}


def with_count(evidence: Evidence, players: int, text: str) -> str:
    return f"With {counted(players, 'player')}: {text}" if len(evidence.tables) > 1 else text


class Wording(NamedTuple):
    """`brief` is the gist of `text`, for the scorecard."""

    title: str
    text: str
    brief: str


@singledispatch
def wording(problem: Problem) -> Wording:
    raise TypeError(f"{type(problem).__name__} has no wording.")


def heading(problem: Problem, name_mode: bool) -> str:
    title = wording(problem).title
    return f"{capitalised(problem.mode)} mode: {title}" if name_mode else title


@wording.register
def _at_a_table(problem: TableProblem) -> Wording:
    evidence, count = problem.evidence, problem.players
    table, (test, *others) = evidence.tables[count], problem.failed[count]
    first, label = worst_case(test, table), test.beyond[0]
    if test.grouping:
        title = f"The {plural(test.grouping.title)} are not equal"
        if test.grouping.name not in ("seat", "role", "strategy"):
            title = f"The {test.grouping.title} gives an edge"
    elif problem.topic == CARDS:
        title = "Some cards are no real choice"
    elif test.alarm and test.alarm.heading:
        title, first = test.alarm.heading, capitalised(first[len(test.alarm.heading) + 2 :])
    elif label and test.family.name != "end":
        how = "common" if test.worst.direction == "higher" else "rare"
        title = f"Too {how}: {test.family.title_of(label)}"
    else:
        title = table.title_of(problem.metric)
    text = " ".join(
        [first + other_cases(test, table), *(statement_of(t, table).text for t in others)]
    )
    return Wording(
        title,
        with_count(evidence, count, text) + _elsewhere(problem),
        with_count(evidence, count, worst_case(test, table, with_interval=False)),
    )


def _elsewhere(problem: TableProblem) -> str:
    tables, worst = problem.evidence.tables, {n: tests[0] for n, tests in problem.failed.items()}
    also, is_alike = [], all(test.worst.subject == problem.metric for test in worst.values())
    for count, test in worst.items():
        how_much = f" (by up to {points(test.size)})"
        if test.alarm:
            how_much = f" ({percent(test.estimates[test.beyond[0]].value)})" if is_alike else ""
        if count != problem.players:
            also.append(counted(count, "player") + how_much)
    unseen = [count for count in tables if count not in worst]
    if not also:
        return " Not found at other player counts." if unseen else ""
    return f" Also with {listed(also)}." + (
        f" Not found with {listed(unseen, 'or')}." if unseen else ""
    )


@wording.register
def _between_counts(problem: CountProblem) -> Wording:
    evidence, count, usual = problem.evidence, problem.players, problem.evidence.stored.usual
    rates = {n: table["win_rate"].value for n, table in evidence.tables.items()}
    brief = (
        f"{evidence.outline.win_text} in {percent(rates[count], 0)} of games with "
        f"{counted(count, 'player')}, but in {percent(rates[usual], 0)} with {usual}."
    )
    rest = [f"{percent(rates[n], 0)} with {n}" for n in rates if n not in (count, usual)]
    how = "easier" if rates[count] > rates[usual] else "harder"
    title = f"The game is {how} with {counted(count, 'player')} than with {usual}"
    return Wording(title, f"{brief} It is {listed(rest)}." if rest else brief, brief)


@wording.register
def _of_a_style(problem: StyleProblem) -> Wording:
    evidence, shares, fair = problem.evidence, problem.shares, 1 / problem.players
    (style, *others), usual = shares, evidence.usual_style
    takes = (
        f"One {style} player among {usual} ones takes {percent(shares[style].value)} of "
        f"{evidence.outline.of_credit('wins')}"
    )
    text = f"{takes} ({span(shares[style], A_SHARE)}); fair is {percent(fair)}."
    text += "".join(f" One {each} player takes {percent(shares[each].value)}." for each in others)
    won = {each: estimate.value for each, estimate in evidence.team_wins.items()}
    beside, without = evidence.lone_styles[style]["win_rate"].value, won[usual]
    if max(abs(beside - without), abs(won[style] - without)) > TOLERANCE:
        text += (
            f" {percent(without, 0)} of games are won with no such player, {percent(beside, 0)} "
            f"with one, and {percent(won[style], 0)} if everyone plays that way."
        )
    is_dominant = evidence.parts[TOURNAMENT].result.ranking.dominant == style
    title = f"Playing {style} beats {'every other style' if is_dominant else f'{usual} play'}"
    if shares[style].value * beside <= fair * without:
        title = f"Playing {style} spoils the game, and takes the wins that are left"
    return Wording(
        title, with_count(evidence, problem.players, text), f"{takes}; fair is {percent(fair)}."
    )


@wording.register
def _of_a_card(problem: CardProblem) -> Wording:
    evidence, title = problem.evidence, f"{problem.card.name} {_CARD_TITLES[problem.name]}"
    assert evidence.valuation
    text = capitalised(grounds(evidence.valuation, problem.name))
    return Wording(title, with_count(evidence, problem.players, text), f"{title}.")


@wording.register
def _of_a_ruling(problem: RulingProblem) -> Wording:
    evidence, (top, *others) = problem.evidence, problem.effects
    path, (title, now, other) = top.arm.tags["path"], moved_value(top, evidence.titles)
    text = (
        f"We took the {title} to be {now}. If it should be {other}, "
        f"{before_and_after(top)} ({code(path)}: {evidence.meaning(path)})"
    )
    if named := [f"the {evidence.titles.of(effect.arm.tags['path'])}" for effect in others]:
        text += f" Other readings matter for {first_few(named, _MOST_NAMED)} too."
    brief = f"If the {title} is {other}, {before_and_after(top)}"
    return Wording(
        "An unclear rule changes the result", with_count(evidence, problem.players, text), brief
    )


def moved_value(effect: Effect, titles: Titles) -> tuple[str, str, str]:
    """The title of the one value that was changed, and its old and new settings."""
    tags = effect.arm.tags
    return titles.of(tags["path"]), value_in_words(tags["from"]), value_in_words(tags["to"])


def before_and_after(effect: Effect) -> str:
    """The end of a sentence, as in "12% of games are won, not 61%."."""
    before, after = (effect.row()[side] for side in ("before", "after"))
    if effect.metric == "win_rate":
        text = f"{percent(after, 0)} of games are won, not {percent(before, 0)}"
    elif effect.metric == SEAT_GAP:
        text = f"the best seat leads the worst by {points(after)}, not {points(before)}"
    else:
        rounds = f"{effect.arm.outline.round_word}s"
        text = f"a game lasts {after:.1f} {rounds} on average, not {before:.1f}"
    return f"{text}.{stall_caution(effect)}"


def plural(noun: str) -> str:
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"
