"""What the tests of one table's balance show, in words."""

from collections.abc import Iterator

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
        return test.alarm.text.format(label=label, value=percent(estimate.value)) + "."
    assert test.grouping
    whole, standard = "games", "the average"
    if estimates.outline.competitive:
        whole, standard = estimates.outline.of_credit("wins"), "fair"
        # Only the seats' shares add up to all the wins: a role, say, is missing from some games.
        if test.grouping.name != "seat":
            whole = f"the {whole} in their games"
    interval = f" ({span(estimate, test.family)})" if with_interval else ""
    return (
        f"{_takes(test, label, estimates)} of {whole}{interval}; "
        f"{standard} is {percent(test.reference.value)}."
    )


def other_cases(test: BalanceTest, estimates: Estimates) -> str:
    """The sentence that follows the worst case, with the space before it; or nothing."""
    _, *others = test.beyond
    if test.alarm and others:
        named = [
            f"{label} ({percent(test.estimates[label].value)})" for label in others[:_MOST_NAMED]
        ]
        rest = f", and {len(others) - len(named)} more" if len(others) > len(named) else ""
        return f" Also {test.alarm.side} {percent(test.alarm.level, 0)}: {', '.join(named)}{rest}."
    opposite = [label for label in others if test.findings[label].direction != test.worst.direction]
    return f" {_takes(test, opposite[0], estimates)}." if opposite else ""


def _takes(test: BalanceTest, label: str, estimates: Estimates) -> str:
    assert test.grouping
    verb = "takes" if estimates.outline.competitive else "wins"
    return (
        f"{test.grouping.holder.format(label=label)} {verb} {percent(test.estimates[label].value)}"
    )


def fairness_notes(balance: Balance, estimates: Estimates) -> Iterator[str]:
    """What is shown to be fair, and then what the games cannot tell."""
    for test in sorted(balance.fairness, key=lambda test: test.verdict != "small"):
        assert test.grouping
        title = test.grouping.title
        if test.verdict == "small":
            fair = "fair" if estimates.outline.competitive else "average"
            yield f"No {title} is more than {points_at_most(test.upper_bound)} from {fair}."
        elif test.verdict == "undefined":
            yield f"Nobody won, so nothing can be said of wins by {title}."
        elif test.verdict == "unclear":
            games = rounded_up(estimates.totals.games * (test.half_width / (TOLERANCE / 2)) ** 2)
            yield (
                f"Too noisy to tell whether the {title} matters. A large effect would show sooner, "
                f"but to rule out one of {points(TOLERANCE)}, play about {games:,} games."
            )
