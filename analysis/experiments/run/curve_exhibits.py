"""The fan charts of a run's report."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial

import polars as pl

from ....simcore.contract.outline import Curve
from ....simcore.totals.histograms import OTHERS, WINNERS
from ...charts.fan import fan_chart
from ...formatting import counted, percent
from ...reports.document import FEWEST_GAMES, Exhibit, Table, slug
from ...statistics.curves import QUANTILES, spread_by_round
from ...statistics.estimates import Estimates
from .exhibits import Placed

# A round that a smaller share of the games reach is left off the chart.
SMALLEST_SHARE = 0.002
_NOTE = (
    "Bands show how games differ, not an error. A game counts up to its last {word}, so later "
    "{word}s describe only the longer games."
)
_HEADINGS = "Still going", "5th percentile", "25th", "Median", "75th", "95th"


def curves(estimates: Estimates) -> Placed:
    """Only the game's first curve is also split by ending."""
    for place, curve in enumerate(estimates.outline.curves):
        if not curve.per_seat:
            exhibits = _of_the_table(estimates, curve, by_ending=place == 0)
        elif estimates.outline.competitive:
            groups = {
                "First" if estimates.outline.contest else "Winners": [WINNERS],
                "The rest": [OTHERS],
            }
            winners = estimates.outline.of_credit("winners")
            title = f"{curve.title} of {winners} and the rest, in games that somebody wins"
            exhibits = _fan(estimates, curve, title, groups)
        else:
            exhibits = _fan(estimates, curve, f"{curve.title} of each player", {"Median": None})
        yield from (("course", exhibit) for exhibit in exhibits)


def _of_the_table(estimates: Estimates, curve: Curve, by_ending: bool) -> Iterator[Exhibit]:
    outline, games = estimates.outline, estimates.totals.games
    title = f"{curve.title}, {outline.round_word} by {outline.round_word}"
    yield from _fan(estimates, curve, f"{title}, in all the games still going", {"Median": None})
    lengths = estimates.totals.histograms["rounds"]
    for group, ending in enumerate(outline.endings if by_ending else ()):
        count = sum(number for cell, number in lengths.items() if cell[0] == group)
        if FEWEST_GAMES <= count < (1 - SMALLEST_SHARE) * games:
            title = f"{curve.title} by ending: {ending.label} ({counted(count, 'game')})"
            yield from _fan(estimates, curve, title, {"Median": [group]}, ending.name)


def _fan(
    estimates: Estimates,
    curve: Curve,
    title: str,
    groups: Mapping[str, Collection[int] | None],
    suffix: str = "",
) -> Iterator[Exhibit]:
    histogram, word = (
        estimates.totals.histograms[f"curve.{curve.name}"],
        estimates.outline.round_word,
    )
    fans = {name: spread_by_round(histogram, group) for name, group in groups.items()}
    seen = pl.concat(fans.values()).group_by("round").agg(pl.col("count").sum()).sort("round")
    if seen.is_empty():
        return
    at_first, a_game = seen["count"][0], estimates.players if curve.per_seat else 1
    fewest = min(max(FEWEST_GAMES * a_game, SMALLEST_SHARE * at_first), at_first / 2)
    going = {round_: count / at_first for round_, count in seen.iter_rows()}
    drawn = {round_: going[round_] for round_, count in seen.iter_rows() if count >= fewest}
    shown = {name: fan.filter(pl.col("round") <= max(drawn)) for name, fan in fans.items()}
    rows = [
        (
            f"{row['round']}: {name}" if len(fans) > 1 else str(row["round"]),
            percent(going[row["round"]]),
            *(str(row[quantile]) for quantile in QUANTILES),
        )
        for name, fan in fans.items()
        for row in fan.iter_rows(named=True)
    ]
    yield Exhibit(
        slug(f"curve {curve.name} {suffix}"),
        title,
        Table((word.capitalize(), *_HEADINGS), rows),
        partial(fan_chart, title, curve, word, shown, drawn),
        "" if suffix else _NOTE.format(word=word),
    )
