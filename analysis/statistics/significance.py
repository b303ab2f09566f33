"""The one rule that says whether a difference matters, is shown to be small, or is unclear."""

import math
from typing import Literal

from .intervals import Estimate

TOLERANCE = 0.02
# A handful of games says too little about the spread to advise another handful.
_FEWEST_GAMES_ADVISED = 1_000
Verdict = Literal["matters", "small", "unclear", "undefined"]
Direction = Literal["higher", "lower"]


class Finding:
    """How far `subject` lies from what it is compared with, and what the games show of that.

    `adjusted` is the difference, with its interval adjusted for all that was tested. A difference
    smaller than `tolerance` is too small to act on. One that "matters" is surely there, and is
    estimated to be larger than that; its `lower_bound` may still be smaller.
    """

    def __init__(self, subject: str, adjusted: Estimate, tolerance: float) -> None:
        self.subject, self.adjusted, self.tolerance = subject, adjusted, tolerance

    @property
    def direction(self) -> Direction:
        return "higher" if self.adjusted.value > 0 else "lower"

    @property
    def lower_bound(self) -> float:
        """The smallest that the difference could be. Only this much may be said to be shown."""
        return max(self.adjusted.low, -self.adjusted.high, 0.0)

    @property
    def upper_bound(self) -> float:
        """The largest that the difference could be, either way."""
        return max(self.adjusted.high, -self.adjusted.low)

    @property
    def half_width(self) -> float:
        return (self.adjusted.high - self.adjusted.low) / 2

    @property
    def verdict(self) -> Verdict:
        value, low, high = self.adjusted
        if not self.adjusted.is_defined:
            return "undefined"
        if abs(value) > self.tolerance and (low > 0 or high < 0):
            return "matters"
        is_small = is_negligible(self.upper_bound, self.half_width, self.tolerance)
        return "small" if is_small else "unclear"

    def shows(self, direction: Direction) -> bool:
        return self.verdict == "matters" and self.direction == direction


def is_negligible(upper_bound: float, half_width: float, tolerance: float) -> bool:
    """A difference right at the tolerance is never ruled out, so a narrow interval is enough."""
    return upper_bound <= tolerance or half_width <= tolerance / 2


def games_advised(games: float) -> int:
    return rounded_up(max(games, _FEWEST_GAMES_ADVISED))


def rounded_up(number: float) -> int:
    """To two significant figures."""
    unit = 10 ** max(len(str(int(number))) - 2, 0)
    return int(math.ceil(number / unit) * unit)
