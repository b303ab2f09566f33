"""How each metric moves across a range of settings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...statistics.effects import Effect
from ...statistics.measured import Measured
from ...storage.experiment import Record


@dataclass(frozen=True)
class Swept:
    """Each of `factors` has a `name`, its `settings` and the `current` one.

    `effects` has, for each charted metric, what each of the `cells` does to it.
    """

    factors: list[dict[str, Any]]
    baseline: Measured
    cells: Sequence[Measured]
    effects: dict[str, list[Effect]]
    forbidden: int


def analyse(record: Record) -> Swept:
    (baseline, *cells), metrics = record.arms, record.parameters["metrics"]
    tests = len(metrics) * len(cells) * record.design.among
    effects = {metric: [Effect(cell, metric, tests) for cell in cells] for metric in metrics}
    return Swept(record.parameters["dials"], baseline, cells, effects, len(record.design.skipped))
