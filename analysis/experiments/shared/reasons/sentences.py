"""An explanation in a designer's words."""

from .....simcore.contract.outline import Outline
from .....simcore.errors import listed
from ....formatting import capitalised, percent, points
from ....statistics.differences import negated
from .stored import Habit, Pattern, Profile, Question, Reason

CORRELATION = (
    "These patterns are correlations: they show what goes with an outcome, and only an experiment "
    "shows what causes it. Each was noticed in half of the games and held up in the other half."
)
PURE_LUCK = (
    "No choice changes the result: on the same deals, players who choose at random end every "
    "game in the same way."
)
# A game counts as decided once its outcome can be told this often.
DECIDED = 0.8
_SMALLEST_POINTS = 0.25
_MOST_SOURCES = 3
_NEARLY_ALL, _MOST_OF_IT = 0.95, 0.7


def share(value: float) -> str:
    return percent(value, 0 if 0.095 <= value <= 0.99 else 1)


def _number(value: float) -> str:
    return f"{round(value, 2) + 0.0:,.10g}"


def outcome(question: Question, outline: Outline) -> str:
    """Completes "30% of games ..."."""
    if question.asked == "ending":
        label = next(each.label for each in outline.endings if each.name == question.ending)
        return f'end with "{label}"'
    can_be_lost = not outline.competitive or any(each.disaster for each in outline.endings)
    return "are lost" if can_be_lost else "have no winner"


def heading(question: Question, outline: Outline) -> str:
    if question.asked == "winner":
        return "Who wins"
    return f"Which games {outcome(question, outline)}"


def condition(pattern: Pattern, outline: Outline, by_seat: bool) -> str:
    """As in "players who sell at least twice by the end of round 3", or "when the players ..."."""
    subject, level, word = pattern.subject, pattern.level, outline.round_word
    by_then = (
        "during the game" if pattern.round is None else f"by the end of {word} {pattern.round}"
    )
    if subject.kind == "supply":
        what = f"{subject.title} cards" if subject.card else subject.title
        return f"when the supply of {what} runs out {by_then}"
    if subject.kind == "amount":
        moments = {None: "at the end", 0: "at the start"}
        then = moments.get(pattern.round, f"after {word} {pattern.round}")
        size = f"{_number(level)} or {'more' if pattern.at_least else 'less'}"
        if by_seat:
            return f"players with {subject.title} at {size} {then}"
        if subject.per_seat:
            return f"with the players' total {subject.title} at {size} {then}"
        return f"with {subject.title} at {size} {then}"
    who = "players who" if by_seat else "when the players"
    if not level:
        return f"{who} do not {subject.title} {by_then}"
    times = {1: "once", 2: "twice"}.get(int(level), f"{_number(level)} times")
    return f"{who} {subject.title} at {'least' if pattern.at_least else 'most'} {times} {by_then}"


def as_told(reason: Reason) -> Reason:
    """The reason as it is worded: of the few who do something, not of the many who do not."""
    pattern = reason.pattern
    if pattern.subject.kind != "action" or pattern.level or reason.share <= 0.5:
        return reason
    opposite = {
        "pattern": pattern.model_copy(update={"level": 1, "at_least": True}),
        "share": 1 - reason.share,
        "with_it": reason.without,
        "without": reason.with_it,
        "gap": negated(reason.gap),
    }
    return reason.model_copy(update=opposite)


def reason_text(reason: Reason, question: Question, outline: Outline) -> str:
    reason = as_told(reason)
    pattern, by_seat = reason.pattern, question.asked == "winner"
    opening = capitalised(condition(pattern, outline, by_seat))
    with_it, without = share(reason.with_it), share(reason.without)
    is_late = reason.going_on < _NEARLY_ALL
    if by_seat:
        wins = "come first" if outline.contest else "win"
        among = ", in the games that go on" if is_late else ""
        text = f"{opening} {wins} {with_it} of the time{among}, against {without} for the others."
        return text + _like_with_like(reason, "players with the same seat, role and strategy")
    result, games = outcome(question, outline), "the games that go on" if is_late else "games"
    told = [f"{opening}, {with_it} of {games} {result}, against {without} otherwise."]
    told[0] += _like_with_like(reason, "games of the same length")
    if reason.gone:
        subject, gone = pattern.subject, "it is gone"
        if subject.copies:
            gone = f"all {subject.copies} cards are gone"
            told.append(f"Players use it up when they {subject.taken_by}.")
        told.append(
            f"By the end, {gone} in {share(reason.gone[0])} of the games that {result} and "
            f"{share(reason.gone[1])} of the others."
        )
    if reason.is_the_ending:
        told.append("This is the ending on its way, more than a reason for it.")
    return " ".join(told)


def _like_with_like(reason: Reason, alike: str) -> str:
    if abs(reason.gap.value) >= _MOST_OF_IT * abs(reason.with_it - reason.without):
        return ""
    return f" Among {alike}, the gap is {points(abs(reason.gap.value))}."


def decided_round(question: Question) -> int | None:
    return next((at for at, right in question.foreseen.items() if right.value >= DECIDED), None)


def decided_text(question: Question, outline: Outline) -> str:
    if not question.foreseen:
        return ""
    what = "who will win"
    if question.asked != "winner":
        what = f"which games {outcome(question, outline)}"
    at = decided_round(question) or max(question.foreseen)
    told = (
        f"After {outline.round_word} {at}, the state of play tells {what} "
        f"{share(question.foreseen[at].value)} of the time"
    )
    verdict = "most games are decided by then" if decided_round(question) else "games stay open"
    over = f" That counts the {share(question.over[at])} of games that are already over."
    return f"{told}, against {share(chance_of(question))} for a guess, so {verdict}." + (
        over if question.over[at] > 1 - _NEARLY_ALL else ""
    )


def chance_of(question: Question) -> float:
    return question.rate if question.asked == "winner" else 0.5


def name_of(profile: Profile) -> str:
    names = {"winner": "The winner", "seat": f"Seat {profile.label}"}
    return names.get(profile.grouping, f"The {profile.label}")


def habit_text(habit: Habit) -> str:
    own, others = (
        f"{n:,.{1 if max(habit.own, habit.others) >= 1 else 2}f}" for n in (habit.own, habit.others)
    )
    if habit.subject.kind == "amount":
        return f"ends with {habit.subject.title} at {own}, against {others}"
    return f"chooses to {habit.subject.title} {own} times a game, against {others}"


def profile_text(profile: Profile, outline: Outline) -> str:
    """What sets these players apart. It is empty if nothing does."""
    gaps = {line: own - others for line, (own, others) in profile.points.items()}
    largest = sorted(gaps, key=lambda line: -abs(gaps[line]))[:_MOST_SOURCES]
    sources = [
        f"{line} {gaps[line]:+.1f}" for line in largest if abs(gaps[line]) >= _SMALLEST_POINTS
    ]
    if not profile.habits and not sources:
        return ""
    name, told = name_of(profile), []
    if profile.grouping != "winner" and outline.competitive:
        told.append(f"{name} takes {share(profile.wins)} of the {outline.of_credit('wins')}.")
    if profile.habits:
        habits = "; ".join(map(habit_text, profile.habits))
        told.append(f"Beside the other players, {name[0].lower()}{name[1:]} {habits}.")
    if sources:
        whose = "" if told else f" between {name[0].lower()}{name[1:]} and the other players"
        told.append(
            f"The largest differences in {outline.score_word}{whose} are {listed(sources)}."
        )
    return " ".join(told)
