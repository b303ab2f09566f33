"""A study as one document: a scorecard, a few findings, a tweak, and short chapters."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from ....simcore.errors import listed
from ....simcore.runs.manifest import StoredRules
from ...formatting import capitalised, code, counted, percent, points, strategy_name
from ...reports.context import roles_and_changes, skipped_in_words
from ...reports.document import Badge, Document, Point, Scorecard, Statement, Table
from ...statistics.rows import metrics_of
from ...statistics.significance import TOLERANCE
from ...storage.experiment import Design
from ..shared.robustness.present import unlike_the_rules
from .analyse import Study
from .chapters import CHAPTERS, TWEAK, anchor, chapters_of
from .evidence import CARDS, EXPLOIT, LADDER, SEARCH, TOURNAMENT, Evidence
from .exploit import exploit_answers
from .finding_problems import COUNTS_TOLERANCE
from .problem_sentences import heading, wording
from .problems import MOST_LISTED, Problem
from .scorecard import LENGTH, RULED_OUT, RULES, SERIOUS, Answer, Grade, scorecard
from .survival import SURVIVES_IN
from .survival_sentences import CheckWording, checks_in_words
from .tables import finding_row, study_tables, tweak_json
from .tweak import TestedTweak
from .tweak_chapter import tweak_section
from .tweak_sentences import side_effects, tweak_effect, tweak_headline, tweak_in_words

_TONES: dict[str, Any] = {
    "problem": "bad",
    **dict.fromkeys(("minor", "mixed", "depends", "barely helps"), "poor"),
    **dict.fromkeys(("fine", "survives", "cures", "helps"), "good"),
}
_PARTS = {
    EXPLOIT: "measuring the learner",
    TOURNAMENT: "each tournament table",
    LADDER: "each rung of the ladder",
    SEARCH: "the search player's rung",
    CARDS: "each test of a card",
    RULES: "each change of a rule",
}


def _about_card_sets(study: Study) -> Iterator[str]:
    for each in study.evidence:
        if sets := study.redrawn_wins[each.mode]:
            for caution in unlike_the_rules(sets, each.tables[sets[0].players]):
                yield f"{caution} That is in the {each.mode} mode."


def present(study: Study) -> Document:
    design, modes, tweak, problems = study.design, study.evidence, study.tweak, study.problems
    name_mode, links = len(modes) > 1, dict[Problem, str]()
    lines = {
        each.mode: [*scorecard(each, list(problems)), *exploit_answers(each)] for each in modes
    }
    if tweak:
        lines[tweak.evidence.mode].append(_tweak_line(study.tweaks, study.target, list(problems)))
    sections = [s for each in modes for s in chapters_of(study, each, lines[each.mode], links)]
    if tweak:
        sections.insert(0, tweak_section(design, study.tweaks, study.target, name_mode))
    checks = {problem: checks_in_words(problem, each) for problem, each in problems.items()}
    notes = _tweak_notes(study.tweaks) if tweak else []
    parts = [part for each in modes for part in each.parts.values()]
    skipped = (skipped_in_words(each, design.rules.titles) for each in design.skipped)
    rows = {
        "findings": [finding_row(*each) for each in problems.items()],
        "scorecard": [{"mode": mode} | vars(line) for mode in lines for line in lines[mode]],
    }
    return Document(
        title="balance study",
        subtitle=_played(design, modes, study.stored.games, study.stored.effort),
        scorecard=_scorecard(lines),
        overview=_overview(len(problems)),
        findings=[
            Statement(
                each.metric,
                f"{heading(each, name_mode)}. {wording(each).text} {' '.join(map(str, own))}",
                each.size,
            )
            for each, own in checks.items()
        ],
        points=[
            Point(
                wording(each).text,
                links[each],
                heading(each, name_mode),
                list(map(_badge, checks[each])),
            )
            for each in list(problems)[:MOST_LISTED]
        ],
        notes=[
            *_about_card_sets(study),
            *(f"Left out: {what}. {why}" for what, why in skipped),
        ],
        briefs=[_brief(*each) for each in lines.items()],
        asides=notes,
        sections=lambda: sections,
        assumptions=list(_method(modes)),
        rules=_rules_of(study),
        tables=rows | study_tables(modes, problems, study.tweaks),
        json=rows
        | {
            "games": study.stored.games,
            "play_seconds": design.play_seconds + sum(part.design.play_seconds for part in parts),
            "notes": notes,
            "effort": study.stored.effort or None,
            "tables": [
                {"mode": each.mode, "players": count, "games": arm.games, "variant": arm.number}
                | {"metrics": metrics_of(arm)}
                for each in modes
                for count, arm in each.tables.items()
            ],
            "tweak": tweak and tweak_json(study.tweaks, study.target),
            "parts": [str(part.folder) for part in parts],
        },
    )


def _brief(mode: str, lines: Sequence[Answer]) -> Table:
    rows = [
        (a.question, "" if a.verdict == "fact" else capitalised(a.verdict), a.answer) for a in lines
    ]
    return Table((f"{capitalised(mode)} mode", "", ""), rows, prose=True)


def _badge(check: CheckWording) -> Badge:
    return Badge(check.heading, _TONES.get(check.outcome, "plain"), f"{capitalised(check.detail)}.")


def _rules_of(study: Study) -> StoredRules:
    """With the values of every mode. Where modes differ, the first one's is listed."""
    first, *others = (each.parts[LADDER].design.rules for each in study.evidence)
    more = {path: value for rules in others for path, value in rules.values.items()}
    return first.model_copy(update={"values": first.values | more | first.values})


