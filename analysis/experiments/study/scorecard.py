"""The questions that a publisher asks of a game, each answered in one sentence."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from ....simcore.contract.outline import Grouping
from ...formatting import percent, points_at_most, strategy_name
from ...statistics.balance import alarms_of, fairness_family
from ...statistics.intervals import ALPHA
from ...statistics.measured import Measured
from ...statistics.significance import TOLERANCE
from ..run.sentences import always_in_play
from .evidence import SEARCH, TOURNAMENT, Evidence
from .finding_problems import style_metric
from .probes import Probe
from .problem_sentences import before_and_after, moved_value, plural, wording
from .problems import CARDS, ENDINGS, LEAD, LEADER, OUTCOME, PLAY, RULINGS, STYLES, Problem

Grade = Literal[
    "problem",
    "minor",
    "mixed",
    "fine",
    "unclear",
    "fact",
    "cures",
    "helps",
    "barely helps",
    "none found",
]
LENGTH, SKILL, RULES = "length", "skill", "rules"
# A finding this large is a problem, and any other is minor.
SERIOUS = 0.05
# With no finding, the answer is "fine" once the games rule out one a little over the tolerance.
RULED_OUT = 1.5 * TOLERANCE
_WORTH_SAYING = 0.25
Said = tuple[Grade, str]


@dataclass(frozen=True)
class Answer:
    topic: str
    question: str
    verdict: Grade
    answer: str


def scorecard(evidence: Evidence, problems: Sequence[Problem]) -> Iterator[Answer]:
    """A question's largest finding answers it. One that does not apply to the mode is left out."""
    groupings = {
        grouping.name: grouping
        for table in evidence.tables.values()
        for grouping in table.outline.groupings
        if fairness_family(table, grouping)
    }
    is_contest = evidence.outline.competitive
    of_styles = "Does one style win too easily?" if is_contest else "Which style wins most?"
    questions: list[tuple[str, str, Said | None]] = [
        (OUTCOME, "How often is it won?", _wins(evidence)),
        (ENDINGS, "Does it end as it should?", None),
        (LENGTH, "How long does it last?", _length(evidence)),
        *((name, _is_even(each), _fairness(evidence, each)) for name, each in groupings.items()),
        (LEAD, "Does it stay open to the end?", _lead(evidence)),
        (PLAY, "Is anything odd in play?", None),
        (STYLES, of_styles, _styles(evidence)),
        (SKILL, "Does skill pay?", _skill(evidence)),
        (CARDS, "Do the cards earn their place?", _cards(evidence)),
        (RULES, "Which rule matters most?", _rules(evidence)),
        (RULINGS, "Do unclear rules matter?", _rulings(evidence)),
    ]
    for topic, question, said in questions:
        found = [each for each in problems if (each.mode, each.topic) == (evidence.mode, topic)]
        if found:
            said = "problem" if found[0].size >= SERIOUS else "minor", wording(found[0]).brief
        if said:
            yield Answer(topic, question, *said)


def _is_even(grouping: Grouping) -> str:
    if grouping.name in ("seat", "role", "strategy"):
        return f"Are the {plural(grouping.title)} equal?"
    return f"Is the {grouping.title} fair?"


def stretch(texts: Iterable[str]) -> str:
    """From the first to the last, unless they read the same."""
    first, *_, last = 2 * list(texts)
    return first if first == last else f"{first} to {last}"


def _shares(tables: Iterable[Measured], metric: str) -> str:
    values = sorted(each for table in tables if not math.isnan(each := table.at(metric).value))
    return stretch(percent(value, 0) for value in values) if values else ""


def _by_count(figures: str) -> str:
    return ", by player count." if " to " in figures else "."


def _clear_of_alarms(evidence: Evidence, metric: str) -> Grade:
    """The verdict on a metric with no finding. The games may be too few to rule one out."""
    margins = [
        alarm.level - each.high if alarm.side == "above" else each.low - alarm.level
        for table in evidence.tables.values()
        for family, _, alarm in alarms_of(table)
        if family.name == metric and (each := table.at(metric)).is_defined
    ]
    if not margins:
        return "fact"
    return "fine" if min(margins) >= TOLERANCE - RULED_OUT else "unclear"


