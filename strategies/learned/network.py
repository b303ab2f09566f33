"""A learned player, and its file: a NumPy .npz with a JSON header and one table of weights."""

import io
import json
import math
import zipfile
import zlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from ...simcore.compiled.kernels import Entry
from ...simcore.compiled.records import record_in, size_of
from ...simcore.compiled.vectors import LANES
from ...simcore.contract.game import Game, Objective
from ...simcore.contract.outline import Stored
from ...simcore.engine.stopping import Stop
from ...simcore.errors import InputError
from ...simcore.rules.ruleset import RuleSet
from ..appraisal import prepare_appraisal
from .choosing import CHOOSE, Mind
from .encoding import ENDING, Encoding, new_reader, padded
from .layers import MOST_ROWS

FORMAT = 1
SUFFIX = ".npz"
# In a game with more decisions than this for each seat, each matters less.
SHORT_GAME = 30
LEAST_IMPATIENCE = 0.1
_SHARPNESS = 60
_LARGEST_FILE, _LARGEST_WEIGHT = 2**24, 1e4

Finite = Annotated[float, Field(allow_inf_nan=False)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class Header(Stored):
    """`guide` holds the weights of the heuristic that it leans on, if it has one.

    `decisions` for each seat and `rounds` are those of its usual game. `impatience` is the rate at
    which a win loses worth, for each game of that length. With less `trust` than 1, it heeds its
    own values less and its guide more. `games` counts all that it has practised in, and `stage`
    says how far it is through the training in hand.
    """

    format: int = FORMAT
    game: str
    mode: str
    guide: dict[str, Finite] | None
    encoding: Encoding
    worth_scale: Positive = 1.0
    usual_worth: Finite = 0.0
    shortfall_scale: Positive = 1e9
    decisions: Positive = SHORT_GAME
    rounds: Positive = 1.0
    impatience: Positive = LEAST_IMPATIENCE
    trust: Positive = 1.0
    games: int = 0
    stage: int = 0


@dataclass(frozen=True, eq=False)
class Network:
    header: Header
    weights: NDArray[np.float32] = field(repr=False)
    _readers: dict[tuple[Game, int], NDArray[np.uint8]] = field(default_factory=dict, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return from_content, (self.content, "a learned player")

    @property
    def entry(self) -> Entry:
        return CHOOSE

    @cached_property
    def content(self) -> bytes:
        file, header = io.BytesIO(), self.header.model_dump_json().encode()
        np.savez_compressed(file, header=np.frombuffer(header, np.uint8), weights=self.weights)
        return file.getvalue()

    def changed(self, **header: Any) -> "Network":
        """A copy, with weights of its own."""
        return network_of(self.header.model_copy(update=header), self.weights)

    def new_room(self, rules: RuleSet, stop: Stop) -> NDArray[np.uint8]:
        game, header, table = rules.game, self.header, (rules.game, rules.players)
        if table not in self._readers:
            self._readers.setdefault(table, new_reader(header.encoding, *table))
        sizes = [padded(size_of(kind)) for kind in (Mind, *[game.state, game.hidden] * 2)]
        memory = aligned(sum(sizes))
        mind, starts = record_in(memory, Mind), memory.ctypes.data + np.cumsum(sizes[:-1])
        mind.state_at, mind.guess_at, mind.next_state_at, mind.next_guess_at = starts
        mind.reader_at, mind.weights_at = self._readers[table].ctypes.data, self.weights.ctypes.data
        mind.usual_worth, mind.worth_scale = header.usual_worth, header.worth_scale
        mind.sharpness = sharpness_for(header.decisions) * header.trust
        mind.shortfall_scale = header.shortfall_scale / header.trust
        is_for_wins = game.objective == Objective.WINNING and rules.is_competitive
        mind.least_worth = 0.0 if is_for_wins else -math.inf
        for kind, lucky in header.encoding.luck.items():
            mind.is_ending_luck[kind] = ENDING in lucky
        prepare_appraisal(mind.appraisal, rules)
        return memory


def sharpness_for(decisions: float) -> float:
    """How strongly a difference in value sways the choice."""
    return _SHARPNESS * math.sqrt(max(1.0, decisions / SHORT_GAME))


def aligned(size: int) -> NDArray[np.uint8]:
    """Zeroed memory that starts on a cache line."""
    memory = np.zeros(size + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :][:size]


def network_of(header: Header, weights: NDArray[Any]) -> Network:
    """With its own copy of `weights`."""
    table = aligned(4 * weights.size).view(np.float32).reshape(weights.shape)
    table[:] = weights
    return Network(header, table)


def read_network(path: Path) -> Network:
    try:
        with path.open("rb") as file:
            return from_content(file.read(_LARGEST_FILE), str(path))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def from_content(content: bytes, name: str) -> Network:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            written = json.loads(_array(archive, "header").tobytes())
            if written["format"] != FORMAT:
                raise InputError(
                    f"{name} has player format {written['format']!r}, but this version of "
                    f"tippingpoint reads format {FORMAT}. Upgrade tippingpoint to open it."
                )
            header, weights = Header.model_validate(written), _array(archive, "weights")
        is_sound = weights.shape == (header.encoding.rows, LANES) and len(weights) <= MOST_ROWS
        if not is_sound or not (abs(weights) < _LARGEST_WEIGHT).all():
            raise ValueError("its weights do not fit its header")
    except InputError:
        raise
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, MemoryError),
        *(KeyError, TypeError, ValueError),
    ):
        raise InputError(
            f"{name} is damaged, or is not a player that `tippingpoint learn` wrote."
        ) from None
    network = network_of(header, weights)
    vars(network)["content"] = content
    return network


def _array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    with archive.open(f"{name}.npy") as member:
        array: NDArray[Any] = np.load(io.BytesIO(member.read(_LARGEST_FILE)), allow_pickle=False)
    return array
