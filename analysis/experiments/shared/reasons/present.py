"""The parts of a report that say why: a short section, and the exhibits of a whole explanation."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from .....simcore.contract.outline import Family, Outline
from .....simcore.shell import command
from ....charts.bars import bar_chart
from ....formatting import A_SHARE, capitalised, change_with_span, code, counted
from ....reports.document import Exhibit, Section, Table, estimate_table
from ..source import replay_command
from .sentences import (
    CORRELATION,
    PURE_LUCK,
    as_told,
    chance_of,
    condition,
    decided_text,
    heading,
    name_of,
    outcome,
    profile_text,
    reason_text,
    share,
)
from .stored import Explanation, Profile, Question

_REASONS_IN_BRIEF = {"lost": 3, "winner": 2}
_MOST_UNEVEN = 2
# A report is read wherever its folder has been moved to.
_HERE = Path()


def why_section(explanation: Explanation, outline: Outline, variant: int | None = None) -> Section:
    """For the report of a run, or of an experiment that played these games as `variant`."""
    points = []
    for question in explanation.questions:
        reasons = question.reasons[: _REASONS_IN_BRIEF[question.asked]]
        points += [reason_text(reason, question, outline) for reason in reasons]
    points += [profile_text(each, outline) for each in uneven(explanation, outline)]
    further = command("explain", _HERE, *(["--variant", str(variant)] if variant else []))
    intro = [
        f"{counted(explanation.games, 'game')} were played again and watched. "
        + (CORRELATION if points else nothing_found(explanation)),
        f"To look at more games and test the rules behind a pattern, type this in the report's "
        f"folder: {code(further)}",
    ]
    points += filter(None, (decided_text(each, outline) for each in explanation.questions))
    typical = typical_games(explanation, outline, _HERE, variant)
    return Section("Why", list(typical), name="why", intro=intro, points=points)


def nothing_found(explanation: Explanation) -> str:
    if not explanation.questions:
        return "Too few of them went differently from the rest to say why."
    found = "No pattern of play held up as a reason for how they went."
    return f"{found} {PURE_LUCK}" if explanation.pure_luck else found


def uneven(explanation: Explanation, outline: Outline) -> list[Profile]:
    """The seats and roles that are furthest from a fair share, where play tells who wins."""
    contests = [each for each in explanation.questions if each.asked == "winner" and each.reasons]
    found = [
        each
        for each in explanation.profiles
        if each.is_uneven and each.grouping != "winner" and profile_text(each, outline)
    ]
    if not contests:
        return []
    return sorted(found, key=lambda each: -abs(each.wins - contests[0].rate))[:_MOST_UNEVEN]


def typical_games(
    explanation: Explanation, outline: Outline, folder: Path, variant: int | None
) -> Iterator[Exhibit]:
    rows = [
        (each.summary, code(replay_command(folder, each.game, variant)))
        for each in explanation.typical
    ]
    if rows:
        where = "Type a command in this report's folder. " if folder == _HERE else ""
        yield Exhibit(
            "typical-games",
            "A typical game for each ending",
            Table(("What happened", "To read it turn by turn"), rows, prose=True),
            note=f"{where}`tippingpoint find` lists more games, and those with rarer endings.",
        )


def question_exhibits(question: Question, outline: Outline) -> Iterator[Exhibit]:
    by_seat, word = question.asked == "winner", outline.round_word
    rows = [
        (
            capitalised(condition(each.pattern, outline, by_seat)),
            *map(share, (each.share, each.with_it, each.without)),
            change_with_span(each.gap),
        )
        for each in map(as_told, question.reasons)
    ]
    if rows:
        result = "players who win" if by_seat else f"games that {outcome(question, outline)}"
        yield Exhibit(
            f"{question.asked}-patterns",
            f"The share of {result}",
            Table(
                ("Pattern", "How common", "With it", "Without", "Gap in percentage points"), rows
            ),
            note=f"A pattern at a {word} counts only the games that go on past that {word}. The "
            "gap compares like with like, and its interval allows for all that was checked.",
        )
    if len(question.foreseen) > 1:
        title = f"{heading(question, outline)}: how early can it be told?"
        family = Family(name="told", title=title, axis="How often the forecast is right")
        told = {f"After {word} {at}": right for at, right in question.foreseen.items()}
        yield Exhibit(
            f"{question.asked}-decided",
            title,
            estimate_table("", told, A_SHARE),
            partial(bar_chart, family, told, ("A guess", chance_of(question))),
            "A game that is already over counts as told. A keen player may see it sooner.",
        )


def points_by_source(profiles: Sequence[Profile], outline: Outline) -> Iterator[Exhibit]:
    rows = [
        (name_of(each), *(f"{own:.1f} ({own - rest:+.1f})" for own, rest in each.points.values()))
        for each in profiles
        if each.points
    ]
    if rows:
        yield Exhibit(
            "points-by-source",
            f"Where {outline.score_word} come from",
            Table(("", *next(each.points for each in profiles if each.points)), rows),
            note="Each is a mean for one game. In brackets is its lead over the other players.",
        )