def _wins(evidence: Evidence) -> Said:
    won = _shares(evidence.tables.values(), "win_rate")
    text = f"{evidence.outline.win_text} in {won} of games{_by_count(won)}"
    return _clear_of_alarms(evidence, "win_rate"), text


def quantile(counts: Counter[int], share: float) -> int:
    values = sorted(counts)
    running = accumulate(counts[value] for value in values)
    return next(
        v for v, seen in zip(values, running, strict=True) if seen >= share * counts.total()
    )


def _length(evidence: Evidence) -> Said:
    lengths = [table.counts("rounds") for table in evidence.tables.values()]
    typical = stretch(map(str, sorted(quantile(each, 0.5) for each in lengths)))
    word = evidence.outline.round_word + ("" if typical == "1" else "s")
    if len({length for each in lengths for length in each}) == 1:
        return "fact", f"Always {typical} {word}."
    longest = max(quantile(each, 0.95) for each in lengths)
    by_count = ", by player count" if " to " in typical else ""
    return "fact", f"Typically {typical} {word}{by_count}; 19 games in 20 take {longest} or fewer."


def _none_found(upper_bound: float, fine: str, unclear: str) -> Said:
    """Each wording has a place for the bound."""
    if math.isnan(upper_bound):
        return "unclear", "Too few games were won to tell."
    if upper_bound > _WORTH_SAYING:
        return "unclear", "Too few games to tell."
    verdict: Grade = "fine" if upper_bound <= RULED_OUT else "unclear"
    return verdict, (fine if verdict == "fine" else unclear).replace(
        "{}", points_at_most(upper_bound)
    )


def _furthest(bounds: Iterable[float]) -> float:
    """The largest of some bounds, which is unknown if any is."""
    return max(bounds, key=lambda upper_bound: math.inf if math.isnan(upper_bound) else upper_bound)


def _fairness(evidence: Evidence, grouping: Grouping) -> Said:
    title, is_contest = grouping.title, evidence.outline.competitive
    excesses = [
        Probe(mode="", players=count, metric="", family=family.name, side="either").excess(table)
        for count, table in evidence.tables.items()
        if (family := fairness_family(table, grouping))
    ]
    bounds = [each.high for each in excesses if each.is_defined or is_contest]
    if not bounds:
        return "fact", always_in_play(title)
    is_off, be_off = "is more than {} from its fair share", "be up to {} from its fair share"
    if not is_contest:
        is_off, be_off = "changes the win rate by more than {}", "change the win rate by up to {}"
    return _none_found(
        _furthest(bounds),
        f"No {title} {is_off}.",
        f"No {title} stands out, but one could {be_off}.",
    )


def _lead(evidence: Evidence) -> Said | None:
    shares = _shares(evidence.tables.values(), LEADER)
    text = f"Whoever leads halfway takes {shares} of wins{_by_count(shares)}"
    return (_clear_of_alarms(evidence, LEADER), text) if shares else None


def _styles(evidence: Evidence) -> Said | None:
    if TOURNAMENT not in evidence.parts:
        return None
    if not evidence.outline.competitive:
        teams = {style: each.value for style, each in evidence.team_wins.items()}
        ranked = sorted(teams, key=lambda style: -teams[style])
        shares = ", ".join(f"{style} {percent(teams[style], 0)}" for style in ranked)
        return "fact", f"Games won, by style: {shares}."
    lone, usual = evidence.lone_styles, evidence.usual_style
    upper_bound = _furthest(
        arm.at(style_metric(style), ALPHA / len(lone)).high - 1 / arm.players
        for style, arm in lone.items()
    )
    if upper_bound <= 0:
        return (
            "fine",
            f"Against {usual} players, each of the other styles takes less than its share.",
        )
    return _none_found(
        upper_bound,
        f"Against {usual} players, no other style takes more than {{}} over its share.",
        f"No style is shown to beat {usual} play, but one could be up to {{}} ahead.",
    )


