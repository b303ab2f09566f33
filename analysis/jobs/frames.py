"""Results as pandas frames."""

from collections.abc import Callable

import pandas as pd

from ...simcore.errors import InputError, find
from ..experiments.shared.procedure import FolderGiven
from ..statistics.estimates import Estimates
from .results import Experiment, open_folder


def metrics(run: FolderGiven) -> pd.DataFrame:
    """Every metric by name, with its `value` and the `low` and `high` ends of its 95% interval.

    For an experiment, the index starts with the `variant`: the label of each set-up that it played.
    """
    return _for_each(run, _metrics)


def win_rates(run: FolderGiven, by: str = "seat") -> pd.DataFrame:
    """Wins `by` "seat", "strategy", "role", or a grouping that the game adds, with 95% intervals.

    `win_rate` is how often one such player wins. `win_share` is the part of all wins that they
    take together. For an experiment, the index starts with the `variant`.
    """
    return _for_each(run, lambda estimates: _win_rates(estimates, by))


def _for_each(given: FolderGiven, frame: Callable[[Estimates], pd.DataFrame]) -> pd.DataFrame:
    played = open_folder(given)
    if not isinstance(played, Experiment):
        return frame(Estimates.of(played))
    labels = [arm.label for arm in played.arms]
    return pd.concat(map(frame, played.arms), keys=labels, names=["variant"])


def _metrics(estimates: Estimates) -> pd.DataFrame:
    rows = [estimate for _, estimate in estimates.described.values()]
    return pd.DataFrame(rows, index=pd.Index(estimates.described, name="metric"))


def _win_rates(estimates: Estimates, by: str) -> pd.DataFrame:
    by = find(by, [grouping.name for grouping in estimates.outline.groupings], "grouping of seats")
    if not {f"win_rate.{by}", f"win_share.{by}"} <= estimates.families.keys():
        raise InputError(f"This experiment did not count wins by {by}. `metrics` has what it did.")
    rates, shares = (estimates.by_label(f"{name}.{by}") for name in ("win_rate", "win_share"))
    return pd.DataFrame(
        [(*rates[label], *shares[label]) for label in rates],
        index=pd.Index([int(label) if by == "seat" else label for label in rates], name=by),
        columns=["win_rate", "low", "high", "win_share", "win_share_low", "win_share_high"],
    )
