"""What can be read from one table of a tournament, and from all of them together."""

from collections.abc import Mapping, Sequence
from functools import partial

from ....simcore.totals.counting import YY, X, Y
from ....simcore.totals.played import WHOLE_CREDIT
from ...statistics.intervals import Estimate, proportion, rate
from ...statistics.measured import Measured
from ...statistics.rows import columns
from .contrasts import Rate

SHARE, WIN_RATE = "win_share_per_seat.strategy", "win_rate.strategy"


def sums_of(arm: Measured, family: str, label: str) -> list[int]:
    return arm.totals.moments[family][(arm.families[family].labels or ()).index(label)]


def games_won(arm: Measured) -> Rate:
    return Rate("win_rate", partial(arm.at, "win_rate"), arm.games)


def survival(arm: Measured) -> Rate:
    """Games that end in no disaster; or, in a game that declares none, that somebody wins."""
    disasters = {ending.name for ending in arm.outline.endings if ending.disaster}
    if not disasters:
        return games_won(arm)
    names = disasters.intersection(arm.families["end"].labels or ())
    left = arm.games - sum(sums_of(arm, "end", name)[Y] for name in names)
    return Rate("survival", partial(proportion, left, arm.games), arm.games)


def credit_of_wins(arm: Measured, label: str) -> list[int]:
    """The moments of one such player's credit, over the games that somebody won."""
    return sums_of(arm, SHARE, label)


def credit_of_games(arm: Measured, label: str) -> list[int]:
    """The same over all games."""
    sums, whole = sums_of(arm, SHARE, label), WHOLE_CREDIT * arm.tags["seats"][label]
    return [sums[Y], arm.games * whole, sums[YY], sums[Y] * whole, arm.games * whole**2]


def wins_of_games(arm: Measured, label: str) -> list[int]:
    """The moments of one such player's wins, shared or not."""
    return sums_of(arm, WIN_RATE, label)


def share_of_wins(arm: Measured, label: str) -> Rate:
    sums = credit_of_wins(arm, label)
    if len(arm.tags["seats"]) == 1 and sums[X]:
        return Rate.exactly(1 / arm.players)
    return _for_each(f"{SHARE}.{label}", arm.tags["seats"][label], sums, arm.games)


def wins_a_game(arm: Measured, label: str) -> Rate:
    return _for_each(
        f"wins_a_game.{label}", arm.tags["seats"][label], credit_of_games(arm, label), arm.games
    )


def _for_each(subject: str, seats: int, sums: Sequence[int], games: int) -> Rate:
    """It is the seats' credit together that runs from 0 to 1, as Wilson's interval supposes."""
    y, x, yy, xy, xx = sums
    together = [y, x // seats, yy, xy // seats, xx // seats**2]
    return Rate(
        subject, lambda alpha: Estimate(*(each / seats for each in rate(together, alpha))), games
    )


def by_seats(arms: Sequence[Measured]) -> Mapping[frozenset[tuple[str, int]], Measured]:
    """The tournament's own tables, by how many seats each strategy holds."""
    return {frozenset(arm.tags["seats"].items()): arm for arm in arms if arm.tags["share"]}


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
            **columns("share_of_wins", share_of_wins(arm, label).unadjusted),
            **columns("wins_a_game", wins_a_game(arm, label).unadjusted),
            **columns("win_rate", arm.at(f"{WIN_RATE}.{label}")),
            **columns("games_won", games_won(arm).unadjusted),
        }
        for arm in arms
        for label, seats in arm.tags["seats"].items()
    ]
