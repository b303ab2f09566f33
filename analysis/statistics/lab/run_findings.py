"""A run's findings, marked with how far they carry if it was played with `--robust`."""

from ....simcore.runs.run import Run
from ...experiments.lab.experiment import Experiment
from ...experiments.lab.stored import is_experiment
from ..estimates import Estimates
from ..findings import TOLERANCE, Finding, Verdicts, alarms_of, fairness_family, judge
from ..intervals import ALPHA, Estimate
from .differences import bounded_difference, negated
from .measured import Measured
from .robust import FOLDER, Claim, Robustness, robust_method


def is_robust(run: Run) -> bool:
    return is_experiment(run.folder / FOLDER)


def judge_run(run: Run) -> Verdicts:
    estimates = Estimates.of(run)
    verdicts = judge(estimates)
    if is_robust(run):
        retrial = Experiment(run.folder / FOLDER)
        robustness = Robustness(retrial.design, retrial.arms)
        verdicts.findings[:] = [
            robustness.marked(finding, _claim(estimates, finding)) for finding in verdicts.findings
        ]
        verdicts.doubts.extend([*robustness.notes, robust_method(retrial.arms[0].games)])
    return verdicts


def _claim(estimates: Estimates, finding: Finding) -> Claim:
    metric = finding.metric
    family, (value, _, _) = estimates.described[metric]
    outline, level = estimates.outline, None
    if any(family is fairness_family(estimates, grouping) for grouping in outline.groupings):
        level = 1 / estimates.players if outline.competitive else None
        tolerance = TOLERANCE
    else:
        sounded = (
            alarm.level
            for alarmed, _, alarm in alarms_of(estimates)
            if alarmed is family and (value > alarm.level) == (alarm.side == "above")
        )
        level, tolerance = next(sounded), 0.0
    is_above = value > (estimates["win_rate"].value if level is None else level)

    def excess(arm: Measured) -> Estimate:
        if level is None:
            over = bounded_difference(arm.at(metric, ALPHA / 2), arm.at("win_rate", ALPHA / 2))
        else:
            over = bounded_difference(arm.at(metric), Estimate(level, level, level))
        return over if is_above else negated(over)

    return Claim(excess, tolerance)
