"""How each metric moves across a range of settings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ....simcore.rules.titles import Titles
from ...statistics.effects import Effect
from ...statistics.measured import Measured
from ...storage.experiment import Record


@dataclass(frozen=True)
class Swept:
    """A finished sweep.

    Each of `factors` has a `name`, its `settings` and the `current` one. `effects` has, for each
    charted metric, what each of the `cells` does to it.
    """

    factors: list[dict[str, Any]]
    baseline: Measured
    cells: Sequence[Measured]
    effects: dict[str, list[Effect]]
    forbidden: int
    titles: Titles


def analyse(record: Record) -> Swept:
    (baseline, *cells), metrics = record.arms, record.parameters["metrics"]
    tests = len(metrics) * len(cells) * record.design.among
    effects = {metric: [Effect(cell, metric, tests) for cell in cells] for metric in metrics}
    design, factors = record.design, record.parameters["dials"]
    return Swept(factors, baseline, cells, effects, len(design.skipped), design.rules.titles)
