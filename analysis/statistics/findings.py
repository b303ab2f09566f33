"""The few results that should change a designer's mind, largest first.

A finding is further from fair than TOLERANCE, or beyond a level that the game declares, and is
still so with its interval widened for the number of things that were looked at.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from ...simcore.contract.outline import Alarm, Family, Grouping
from .estimates import Estimates
from .intervals import ALPHA, Estimate
from .wording import counted, percent, points, span

TOLERANCE = 0.02
_RARELY_WON = Alarm(side="below", level=0.25, text="Wins are rare: {value} of games are won")
_ALWAYS_WON = Alarm(side="above", level=0.95, text="The players win {value} of games")
_STALLS = Alarm(side="above", level=0.01, text="{value} of games stall at the round cap")
_MOST_NAMED = 3


@dataclass(frozen=True)
class Finding:
    """`size` is the distance from fair, or from the alarm's level, as a share."""

    metric: str
    text: str
    size: float


@dataclass(frozen=True)
class Verdicts:
    """`reassurances` are effects shown to be small; `doubts` are those too noisy to call."""

    findings: list[Finding]
    reassurances: list[str]
    doubts: list[str]
    tests: int


def fairness_family(estimates: Estimates, grouping: Grouping) -> Family | None:
    """The family in which every label should come out the same, if there is anything to compare."""
    if not estimates.outline.competitive:
        metric = None if grouping.name in ("seat", "strategy") else "win_rate"
    else:
        metric = "win_share" if grouping.name == "seat" else "win_share_per_seat"
    family = estimates.families.get(f"{metric}.{grouping.name}")
    return family if family and len(family.metrics) > 1 else None


def judge(estimates: Estimates, among: int = 1) -> Verdicts:
    """`among` is how many such tables are being judged together."""
    compared = [
        (grouping, family)
        for grouping in estimates.outline.groupings
        if (family := fairness_family(estimates, grouping))
    ]
    alarms = list(alarms_of(estimates))
    tests = sum(len(family.metrics) for _, family in compared)
    tests += sum(len(labels) for _, labels, _ in alarms)
    tests *= among
    verdicts = Verdicts([], [], [], tests)
    for grouping, family in compared:
        _judge_fairness(verdicts, estimates, grouping, family)
    for family, labels, alarm in alarms:
        widened = estimates.by_label(family.name, ALPHA / tests)
        verdicts.findings.extend(_sound(alarm, family, {label: widened[label] for label in labels}))
    verdicts.findings.sort(key=lambda finding: -finding.size)
    return verdicts


def overview(estimates: Estimates) -> str:
    outline = estimates.outline
    endings = estimates.by_label("end")
    ruin = sum(
        endings[end.name].value for end in outline.endings if end.disaster and end.name in endings
    )
    length = counted(estimates["rounds.median"].value, outline.round_word)
    disasters = f", and {percent(ruin)} end in disaster" if ruin else ""
    stalled = endings["stalled"].value
    stalls = f" {percent(stalled)} stall at the round cap." if stalled >= _STALLS.level / 2 else ""
    return (
        f"{outline.win_text} in {percent(estimates['win_rate'].value)} of games"
        f"{disasters}.{stalls} "
        f"The median game lasts {length}."
    )


def alarms_of(estimates: Estimates) -> Iterator[tuple[Family, tuple[str, ...], Alarm]]:
    yield estimates.families["win_rate"], ("",), _RARELY_WON
    if not estimates.outline.competitive:
        yield estimates.families["win_rate"], ("",), _ALWAYS_WON
    yield estimates.families["end"], ("stalled",), _STALLS
    for family in estimates.outline.families:
        for alarm in family.alarms:
            yield family, ("",) if family.labels is None else family.labels, alarm


def _metric(family: Family, label: str) -> str:
    return family.name if family.labels is None else f"{family.name}.{label}"


def _sound(alarm: Alarm, family: Family, estimates: dict[str, Estimate]) -> Iterator[Finding]:
    beyond = {
        label: abs(estimate.value - alarm.level)
        for label, estimate in estimates.items()
        if (estimate.low > alarm.level if alarm.side == "above" else estimate.high < alarm.level)
    }
    if not beyond:
        return
    worst, *others = sorted(beyond, key=lambda label: -beyond[label])
    text = alarm.text.format(label=worst, value=percent(estimates[worst].value)) + "."
    if others:
        named = [f"{label} ({percent(estimates[label].value)})" for label in others[:_MOST_NAMED]]
        rest = f", and {len(others) - len(named)} more" if len(others) > len(named) else ""
        text += f" Also {alarm.side} {percent(alarm.level, 0)}: {', '.join(named)}{rest}."
    yield Finding(_metric(family, worst), text, beyond[worst])


def _judge_fairness(
    verdicts: Verdicts, estimates: Estimates, grouping: Grouping, family: Family
) -> None:
    alpha, is_contest = ALPHA / verdicts.tests, estimates.outline.competitive
    seen = {k: e for k, e in estimates.by_label(family.name, alpha).items() if e.is_defined}
    even = 1 / estimates.players
    fair = Estimate(even, even, even) if is_contest else estimates.by_label("win_rate", alpha)[""]
    standard = f"fair is {percent(even)}" if is_contest else f"the average is {percent(fair.value)}"
    if not seen:
        verdicts.doubts.append(f"Nobody won, so nothing can be said of wins by {grouping.title}.")
        return
    off = {
        label: estimate.value - fair.value
        for label, estimate in seen.items()
        if abs(estimate.value - fair.value) > TOLERANCE
        and (estimate.low > fair.high or estimate.high < fair.low)
    }
    if off:
        largest = max(off, key=lambda label: abs(off[label]))
        opposite = min(off, key=lambda label: off[label] * off[largest])
        verb, whole = (
            ("takes", estimates.outline.of_credit("wins")) if is_contest else ("wins", "games")
        )
        # Only the seats' shares add up to all the wins: a role, say, is missing from some games.
        whole = (
            whole if grouping.name == "seat" or not is_contest else f"the {whole} in their games"
        )
        text = (
            f"{grouping.holder.format(label=largest)} {verb} {percent(seen[largest].value)} of "
            f"{whole} ({span(seen[largest], family)}); {standard}."
        )
        if off[opposite] * off[largest] < 0:
            text += (
                f" {grouping.holder.format(label=opposite)} {verb} {percent(seen[opposite].value)}."
            )
        verdicts.findings.append(Finding(_metric(family, largest), text, abs(off[largest])))
        return
    reach = max(max(e.high - fair.low, fair.high - e.low) for e in seen.values())
    blur = max(e.high - e.low for e in seen.values()) / 2 + (fair.high - fair.low) / 2
    if reach <= TOLERANCE or blur <= TOLERANCE / 2:
        bound = points(math.ceil(1000 * reach) / 1000)
        verdicts.reassurances.append(
            f"No {grouping.title} is more than {bound} from {'fair' if is_contest else 'average'}."
        )
    else:
        games = rounded_up(estimates.totals.games * (blur / (TOLERANCE / 2)) ** 2)
        verdicts.doubts.append(
            f"Too noisy to tell whether the {grouping.title} matters. A large effect would show "
            f"sooner, but to rule out one of {points(TOLERANCE)}, play about {games:,} games."
        )


def rounded_up(number: float) -> int:
    """To two significant figures."""
    unit = 10 ** max(len(str(int(number))) - 2, 0)
    return int(math.ceil(number / unit) * unit)
