"""The three log tables of a chunk of games."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import polars as pl

from ..totals.played import WHOLE_CREDIT, Numbers, Played
from .forks import refuse_polars_after_fork

TABLES = ("games", "seats", "rounds")


def rows_of(played: Played, round_sample: int) -> dict[str, pl.DataFrame]:
    """Only the first `round_sample` games of a run have rows in `rounds`."""
    refuse_polars_after_fork()
    games = played.chunk.games
    numbers = np.arange(games.start, games.stop, dtype=np.int64)
    tables = {"games": _games(played, numbers), "seats": _seats(played, numbers)}
    if games.start < round_sample:
        tables["rounds"] = _rounds(played, numbers).filter(pl.col("game") < round_sample)
    return tables


def _flat(numbers: Numbers) -> Numbers:
    """Game by game. NumPy's own `ravel` is four times as slow on rows this short."""
    return np.stack(list(numbers.T), axis=1).ravel()


@lru_cache(maxsize=64)
def _choices(*names: str) -> pl.Series:
    return pl.Series([None, *names], dtype=pl.Enum(names))


def _named(indices: Numbers, names: Sequence[str]) -> pl.Series:
    """-1 is null."""
    return _choices(*names).gather(pl.Series((_flat(indices) + 1).astype(np.uint32)))


def _games(played: Played, numbers: Numbers) -> pl.DataFrame:
    endings = [ending.name for ending in played.match.rules.game.all_endings]
    declared = played.readings.game_columns.items()
    return pl.DataFrame(
        {
            "game": numbers,
            "rounds": played.rounds.ravel(),
            "end": _named(played.ending, endings),
            "won": played.is_won.ravel(),
            "decisions": np.ascontiguousarray(played.chunk.outcomes["decisions"]),
            **{name: played.read(count, 1).ravel() for name, count in declared},
        }
    )


def _seats(played: Played, numbers: Numbers) -> pl.DataFrame:
    players, readings = played.players, played.readings
    return pl.DataFrame(
        {
            "game": np.repeat(numbers, players),
            "seat": np.tile(np.arange(1, players + 1, dtype=np.int32), played.size),
            "strategy": _named(played.strategy, played.match.labels),
            "role": _named(played.role, played.match.rules.roles),
            "win": _flat(played.win).astype(np.int32),
            "credit": _flat(played.credit) / WHOLE_CREDIT,
            "score": _flat(played.score),
            **{
                trait.grouping.name: _named(played.read(trait.count, players), trait.labels)
                for trait in readings.traits
            },
            **{
                name: _flat(played.read(count, players))
                for name, count in readings.seat_columns.items()
            },
        }
    )


def _rounds(played: Played, numbers: Numbers) -> pl.DataFrame:
    columns = {"game": played.at_each_point(numbers), "round": played.point_round.astype(np.int32)}
    for curve in played.readings.curves:
        values = played.chunk.points[curve.name]
        if curve.per_seat:
            columns |= {f"{curve.name}_{s + 1}": values[:, s] for s in range(played.players)}
        else:
            columns[curve.name] = values
    return pl.DataFrame({name: column.ravel() for name, column in columns.items()})
