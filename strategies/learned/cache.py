"""Finished trainings, kept beside the compiled code so that each is done only once."""

import hashlib
import logging
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from contextvars import ContextVar
from functools import partial
from pathlib import Path

from ...simcore.compiled import cache
from ...simcore.compiled.fingerprint import checksum_of, fingerprint
from ...simcore.engine.executor import in_chunks
from ...simcore.errors import InputError
from ...simcore.files import write_whole
from ...simcore.runs.manifest import StoredPlayer
from ...simcore.version import package_version
from .network import SUFFIX, Network, read_network
from .training import Training

log = logging.getLogger(__name__)

_MOST_KEPT = 500
Report = Callable[[int, int, float], None]
# For a training that begins while a line-up is read, where no caller can pass a `report`.
USUAL_REPORT: ContextVar[Report | None] = ContextVar("report", default=None)


def taught(
    trainings: Sequence[Training],
    threads: int = 1,
    report: Report | None = None,
) -> list[Network]:
    """What each training comes to. Those that are not in the cache are done side by side.

    `report` is told which of those has got how far, and of how many. It is called in their threads.
    """
    paths = [cache.folder() / "players" / f"{_key(each)}{SUFFIX}" for each in trainings]
    found = {path: network for path in paths if (network := _kept(path))}
    missing = {path: each for path, each in zip(paths, trainings, strict=True) if path not in found}
    work = list(missing.values())
    for training in work:
        training.warm_up()
    if missing and not report:
        log.info("Teaching a player these rules (first use only)...")
        report = USUAL_REPORT.get()

    def finish(places: range) -> Network:
        training, place = work[places.start], places.start
        return (
            training.finished(partial(report, place, len(work))) if report else training.finished()
        )

    with closing(in_chunks(finish, range(len(work)), threads, chunk_size=1)) as networks:
        for path, network in zip(missing, networks, strict=True):
            found[path] = network
            _keep(path, network)
    return [found[path] for path in paths]


def _key(training: Training) -> str:
    rules, game = training.rules, training.rules.game
    code = [*filter(None, vars(game.kernels).values()), *game.strategies[:1]]
    parts = (
        (
            package_version(),
            [checksum_of(each) for each in sorted(Path(__file__).parent.glob("*.py"))],
        ),
        (game.name, game.meanings, game.objective, list(map(fingerprint, code))),
        (rules.mode, rules.players, rules.signature, rules.card_ids),
        [StoredPlayer.of(each) for each in (training.guide, *training.rivals)],
        (float(training.effort), training.seed, training.start and training.start.content),
    )
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:40]


def _kept(path: Path) -> Network | None:
    with suppress(InputError):
        network = read_network(path)
        with suppress(OSError):
            path.touch()
        return network
    return None


def _keep(path: Path, network: Network) -> None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, network.content)
        kept = sorted(path.parent.glob(f"*{SUFFIX}"), key=lambda each: each.stat().st_mtime)
        for old in kept[:-_MOST_KEPT]:
            old.unlink()
