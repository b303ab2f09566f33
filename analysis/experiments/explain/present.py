"""The report of `explain`: the reasons, each with its experiment, then the players one by one."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ....simcore.contract.outline import Outline
from ....simcore.errors import listed
from ....simcore.rules.titles import value_in_words
from ...formatting import (
    A_SHARE,
    code,
    counted,
    percent,
    points,
    points_at_most,
    signed_span,
    strategy_name,
)
from ...reports.context import roles_and_changes
from ...reports.document import Badge, Document, Point, Section, Statement
from ..shared.reasons.present import (
    nothing_found,
    points_by_source,
    question_exhibits,
    typical_games,
    uneven,
)
from ..shared.reasons.sentences import (
    CORRELATION,
    DECIDED,
    as_told,
    condition,
    decided_round,
    decided_text,
    heading,
    name_of,
    outcome,
    profile_text,
    reason_text,
    share,
)
from ..shared.reasons.stored import Profile, Question, Reason
from .analyse import Explained, Trial, metric_of
from .levers import Lever

_METHOD = (
    "A pattern is a choice, a card, a supply that runs out or an amount, by the end of some round. "
    "Early patterns are preferred to late ones, and each must add something to those above it.",
    "Each experiment plays the same fresh deals with and without one change. It shows what that "
    "change does, which may work through more than the pattern that suggested it.",
    f"Games count as decided once a simple forecast from the state of play is right "
    f"{percent(DECIDED, 0)} of the time, on games that it was not fitted to.",
)


def present(result: Explained) -> Document:
    stored, outline, explanation = result.stored, result.outline, result.stored.explanation
    listing = [*_asked_for(result), *_reasons(result)]
    if not stored.who:
        listing += [_profile(each, outline) for each in uneven(explanation, outline)]
    findings = [row for _, row in listing]
    decided = [decided_text(each, outline) for each in explanation.questions]
    habits = [
        {
            "who": name_of(profile),
            "what": each.subject.title,
            "own": each.own,
            "others": each.others,
        }
        for profile in explanation.profiles
        for each in profile.habits
    ]
    sources = [
        {"who": name_of(profile), "source": line, "own": own, "others": others}
        for profile in explanation.profiles
        for line, (own, others) in profile.points.items()
    ]
    return Document(
        title="why games went as they did",
        subtitle=_subtitle(result),
        overview=_overview(result, bool(listing)),
        findings=[Statement(row["metric"], row["text"], row["size"]) for row in findings],
        points=[point for point, _ in listing],
        notes=list(filter(None, decided)),
        sections=partial(_sections, result),
        assumptions=_METHOD,
        tables={"reasons": findings, "habits": habits, "points": sources},
        json={
            "games": explanation.games,
            "source": stored.folder,
            "variant": stored.variant,
            "pure_luck": explanation.pure_luck,
            "findings": findings,
            "decided": [
                {
                    "question": each.asked,
                    "round": decided_round(each),
                    "told": [{"round": at, **e._asdict()} for at, e in each.foreseen.items()],
                }
                for each in explanation.questions
            ],
            "habits": habits,
            "points": sources,
            "typical": [each.model_dump() for each in explanation.typical],
        },
    )


def _subtitle(result: Explained) -> str:
    stored, design, games = result.stored, result.design, result.stored.explanation.games
    seats = Counter(strategy_name(player.spec) for player in design.lineups[0])
    watched = f"{counted(games, 'simulated game')} of {stored.label}"
    if games > stored.explanation.held:
        more = f"{games - stored.explanation.held:,} more like them"
        watched = f"The {counted(stored.explanation.held, 'game')} of {stored.label} and {more}"
    return (
        f"{watched}, played again: the {design.rules.mode} mode with "
        f"{counted(design.rules.players, 'player')} "
        f"({listed(f'{count} {spec}' for spec, count in seats.items())}){roles_and_changes(design)}"
    )


def _overview(result: Explained, has_findings: bool) -> str:
    explanation, told = result.stored.explanation, []
    for question in explanation.questions:
        if question.asked != "winner":
            told.append(
                f"{share(question.rate)} of these games {outcome(question, result.outline)}."
            )
            if has_findings and not question.reasons:
                told.append("No pattern held up as a reason for that.")
    return " ".join([*told, CORRELATION if has_findings else nothing_found(explanation)])


def _row(question: str, metric: str, text: str, size: float, **more: Any) -> dict[str, Any]:
    columns = "pattern round with without low high change before after verdict variant"
    blank = dict.fromkeys(columns.split())
    return {"question": question, "metric": metric, "text": text, "size": size} | blank | more


def _asked_for(result: Explained) -> Iterator[tuple[Point, dict[str, Any]]]:
    for each in result.stored.explanation.profiles:
        if each.label == result.stored.who:
            yield _profile(each, result.outline)


def _profile(profile: Profile, outline: Outline) -> tuple[Point, dict[str, Any]]:
    text = profile_text(profile, outline) or f"{name_of(profile)} plays much as the others do."
    metric = f"win_rate.{profile.grouping}.{profile.label}"
    row = _row(profile.grouping, metric, f"{text} This is correlation.", profile.wins)
    return Point(text, "players"), row


def _reasons(result: Explained) -> Iterator[tuple[Point, dict[str, Any]]]:
    for question in result.stored.explanation.questions:
        for place, reason in enumerate(question.reasons):
            yield _reason(result, question, reason, result.trials.get((question.asked, place)))


def _reason(
    result: Explained, question: Question, reason: Reason, trial: Trial | None
) -> tuple[Point, dict[str, Any]]:
    outline, by_seat = result.outline, question.asked == "winner"
    text, told = reason_text(reason, question, outline), as_told(reason)
    badge = trial and _verdict(trial, reason, question, outline)
    row = _row(
        question.asked,
        "win_share" if by_seat else metric_of(question.asked, question.ending),
        f"{text} {badge.label}: {badge.detail}" if badge else f"{text} This is correlation.",
        abs(reason.gap.value),
        pattern=condition(told.pattern, outline, by_seat),
        round=reason.pattern.round,
        without=told.without,
        low=told.gap.low,
        high=told.gap.high,
    )
    row["with"] = told.with_it
    if trial and badge:
        row |= {"change": trial.lever.change, "before": trial.before, "after": trial.after}
        row |= {"verdict": badge.label.lower(), "variant": trial.variant}
    return Point(text, f"{question.asked}-patterns", badges=[badge] if badge else []), row


def _supposing(lever: Lever) -> str:
    was, now = value_in_words(lever.was), value_in_words(lever.now)
    setting = f"at {now}" if now == lever.now else f"switched {now}"
    return {
        "value": f"With the {lever.title} {setting} instead of {was}",
        "copies": f"With {now} {lever.title} instead of {was}",
        "removed": f"With no {lever.title} in the game",
        "forbidden": f"If one player may not take {lever.title}",
    }[lever.kind]


def _verdict(trial: Trial, reason: Reason, question: Question, outline: Outline) -> Badge:
    effect, after, before = trial.effect, percent(trial.after), percent(trial.before)
    result = f"{after} of games {outcome(question, outline)}"
    # A change makes its pattern rarer, except that of forbidding a card that winners avoid.
    should_fall = reason.with_it > reason.without
    if question.asked == "winner":
        result = f"that player takes {after} of the {outline.of_credit('wins')}"
        should_fall = reason.pattern.at_least
    told = (
        f"{_supposing(trial.lever)}, {result} instead of {before} "
        f"(a change of {signed_span(effect.adjusted, A_SHARE)} percentage points)."
    )
    if effect.shows("lower" if should_fall else "higher"):
        typed = f" The change is {code(trial.lever.change)}." if trial.lever.change else ""
        if trial.lever.kind == "value" and reason.pattern.subject.kind != "supply":
            # Such a rule does much else besides making the pattern rarer.
            rarer = " That change also makes the pattern rarer."
            return Badge("Supported by experiment", "good", told + rarer + typed)
        return Badge("Confirmed by experiment", "good", told + typed)
    if effect.verdict == "matters":
        return Badge("Not confirmed by experiment", "poor", f"{told} That is the other way.")
    if effect.verdict == "small":
        bound = f"Any effect is at most {points_at_most(effect.upper_bound)}."
        return Badge("Not confirmed by experiment", "poor", f"{told} {bound}")
    unclear = f"These games cannot tell whether that matters by {points(effect.tolerance)}."
    return Badge("Unclear in an experiment", "plain", f"{told} {unclear}")


def _sections(result: Explained) -> list[Section]:
    stored, outline, explanation = result.stored, result.outline, result.stored.explanation
    profiles = [
        each
        for each in explanation.profiles
        if each.grouping != "seat" or each.is_uneven or each.label == stored.who
    ]
    told = list(filter(None, (profile_text(each, outline) for each in profiles)))
    sections = [
        Section(heading(each, outline), list(question_exhibits(each, outline)))
        for each in explanation.questions
    ]
    if told or stored.who:
        exhibits = list(points_by_source(profiles, outline))
        intro = ["These are means over whole games. They describe, and do not show a cause."]
        sections.append(Section("What players do differently", exhibits, "players", intro, told))
    typical = typical_games(explanation, outline, Path(stored.folder), stored.variant)
    return [*sections, Section("Games to read", list(typical))]
