"""What is wrong at the study's own tables, merged across the player counts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ....simcore.contract.outline import Family, Grouping
from ....simcore.errors import listed
from ..findings import TOLERANCE, Finding, fairness_family, judge
from ..intervals import ALPHA
from ..lab.differences import bounded_difference
from ..lab.measured import Measured
from ..lab.run_findings import alarm_level, fair_share
from ..wording import capitalised, counted, percent, points
from .evidence import Evidence
from .probes import Probe
from .problems import CARDS, ENDINGS, LEAD, LEADER, OUTCOME, PLAY, Problem, with_count

# How far apart two player counts' win rates may lie. No game is equally hard at every count.
COUNTS_TOLERANCE = 0.1


def grouping_of(table: Measured, family: Family) -> Grouping | None:
    """The one whose fairness `family` measures."""
    groupings = table.outline.groupings
    return next((each for each in groupings if fairness_family(table, each) == family), None)


def plural(noun: str) -> str:
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"


def name_of(table: Measured, finding: Finding) -> str:
    """The same at every player count."""
    family = table.family_of(finding.metric)
    if grouping := grouping_of(table, family):
        return grouping.name
    if family.section == "cards":
        return "choices"
    is_above = table[finding.metric].value > (alarm_level(table, finding.metric) or 0)
    return f"{'high' if is_above else 'low'} {family.name}"


def at_the_tables(evidence: Evidence, among: int) -> Iterator[Problem]:
    alike: dict[str, dict[int, list[Finding]]] = {}
    for count, table in evidence.tables.items():
        for finding in judge(table, among).findings:
            alike.setdefault(name_of(table, finding), {}).setdefault(count, []).append(finding)
    for name, by_count in alike.items():
        count = max(
            by_count, key=lambda n: (round(by_count[n][0].size, 3), n == evidence.stored.usual)
        )
        problem = _problem(evidence, name, count, by_count[count])
        yield replace(
            problem,
            text=problem.text + _elsewhere(evidence, problem, by_count),
            is_one_count=len(by_count) == 1 < len(evidence.tables),
        )


def _problem(evidence: Evidence, name: str, count: int, findings: Sequence[Finding]) -> Problem:
    table, metric = evidence.tables[count], findings[0].metric
    family, level = table.family_of(metric), alarm_level(table, metric)
    value, label = table[metric].value, metric[len(family.name) + 1 :]
    is_above = value > (fair_share(table) if level is None else level)
    probe = Probe(
        mode=evidence.mode,
        players=count,
        metric=metric,
        side="above" if is_above else "below",
        level=level,
        tolerance=TOLERANCE if level is None else 0.0,
        subject=label,
    )
    text = " ".join(finding.text for finding in findings)
    brief = findings[0].text.partition(" Also ")[0]
    if grouping := grouping_of(table, family):
        topic, probe = grouping.name, probe.but(family=family.name)
        title = f"The {plural(grouping.title)} are not equal"
        brief = re.sub(r" \([^()]*\)(; [a-z ]+ is \S+%\.).*", r"\1", brief)
        if grouping.name not in ("seat", "role", "strategy"):
            title = f"The {grouping.title} gives an edge"
    elif family.section == "cards":
        topic, title = CARDS, "Some cards are no real choice"
    else:
        is_ending = family.name == "end" or family.section == OUTCOME
        topic = {"win_rate": OUTCOME, LEADER: LEAD}.get(metric, ENDINGS if is_ending else PLAY)
        title, _, rest = text.partition(": ")
        if rest and " Also " not in title:
            text = capitalised(rest)
        elif label and family.name != "end":
            title = f"Too {'common' if is_above else 'rare'}: {label}"
        else:
            title = table.title_of(metric)
    return Problem(
        mode=evidence.mode,
        name=name,
        topic=topic,
        title=title,
        text=with_count(evidence, count, text),
        brief=with_count(evidence, count, brief),
        size=findings[0].size,
        metric=metric,
        players=count,
        probe=probe,
        # Unequal players that the designer seated are no fault of the rules.
        to_mend=None if topic == "strategy" else probe,
    )


def _elsewhere(evidence: Evidence, problem: Problem, by_count: dict[int, list[Finding]]) -> str:
    assert problem.probe
    also, is_alike = [], all(each.metric == problem.metric for each, *_ in by_count.values())
    for count, (finding, *_) in by_count.items():
        if problem.probe.level is None:
            how_much = f" (by up to {points(finding.size)})"
        else:
            value = percent(evidence.tables[count][finding.metric].value)
            how_much = f" ({value})" * is_alike
        also += [counted(count, "player") + how_much] * (count != problem.players)
    unseen = [count for count in evidence.tables if count not in by_count]
    if not also:
        return " Not found at other player counts." * bool(unseen)
    return f" Also with {listed(also)}." + f" Not found with {listed(unseen, 'or')}." * bool(unseen)


def between_counts(evidence: Evidence, among: int) -> Iterator[Problem]:
    usual, rates = (
        evidence.stored.usual,
        {n: t["win_rate"].value for n, t in evidence.tables.items()},
    )
    count = max(rates, key=lambda count: abs(rates[count] - rates[usual]))
    gap = bounded_difference(
        *(evidence.tables[n].at("win_rate", ALPHA / among) for n in (count, usual))
    )
    if abs(gap.value) <= COUNTS_TOLERANCE or gap.low <= 0 <= gap.high:
        return
    brief = (
        f"{evidence.outline.win_text} in {percent(rates[count], 0)} of games with "
        f"{counted(count, 'player')}, but in {percent(rates[usual], 0)} with {usual}."
    )
    rest = [f"{percent(rates[n], 0)} with {n}" for n in rates if n not in (count, usual)]
    probe = Probe(
        mode=evidence.mode,
        players=usual,
        metric="win_rate",
        side="above" if gap.value > 0 else "below",
        tolerance=COUNTS_TOLERANCE,
        change=f"players={count}",
    )
    yield Problem(
        mode=evidence.mode,
        name="player counts",
        topic=OUTCOME,
        title=f"The game is {'easier' if gap.value > 0 else 'harder'} with "
        f"{counted(count, 'player')} than with {usual}",
        text=brief + f" It is {listed(rest)}." * bool(rest),
        brief=brief,
        size=abs(gap.value) - COUNTS_TOLERANCE,
        metric="win_rate",
        players=count,
        probe=probe,
        to_mend=probe.but(players=count, change="", level=rates[usual], side="either"),
        is_one_count=True,
    )
