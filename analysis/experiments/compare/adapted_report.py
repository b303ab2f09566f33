"""The words, tables and chart for what a variant does once the players have adapted."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from ....simcore.errors import listed
from ...charts.effects import effect_chart, in_units
from ...formatting import A_SHARE, change_with_span, code, signed, strategy_name
from ...reports.document import Exhibit, Statement, Table
from ...reports.effects import effect_table
from ...statistics.intervals import Estimate
from ...statistics.rows import Rows, metrics_of
from ..shared.training.habit_sentences import change_in_words, unit_of
from .adapted import RETRAINED, Adapted

_WEIGHTS_CAUTION = (
    "The adapted changes come from two separate trainings. Their intervals cover the luck of the "
    "games but not the luck of training: the gap between the two gives a rough idea of that."
)
_WEIGHTS_METHOD = (
    "To adapt, each strategy was trained under each rule set against the untrained table (or as a "
    "team), and all its seats then took the new weights if those did better on fresh games. That "
    "is one round of adapting; players who went on answering each other might end up elsewhere. "
    "An adapted change is a finding only if it is one after both trainings, and is well beyond "
    "what the two differ by under one rule set."
)
_LEARNED_CAUTION = (
    "The adapted changes are the average of three separate trainings, and their intervals include "
    "the luck of training."
)
_LEARNED_METHOD = (
    "To adapt, three players each taught themselves the current rules by self-play, and each then "
    "practised equally long under every rule set. Each played every seat, on deals of its own. The "
    "interval is Student's over the three, and never narrower than the luck of the games allows."
)


def adapted_caution(adapted: Adapted) -> str:
    return _LEARNED_CAUTION if adapted.is_learned else _WEIGHTS_CAUTION


def adapted_method(adapted: Adapted) -> str:
    return _LEARNED_METHOD if adapted.is_learned else _WEIGHTS_METHOD


def adapted_findings(adapted: Adapted) -> list[Statement]:
    return [
        Statement(
            m,
            f"After players adapt: {adapted.unadapted[m].title}: {_before_and_after(adapted, m)}.",
            adapted.size(m),
        )
        for m in adapted.findings
    ]


def gain_in_words(lesson: Mapping[str, Any]) -> str:
    if not lesson["adopted"]:
        return "nothing"
    gain = Estimate(lesson["gain"], lesson["low"], lesson["high"])
    return change_in_words(gain, A_SHARE.model_copy(update={"kind": lesson["kind"]}))


def adapted_cell(adapted: Adapted, metric: str) -> str:
    if adapted.is_learned:
        return change_with_span(adapted.pooled(metric), adapted.unadapted[metric].family)
    return ", ".join(signed(each.unadjusted.value, each.family) for each in adapted.effects[metric])


def _before_and_after(adapted: Adapted, metric: str) -> str:
    unadapted, *trained = (
        signed(e.unadjusted.value, e.family) for e in adapted.with_unadapted(metric)
    )
    family = adapted.unadapted[metric].family
    after = f"{listed(trained)}{unit_of(family)} in two trainings"
    if adapted.is_learned:
        after = f"{change_in_words(adapted.pooled(metric), family)} with learned players"
    return f"{after}, against {unadapted} without adapting"


def adapted_notes(adapted: Adapted) -> Iterator[str]:
    if adapted.arm.identical:
        return
    if not any(row["adopted"] for row in adapted.lessons):
        yield "Training found nothing better under either rule set, so nobody adapted."
        return
    for metric in adapted.main:
        verdicts = [effect.verdict for effect in adapted.with_unadapted(metric)]
        if "matters" in verdicts and adapted.verdict(metric) != "matters":
            is_small = adapted.verdict(metric) == "small"
            fate = "the change fades" if is_small else "no change is confirmed"
            title = adapted.unadapted[metric].title
            yield f"After players adapt, {fate}: {title}: {_before_and_after(adapted, metric)}."
    before, after = (
        listed(gain_in_words(row) for row in adapted.lessons if row["variant"] == number)
        for number in (0, adapted.arm.number)
    )
    who = "Training"
    if adapted.is_learned:
        usual = strategy_name(adapted.arms[0].tags["lessons"][0]["start"])
        who = f"Over {usual}, the learned players"
    yield f"{who} gained {before} under the current rules, and {after} under the variant."
    own = [row for row in adapted.lessons if row["variant"] == adapted.arm.number]
    if adapted.is_learned and not any(row["low"] > 0 for row in own):
        yield (
            "Under the variant, no learned player clearly beat the players that it started from. "
            "They may have kept the same habits, so it proves little if a finding holds with them. "
            "A larger `--effort` gives them more practice."
        )


def adapted_tables(adapted: Adapted) -> dict[str, Rows]:
    which = {"variant": adapted.arm.number, "label": adapted.arm.label}
    return {
        "adapted_differences": [
            which | {"training": training} | effect.row() | {"both": adapted.verdict(metric)}
            for metric, effects in adapted.effects.items()
            for training, effect in enumerate(effects, start=1)
        ],
        # The baseline's players are listed once, with the first variant.
        "adapted_players": [r for r in adapted.lessons if r["variant"] or adapted.arm.number == 1],
    }


def adapted_json(adapted: Adapted) -> dict[str, Any]:
    return {
        "findings": [vars(finding) for finding in adapted_findings(adapted)],
        "players": adapted.lessons,
        "differences": {m: adapted.pooled(m)._asdict() for m in adapted.unadapted},
        "trainings": [
            {
                "baseline": {"metrics": metrics_of(arm.reference)},
                "metrics": metrics_of(arm),
                "differences": {m: arm.difference(m)._asdict() for m in adapted.unadapted},
            }
            for arm in adapted.arms
        ],
    }


def adapted_exhibits(adapted: Adapted, variant_name: str) -> Iterator[Exhibit]:
    name, title = f"variant-{adapted.arm.number}-adapted", "Change with and without retraining"
    sides = "as they are", *(f"training {arm.tags[RETRAINED]}" for arm in adapted.arms)
    shown_metrics = [
        metric
        for metric in adapted.main
        if any(
            each.row()["before"] or each.row()["after"] for each in adapted.with_unadapted(metric)
        )
    ]
    named = [
        (f"{effect.title}: {side}", effect)
        for metric in shown_metrics
        for side, effect in zip(sides, adapted.with_unadapted(metric), strict=True)
    ]
    # The chart is of the headline that moves most, either way.
    drawn = max(
        map(adapted.with_unadapted, adapted.main), key=lambda three: max(e.size for e in three)
    )
    bars = [(side.capitalize(), each.unadjusted) for side, each in zip(sides, drawn, strict=True)]
    if adapted.is_learned:
        bars.append(("All trainings", adapted.pooled(drawn[0].metric)))
    draw = partial(
        effect_chart,
        f"{drawn[0].title}: {title.lower()}",
        f"{in_units('Change', drawn[0].family)}, with 95% intervals",
        drawn[0].family,
        bars,
        (-drawn[0].tolerance, drawn[0].tolerance),
        "too small to count as a finding",
    )
    table = effect_table([effect for _, effect in named], [label for label, _ in named])
    yield Exhibit(name, title, table, draw, adapted_caution(adapted))
    rows = [
        (
            f"Training {row['training']} under {variant_name if row['variant'] else row['label']}: "
            f"{code(row['strategy'])}",
            gain_in_words(row),
        )
        for row in adapted.lessons
    ]
    columns = "What was learnt", "Gain (95% interval)"
    yield Exhibit(f"{name}-players", "The adapted players", Table(columns, rows))
