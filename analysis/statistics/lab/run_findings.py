"""A run's findings, marked with how far they carry if it was played with `--robust`."""

from dataclasses import replace

from ....simcore.runs.run import Run
from ...experiments.lab.experiment import Experiment
from ...experiments.lab.stored import is_experiment
from ..estimates import Estimates
from ..findings import TOLERANCE, Finding, Verdicts, alarms_of, judge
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
        verdicts.findings[:] = [_marked(each, estimates, robustness) for each in verdicts.findings]
        verdicts.doubts.extend([*robustness.notes, *robustness.unlike(estimates)])
        verdicts.doubts.append(robust_method(retrial.arms[0].games))
    return verdicts


def alarm_level(estimates: Estimates, metric: str) -> float | None:
    """The level that a finding on `metric` lies beyond, or None for one about fairness."""
    family, (value, _, _) = estimates.described[metric]
    sounded = (
        alarm.level
        for alarmed, _, alarm in alarms_of(estimates)
        if alarmed is family and (value > alarm.level) == (alarm.side == "above")
    )
    return next(sounded, None)


def over(arm: Measured, metric: str, level: float | None, alpha: float = ALPHA) -> Estimate:
    """How far `metric` is above `level`, or else above what is fair."""
    if level is None and not arm.outline.competitive:
        return bounded_difference(arm.at(metric, alpha / 2), arm.at("win_rate", alpha / 2))
    level = 1 / arm.players if level is None else level
    return bounded_difference(arm.at(metric, alpha), Estimate(level, level, level))


def _marked(finding: Finding, estimates: Estimates, robustness: Robustness) -> Finding:
    metric, level = finding.metric, alarm_level(estimates, finding.metric)
    is_above = estimates[metric].value > (fair_share(estimates) if level is None else level)

    def excess(arm: Measured) -> Estimate:
        return over(arm, metric, level) if is_above else negated(over(arm, metric, level))

    marked = robustness.marked(finding, Claim(excess, TOLERANCE if level is None else 0.0))
    # To stay above fair is not to stay the strongest, which is how such a finding is read.
    if level is None and (ranking := robustness.ranking(metric, is_above)):
        return replace(marked, text=f"{marked.text} {ranking}")
    return marked


def fair_share(estimates: Estimates) -> float:
    """In a co-operative game, the average."""
    return 1 / estimates.players if estimates.outline.competitive else estimates["win_rate"].value