def _scorecard(lines: Mapping[str, Sequence[Answer]]) -> Scorecard:
    """With several modes there is room only for the verdicts."""
    is_grid = len(lines) > 1

    def cell(mode: str, line: Answer) -> Point:
        badge = Badge(capitalised(line.verdict), _TONES.get(line.verdict, "plain"))
        link, is_fact = anchor(mode, line.topic), line.verdict == "fact"
        if is_grid:
            return Point("", link, badges=[Badge("Details") if is_fact else badge])
        return Point(line.answer, link, badges=[] if is_fact else [badge])

    cells = {
        mode: {line.question: cell(mode, line) for line in answers}
        for mode, answers in lines.items()
    }
    order = {topic: place for place, topic in enumerate([*CHAPTERS, TWEAK])}
    every = [line for answers in lines.values() for line in answers]
    every.sort(key=lambda line: order.get(line.topic, order[LENGTH]))
    return Scorecard(
        ["Question", *(map(capitalised, cells) if is_grid else ["Answer"])],
        {line.question: [each.get(line.question) for each in cells.values()] for line in every},
    )


def _tweak_line(
    tweaks: Sequence[TestedTweak], target: Problem | None, problems: Sequence[Problem]
) -> Answer:
    verdict = cast(Grade, tweaks[0].result if tweaks[0].is_suggested else "none found")
    which = f"finding {problems.index(target) + 1}" if target else "the worst finding"
    return Answer(TWEAK, "Is there a tested tweak?", verdict, tweak_headline(tweaks, which))


def _tweak_notes(tweaks: Sequence[TestedTweak]) -> list[str]:
    first, *_ = tweaks
    if options := [each for each in tweaks if each.is_suggested]:
        return [
            note
            for each in options
            for note in (
                f"{'A tested tweak' if each is first else 'Another option'}: change "
                f"{tweak_in_words(each)} ({code(each.stored.change)}).",
                tweak_effect(each),
                *side_effects(each),
            )
        ]
    best = f" The most promising was to change {tweak_in_words(first)}." if first.sides else ""
    return [f"No tweak was found.{best}", tweak_effect(first), *side_effects(first)]


def _overview(count: int) -> str:
    if not count:
        return "Nothing that was measured is shown to be out of balance."
    if count <= MOST_LISTED:
        return "1 finding." if count == 1 else f"{count} findings, largest first."
    return f"The {MOST_LISTED} largest of {count} findings. The rest are in the chapters."


def _counts(counts: Sequence[int]) -> str:
    if len(counts) == 1:
        return counted(counts[0], "player")
    is_unbroken = len(counts) == counts[-1] - counts[0] + 1 > 2
    return f"{f'{counts[0]} to {counts[-1]}' if is_unbroken else listed(counts)} players"


def _played(design: Design, modes: Sequence[Evidence], games: int, effort: str) -> str:
    tables = listed(f"the {each.mode} mode with {_counts(list(each.tables))}" for each in modes)
    labels = dict.fromkeys(strategy_name(player.label) for player in design.lineups[0])
    players = f"{listed(labels)} {'strategy plays' if len(labels) == 1 else 'strategies play'}"
    look = (
        " This is a quick look, and leaves more unclear than a full study."
        if effort == "quick"
        else ""
    )
    return (
        f"{counted(games, 'simulated game')} of {tables}. The computer's {players}, "
        f"unless another is named{roles_and_changes(design)}{look}"
    )


def _method(modes: Sequence[Evidence]) -> Iterator[str]:
    yield (
        "A change in a share is in percentage points: from 25% to 28% is up 3 points. A range in "
        "brackets is a 95% interval. In a finding, and wherever it is called corrected, it is "
        "widened for the number of things that were checked."
    )
    yield (
        f"A finding is estimated at over {points(TOLERANCE)} from fair, or past a level that the "
        f"game declares, or a gap of over {points(COUNTS_TOLERANCE)} in wins between player "
        "counts; and luck does not explain it. Its size is its distance from fair or past "
        "that level, which is only a rough guide to how much it matters. From "
        f"{points(SERIOUS)}, the scorecard says Problem. With no finding on fairness, it says Fine "
        f"if the games rule out {points(RULED_OUT)}, and else Unclear."
    )
    yield (
        "Each of the largest findings was tested again on other games: with the assumed values "
        "redrawn within plausible ranges, with weaker players and other styles, and with three "
        "players who had each learned the rules, unless the study was very small. It "
        f"survives other stand-in values if it is found again in {percent(SURVIVES_IN, 0)} of the "
        "sets. Those ranges are our guesses too, and the real values may lie outside them."
    )
    yield "Each chapter played other deals, so one figure can differ a little between them."
    for each in modes:
        sizes = [f"{part.arms[0].games:,} for {_PARTS[name]}" for name, part in each.parts.items()]
        yield (
            f"Games in the {each.mode} mode: {each.usual.games:,} at each player count; and with "
            f"{counted(each.usual.players, 'player')} only, {listed(sizes)}."
        )
