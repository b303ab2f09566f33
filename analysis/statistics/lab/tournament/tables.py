"""What can be read from one table of a tournament, and from all of them together."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from scipy.special import ndtri, stdtrit

from .....simcore.outline import Family
from .....simcore.totals.counting import YY, X, Y
from .....simcore.totals.played import WHOLE_CREDIT
from ...intervals import ALPHA, Estimate, rate, wilson
from ...wording import counted, figure, span
from ..measured import Measured
from .contrasts import Rate

RATE = Family(name="rate", title="")
SHARE, WIN_RATE = "win_share_per_seat.strategy", "win_rate.strategy"


def _sums(arm: Measured, family: str, label: str) -> list[int]:
    return arm.totals.moments[family][(arm.families[family].labels or ()).index(label)]


def games_won(arm: Measured) -> Rate:
    return Rate(partial(arm.at, "win_rate"), arm.games)


def survival(arm: Measured) -> Rate:
    """Games that end in no disaster; or, in a game that declares none, that somebody wins."""
    disasters = {ending.name for ending in arm.outline.endings if ending.disaster}
    if not disasters:
        return games_won(arm)
    names = disasters.intersection(arm.families["end"].labels or ())
    left = arm.games - sum(_sums(arm, "end", name)[Y] for name in names)
    return Rate(partial(rate, [left, arm.games, left, left, arm.games]), arm.games)


def share_of_wins(arm: Measured, label: str) -> Rate:
    """One such player's credit, over the games that somebody won."""
    sums = _sums(arm, SHARE, label)
    if len(arm.tags["seats"]) == 1 and sums[X]:
        return Rate.exactly(1 / arm.players)
    return Rate(partial(rate, sums), arm.games)


def wins_a_game(arm: Measured, label: str) -> Rate:
    """One such player's credit, over all games."""
    sums, whole = _sums(arm, SHARE, label), WHOLE_CREDIT * arm.tags["seats"][label]
    over_all = [sums[Y], arm.games * whole, sums[YY], sums[Y] * whole, arm.games * whole**2]
    return Rate(partial(rate, over_all), arm.games)


def standing(arms: Sequence[Measured], label: str, family: str, alpha: float = ALPHA) -> Estimate:
    """A seat's result with `label`, when every other seat is equally likely to hold any strategy.

    The tables are independent, so their variances add. Where they are a sample, the variance is
    taken between the draws instead, which covers both the luck of the games and of the sample.
    """
    tables = [
        (arm.tags["share"] / arm.games, _sums(arm, family, label), arm)
        for arm in arms
        if arm.tags["share"] and label in arm.tags["seats"]
    ]
    base = sum(weight * sums[X] for weight, sums, _ in tables)
    if not base:
        return Estimate()
    value = sum(weight * sums[Y] for weight, sums, _ in tables) / base
    variance = squares = 0.0
    draws: dict[int, float] = defaultdict(float)
    for weight, (y, x, yy, xy, xx), arm in tables:
        squares += weight**2 * xx
        if (draw := arm.tags["draw"]) is None:
            scatter = yy - 2 * value * xy + value**2 * xx - (y - value * x) ** 2 / arm.games
            variance += weight**2 * max(scatter, 0.0)
        else:
            draws[draw] += weight * (y - value * x)
    if (count := len(draws)) > 1:
        middle = sum(draws.values()) / count
        between = sum((each - middle) ** 2 for each in draws.values()) * count / (count - 1)
        variance += between * float(stdtrit(count - 1, alpha / 2) / ndtri(alpha / 2)) ** 2
    return wilson(value, variance / base**2, base**2 / squares, alpha)


def standings(arms: Sequence[Measured], labels: Sequence[str], family: str) -> dict[str, Estimate]:
    """Best first."""
    found = {label: standing(arms, label, family) for label in labels}
    return dict(sorted(found.items(), key=lambda each: -_or_nothing(each[1].value)))


def _or_nothing(value: float) -> float:
    return 0.0 if math.isnan(value) else value


def by_seats(arms: Sequence[Measured]) -> Mapping[frozenset[tuple[str, int]], Measured]:
    """The tournament's own tables, by how many seats each strategy holds."""
    return {frozenset(arm.tags["seats"].items()): arm for arm in arms if arm.tags["share"]}


def with_span(estimate: Estimate, family: Family = RATE) -> str:
    shown = figure(estimate.value, family)
    is_exact = not estimate.is_defined or estimate.low == estimate.high
    return shown if is_exact else f"{shown} ({span(estimate, family)})"


def columns(name: str, estimate: Estimate) -> dict[str, float]:
    return dict(zip((name, f"{name}_low", f"{name}_high"), estimate, strict=True))


def games_played(arms: Sequence[Measured]) -> str:
    sizes = sorted({arm.games for arm in arms})
    each = f"{sizes[0]:,} to " * (len(sizes) > 1) + counted(sizes[-1], "simulated game")
    return f"{each} at each of {len(arms):,} tables"


def seating_method(arms: Sequence[Measured]) -> str:
    sampled = sum(arm.tags["draw"] is not None for arm in arms)
    which = (
        f"There are too many mixes of strategies to play them all, so {sampled} were sampled, "
        "with equally many seats for each strategy. The standings' intervals allow for that."
        if sampled
        else "Every mix of the strategies was played."
    )
    return f"{which} At each table the players take every seat equally often."


def table_rows(arms: Sequence[Measured]) -> list[dict[str, object]]:
    """A row for each strategy at each table."""
    return [
        {
            "variant": arm.number,
            "table": arm.label,
            "games": arm.games,
            "share_of_seatings": arm.tags["share"],
            "strategy": label,
            "seats": seats,
            **columns("share_of_wins", share_of_wins(arm, label).plain),
            **columns("wins_a_game", wins_a_game(arm, label).plain),
            **columns("win_rate", arm.at(f"{WIN_RATE}.{label}")),
            **columns("games_won", games_won(arm).plain),
        }
        for arm in arms
        for label, seats in arm.tags["seats"].items()
    ]
