"""A strategy file: a .toml of weights."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from ..simcore.errors import InputError, fold
from ..simcore.game import Game
from ..simcore.rules.text_files import read_text
from .heuristic import DEFAULT, read_weight

FORMAT = 1
_HEADER_KEYS = ("format", "game", "base", "description", "weights")


@dataclass(frozen=True)
class Saved:
    """`weights` are laid over `base`: a strategy's name, or FILE.py:function beside this file."""

    base: str
    weights: dict[str, float]


def read_saved(path: Path, game: Game) -> Saved:
    try:
        written = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    if written.get("format", FORMAT) != FORMAT:
        raise InputError(
            f"{path} has strategy format {written['format']!r}, but this version of tippingpoint "
            f"reads format {FORMAT}. Upgrade tippingpoint to open it."
        )
    if fold(str(written.get("game", game.name))) != fold(game.name):
        raise InputError(f"{path} is for {written['game']}, not {game.name}.")
    if not isinstance(table := written.get("weights", {}), dict):
        raise InputError(f"{path}: weights must be a table of lines such as noise = 0.5.")
    loose = {key: value for key, value in written.items() if key not in _HEADER_KEYS}
    weights = dict(read_weight(*pair) for pair in (*loose.items(), *table.items()))
    return Saved(str(written.get("base", DEFAULT)), weights)
