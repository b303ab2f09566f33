"""Sending work to another process, which has this package but none of the designer's files.

Compiled code and whatever is cached stay behind, and are made again on arrival.
"""

import io
import pickle
import threading
import zlib
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from ....simcore.contract.game import Game
from ....simcore.engine.executor import timed
from ....simcore.engine.match import Match, Player
from ....simcore.errors import InputError, RunError
from ....simcore.rules.ruleset import RuleSet
from ....simcore.runs.folders import SetbackError
from ....simcore.runs.manifest import StoredPlayer
from ....simcore.usercode.plugins import Plugin
from ....strategies.learned.network import Network
from ....strategies.lineup import restored

_opening = threading.Lock()


def serialize(work: object) -> bytes:
    content = io.BytesIO()
    _Serializer(content).dump(work)
    return zlib.compress(content.getvalue(), 1)


@lru_cache(maxsize=8)
def deserialize(payload: bytes) -> Any:
    return pickle.loads(zlib.decompress(payload))


def serve(payload: bytes, games: range) -> bytes:
    """On a worker. The answer is bytes, so that the scheduler need not know this package.

    With no games, it only compiles.
    """
    try:
        with _opening:
            work = deserialize(payload)
        return pickle.dumps(timed(work, games) if games else (work.warm_up(), 0.0))
    except InputError as error:
        # Once others have compiled it, the fault is this worker's, such as a module that it lacks.
        kind = SetbackError if games else InputError
        return pickle.dumps(kind(f"On a worker: {error}"))
    except RunError as error:
        return pickle.dumps(error)


def open_answer(answer: bytes) -> tuple[Any, float]:
    opened: tuple[Any, float] | Exception = pickle.loads(answer)
    if isinstance(opened, Exception):
        raise opened
    return opened


class _Serializer(pickle.Pickler):
    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, Plugin):
            # As text, since the worker may run another operating system.
            return _plugin, (str(item.path), item.source, item.beside)
        if isinstance(item, type | Game | Network) or not is_dataclass(item):
            return NotImplemented
        given = {each.name: getattr(item, each.name) for each in fields(item) if each.init}
        if isinstance(item, Match):
            given["players"] = [_Seated(item.rules, player) for player in item.players]
        return _made, (type(item), given)


class _Seated:
    """Arrives as a `Player`."""

    def __init__(self, rules: RuleSet, player: Player) -> None:
        self._rules, self._player = rules, player

    def __reduce__(self) -> Any:
        player = self._player
        parts = StoredPlayer.of(player), player.plugin, player.learned, player.forbidden_card
        return _player, (self._rules, *parts)


def _plugin(path: str, source: str, beside: tuple[Plugin, ...]) -> Plugin:
    return Plugin(Path(path), source, beside)


def _player(
    rules: RuleSet,
    stored: StoredPlayer,
    plugin: Plugin | None,
    network: Network | None,
    forbidden: int,
) -> Player:
    return replace(restored(rules, stored, plugin, network), forbidden_card=forbidden)


def _made(kind: type, given: Mapping[str, Any]) -> Any:
    return kind(**given)
