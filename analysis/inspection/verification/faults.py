"""The promises that a game makes, and how the breaking of one is reported."""

from enum import StrEnum


class Check(StrEnum):
    ENDS = "ends"
    REPEATABLE = "repeatable"
    BOUNDS = "bounds"
    HIDDEN = "hidden"
    LEGAL = "legal"


PROMISES = {
    Check.ENDS: "ends",
    Check.REPEATABLE: "is repeatable",
    Check.BOUNDS: "stays in bounds",
    Check.HIDDEN: "leaks nothing hidden",
    Check.LEGAL: "always has a legal action",
}


class FaultError(Exception):
    """`steps` is how many actions of game number `game` must be played to see it."""

    def __init__(self, check: Check, text: str, game: int, steps: int) -> None:
        super().__init__(text)
        self.check, self.game, self.steps = check, game, steps
