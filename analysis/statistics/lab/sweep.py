"""How each metric moves across a range of settings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ...experiments.lab.stored import Design
from ..findings import Finding
from ..intervals import ALPHA
from ..wording import UNDEFINED, counted, figure, span
from .answer import Answer, columns, metrics_of, saving_note
from .effects import Effect, method, the_rest
from .measured import Measured

_MOST_ROWS_PRINTED = 40


@dataclass(kw_only=True)
class Swept(Answer):
    """Each of `dials` has a `name`, its `settings` and the `current` one."""

    dials: list[dict[str, Any]]
    metrics: list[str]
    baseline: Measured
    cells: Sequence[Measured]


def answer(design: Design, arms: Sequence[Measured]) -> Swept:
    baseline, *cells = arms
    dials, metrics = design.asked["dials"], design.asked["metrics"]
    names, tests = [dial["name"] for dial in dials], len(metrics) * len(cells)
    findings, notes = [], list[str]()
    for metric in metrics:
        effects = [Effect(cell, metric, tests) for cell in cells]
        if moved := [effect for effect in effects if effect.verdict == "matters"]:
            findings.append(_finding(moved, effects))
        else:
            notes += the_rest([e for e in effects if not e.arm.identical], "other settings")
    rows = [
        {
            "variant": cell.number,
            **dict(zip(names, cell.tags["settings"], strict=True)),
            "metric": metric,
            **estimate._asdict(),
            **columns("difference", cell.difference(metric)),
        }
        for cell in cells
        for metric, (_, estimate) in cell.described.items()
    ]
    points = [
        {
            "variant": cell.number,
            "label": cell.label,
            "settings": dict(zip(names, cell.tags["settings"], strict=True)),
            "metrics": metrics_of(cell),
        }
        for cell in cells
    ]
    skipped = f", and the rules forbid {len(design.skipped)} more" * bool(design.skipped)
    return Swept(
        title="across a range",
        overview=f"{counted(len(cells), 'setting')} of {' and '.join(names)} played{skipped}.",
        findings=sorted(findings, key=lambda finding: -finding.size),
        notes=notes + saving_note(cells),
        method=[method(tests), "Each setting is compared with the current rules."],
        brief=list(_brief(baseline, cells, metrics)),
        tables={"sweep": rows},
        json={"baseline": {"metrics": metrics_of(baseline)}, "points": points},
        dials=dials,
        metrics=metrics,
        baseline=baseline,
        cells=cells,
    )


def _finding(moved: Sequence[Effect], effects: Sequence[Effect]) -> Finding:
    first = moved[0]
    metric, family = first.metric, first.family
    defined = [effect.arm for effect in effects if effect.arm.at(metric).is_defined]
    ranked = sorted(defined, key=lambda arm: arm[metric].value)
    ends = [
        f"{figure(arm[metric].value, family)} "
        f"({span(arm.at(metric, ALPHA / first.tests), family)}) with {arm.label}"
        for arm in dict.fromkeys((ranked[0], ranked[-1]))
    ]
    now = figure(first.arm.reference[metric].value, family)
    text = f"{first.title}: {'from ' * (len(ends) > 1)}{' to '.join(ends)}. It is now {now}."
    return Finding(metric, text, max(effect.size for effect in moved))


def with_interval(arm: Measured, metric: str) -> str:
    if not arm.at(metric).is_defined:
        return UNDEFINED
    family, estimate = arm.described[metric]
    return f"{figure(estimate.value, family)} ({span(estimate, family)})"


def _brief(
    baseline: Measured, cells: Sequence[Measured], metrics: Sequence[str]
) -> Iterator[list[str]]:
    yield ["Setting", *(f"{metric} (95% interval)" for metric in metrics)]
    for arm in [baseline, *cells[:_MOST_ROWS_PRINTED]]:
        yield [arm.label, *(with_interval(arm, metric) for metric in metrics)]
    if len(cells) > _MOST_ROWS_PRINTED:
        yield [f"{len(cells) - _MOST_ROWS_PRINTED} more in sweep.csv"]