def _skill(evidence: Evidence) -> Said | None:
    """The first contrast with random play that is clear. Few may be won with randoms sitting in."""
    contrasts = [each for each in _against_random(evidence) if not math.isnan(each[0])]
    if not contrasts:
        return None
    clear = [text for lead, text in contrasts if lead > SERIOUS]
    text = clear[0] if clear else contrasts[0][1]
    if falls := list(_falls(evidence)):
        rates = {rung.label: rung.rate.unadjusted.value for rung in evidence.rungs}
        low, high = max(falls, key=lambda fall: rates[fall[0]] - rates[fall[1]])
        wins = "games"
        if evidence.outline.competitive:
            wins = f"{evidence.outline.of_credit('wins')} when alone among {evidence.usual_style}"
        return "mixed", (
            f"{text} But a lower rung of the ladder, {strategy_name(low)}, takes "
            f"{percent(rates[low], 0)} of {wins}, and {strategy_name(high)} only "
            f"{percent(rates[high], 0)}."
        )
    return "fine" if clear else "unclear", text


def _falls(evidence: Evidence) -> Iterator[tuple[str, str]]:
    """Each lower rung with a higher one that does worse. The search has a ladder of its own."""
    yield from ((low.label, high.label) for low, high in evidence.ladder.falls)
    usual, search = evidence.ladder.standard, evidence.rungs[-1]
    if SEARCH in evidence.parts and search.rate.unadjusted.high < usual.rate.unadjusted.low:
        yield usual.label, search.label


def _against_random(evidence: Evidence) -> Iterator[tuple[float, str]]:
    """The least that the usual players' lead could be, and the words for it."""
    ladder = evidence.ladder
    usual, (lowest, *_) = ladder.standard, ladder.rungs
    if ladder.among_random:
        share, fair = ladder.among_random.rate.unadjusted, 1 / evidence.usual.players
        yield (
            share.low - fair,
            f"One {usual.label} player among random ones takes {percent(share.value, 0)} of "
            f"{evidence.outline.of_credit('wins')}; fair is {percent(fair, 0)}.",
        )
    if lowest != usual:
        skilled, unskilled = usual.arm["win_rate"], ladder.replays[0].arm.reference["win_rate"]
        yield (
            skilled.low - unskilled.high,
            f"With {usual.label} play, {percent(skilled.value, 0)} of games are won; with "
            f"{lowest.label} play, {percent(unskilled.value, 0)}.",
        )
    elif SEARCH in evidence.parts:
        share, par = evidence.rungs[-1].rate.unadjusted, usual.rate.unadjusted
        among = " among random ones" if evidence.outline.competitive else ""
        yield (
            share.low - par.high,
            f"A player who looks ahead wins {percent(share.value, 0)} of the time{among}, "
            f"and a random one {percent(par.value, 0)}.",
        )


def _cards(evidence: Evidence) -> Said | None:
    pieces = evidence.valuation.pieces if evidence.valuation else []
    cards = [each for each in pieces if not each.is_role and each.edge.adjusted.is_defined]
    if not cards:
        return None
    # How far each could lie past the line for a must-have or a trap, counted from the tolerance.
    margins = (
        max(card.edge.adjusted.high - card.edge.tolerance + TOLERANCE, -card.sure_per_offer.low)
        for card in cards
    )
    if _furthest(margins) <= RULED_OUT:
        return "fine", "No card is a trap, or worth far more than others near its price."
    return "unclear", "None is shown to be a must-have or a trap, but these games could miss one."


def _rules(evidence: Evidence) -> Said | None:
    for metric in "win_rate", "seat_gap", "rounds.mean":
        for top in evidence.effects(metric, of_rulings=False)[:1]:
            if top.verdict == "matters":
                title, old, new = moved_value(top, evidence.titles)
                return "fact", f"If the {title} is {new} instead of {old}, {before_and_after(top)}"
    if evidence.effects("win_rate", of_rulings=False):
        return "fact", "No single step of a rule was shown to change wins, fairness or length."
    return None


def _rulings(evidence: Evidence) -> Said | None:
    if not (effects := evidence.effects("win_rate", of_rulings=True)):
        return None
    return _none_found(
        _furthest(effect.upper_bound for effect in effects),
        "No other reading that was tried moves the win rate by more than {}.",
        "No other reading is shown to move the win rate much, but one could by up to {}.",
    )
