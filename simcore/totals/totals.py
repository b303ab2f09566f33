"""All that the statistics need from any number of games, in whole numbers of any size."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from .counting import moments
from .histograms import Histogram, histograms_of
from .played import Played
from .ratios import Ratio


@dataclass
class Totals:
    """`moments` has, for each family and label, the sums of y, x, y*y, x*y and x*x over games."""

    games: int = 0
    decisions: int = 0
    moments: dict[str, list[list[int]]] = field(default_factory=dict)
    histograms: dict[str, Histogram] = field(default_factory=dict)

    @classmethod
    def of(cls, played: Played, ratios: Iterable[Ratio]) -> Self:
        return cls(
            played.size,
            int(played.chunk.outcomes["decisions"].sum()),
            {ratio.family.name: moments(*ratio.of(played)).tolist() for ratio in ratios},
            dict(histograms_of(played)),
        )

    def add(self, more: "Totals") -> None:
        self.games += more.games
        self.decisions += more.decisions
        for name, rows in more.moments.items():
            sums = self.moments.get(name) or [[0] * len(row) for row in rows]
            self.moments[name] = [
                [old + new for old, new in zip(*both, strict=True)]
                for both in zip(sums, rows, strict=True)
            ]
        for name, histogram in more.histograms.items():
            self.histograms[name] = self.histograms.get(name, Histogram()) + histogram

    def to_json(self) -> bytes:
        histograms = {name: histogram.table.tolist() for name, histogram in self.histograms.items()}
        return json.dumps({**vars(self), "histograms": histograms}, separators=(",", ":")).encode()

    @classmethod
    def from_json(cls, content: bytes) -> Self:
        stored = json.loads(content)
        histograms = {name: Histogram(rows) for name, rows in stored["histograms"].items()}
        return cls(stored["games"], stored["decisions"], stored["moments"], histograms)
