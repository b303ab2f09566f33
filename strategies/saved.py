"""A strategy file: a .toml of weights. Each game's `expert` is one such file for each mode."""

import logging
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..simcore.contract.game import Game
from ..simcore.errors import InputError, fold
from ..simcore.files import write_whole
from ..simcore.rules.rules_files import read_toml
from ..simcore.rules.ruleset import RuleSet
from .heuristic import DEFAULT, read_weight

log = logging.getLogger(__name__)

# Format 1, which a file that names no format has too, builds on the presets of release 0.2.0.
FIRST_FORMAT, FORMAT = 1, 2
EXPERT = "expert"
ABOUT_EXPERT = "balanced, trained further for each mode at its usual number of players."
_TEXT_KEYS = ("game", "mode", "base", "description")
_WEIGHTS = "weights"


@dataclass(frozen=True)
class Saved:
    """`weights` are laid over `base`: a strategy's name, or FILE.py:function beside this file."""

    base: str
    weights: dict[str, float]
    format: int = FORMAT


def read_saved(path: Path, game: Game, mode: str | None = None) -> Saved:
    """Warns if the file was made for another mode than `mode`."""
    written = read_toml(path)
    if not written:
        raise InputError(f"{path} is empty. A strategy file has lines such as noise = 0.5.")
    header = {fold(key): value for key, value in written.items()}
    version = str(header.get("format", FIRST_FORMAT))
    if version not in (str(FIRST_FORMAT), str(FORMAT)):
        raise InputError(
            f"{path} has strategy format {header['format']!r}, but this version of tippingpoint "
            f"reads up to format {FORMAT}. Upgrade tippingpoint to open it."
        )
    texts = {key: str(header[key]).strip() for key in _TEXT_KEYS if key in header}
    if fold(texts.get("game", game.name)) not in (fold(game.name), fold(game.title)):
        raise InputError(f"{path} is for {texts['game']}, not {game.name}.")
    if not isinstance(table := header.get(_WEIGHTS, {}), dict):
        raise InputError(f"{path}: weights must be a table of lines such as noise = 0.5.")
    known = ("format", _WEIGHTS, *_TEXT_KEYS)
    loose = [(key, value) for key, value in written.items() if fold(key) not in known]
    weights = _weights(path, [*loose, *table.items()])
    saved = Saved(texts.get("base", DEFAULT), weights, int(version))
    if mode and fold(texts.get("mode") or mode) != fold(mode):
        warn_once(f"{path} was made for the {texts['mode']} mode, and this is the {mode} mode.")
    return saved


def _weights(path: Path, lines: list[tuple[str, object]]) -> dict[str, float]:
    weights: dict[str, float] = {}
    for key, given in lines:
        if isinstance(given, dict):
            raise InputError(f"{path} has a table [{key}], but a strategy has only [weights].")
        name, value = read_weight(key, given)
        if fold(name) in map(fold, weights):
            raise InputError(f"{path} gives {name} twice.")
        weights[name] = value
    return weights


@cache
def warn_once(text: str) -> None:
    log.warning(text)


def write_saved(
    path: Path, rules: RuleSet, saved: Saved, description: str, meanings: Mapping[str, str]
) -> None:
    """Each weight gets its meaning as a comment."""
    import tomlkit

    document, table = tomlkit.document(), tomlkit.table()
    for line in textwrap.wrap("".join(c if c.isprintable() else " " for c in description), 96):
        document.add(tomlkit.comment(line))
    document.update(format=saved.format, game=rules.game.name, mode=rules.mode, base=saved.base)
    for name, value in saved.weights.items():
        if meaning := " ".join(meanings.get(name, "").split()):
            table.add(tomlkit.comment(meaning))
        table.add(name, value)
    document.add(_WEIGHTS, table)
    write_whole(path, tomlkit.dumps(document).encode())


def _experts(game: Game) -> Path:
    return Path(__file__).parent / game.folder.name / EXPERT


def has_expert(game: Game) -> bool:
    return game.plugin is None and _experts(game).is_dir()


def expert_weights(rules: RuleSet) -> dict[str, float]:
    """What `expert` lays over `balanced` in this mode."""
    return read_saved(_experts(rules.game) / f"{rules.mode}.toml", rules.game).weights
