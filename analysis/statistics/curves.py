"""A curve's spread round by round, over every game that reached that round."""

from collections.abc import Collection

import polars as pl

from ...simcore.contract.outline import Curve, Outline
from ...simcore.totals.histograms import NO_WINNER, OTHERS, WINNERS, Histogram

QUANTILES = {"p05": 0.05, "p25": 0.25, "median": 0.5, "p75": 0.75, "p95": 0.95}


def groups_of(curve: Curve, outline: Outline) -> dict[str, list[int] | None]:
    if curve.per_seat:
        return {"all": None, "winners": [WINNERS], "the rest": [OTHERS], "no winner": [NO_WINNER]}
    return {"all": None, **{end.name: [group] for group, end in enumerate(outline.endings)}}


def spread_by_round(histogram: Histogram, groups: Collection[int] | None = None) -> pl.DataFrame:
    """Columns: round, count (of games, or of seats for a per-seat curve), mean and QUANTILES."""
    cells = pl.DataFrame(histogram.table, ["group", "round", "value", "count"], orient="row")
    if groups is not None:
        cells = cells.filter(pl.col("group").is_in(list(groups)))
    value, count = pl.col("value"), pl.col("count")
    return (
        cells.sort("round", "value")
        .group_by("round", maintain_order=True)
        .agg(
            count.sum(),
            mean=(value * count).sum() / count.sum(),
            **{
                name: value.filter(count.cum_sum() >= share * count.sum()).first()
                for name, share in QUANTILES.items()
            },
        )
    )
