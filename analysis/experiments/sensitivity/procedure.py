"""Playing each value's other settings: one value at a time, or all together."""

from collections.abc import Iterator
from dataclasses import replace

from ....simcore.errors import InputError, find
from ....simcore.rules.columns import Decimal
from ....simcore.rules.paths import split_path
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.values import Choice, Number
from ...reports.document import Document
from ...runner.arms import BASELINE, Arm
from ...runner.runner import Runner
from ...storage.experiment import Record
from ..shared.factors import Factor, around, read_factors, texts_of, values_in_play
from ..shared.procedure import Procedure
from ..shared.variants import match_with
from . import indices, indices_report, steps, steps_report
from .design import plan_design
from .indices import METHODS, Interactions
from .request import STEPS, SensitivityRequest
from .steps import Sensitivity


def play(request: SensitivityRequest, runner: Runner) -> Record:
    setup, texts = runner.setup, texts_of(request.vary)
    method, ranked = (
        find(request.method, [STEPS, *METHODS], "method"),
        setup.metrics(request.metrics),
    )
    parameters: dict[str, object] = {}
    if method == STEPS:
        if request.samples is not None:
            raise InputError("--samples is for --method morris and sobol.")
        factors = (
            read_factors(setup.rules, texts, 1, setup.match.players)
            if texts
            else list(_every_factor(setup.rules))
        )
        if not factors:
            raise InputError(
                f"{setup.rules.game.title} has no rule values to change. "
                "Declare some in its Rules class."
            )
        arms, count = _one_at_a_time(runner, factors, ranked), setup.game_count(request.games, 0.1)
    else:
        count = setup.game_count(request.games, 0.01, at_least=500)
        arms, parameters = plan_design(
            setup,
            method,
            read_factors(setup.rules, texts, 2, setup.match.players),
            request.samples,
            ranked,
        )
    runner.play(arms, count)
    settled = replace(request, vary=texts, method=method, games=count)
    return runner.finish(settled, method=method, metrics=ranked, **parameters)


def _every_factor(rules: RuleSet) -> Iterator[Factor]:
    """A choice that is no open ruling is tried only where we are unsure of it."""
    for path, sourced in values_in_play(rules).items():
        factor = around(path, sourced.value, sourced.declared, 1)
        if isinstance(sourced.declared, Choice) and not sourced.declared.ruling:
            is_card = split_path(path)[0][0].text in rules.game.decks
            factor = replace(
                factor, settings=sourced.plausible or [] if is_card else factor.settings
            )
        yield factor


def _one_at_a_time(runner: Runner, factors: list[Factor], metrics: list[str]) -> list[Arm]:
    baseline, arms = Arm(BASELINE, runner.setup.match, only=metrics), []
    for factor in factors:
        sourced = runner.setup.rules.values.get(factor.path)
        for setting in (each for each in factor.settings if each != factor.current):
            change = factor.change(setting)
            is_number = isinstance(factor.declared, Number | Decimal) and factor.current is not None
            tags = {
                "path": factor.name,
                "from": factor.current,
                "to": setting,
                "lower": is_number and float(setting or 0) < float(factor.current or 0),
                "source": sourced and sourced.source.value,
            }
            with runner.unless_forbidden(change.text):
                match = match_with(runner.setup, [change])
                arms.append(Arm(change.text, match, baseline, metrics, tags))
    runner.require(arms)
    return [baseline, *arms]


def analyse(record: Record) -> Sensitivity | Interactions:
    return (
        indices.analyse(record) if record.parameters["method"] in METHODS else steps.analyse(record)
    )


def present(result: Sensitivity | Interactions) -> Document:
    return (
        steps_report.present(result)
        if isinstance(result, Sensitivity)
        else indices_report.present(result)
    )


PROCEDURE = Procedure(SensitivityRequest, play, analyse, present)
