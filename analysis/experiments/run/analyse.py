"""What a run shows: its estimates, and whether its table is in balance."""

from dataclasses import dataclass

from ....simcore.rules.book import TABLE
from ....simcore.runs.manifest import USUAL_ROWS, Manifest
from ....simcore.runs.run import Run
from ...statistics.balance import Balance, BalanceTest, over
from ...statistics.differences import negated
from ...statistics.estimates import Estimates
from ...statistics.intervals import Estimate
from ...statistics.measured import Measured
from ...storage.experiment import is_experiment, read_record
from ...storage.restoring import as_named
from ..shared.reasons.stored import Explanation
from ..shared.robustness import procedure as robustness
from ..shared.robustness.analyse import ROBUST, Claim
from ..shared.robustness.procedure import Checks
from .references import ReferenceRun, reference_runs
from .request import RunRequest
from .why import kept_explanation


@dataclass(frozen=True)
class RunResult:
    """A run with its estimates and the tests of its balance.

    `checks` are there if the run was played with `--robust`.
    """

    run: Run
    estimates: Estimates
    balance: Balance
    checks: Checks | None
    references: list[ReferenceRun]
    explanation: Explanation | None


def analyse(run: Run) -> RunResult:
    estimates, checked = Estimates.of(run), run.folder / ROBUST
    checks = robustness.analyse(read_record(checked)) if is_experiment(checked) else None
    balance = Balance(estimates, run.manifest.among)
    return RunResult(run, estimates, balance, checks, reference_runs(run), kept_explanation(run))


def claim_of(test: BalanceTest) -> Claim:
    """That the worst label of a failed test lies the same way again."""
    worst = test.worst

    def excess(arm: Measured) -> Estimate:
        offset = over(arm, worst.subject, test.level)
        return offset if worst.direction == "higher" else negated(offset)

    return Claim(worst.subject, excess, worst.tolerance)


def request_of(manifest: Manifest) -> RunRequest:
    return RunRequest(
        manifest.rules.origin,
        strategies=[player.typed for player in as_named(manifest.lineup)],
        roles=manifest.roles,
        players=manifest.rules.players,
        tables=manifest.rules.book.get(TABLE, ()),
        games=manifest.games_done,
        seed=manifest.seed,
        rows=None if manifest.rows == USUAL_ROWS else manifest.rows,
    )
