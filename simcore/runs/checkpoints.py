"""When to save what has been played."""

import time

SHORTEST_SECONDS, LONGEST_SECONDS = 3, 300
_SHARE_AT_RISK = 0.1


class Checkpoints:
    """Often at first, and more rarely as the hours pass, so that a long run writes few files."""

    def __init__(self) -> None:
        self._began = self._last = time.monotonic()

    @property
    def is_due(self) -> bool:
        at_risk = _SHARE_AT_RISK * (self._last - self._began)
        return time.monotonic() - self._last >= min(max(at_risk, SHORTEST_SECONDS), LONGEST_SECONDS)

    def passed(self) -> None:
        self._last = time.monotonic()
