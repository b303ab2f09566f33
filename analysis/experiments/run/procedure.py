"""Playing a run into its folder: a new one, or one that is resumed."""

import logging
from contextlib import suppress
from pathlib import Path

from ....simcore.errors import InputError, RunError
from ....simcore.files import remove
from ....simcore.runs.folders import MANIFEST, SetbackError
from ....simcore.runs.manifest import USUAL_ROWS, Manifest, read_manifest
from ....simcore.runs.recording import describe_run
from ....simcore.runs.repair import repaired
from ....simcore.runs.run import Run
from ...reports.pages import remove_document
from ...runner.folders import games_in, remove_experiment
from ...runner.recording import record
from ...runner.request import GameCount, read_game_count
from ...runner.runner import Runner
from ...runner.setup import SetUp
from ...runner.unused import unused_options
from ...storage.experiment import is_experiment, is_finished_experiment, read_record
from ...storage.restoring import match_of
from ...storage.unused import save_unused
from ..shared.procedure import Procedure, play_part
from ..shared.robustness import procedure as robustness
from ..shared.robustness.analyse import ROBUST
from ..shared.robustness.procedure import NothingToTestError, RobustRequest
from .analyse import analyse, request_of
from .present import present, sum_up
from .references import MOST_REFERENCE_GAMES, play_reference_runs, remove_reference_runs
from .request import RunRequest
from .why import WHY

log = logging.getLogger(__name__)


def play(request: RunRequest, runner: Runner) -> Run:
    is_begun = runner.is_resumed and Path(request.out or "", MANIFEST).is_file()
    manifest = _reopened(request, runner) if is_begun else _begun(request, runner)
    match, folder = runner.setup.match, runner.folder
    try:
        if manifest.games_done < manifest.games_asked:
            record(match, manifest, folder, runner.executor, runner.monitor)
    except (InputError, RunError) as error:
        # Not even the first games can be played, so the folder is given up again.
        if not (runner.is_resumed or isinstance(error, SetbackError) or games_in(folder)):
            remove(folder / MANIFEST)
        raise
    run = Run(folder)
    save_unused(folder, unused_options(match, run.games, runner.executor))
    if manifest.robust:
        check = RobustRequest(
            match.rules,
            strategies=request_of(manifest).strategies,
            roles=match.roles,
            games=run.games,
            seed=match.seed,
            players=match.players,
            out=folder / ROBUST,
        )
        with suppress(NothingToTestError):
            play_part(robustness.PROCEDURE, check, runner)
    if runner.executor.is_remote:
        # Otherwise the report would play these on this machine alone.
        play_reference_runs(run, runner.executor, runner.monitor)
    return run


def _begun(request: RunRequest, runner: Runner) -> Manifest:
    setup = runner.setup
    count = setup.game_count(request.games, at_least=1)
    manifest = describe_run(setup.match, count, _rows_to_keep(request.rows, count), request.robust)
    return manifest.model_copy(update={"among": runner.among})


def _reopened(request: RunRequest, runner: Runner) -> Manifest:
    """Repair the run, and remove whatever the games to come will outdate."""
    assert request.out is not None
    match = match_of(read_manifest(Path(request.out)), Path(request.out))
    runner.setup = SetUp(match.rules, (), match.roles, match.seed, match.players)
    # Read again now that the folder is held, in case another process was still adding to it.
    before = read_manifest(folder := runner.folder)
    asked = _games_asked(before, request.games)
    robust = before.robust or is_experiment(folder / ROBUST)
    if (asked, robust) != (before.games_asked, before.robust):
        remove_document(folder)
        before = before.saved_in(folder, games_asked=asked, robust=robust)
    manifest = repaired(match, before, folder, runner.executor)
    if manifest.games_done < asked or not _has_whole_totals(folder / ROBUST):
        remove_document(folder)
        remove_document(folder / ROBUST)
        remove_experiment(folder / ROBUST, ["metrics"])
    if manifest.games_done < asked:
        remove(folder / WHY)
    if manifest.games_done < min(asked, MOST_REFERENCE_GAMES):
        remove_reference_runs(folder)
    return manifest


def _rows_to_keep(asked: int | float | str | None, games: int) -> int:
    if asked is not None:
        return read_game_count(asked, "--rows", fewest=0)
    if games > USUAL_ROWS:
        log.warning(
            "To spare the disk, the logs will hold the first %s games; --rows changes that. "
            "The results will cover every game.",
            f"{USUAL_ROWS:,}",
        )
    return USUAL_ROWS


def _games_asked(manifest: Manifest, games: GameCount) -> int:
    asked = manifest.games_asked if games is None else read_game_count(games)
    if asked < manifest.games_done:
        raise InputError(
            f"This run already holds {manifest.games_done:,} games, and --games is the number in "
            f"all. For {asked:,} more, give {manifest.games_done + asked}."
        )
    return asked


def _has_whole_totals(folder: Path) -> bool:
    """False only if the folder holds a finished experiment whose totals are damaged."""
    try:
        return not is_finished_experiment(folder) or bool(read_record(folder).arms)
    except InputError:
        return False


PROCEDURE = Procedure(
    RunRequest, play, analyse, present, read=Run, merges_findings=True, sum_up=sum_up
)
