"""Looking for what is hidden in places where a player could see it.

No strategy is handed the hidden record, so a secret can escape in only two ways: the game copies
it into the State, or `redeal`, which makes the guess that a search plays on, lets it through.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....simcore.compiled.records import as_numpy, size_of
from ....simcore.engine.match import copy_used
from ....simcore.rules.ruleset import RuleSet
from .faults import Check, FaultError

# Two fields that agree through this many changes of value do not agree by chance.
_CHANGES_BEYOND_CHANCE = 20
_SAMPLED_STEPS = {0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377}
Numbers = NDArray[Any]


class Secrets:
    """Makes and checks guesses at one table, and gathers evidence for `judge`."""

    def __init__(self, rules: RuleSet) -> None:
        self._game, self._record = rules.game, rules.record
        game, self._guesses = rules.game, 0
        self._used = size_of(game.state), size_of(game.hidden)
        if game.plugin and game.used_bytes:
            self._used = game.used_bytes(rules.record)
        self._state, self._hidden = map(_fields_within, (game.state, game.hidden), self._used)
        self._samples: list[tuple[bytes, bytes, bytes]] = []
        self._sampled_at: list[tuple[int, int]] = []
        # The bits in which a guess has ever differed from another guess, and from the truth.
        self._varied, self._wrong = (np.zeros(self._hidden.itemsize, np.uint8) for _ in range(2))
        # A card's name that is kept over a question looks like a key, but is none.
        self._words = [
            each for each in _words(self._hidden, "hidden", 0) if "._kept" not in each[0]
        ]

    def used(self, state: Any, hidden: Any) -> tuple[bytes, bytes]:
        """The bytes of the two records that outlast a step."""
        return _start_of(state, self._used[0]), _start_of(hidden, self._used[1])

    def guess(self, state: Any, truth: Any, game: int, step: int) -> Any:
        self._guesses += 1
        guess = self._redealt(state, truth, self._guesses)
        other = self._redealt(state, truth, -self._guesses)
        if self.used(state, self._redealt(state, other, self._guesses)) != self.used(state, guess):
            raise FaultError(
                Check.HIDDEN,
                "A guess made from the truth differs from one made from another guess, so "
                "`redeal` depends on what is hidden. It must use only the State and new chance, "
                "and must not draw, deal or move cards.",
                game,
                step,
            )
        shown = _start_of(state, self._state.itemsize)
        true, one, two = (_start_of(each, self._hidden.itemsize) for each in (truth, guess, other))
        for problem in self._escaped_keys(shown, true, one):
            raise FaultError(Check.HIDDEN, problem, game, step)
        self._varied |= _bits(one) ^ _bits(two)
        self._wrong |= _bits(one) ^ _bits(true)
        if step in _SAMPLED_STEPS:
            self._samples.append((shown, true, one))
            self._sampled_at.append((game, step))
        return guess

    def _redealt(self, state: Any, hidden: Any, seed: int) -> Any:
        guess = copy_used(hidden, self._used[1])
        self._game.entries["redeal"](state, guess, self._record, seed)
        return guess

    def _escaped_keys(self, state: bytes, truth: bytes, guess: bytes) -> Iterator[str]:
        for path, start in self._words:
            word = truth[start : start + 8]
            if not _looks_like_a_key(word):
                continue
            is_kept, is_shown = guess[start : start + 8] == word, word in state
            if is_shown and not is_kept:
                yield f"The State holds a copy of {path}, from which a player could foresee chance."
            elif is_kept and not is_shown:
                yield f"`redeal` keeps {path}, so a search could foresee chance."

    def judge(self) -> None:
        """Look for what shows only over many positions."""
        if not self._samples or not len(self._varied):
            return
        kinds = self._state, self._hidden, self._hidden
        states, truths, guesses = (
            _fields(b"".join(column), kind, name)
            for column, kind, name in zip(
                zip(*self._samples, strict=True), kinds, ("state", "hidden", "hidden"), strict=True
            )
        )
        varied, wrong = (
            _fields(bits.tobytes(), self._hidden, "hidden") for bits in (self._varied, self._wrong)
        )
        shown = {
            column.tobytes(): path
            for path, columns in states.items()
            for column in _often_changing(columns)
        }
        for path, columns in truths.items():
            if "._" in path or not len(_often_changing(columns)):
                continue
            if not varied[path].any():
                self._fail(_unguessed(path, bool(wrong[path].any())), columns.any(axis=1))
            missed = columns != guesses[path]
            for column in _often_changing(columns[:, missed.any(axis=0)]):
                if copy := shown.get(column.tobytes()):
                    self._fail(
                        f"{copy} is always the same as {path}, which `redeal` takes to be unknown. "
                        "Every player can read the State, so keep the secret out of it.",
                        missed.any(axis=1),
                    )

    def _fail(self, text: str, is_example: Any) -> None:
        raise FaultError(Check.HIDDEN, text, *self._sampled_at[int(is_example.argmax())])


def _unguessed(path: str, is_ever_wrong: bool) -> str:
    if is_ever_wrong:
        return (
            f"`redeal` never makes a guess at {path}: whatever its dice show, it gives the same "
            "value, and a search would take that for the truth. Guess it with kit.roll."
        )
    return (
        f"`redeal` always gets {path} exactly right, so a search knows it. Either the State gives "
        "it away or `redeal` leaves it alone. If it is no secret, move it to the State."
    )


def _bits(record: bytes) -> NDArray[np.uint8]:
    return np.frombuffer(record, np.uint8)


def _start_of(record: Any, size: int) -> bytes:
    return np.frombuffer(record, np.uint8, size).tobytes()


def _fields_within(record: Any, used: int) -> Any:
    """A record's type for NumPy, without the kit's own large fields, which run past `used`."""
    fields = as_numpy(record).fields.items()
    kept: Any = {name: field for name, field in fields if field[1] + field[0].itemsize <= used}
    return np.dtype(kept)


def _looks_like_a_key(word: bytes) -> bool:
    """Its 64 bits are as mixed as chance would leave them, in both halves."""
    halves = (int.from_bytes(half, "little").bit_count() for half in (word[:4], word[4:]))
    return all(9 <= ones <= 23 for ones in halves)


def _words(kind: Any, path: str, start: int) -> Iterator[tuple[str, int]]:
    """The path and offset of each 64-bit whole number in a record."""
    if kind.names is not None:
        for name, (inner, offset) in kind.fields.items():
            yield from _words(inner, f"{path}.{name}", start + offset)
    elif kind.shape and kind.base.itemsize >= 8:
        for offset in range(0, kind.itemsize, kind.subdtype[0].itemsize):
            yield from _words(kind.subdtype[0], path, start + offset)
    elif kind == np.int64:
        yield path, start


def _fields(records: bytes, kind: Any, path: str) -> dict[str, Numbers]:
    """For each field's path, its numbers as [records, items]."""
    return dict(_flattened(np.frombuffer(records, kind), path))


def _flattened(records: Numbers, path: str) -> Iterator[tuple[str, Numbers]]:
    if records.dtype.names is None:
        yield path, records.reshape(len(records), -1)
    for name in records.dtype.names or ():
        yield from _flattened(records[name], f"{path}.{name}")


def _often_changing(columns: Numbers) -> Numbers:
    """The columns whose value changes often, as rows."""
    changes = (columns[1:] != columns[:-1]).sum(axis=0)
    found: Numbers = columns[:, changes >= _CHANGES_BEYOND_CHANCE].T.astype(np.float64)
    return found
