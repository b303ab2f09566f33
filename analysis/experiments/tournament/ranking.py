"""From who beats whom to whether one strategy dominates, or they go round in a circle."""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

Pairs = Collection[tuple[str, str]]


@dataclass(frozen=True)
class Ranking:
    """`beats` holds what is shown, and `might_beat` what more games could yet show."""

    labels: Sequence[str]
    beats: Pairs
    might_beat: Pairs
    is_even: bool

    def _over_all(self, pairs: Pairs) -> list[str]:
        return [
            one
            for one in self.labels
            if all((one, other) in pairs for other in self.labels if other != one)
        ]

    @cached_property
    def dominant(self) -> str | None:
        return next(iter(self._over_all(self.beats)), None)

    @property
    def contenders(self) -> list[str]:
        """Those that are not shown to fall short of dominating."""
        return self._over_all({*self.beats, *self.might_beat})

    @property
    def beaten_by_all(self) -> str | None:
        return next(iter(self._over_all({(other, one) for one, other in self.beats})), None)

    @cached_property
    def cycle(self) -> list[str]:
        """A shortest one, in which each beats the next and the last beats the first."""
        return min(filter(None, map(self._cycle_from, self.labels)), key=len, default=[])

    def _cycle_from(self, start: str) -> list[str]:
        paths, seen = deque([[start]]), {start}
        while paths:
            path = paths.popleft()
            if (path[-1], start) in self.beats:
                return path
            beaten = [each for each in self.labels if (path[-1], each) in self.beats]
            paths += ([*path, each] for each in beaten if each not in seen)
            seen.update(beaten)
        return []

    @property
    def verdict(self) -> str:
        if self.dominant:
            return "dominant"
        if self.cycle:
            return "cycle"
        if self.is_even:
            return "even"
        return "unclear" if self.contenders else "none dominant"

    def as_json(self) -> dict[str, Any]:
        return {"verdict": self.verdict, "dominant": self.dominant, "cycle": self.cycle}
