"""The learned players of a run or an experiment, kept in its folder under their checksums."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from ...simcore.engine.match import Player
from ...simcore.errors import InputError
from ...simcore.files import remove_own, write_whole
from ...simcore.runs.manifest import StoredPlayer
from ...strategies.learned.network import SUFFIX, Network, read_network

_FOLDER = "players"


def kept_name(checksum: str) -> str:
    """From the folder of the run or experiment."""
    return f"{_FOLDER}/{checksum[:16]}{SUFFIX}"


def keep_players(folder: Path, players: Iterable[Player]) -> None:
    for checksum, learned in {each.checksum: each.learned for each in players}.items():
        if learned:
            (folder / _FOLDER).mkdir(exist_ok=True)
            write_whole(folder / kept_name(checksum), learned.content)


def kept_network(folder: Path, player: StoredPlayer) -> Network | None:
    if not player.learned:
        return None
    path = folder / kept_name(player.learned)
    try:
        network = read_network(path)
        if hashlib.sha256(network.content).hexdigest() != player.learned:
            raise InputError(f"{path} is not the file that was written there.")
    except InputError as error:
        raise InputError(
            f"{error} It holds the player {player.label!r}. The report still works; to play these "
            "games again, put that file back."
        ) from None
    return network


def remove_players(folder: Path) -> None:
    remove_own(folder / _FOLDER, rf"[0-9a-f]{{16}}\{SUFFIX}")
