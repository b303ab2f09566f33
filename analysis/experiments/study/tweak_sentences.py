"""What the suggested tweak did, in words."""

from collections.abc import Iterator, Sequence

from ....simcore.errors import listed
from ....simcore.rules.titles import value_in_words
from ...formatting import amount, capitalised, counted, percent, points
from ...statistics.effects import Effect
from ...statistics.measured import SEAT_GAP, Measured
from ..run.sentences import statement_of
from ..shared.variants import read_differences
from .finding_problems import grouping_of
from .problem_sentences import IN_WORDS
from .tweak import TestedTweak

_VERBS = {"cures": "removes", "helps": "eases", "barely helps": "barely dents"}
_WHAT_IS_LEFT = {
    "holds": " That is still a finding.",
    "unclear": " These games cannot tell whether some of the problem is left.",
}


def tweak_headline(tweaks: Sequence[TestedTweak], finding: str) -> str:
    tweak, tried = tweaks[0], counted(tweaks[0].stored.tried, "change")
    if tweak.result == "none":
        return f"Of {tried} tried, none was shown to ease {finding}."
    if tweak.result == "harms":
        return f"Of {tried} tried, none was shown to ease {finding} without doing other harm."
    text = f"Changing {tweak_in_words(tweak)} {_VERBS[tweak.result]} {finding}"
    if also := [IN_WORDS[metric] for metric in tweak.moved if metric in IN_WORDS]:
        text += f", but also changes {listed(also)}"
    others = sum(each.is_suggested for each in tweaks[1:])
    return f"{text}. The report has {counted(others, 'other option')}." if others else f"{text}."


def tweak_in_words(tweak: TestedTweak) -> str:
    """As in "the cost of Hospital from 5 to 4"."""
    moves = listed(f"{title} from {old} to {new}" for _, title, old, new in tweak_changes(tweak))
    if len(tweak.tables) == 1 < len(tweak.evidence.tables):
        return f"{moves} with {counted(tweak.stored.probe.players, 'player')}"
    return moves


def tweak_effect(tweak: TestedTweak) -> str:
    if not tweak.sides:
        return "None of the changes that could be played made any difference to it."
    probe, (before, after) = tweak.stored.probe, tweak.sides
    played = f"On {after.games:,} fresh games with {counted(probe.players, 'player')}"
    if tweak.only_removes:
        grouping = grouping_of(before, before.families[probe.family]) if probe.family else None
        what = f"the {grouping.title}" if grouping else probe.subject or "what was measured"
        return f"{played}, it only takes {what} out of play, which is no cure."
    old, new = (_value(tweak, side) for side in tweak.sides)
    low, high = (f"{100 * end:.1f}" for end in tweak.gain[1:])
    text = (
        f"{played}, {tweak_measure(tweak)} goes from {old} to {new}: a gain of "
        f"{points(tweak.gain.value)} ({low} to {high})."
    )
    if probe.family and not tweak.is_of_a_team_role:
        old, new = (points(probe.excess(side).value) for side in (before, after))
        text += f" The largest distance from fair was {old}, and is now {new}."
    elif tweak.result.endswith("helps"):
        text += _WHAT_IS_LEFT.get(probe.claim.standing(after), "")
    if tweak.is_suggested and tweak.remains_with:
        counts = [counted(count, "player") for count in tweak.remains_with]
        text += f" It is not shown to be gone with {listed(counts, 'or')}."
    return text


def tweak_measure(tweak: TestedTweak) -> str:
    probe, before = tweak.stored.probe, tweak.sides[0]
    wins = before.outline.of_credit("wins") if before.outline.competitive else "games won"
    if probe.forbidden:
        return f"the worth of {probe.subject} over a whole game"
    if probe.strategies:
        return f"the share of {wins} for one {probe.strategies[0]} player"
    if tweak.is_of_a_team_role:
        return "the most that any one of them changes the win rate"
    if probe.family:
        return f"the share of {wins} for {probe.who}"
    return "the win rate" if probe.metric == "win_rate" else f'"{before.title_of(probe.metric)}"'


def _value(tweak: TestedTweak, side: Measured) -> str:
    probe = tweak.stored.probe
    if tweak.is_of_a_team_role:
        return points(probe.excess(side).value)
    if probe.is_paired:
        return points(round(-side.difference(probe.metric).value, 3) + 0.0)
    return percent(side.at(probe.metric).value)


def tweak_changes(tweak: TestedTweak) -> list[tuple[str, str, str, str]]:
    """Each value's path, title, old setting and new one, at the player count that was mended."""
    return [
        (path, f"the {tweak.evidence.titles.of(path)}", value_in_words(old), value_in_words(new))
        for path, (old, new) in read_differences(tweak.stored.differs).items()
        if None not in (old, new)
    ]


def side_effects(tweak: TestedTweak) -> list[str]:
    new = (
        f"A new or worse finding, with {counted(arm.players, 'player')}: "
        f"{statement_of(test, arm).text}"
        for arm, test in tweak.new_findings
    )
    return [*new, *_other_effects(tweak)] if tweak.result != "none" else []


def _other_effects(tweak: TestedTweak) -> Iterator[str]:
    moved = tweak.moved
    endings = sorted((m for m in moved if m not in IN_WORDS), key=lambda m: -moved[m][0].size)
    are_wins_told = "win_rate" in (*moved, tweak.stored.probe.metric)
    for metric in *(m for m in moved if m in IN_WORDS), *endings[: not are_wins_told]:
        top, *others = moved[metric]
        subject = IN_WORDS.get(metric, f'the ending "{top.title}"')
        elsewhere = [
            f"{'up' if each.unadjusted.value > 0 else 'down'} "
            f"{_amount(tweak, each, each.unadjusted.value)}"
            f" with {each.arm.players}"
            for each in others
        ]
        before, after = (_figure(tweak, top, side) for side in (top.arm.reference, top.arm))
        where = counted(top.arm.players, "player")
        text = f"{capitalised(subject)} goes from {before} to {after} with {where}"
        yield f"{text}; it is {listed(elsewhere)}." if elsewhere else f"{text}."
    if unmoved := [
        f"{IN_WORDS[metric]} (at most {_amount(tweak, effects[0], upper_bound)})"
        for metric, effects in tweak.aside.items()
        if metric in IN_WORDS and metric not in moved
        if (upper_bound := max(each.upper_bound for each in effects if each.metric == metric)) >= 0
    ]:
        yield f"No change was found in {listed(unmoved, 'or')}."


def _amount(tweak: TestedTweak, effect: Effect, number: float) -> str:
    unit = f" {tweak.evidence.outline.round_word}s" if effect.family.kind == "mean" else ""
    return amount(number, effect.family) + unit


def _figure(tweak: TestedTweak, effect: Effect, side: Measured) -> str:
    value = side[effect.metric].value
    is_share = effect.family.kind == "rate" and effect.metric != SEAT_GAP
    return percent(value) if is_share else _amount(tweak, effect, value)
