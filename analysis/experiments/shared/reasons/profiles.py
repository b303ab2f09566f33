"""What the winners, or one seat or role, do and get differently over a whole game."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from .....simcore.totals.played import WHOLE_CREDIT, Numbers
from ....statistics.intervals import ALPHA
from ....statistics.significance import TOLERANCE, Finding
from .contrast import contrast
from .patterns import FEWEST_CASES
from .quantities import END, Quantity
from .sample import Sample
from .stored import Habit, Profile

_MOST_CHECKED, _MOST_HABITS = 6, 3
# In standard deviations of what is counted.
_SMALLEST_DIFFERENCE = 0.15


def profiles_of(sample: Sample, quantities: Sequence[Quantity]) -> Iterator[Profile]:
    """A profile of the winners, of each role and of each seat, beside the others at their table."""
    played, rules = sample.played, sample.match.rules
    if played.players < 2:
        return
    groups: list[tuple[Any, str, Numbers]] = []
    if rules.is_competitive:
        groups.append(("winner", "", played.first))
    for number, role in enumerate(rules.roles):
        groups.append(("role", role, played.role == number))
    for seat in range(played.players):
        is_seat = np.arange(played.players) == seat
        groups.append(("seat", str(seat + 1), np.broadcast_to(is_seat, played.win.shape)))
    counted = [each for each in quantities if each.per_seat]
    totals = np.zeros((len(counted), *played.win.shape), np.float32)
    for place, each in enumerate(counted):
        totals[place] = each.after(END)
    spreads = totals.std(axis=(1, 2)).clip(1e-9)
    deviations = (totals - totals.mean(axis=2, keepdims=True)).reshape(
        len(counted), played.win.size
    )
    is_even = np.arange(sample.games) % 2 == 0
    for grouping, label, members in groups:
        mixed: Any = members.any(axis=1) & ~members.all(axis=1)
        checking, alpha = mixed & ~is_even, ALPHA / len(groups)
        if checking.sum() < FEWEST_CASES:
            continue
        suggested = deviations @ (members & is_even[:, None]).ravel() / spreads
        flags, habits = members[checking], []
        tables = np.broadcast_to(np.arange(len(flags))[:, None], flags.shape)
        for place in np.argsort(-np.abs(suggested), kind="stable")[:_MOST_CHECKED]:
            values, subject = totals[place][checking], counted[place].subject
            gap = contrast(flags, values, tables, alpha / _MOST_CHECKED)
            finding = Finding(subject.key, gap, _SMALLEST_DIFFERENCE * spreads[place])
            if finding.shows("higher" if suggested[place] > 0 else "lower"):
                own, others = _means(values, flags)
                habits.append(Habit(subject=subject, own=own, others=others))
        decided = mixed & played.is_decided[:, 0]
        credit, holders = played.credit[decided] / WHOLE_CREDIT, members[decided]
        lead = contrast(holders, credit, np.zeros(holders.shape, int), alpha)
        yield Profile(
            grouping=grouping,
            label=label,
            wins=float(credit[holders].mean()) if decided.any() else 0.0,
            is_uneven=rules.is_competitive
            and Finding(label, lead, 2 * TOLERANCE).verdict == "matters",
            habits=tuple(habits[:_MOST_HABITS]),
            points=_points(sample, members, mixed),
        )


def _means(values: Numbers, members: Numbers) -> tuple[float, float]:
    return float(values[members].mean(dtype=float)), float(values[~members].mean(dtype=float))


def _points(sample: Sample, members: Numbers, games: Numbers) -> dict[str, tuple[float, float]]:
    sheet, seats = sample.match.rules.readings.score_sheet, sample.played.players
    if sheet is None:
        return {}
    points = sample.played.read(sheet.count, seats * len(sheet.lines))
    points = points.reshape(sample.games, seats, -1)[games]
    return {line: _means(points[..., n], members[games]) for n, line in enumerate(sheet.lines)}
