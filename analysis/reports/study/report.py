"""A study as one document: a scorecard, a few findings, a tweak, and short chapters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ....simcore.runs.manifest import StoredRules
from ...experiments.lab.experiment import Experiment
from ...statistics.study import problems as topics
from ...statistics.study.answer import TWEAK, Study
from ...statistics.study.evidence import LADDER, Evidence
from ...statistics.study.marks import Mark
from ...statistics.study.problems import MOST_LISTED, Problem
from ...statistics.study.scorecard import LENGTH, RULES, SKILL, Line
from ...statistics.wording import capitalised
from .. import context
from ..document import Badge, Document, Exhibit, Point, Scorecard, Section
from ..exhibits import slug
from ..lab.sheets import workbook_sheets
from . import changes, chapters, lab_chapters
from .summary import title
from .tweak import tweak_section

_FAIRNESS = "fairness"
# Which chapter takes up each topic. A grouping of seats goes under fairness.
_CHAPTERS = {
    topics.OUTCOME: "endings",
    topics.ENDINGS: "endings",
    LENGTH: "endings",
    topics.LEAD: "course",
    topics.PLAY: "course",
    topics.STYLES: "strategies",
    SKILL: "strategies",
    topics.CARDS: "cards",
    RULES: "rules",
    topics.RULINGS: "rulings",
}
# Their own words say what the scorecard just has, unless that had room only for verdicts.
_SELF_EXPLAINING = topics.CARDS, RULES, topics.RULINGS
_TONES: dict[str, Any] = {
    "problem": "bad",
    **dict.fromkeys(("minor", "mixed", "depends", "barely helps"), "poor"),
    **dict.fromkeys(("fine", "survives", "cures", "helps"), "good"),
}


def study_document(experiment: Experiment, study: Study) -> Document:
    design, name_mode = experiment.design, len(study.evidence) > 1
    links: dict[Problem, str] = {}
    sections = [section for each in study.evidence for section in _chapters(study, each, links)]
    if study.tweak:
        sections.insert(0, tweak_section(design, study.tweak, study.mended, name_mode))
    assumptions = [*context.CAVEATS, *study.method]
    about = [
        study.played,
        *context.experiment_warnings(design),
        *(each.text for each in study.findings),
    ]
    about += [*study.notes, *assumptions, design.command_line]
    rules = _rules_of(study)
    return Document(
        title=title(study),
        subtitle=study.played,
        warnings=context.experiment_warnings(design),
        scorecard=_scorecard(study),
        overview=study.overview,
        findings=[
            Point(
                problem.text,
                links[problem],
                problem.heading(name_mode),
                [_badge(marks.stand_ins), _badge(marks.players)],
            )
            for problem, marks in list(study.problems.items())[:MOST_LISTED]
        ],
        other_verdicts=[f"Left out: {each.label}. {each.reason}" for each in design.skipped],
        sections=sections,
        assumptions=assumptions,
        appendices=context.appendices(rules),
        command=design.command_line,
        sheets=workbook_sheets(title(study), about, study.tables, rules),
    )


def _rules_of(study: Study) -> StoredRules:
    """With the values of every mode. Where modes differ, the first one's is listed."""
    first, *others = (each.parts[LADDER].design.rules for each in study.evidence)
    more = {path: value for rules in others for path, value in rules.values.items()}
    return first.model_copy(update={"values": first.values | more | first.values})


def _badge(mark: Mark) -> Badge:
    return Badge(mark.heading, _TONES.get(mark.outcome, "plain"), f"{capitalised(mark.detail)}.")


def _anchor(mode: str, topic: str) -> str:
    return TWEAK if topic == TWEAK else slug(f"{mode} chapter {_CHAPTERS.get(topic, _FAIRNESS)}")


