"""Whether wins are even among the seats, the roles and the like, as the cells of a grid."""

from ...formatting import percent
from ...reports.document import Badge, Point
from ...statistics.balance import BalanceTest


def fairness_title(test: BalanceTest) -> str:
    assert test.grouping
    return f"Wins by {test.grouping.title}"


def fairness_cell(test: BalanceTest) -> Point:
    """The verdict and, if wins are uneven, the label that is furthest from fair."""
    assert test.grouping
    if not test.beyond:
        is_even = test.verdict == "small"
        return Point("", badges=[Badge("Even", "good") if is_even else Badge("Too few games")])
    label = test.beyond[0]
    name = f"Seat {label}" if test.grouping.name == "seat" else label
    share, fair = test.estimates[label].value, test.references[label].value
    return Point(f"{name}: {percent(share)}, not {percent(fair)}", badges=[Badge("Uneven", "poor")])
