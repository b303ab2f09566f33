"""Which inputs a network has, by name, and laying them over a game's records to be read."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from ...simcore.compiled.records import record_in, size_of
from ...simcore.compiled.vectors import LANES
from ...simcore.contract.game import Game
from ...simcore.contract.outline import Stored
from ...simcore.contract.records import MAX_SEATS, NOBODY
from .fields import Number, is_per_seat, numbers_of
from .layers import FIRST_FREE_ROW, ONE
from .reading import (
    KINDS,
    MOST_ACTION_KEYS,
    MOST_BYTES,
    Actions,
    Leaf,
    Meaning,
    Reader,
    seats_on,
    slot_of,
)

LARGEST_ORIGIN = 2**40
# Among the fields that luck decides, this stands for how the game comes out.
ENDING = "(ending)"
AMOUNTS = Meaning.AMOUNT, Meaning.FRACTION


class Feature(Stored):
    """A number that the network reads, as `width` inputs, or as so many for each seat.

    An amount's input is its distance from `origin`, times `scale`. Labels count from `origin`.
    """

    meaning: Meaning
    width: Annotated[int, Field(ge=1, le=64)] = 1
    origin: Annotated[int, Field(ge=-LARGEST_ORIGIN, le=LARGEST_ORIGIN)] = 0
    scale: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 1.0

    @property
    def usual(self) -> int:
        """The value at which all its inputs are 0."""
        if self.meaning == Meaning.SEAT:
            return NOBODY
        return self.origin - 1 if self.meaning == Meaning.LABEL else self.origin


class Encoding(Stored):
    """`luck` names, for each kind of action, the fields that it changes by chance.

    A player that saw those change would choose by dice that it had only imagined.
    """

    players: Annotated[int, Field(ge=1, le=MAX_SEATS)]
    features: dict[str, Feature] = {}
    action_keys: Annotated[
        tuple[Annotated[int, Field(ge=-(2**63), lt=2**63)], ...], Field(max_length=MOST_ACTION_KEYS)
    ] = ()
    luck: dict[Annotated[int, Field(ge=0, lt=KINDS)], tuple[str, ...]] = {}

    def seats_of(self, path: str) -> int:
        return self.players if is_per_seat(path) else 1

    def row_names(self) -> Iterator[tuple[str, int, int]]:
        """For each row of the weights: a path or a word, a seat from the mover's on, and which."""
        yield from (("(layers)", 0, row) for row in range(FIRST_FREE_ROW))
        for path, feature in self.features.items():
            first = feature.origin if feature.meaning == Meaning.LABEL else 0
            for seat in range(self.seats_of(path)):
                yield from ((path, seat, first + place) for place in range(feature.width))
        yield from (("(action)", 0, key) for key in self.action_keys)

    @property
    def rows(self) -> int:
        features = sum(each.width * self.seats_of(path) for path, each in self.features.items())
        return FIRST_FREE_ROW + features + len(self.action_keys)


def padded(size: int) -> int:
    """Room for so many bytes in whole blocks."""
    return (size // LANES + 1) * LANES


def declare_numbers(actions: Actions, game: Game) -> None:
    declared = game.meanings
    for meaning, kinds in (
        (Meaning.SEAT, declared.seat_actions),
        (Meaning.AMOUNT, declared.amount_actions),
    ):
        for kind in kinds:
            if 0 <= kind < KINDS:
                actions.numbers[kind] = meaning


def new_reader(encoding: Encoding, game: Game, players: int) -> NDArray[np.uint8]:
    """Memory that begins with a `Reader`. What this game's state does not hold is left unread."""
    state_bytes = min(padded(size_of(game.state)), MOST_BYTES)
    # The system hands over pages only as they are touched.
    memory = np.zeros(size_of(Reader) + state_bytes, np.uint8)
    reader, usual = record_in(memory, Reader), memory[size_of(Reader) :]
    reader.usual_at = usual.ctypes.data
    numbers, row, leaves = numbers_of(game, players), FIRST_FREE_ROW, 0
    fields = np.full(state_bytes, "", object)
    for path, feature in encoding.features.items():
        number, seats = numbers.get(path), encoding.seats_of(path)
        if number and (number.meaning == Meaning.FRACTION) == (feature.meaning == Meaning.FRACTION):
            kind = "f8" if feature.meaning == Meaning.FRACTION else f"i{number.size}"
            for seat, offset in enumerate(number.offsets[: len(reader.leaves) - leaves]):
                leaf, within = reader.leaves[leaves], slice(offset, offset + number.size)
                _describe(leaf, feature, number, offset)
                for mover in range(players):
                    # At a larger table than it learned at, the last few rivals count as one.
                    on = min(seats_on(seat, mover, players), seats - 1)
                    leaf.rows[mover] = row + on * feature.width
                reader.leaf_at[within] = [leaves] * number.size
                usual[within] = np.array([feature.usual]).astype(kind).view(np.uint8)
                fields[within], leaves = number.field, leaves + 1
        row += feature.width * seats
    _watch(reader, encoding, fields)
    declare_numbers(reader.actions, game)
    for row, key in enumerate(encoding.action_keys, row):  # noqa: B020 (the rows go on from there)
        slot = slot_of(reader.actions, key)
        reader.actions.keys[slot], reader.actions.rows[slot] = key, row
    return memory


def _describe(leaf: Leaf, feature: Feature, number: Number, offset: int) -> None:
    leaf.offset, leaf.size, leaf.meaning = offset, number.size, feature.meaning
    leaf.bytes = 2**number.size - 1 << offset % LANES
    leaf.inputs, leaf.origin, leaf.scale = 2**feature.width - 1, feature.origin, feature.scale * ONE


def _watch(reader: Reader, encoding: Encoding, fields: NDArray[np.object_]) -> None:
    """`fields` names the field that each byte of the state belongs to, if it is read."""
    reader.blocks = int(np.flatnonzero(fields != "").max(initial=0)) // LANES + 1
    fields = fields[: reader.blocks * LANES]
    watched = np.frombuffer(reader.watched, np.uint8, (KINDS + 1) * len(fields) // 8)  # type: ignore[call-overload]
    watched = watched.reshape(KINDS + 1, -1)
    watched[:] = np.packbits(fields != "", bitorder="little")
    for kind, lucky in encoding.luck.items():
        watched[kind] &= np.packbits([name not in lucky for name in fields], bitorder="little")
