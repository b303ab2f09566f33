"""What the tests of one table's balance show, in words."""

from collections.abc import Iterator, Sequence

from ....simcore.errors import listed
from ...formatting import counted, percent, points, points_at_most, span
from ...reports.document import Statement
from ...statistics.balance import STALLS, Balance, BalanceTest
from ...statistics.estimates import Estimates
from ...statistics.significance import TOLERANCE, rounded_up

_MOST_NAMED = 3


def overview(estimates: Estimates) -> str:
    outline = estimates.outline
    endings = estimates.by_label("end")
    ruin = sum(
        endings[end.name].value for end in outline.endings if end.disaster and end.name in endings
    )
    length = counted(estimates["rounds.median"].value, outline.round_word)
    disasters = f", and {percent(ruin)} end in disaster" if ruin else ""
    stalled = endings["stalled"].value
    stalls = f" {percent(stalled)} stall at the round cap." if stalled >= STALLS.level / 2 else ""
    return (
        f"{outline.win_text} in {percent(estimates['win_rate'].value)} of games"
        f"{disasters}.{stalls} "
        f"The median game lasts {length}."
    )


def statement_of(test: BalanceTest, estimates: Estimates) -> Statement:
    """For a test that failed."""
    text = f"{worst_case(test, estimates)}{other_cases(test, estimates)}"
    return Statement(test.worst.subject, text, test.size)


def worst_case(test: BalanceTest, estimates: Estimates, with_interval: bool = True) -> str:
    label = test.beyond[0]
    estimate = test.estimates[label]
    if test.alarm:
        title = test.family.title_of(label)
        return test.alarm.text.format(label=title, value=percent(estimate.value)) + "."
    assert test.grouping
    interval = f" ({span(estimate, test.family)})" if with_interval else ""
    takes, reference = _takes(test, label, estimates), percent(test.references[label].value)
    if not estimates.outline.competitive:
        return f"{takes} of games{interval}, against {reference} without."
    whole = estimates.outline.of_credit("wins")
    # Only the seats' shares add up to all the wins: a role, say, is missing from some games.
    if test.grouping.name != "seat":
        whole = f"the {whole} in their games"
    return f"{takes} of {whole}{interval}; fair is {reference}."


def other_cases(test: BalanceTest, estimates: Estimates) -> str:
    """The sentence that follows the worst case, with the space before it; or nothing."""
    _, *others = test.beyond
    if test.alarm and others:
        named = [
            f"{test.family.title_of(label)} ({percent(test.estimates[label].value)})"
            for label in others[:_MOST_NAMED]
        ]
        rest = f", and {len(others) - len(named)} more" if len(others) > len(named) else ""
        return f" Also {test.alarm.side} {percent(test.alarm.level, 0)}: {', '.join(named)}{rest}."
    opposite = [label for label in others if test.findings[label].direction != test.worst.direction]
    if not opposite:
        return ""
    takes = _takes(test, opposite[0], estimates)
    if estimates.outline.competitive:
        return f" {takes}."
    return f" {takes}, against {percent(test.references[opposite[0]].value)} without."


def _takes(test: BalanceTest, label: str, estimates: Estimates) -> str:
    assert test.grouping
    verb = "takes" if estimates.outline.competitive else "wins"
    return (
        f"{test.grouping.holder.format(label=label)} {verb} {percent(test.estimates[label].value)}"
    )


def always_in_play(title: str, labels: Sequence[str] = ()) -> str:
    """Of some roles, or with no `labels` of them all."""
    who = (
        f"The {listed(labels)} {'plays' if len(labels) == 1 else 'play'}"
        if labels
        else f"Each {title} here plays"
    )
    return (
        f"{who} in every game, so what that {title} adds cannot be measured by comparing games "
        "with and without it."
    )


def fairness_notes(balance: Balance, estimates: Estimates) -> Iterator[str]:
    """What is shown to be fair, and then what the games cannot tell."""
    for test in sorted(balance.fairness, key=lambda test: test.verdict != "small"):
        assert test.grouping
        title = test.grouping.title
        unmeasured = [label for label in test.estimates if label not in test.references]
        if unmeasured:
            yield always_in_play(title, unmeasured if test.references else ())
        if test.verdict == "small":
            which, most = (
                f"other {title}" if unmeasured else title,
                points_at_most(test.upper_bound),
            )
            if estimates.outline.competitive:
                yield f"No {which} is more than {most} from fair."
            else:
                yield f"No {which} changes the win rate by more than {most}."
        elif not test.estimates:
            yield f"Nobody won, so nothing can be said of wins by {title}."
        elif test.verdict == "unclear":
            games = rounded_up(estimates.totals.games * (test.half_width / (TOLERANCE / 2)) ** 2)
            yield (
                f"Too noisy to tell whether the {title} matters. A large effect would show sooner, "
                f"but to rule out one of {points(TOLERANCE)}, play about {games:,} games."
            )
