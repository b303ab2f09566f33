"""A run's results as pandas frames."""

import os

import pandas as pd

from ...simcore.errors import find
from ...simcore.runs.run import Run, load_run
from ..statistics.estimates import Estimates

RunOrFolder = Run | str | os.PathLike[str]


def metrics(run: RunOrFolder) -> pd.DataFrame:
    """Every metric by name, with its `value` and the `low` and `high` ends of its 95% interval."""
    described = Estimates.of(load_run(run)).described
    rows = [estimate for _, estimate in described.values()]
    return pd.DataFrame(rows, index=pd.Index(described, name="metric"))


def win_rates(run: RunOrFolder, by: str = "seat") -> pd.DataFrame:
    """Wins by "seat", "strategy", "role", or a grouping that the game adds, with 95% intervals.

    `win_rate` is how often one such player wins. `win_share` is the part of all wins that they
    take together.
    """
    estimates = Estimates.of(load_run(run))
    by = find(by, [grouping.name for grouping in estimates.outline.groupings], "grouping of seats")
    rates, shares = (estimates.by_label(f"{name}.{by}") for name in ("win_rate", "win_share"))
    return pd.DataFrame(
        [(*rates[label], *shares[label]) for label in rates],
        index=pd.Index([int(label) if by == "seat" else label for label in rates], name=by),
        columns=["win_rate", "low", "high", "win_share", "win_share_low", "win_share_high"],
    )
