"""One row for each game, from which games are picked, and the line that sums one up."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from .....simcore.contract.outline import Outline
from .....simcore.errors import listed


def summaries_of(logs: Mapping[str, pl.DataFrame]) -> pl.DataFrame:
    """From the "games" and "seats" logs. A `margin` is the sole winner's lead, or 0 in a tie."""
    is_first, score = pl.col("credit") > 0, pl.col("score").cast(pl.Int64)
    lead = score.filter(is_first).max() - score.filter(~is_first).max()
    by_game = (
        logs["seats"]
        .group_by("game")
        .agg(
            winners=pl.col("seat").filter(is_first),
            winning_roles=pl.col("role").cast(pl.String).filter(is_first),
            winning_strategies=pl.col("strategy").cast(pl.String).filter(is_first),
            roles=pl.col("role").cast(pl.String),
            scores=score,
            margin=pl.when(is_first.sum() > 1).then(0).otherwise(lead),
        )
    )
    games = logs["games"].select("game", "rounds", "won", pl.col("end").cast(pl.String))
    return games.join(by_game, on="game").sort("game")


def most_typical_first(games: pl.DataFrame) -> pl.DataFrame:
    """By how far each lies from the middle of these games, in length, margin and scores."""
    sizes = pl.col("rounds"), pl.col("margin"), pl.col("scores").list.sum()
    distances = (((size - size.median()).abs() / size.std()).fill_nan(0) for size in sizes)
    is_unusual = pl.col("won") != (pl.col("won").mean() >= 0.5)
    return games.sort(is_unusual, pl.sum_horizontal(distances).round(9), "game")


def summary_line(game: Mapping[str, Any], outline: Outline) -> str:
    ending = next(each.label for each in outline.endings if each.name == game["end"])
    scores = game["scores"] if outline.competitive else list(dict.fromkeys(game["scores"]))
    told = f"{ending} in {outline.round_word} {game['rounds']}. {_result(game, outline)}."
    if not outline.score_word:
        return told
    return f"{told} Final {outline.score_word}: {', '.join(f'{score:,}' for score in scores)}."


def _result(game: Mapping[str, Any], outline: Outline) -> str:
    if not game["won"]:
        return "Nobody wins"
    if not outline.competitive or not game["winners"]:
        return outline.win_text
    names = [
        f"Player {seat} ({role})" if role else f"Player {seat}"
        for seat, role in zip(game["winners"], game["winning_roles"], strict=True)
    ]
    if len(names) > 1:
        return f"{listed(names)} share the win"
    return f"{names[0]} wins by {game['margin']:,}" if game["margin"] else f"{names[0]} wins"
