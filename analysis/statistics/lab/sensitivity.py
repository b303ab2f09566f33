"""Which single changes move each metric most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ....simcore.errors import listed
from ....simcore.rules.values import Source
from ...experiments.lab.stored import Design
from ..findings import Finding
from ..wording import counted, first_few, shown
from .answer import Answer, metrics_of, saving_note
from .effects import Effect, method, signed, signed_span, the_rest
from .interactions import METHODS, interactions
from .measured import Measured

_MOST_FINDINGS_A_METRIC = 3
_MOST_ROWS_A_METRIC = 8
_MOST_NAMED = 6


@dataclass(kw_only=True)
class Ranking(Answer):
    """`ranked` has each metric's effects: those that matter first, then by size."""

    ranked: dict[str, list[Effect]]


def answer(design: Design, arms: Sequence[Measured]) -> Answer:
    if design.asked["method"] in METHODS:
        return interactions(design, arms)
    baseline, *changed = arms
    metrics = design.asked["metrics"]
    tests = len(metrics) * len(changed)
    ranked = {
        metric: sorted(
            (Effect(arm, metric, tests) for arm in changed),
            key=lambda effect: (effect.verdict != "matters", -effect.size),
        )
        for metric in metrics
    }
    paths = list(dict.fromkeys(arm.tags["path"] for arm in changed))
    felt = {arm.tags["path"] for arm in changed if arm.pairing.disturbed}
    every = [effect for effects in ranked.values() for effect in effects]
    moving = {effect.arm.tags["path"] for effect in every if effect.verdict == "matters"}
    notes = [note for effects in ranked.values() for note in the_rest(effects, "changes")]
    if idle := [path for path in paths if path not in felt | moving]:
        notes.append(f"Changed no game's ending, length or score: {first_few(idle, _MOST_NAMED)}.")
    rows = [
        {"variant": effect.arm.number}
        | {key: effect.arm.tags[key] for key in ("path", "from", "to", "source")}
        | effect.row()
        | {"games_changed": effect.arm.pairing.disturbed}
        for effect in every
    ]
    findings = [finding for effects in ranked.values() for finding in _findings(effects)]
    return Ranking(
        title="which rules matter",
        overview=f"Of {counted(len(paths), 'value')}, each changed alone, {len(moving)} clearly "
        f"{'moves' if len(moving) == 1 else 'move'} {listed(metrics, 'or')}.",
        findings=sorted(findings, key=lambda finding: -finding.size),
        notes=notes + saving_note(changed),
        method=[method(tests), "Values whose intervals overlap could rank the other way round."],
        brief=list(_brief(ranked)),
        tables={"effects": rows},
        json={"method": "steps", "baseline": {"metrics": metrics_of(baseline)}, "effects": rows},
        ranked=ranked,
    )


def by_path(effects: Sequence[Effect]) -> dict[str, list[Effect]]:
    grouped: dict[str, list[Effect]] = {}
    for effect in effects:
        grouped.setdefault(effect.arm.tags["path"], []).append(effect)
    return grouped


def _findings(effects: Sequence[Effect]) -> Iterator[Finding]:
    moved = by_path([effect for effect in effects if effect.verdict == "matters"])
    for largest, *_ in list(moved.values())[:_MOST_FINDINGS_A_METRIC]:
        tags = largest.arm.tags
        now = "" if tags["from"] is None else f"now {shown(tags['from'])}"
        now += ", which is our guess" * (tags["source"] == Source.ASSUMED)
        text = f"With {largest.arm.label}{now and f' ({now})'}. {largest.title}: {largest.told}."
        yield Finding(largest.metric, text, largest.size)


def _brief(ranked: dict[str, list[Effect]]) -> Iterator[list[str]]:
    yield ["Change", "Metric", "Effect", "Corrected interval"]
    for effects in ranked.values():
        for effect in effects[:_MOST_ROWS_A_METRIC]:
            if effect.verdict == "matters":
                family = effect.family
                change = signed(effect.plain.value, family) + " pts" * (family.kind == "rate")
                yield [effect.arm.label, effect.metric, change, signed_span(effect.widened, family)]
