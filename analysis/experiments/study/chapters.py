"""Putting a mode's chapters together, each with the charts that show its findings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...formatting import capitalised
from ...reports.document import Exhibit, Section, slug
from ..shared.reasons.present import why_section
from .analyse import Study
from .evidence import Evidence
from .exploit import exploit_text
from .player_chapters import cards, cards_intro, for_dead_card, styles, styles_text
from .problem_sentences import wording
from .problems import CARDS, ENDINGS, LEAD, MOST_LISTED, OUTCOME, PLAY, RULINGS, STYLES, Problem
from .rule_chapters import changes, changes_explained, changes_intro
from .scorecard import LENGTH, RULES, SKILL, Answer
from .table_chapters import course, endings, endings_intro, fairness_exhibits, for_alarm, players

TWEAK = "tweak"
_FAIRNESS, _WHY = "fairness", "why"
# Which chapter takes up each topic. A grouping of seats goes under fairness.
CHAPTERS = {
    OUTCOME: "endings",
    ENDINGS: "endings",
    LENGTH: "endings",
    LEAD: "course",
    PLAY: "course",
    STYLES: "strategies",
    SKILL: "strategies",
    CARDS: "cards",
    RULES: "rules",
    RULINGS: "rulings",
    _WHY: "why",
}
# These chapters open with what the scorecard says, so its answer is not repeated above them.
_SELF_EXPLAINING = CARDS, RULES, RULINGS


def anchor(mode: str, topic: str) -> str:
    return TWEAK if topic == TWEAK else slug(f"{mode} chapter {CHAPTERS.get(topic, _FAIRNESS)}")


def chapters_of(
    study: Study, evidence: Evidence, lines: Sequence[Answer], links: dict[Problem, str]
) -> Iterator[Section]:
    """One mode's chapters. It also notes in `links` which chart shows each finding."""
    mode, name_mode = evidence.mode, len(study.evidence) > 1
    problems = [problem for problem in study.problems if problem.mode == mode]
    for topic, section in _drafts(study, evidence, problems):
        name, exhibits = anchor(mode, topic), list(section.exhibits)
        found = [problem for problem in problems if anchor(mode, problem.topic) == name]
        for problem in found:
            if not any(problem.metric in exhibit.metrics for exhibit in exhibits):
                exhibits.insert(0, _chart_for(evidence, problem))
            shown_in = next(each for each in exhibits if problem.metric in each.metrics)
            links[problem] = f"{slug(mode)}-{shown_in.name}"
        answers = [line.answer for line in lines if anchor(mode, line.topic) == name]
        opening = " ".join(answers) if name_mode or topic not in _SELF_EXPLAINING else ""
        smaller = [
            "A smaller finding, which was not tested again: "
            f"{wording(problem).title}. {wording(problem).text}"
            for place, problem in enumerate(study.problems)
            if problem in found and place >= MOST_LISTED
        ]
        if exhibits or answers or section.intro:
            title = f"{capitalised(mode)} mode: {section.title}" if name_mode else section.title
            yield replace(
                section,
                title=capitalised(title),
                name=name,
                intro=list(filter(None, [opening, *section.intro, *smaller])),
                exhibits=[replace(each, name=f"{slug(mode)}-{each.name}") for each in exhibits],
            )


def _chart_for(evidence: Evidence, problem: Problem) -> Exhibit:
    if problem.probe is None:
        return for_dead_card(evidence, problem.metric)
    return for_alarm(evidence, problem)


def _drafts(
    study: Study, evidence: Evidence, problems: Sequence[Problem]
) -> Iterator[tuple[str, Section]]:
    """Each chapter before its findings are added, with a topic that it takes up."""
    intro = list(endings_intro(study.redrawn_wins[evidence.mode]))
    yield LENGTH, Section("endings and length", list(endings(evidence)), intro=intro)
    count = f", with {players(evidence.usual.players)}" if len(evidence.tables) > 1 else ""
    if explanation := evidence.stored.explanation:
        why = why_section(explanation, evidence.outline, evidence.usual.number)
        yield _WHY, replace(why, title=f"why{count}")
    yield _FAIRNESS, Section("fairness", list(fairness_exhibits(evidence, problems)))
    yield PLAY, Section("how a game unfolds", list(course(evidence)))
    intro, points = styles_text(evidence)
    intro = [*exploit_text(evidence), *intro]
    exhibits = list(styles(evidence))
    yield SKILL, Section(f"strategies and skill{count}", exhibits, intro=intro, points=points)
    intro, exhibits = list(cards_intro(evidence)), list(cards(evidence))
    yield CARDS, Section(f"cards{count}", exhibits, intro=intro)
    for topic, title in (RULES, "the rules that matter most"), (RULINGS, "open rulings"):
        of_rulings = topic == RULINGS
        yield (
            topic,
            Section(
                title + count,
                list(changes(evidence, of_rulings)),
                intro=list(changes_intro(evidence, of_rulings)),
                points=changes_explained(evidence, of_rulings),
            ),
        )
