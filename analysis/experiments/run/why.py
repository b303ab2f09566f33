"""What a run's report needs for its "Why" section. It is played once, and kept in the folder."""

import logging
from contextlib import suppress

from ....simcore.engine.executor import Executor
from ....simcore.errors import InputError, RunError
from ....simcore.files import write_whole
from ....simcore.runs.folders import writing_to
from ....simcore.runs.manifest import read_versioned
from ....simcore.runs.run import Run
from ...storage.restoring import match_of
from ..shared.reasons.explaining import brief_explanation
from ..shared.reasons.stored import FORMAT, Explanation

log = logging.getLogger(__name__)
WHY = "why.json"


def kept_explanation(run: Run) -> Explanation | None:
    """The stored explanation, unless it is missing or damaged, or the run has grown since."""
    with suppress(InputError):
        kept = read_versioned(run.folder / WHY, Explanation, "explanation", FORMAT)
        if kept.held == run.games:
            return kept
    return None


def keep_explanation(run: Run, executor: Executor) -> None:
    if kept_explanation(run):
        return
    try:
        if found := brief_explanation(match_of(run.manifest, run.folder), run.games, executor):
            with writing_to(run.folder):
                write_whole(run.folder / WHY, found.model_dump_json().encode())
    except (InputError, RunError) as error:
        log.warning('The report leaves out its "Why" section. %s', error)
