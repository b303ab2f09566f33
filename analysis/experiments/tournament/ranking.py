"""From who beats whom to whether one strategy dominates, or they go round in a circle."""

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

Pairs = Collection[tuple[str, str]]
NO_WINNERS = "few winners"
# The worst and the best that a verdict allows of a lone player: behind, level or ahead.
_BOUNDS = {
    "higher": (1, 1),
    "lower": (-1, -1),
    "unclear": (-1, 1),
    "even": (0, 0),
    NO_WINNERS: (0, 0),
}


@dataclass(frozen=True)
class Ranking:
    """Which strategies beat which.

    `beats` holds what is shown, and `might_beat` what more games could yet show.
    """

    labels: Sequence[str]
    beats: Pairs
    might_beat: Pairs
    is_even: bool

    @classmethod
    def of(cls, labels: Sequence[str], verdicts: Mapping[tuple[str, str], str]) -> Self:
        """From the verdict on each strategy alone among each other.

        One beats another if it fares better alone among the other than the other way round.
        """
        bounds = {pair: _BOUNDS[verdict] for pair, verdict in verdicts.items()}
        return cls(
            labels,
            beats={(a, b) for a, b in bounds if bounds[a, b][0] > bounds[b, a][1]},
            might_beat={(a, b) for a, b in bounds if bounds[a, b][1] > bounds[b, a][0]},
            is_even=all(verdict == "even" for verdict in verdicts.values()),
        )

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
        """The strategies that might still be shown to dominate."""
        return self._over_all({*self.beats, *self.might_beat})

    @property
    def beaten_by_all(self) -> str | None:
        return next(iter(self._over_all({(other, one) for one, other in self.beats})), None)

    @cached_property
    def cycle(self) -> list[str]:
        """A shortest cycle, in which each beats the next and the last beats the first."""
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
