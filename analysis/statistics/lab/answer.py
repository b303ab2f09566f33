"""What every experiment answers with, whether it is printed, saved or drawn."""

import math
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..findings import Finding
from ..intervals import Estimate
from .measured import Measured

Rows = list[dict[str, Any]]


@dataclass(kw_only=True)
class Answer:
    """`brief` is the table for the terminal, header first. The first of `tables` is the main one.

    `json` holds the keys that `--json` has beyond those of every experiment. `played` says
    which games were played, where that is not one table of players under several rule sets.
    """

    title: str
    overview: str
    findings: list[Finding]
    notes: list[str]
    method: list[str]
    brief: Sequence[Sequence[str]]
    tables: dict[str, Rows]
    json: dict[str, Any] = field(default_factory=dict)
    played: str = ""


def metrics_of(arm: Measured) -> dict[str, dict[str, float]]:
    return {metric: estimate._asdict() for metric, (_, estimate) in arm.described.items()}


def columns(name: str, estimate: Estimate) -> dict[str, float]:
    return dict(zip((name, f"{name}_low", f"{name}_high"), estimate, strict=True))


def typical_saving(arms: Iterable[Measured]) -> float:
    """The median, over these arms and their seats, of the saving on a seat's win rate."""
    savings = [
        saving
        for arm in arms
        for metric in arm.families["win_rate.seat"].metrics
        if not math.isnan(saving := arm.saving(metric))
    ]
    return statistics.median(savings) if savings else math.nan


def saving_note(arms: Iterable[Measured]) -> list[str]:
    saving = typical_saving(arms)
    if math.isnan(saving):
        return []
    return [
        f"Every rule set played the same deals. Separate runs would need {saving:,.1f} times as "
        "many games to measure the change in a seat's win rate as closely (the median)."
    ]
