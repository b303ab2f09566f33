"""The totals that an unfinished experiment has so far, a file for each group of arms."""

import gzip
import hashlib
import json
import logging
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from ...simcore.engine.stopping import uninterrupted
from ...simcore.errors import RunError
from ...simcore.files import write_whole
from ...simcore.runs.checkpoints import Checkpoints
from ..statistics.arm_totals import ArmTotals
from .arms import Arm
from .dispatch import Group

log = logging.getLogger(__name__)


class OtherPlayersError(RunError):
    """Not yet an InputError, which a search would take for one setting that cannot be played."""


@dataclass(eq=False)
class GroupTotals:
    """A group's totals over its first games, of the `games` that it is to play."""

    number: int
    group: Group
    games: int
    totals: list[ArmTotals]

    @property
    def left(self) -> range:
        return range(self.totals[0].own.games, self.games)


class Checkpoint:
    """Groups are numbered in the order in which they are asked for."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._count = folder, 0
        self._unsaved: set[GroupTotals] = set()
        self._checkpoints = Checkpoints()
        self.seconds = 0.0

    def totals_for(self, group: Group, games: int) -> GroupTotals:
        entry = GroupTotals(self._count, group, games, [ArmTotals() for _ in group.arms])
        self._count += 1
        if stored := self._read(entry):
            if stored["set_up"] != _set_up_of(entry):
                log.warning("%s was played another way, so it is played again.", self._path(entry))
                return entry
            _refuse_other_players(stored["players"], _players_of(entry))
            entry.totals = [ArmTotals.from_json(each) for each in stored["totals"]]
            self.seconds = max(self.seconds, stored["seconds"])
        return entry

    def add(self, entry: GroupTotals, more: Sequence[ArmTotals], seconds: float) -> None:
        with uninterrupted():
            for totals, added in zip(entry.totals, more, strict=True):
                totals.add(added)
            self._unsaved.add(entry)
            self.seconds += seconds
        if self._checkpoints.is_due:
            self.save()

    def save(self) -> None:
        for entry in self._unsaved:
            stored = {
                "set_up": _set_up_of(entry),
                "players": _players_of(entry),
                "seconds": self.seconds,
                "totals": [each.as_json() for each in entry.totals],
            }
            write_whole(self._path(entry), gzip.compress(json.dumps(stored).encode(), 1))
        self._unsaved = set()
        self._checkpoints.passed()

    def _path(self, entry: GroupTotals) -> Path:
        return self._folder / f"{entry.number:06}.json.gz"

    def _read(self, entry: GroupTotals) -> Any:
        try:
            return json.loads(gzip.decompress(self._path(entry).read_bytes()))
        except FileNotFoundError:
            return None
        except (OSError, EOFError, ValueError, zlib.error):
            log.warning("%s is damaged, so its games are played again.", self._path(entry))
            return None


def _set_up_of(entry: GroupTotals) -> str:
    """A checksum of all that decides an entry's totals, apart from how its players choose."""
    return _checksum([entry.games, *map(_set_up_of_arm, entry.group.arms)])


def _set_up_of_arm(arm: Arm) -> object:
    match = arm.match
    return (
        arm.label,
        arm.against and arm.against.label,
        hashlib.sha256(match.rules.signature).digest(),
        match.rules.game.behaviour,
        [(each.label, each.spec, each.forbidden_card) for each in match.players],
        [getattr(match, f.name) for f in fields(match) if f.name not in ("rules", "players")],
        [ratio.family.metrics for ratio in arm.ratios],
        [curve.name for curve in match.rules.readings.curves],
    )


def _players_of(entry: GroupTotals) -> dict[str, str]:
    found: dict[str, list[object]] = {}
    for each in (player for arm in entry.group.arms for player in arm.match.players):
        who = each.base, each.plugin and each.plugin.sha256, each.behaviour, each.settings
        found.setdefault(each.spec, []).append((who, each.checksum) if each.learned else who)
    return {spec: _checksum(players) for spec, players in found.items()}


def _checksum(plain: object) -> str:
    return hashlib.sha256(repr(plain).encode()).hexdigest()


def _refuse_other_players(before: dict[str, str], now: dict[str, str]) -> None:
    if changed := [spec for spec in now if before.get(spec) != now[spec]]:
        raise OtherPlayersError(
            f"The strategy {changed[0]!r} has changed since this experiment began, so its games "
            "would now go differently. Restore its file or the version of tippingpoint that it "
            "came with, or start the experiment again."
        )