def _scorecard(study: Study) -> Scorecard:
    """With several modes there is room only for the verdicts."""
    is_grid = len(study.lines) > 1

    def cell(mode: str, line: Line) -> Point:
        badge = Badge(capitalised(line.verdict), _TONES.get(line.verdict, "plain"))
        if is_grid and line.verdict == "fact":
            badge = Badge("Details")
        badges = [badge] * (is_grid or line.verdict != "fact")
        return Point(line.answer * (not is_grid), _anchor(mode, line.topic), badges=badges)

    cells = {
        mode: {line.question: cell(mode, line) for line in lines}
        for mode, lines in study.lines.items()
    }
    order = {topic: place for place, topic in enumerate([*_CHAPTERS, TWEAK])}
    every = [line for lines in study.lines.values() for line in lines]
    every.sort(key=lambda line: order.get(line.topic, order[LENGTH]))
    return Scorecard(
        ["Question", *(map(capitalised, cells) if is_grid else ["Answer"])],
        {line.question: [each.get(line.question) for each in cells.values()] for line in every},
    )


def _chapters(study: Study, evidence: Evidence, links: dict[Problem, str]) -> Iterator[Section]:
    """Notes in `links` which chart shows each finding."""
    mode, name_mode = evidence.mode, len(study.evidence) > 1
    problems = [problem for problem in study.problems if problem.mode == mode]
    for topic, section in _drafts(study, evidence, problems):
        name, exhibits = _anchor(mode, topic), list(section.exhibits)
        found = [problem for problem in problems if _anchor(mode, problem.topic) == name]
        for problem in found:
            if not any(problem.metric in exhibit.metrics for exhibit in exhibits):
                exhibits.insert(0, _chart_for(evidence, problem))
            shown_in = next(each for each in exhibits if problem.metric in each.metrics)
            links[problem] = f"{slug(mode)}-{shown_in.name}"
        answers = [line.answer for line in study.lines[mode] if _anchor(mode, line.topic) == name]
        opening = " ".join(answers) * (name_mode or topic not in _SELF_EXPLAINING)
        smaller = [
            f"A smaller finding, which was not tested again: {problem.title}. {problem.text}"
            for place, problem in enumerate(study.problems)
            if problem in found and place >= MOST_LISTED
        ]
        if exhibits or answers or section.intro:
            heading = f"{capitalised(mode)} mode: {section.title}" if name_mode else section.title
            yield replace(
                section,
                title=capitalised(heading),
                name=name,
                intro=list(filter(None, [opening, *section.intro, *smaller])),
                exhibits=[replace(each, name=f"{slug(mode)}-{each.name}") for each in exhibits],
            )


def _chart_for(evidence: Evidence, problem: Problem) -> Exhibit:
    if problem.probe is None:
        return lab_chapters.for_dead_card(evidence, problem.metric)
    return chapters.for_alarm(evidence, problem)


def _drafts(
    study: Study, evidence: Evidence, problems: Sequence[Problem]
) -> Iterator[tuple[str, Section]]:
    """Each with a topic that it takes up."""
    intro = list(chapters.endings_intro(study.redrawn_wins[evidence.mode]))
    yield LENGTH, Section("endings and length", list(chapters.endings(evidence)), intro=intro)
    yield _FAIRNESS, Section("fairness", list(chapters.fairness(evidence, problems)))
    yield topics.PLAY, Section("how a game unfolds", list(chapters.course(evidence)))
    count = f", with {chapters.players(evidence.usual.players)}" * (len(evidence.tables) > 1)
    intro, points = lab_chapters.styles_text(evidence)
    exhibits = list(lab_chapters.styles(evidence))
    yield SKILL, Section(f"strategies and skill{count}", exhibits, intro=intro, points=points)
    intro, exhibits = list(lab_chapters.cards_intro(evidence)), list(lab_chapters.cards(evidence))
    yield topics.CARDS, Section(f"cards{count}", exhibits, intro=intro)
    for topic, heading in (RULES, "the rules that matter most"), (topics.RULINGS, "open rulings"):
        of_rulings = topic == topics.RULINGS
        yield (
            topic,
            Section(
                heading + count,
                list(changes.changes(evidence, of_rulings)),
                intro=list(changes.changes_intro(evidence, of_rulings)),
                points=changes.changes_explained(evidence, of_rulings),
            ),
        )
