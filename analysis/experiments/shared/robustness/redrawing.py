"""Other values that our stand-ins could have had, drawn so as to give a game like the given one."""

import math
from collections.abc import Mapping

import numpy as np

from .....simcore.rules.headers import COPIES
from .....simcore.rules.provenance import Sourced
from .....simcore.rules.values import Number, Scalar

# How often, for each card in a deck, we try to move a copy from one card to another.
_MOVES_FOR_EACH_CARD = 4
# The chance that a ruling or other choice stays as we made it.
_TRUST = 0.8


class Guesses:
    """Assumed values, by path. `paths` are those that a redrawing can change.

    A deck keeps its size. Any other number is as likely to rise as to fall and likeliest to stay,
    and also moves with the columns of its card that it follows. Most choices stay.
    """

    def __init__(self, guesses: Mapping[str, Sourced]) -> None:
        self._guesses = guesses
        decks: dict[str, list[str]] = {}
        for path, guess in guesses.items():
            if _is_copies(path) and len(set(guess.plausible or ())) > 1:
                decks.setdefault(path.partition(".")[0], []).append(path)
        self._decks = [paths for paths in decks.values() if len(paths) > 1]
        movable = {path for paths in self._decks for path in paths}
        self.paths = [p for p in guesses if (p in movable if _is_copies(p) else self._varies(p))]

    def redrawn(self, chance: np.random.Generator) -> dict[str, Scalar]:
        values: dict[str, Scalar] = {}
        for paths in self._decks:
            values |= self._dealt_again(paths, chance)
        return {path: self._draw(path, values, chance) for path in self.paths}

    def _range(self, path: str) -> tuple[int, int, int]:
        """A number's least plausible value, its own, and its greatest."""
        guess = self._guesses[path]
        ends = [int(end or 0) for end in guess.plausible or ()]
        return min(ends), int(guess.value or 0), max(ends)

    def _steps(self, path: str, declared: Number) -> int:
        """How many steps a number can take in either direction."""
        low, value, high = self._range(path)
        return min(value - low, high - value) // declared.step

    def _followed(self, path: str, declared: Number) -> dict[str, float]:
        card = path.rpartition(".")[0]
        slopes = {f"{card}.{column}": slope for column, slope in declared.follows.items()}
        return {p: slope for p, slope in slopes.items() if p in self._guesses and self._varies(p)}

    def _varies(self, path: str) -> bool:
        guess = self._guesses[path]
        if isinstance(guess.declared, Number):
            return bool(self._steps(path, guess.declared) or self._followed(path, guess.declared))
        return len(guess.plausible or ()) > 1

    def _dealt_again(self, paths: list[str], chance: np.random.Generator) -> dict[str, int]:
        low, copies, high = map(list, zip(*map(self._range, paths), strict=True))
        for giver, taker in chance.integers(
            len(paths), size=(_MOVES_FOR_EACH_CARD * len(paths), 2)
        ):
            if copies[giver] > low[giver] and copies[taker] < high[taker]:
                copies[giver] -= 1
                copies[taker] += 1
        return dict(zip(paths, copies, strict=True))

    def _draw(self, path: str, values: dict[str, Scalar], chance: np.random.Generator) -> Scalar:
        """Draws `path` into `values` unless it is there, after whatever it follows."""
        if path in values:
            return values[path]
        declared, plausible = self._guesses[path].declared, self._guesses[path].plausible or []
        if not isinstance(declared, Number):
            ours = self._guesses[path].value
            others = [each for each in plausible if each != ours]
            return ours if chance.random() < _TRUST else others[int(chance.integers(len(others)))]
        value, steps = self._range(path)[1], self._steps(path, declared)
        shift = sum(
            slope * (int(self._draw(other, values, chance) or 0) - self._range(other)[1])
            for other, slope in self._followed(path, declared).items()
        )
        # Rounding at random keeps the mean.
        moved = math.floor(shift / declared.step + chance.random())
        moved += int(chance.binomial(2 * steps, 0.5)) - steps
        values[path] = min(max(value + moved * declared.step, declared.floor(value)), declared.high)
        return values[path]


def _is_copies(path: str) -> bool:
    return path.endswith(f".{COPIES}")
