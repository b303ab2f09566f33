"""Results as the rows of a table, for CSV files, workbooks and JSON."""

from typing import Any

from .estimates import Estimates
from .intervals import Estimate

Rows = list[dict[str, Any]]


def metrics_of(arm: Estimates) -> dict[str, dict[str, float]]:
    return {metric: estimate._asdict() for metric, (_, estimate) in arm.described.items()}


def columns(name: str, estimate: Estimate) -> dict[str, float]:
    return dict(zip((name, f"{name}_low", f"{name}_high"), estimate, strict=True))
