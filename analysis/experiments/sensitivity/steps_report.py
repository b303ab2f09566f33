"""The report on single changes, with a tornado chart for each metric."""

from collections.abc import Iterator, Sequence
from functools import partial

from ....simcore.errors import listed
from ....simcore.rules.titles import Titles, value_in_words
from ....simcore.rules.values import Source
from ...charts.effects import in_units, tornado_chart
from ...formatting import capitalised, code, counted, first_few, signed, signed_span
from ...reports.document import Document, Exhibit, Section, Statement, Table, headed
from ...reports.effects import effect_method, saving_note, stall_caution, the_rest, told
from ...statistics.effects import Effect
from ...statistics.rows import metrics_of
from .steps import Sensitivity, by_path

_MOST_FINDINGS_A_METRIC = 3
_MOST_ROWS_A_METRIC = 8
_MOST_NAMED = 6
_MOST_VALUES = 14
_MOST_SETTINGS = 4
_MOST_ROWS = 60


def present(sensitivity: Sensitivity) -> Document:
    baseline, changed, ranked = sensitivity.baseline, sensitivity.changed, sensitivity.ranked
    titles, tests = sensitivity.titles, len(ranked) * len(changed)
    paths = list(dict.fromkeys(arm.tags["path"] for arm in changed))
    felt = {arm.tags["path"] for arm in changed if arm.pairing.disturbed}
    every = [effect for effects in ranked.values() for effect in effects]
    moving = {effect.arm.tags["path"] for effect in every if effect.verdict == "matters"}
    notes = [note for effects in ranked.values() for note in the_rest(effects, "changes")]
    if idle := [f"the {titles.of(path)}" for path in paths if path not in felt | moving]:
        notes.append(f"Changed no game's ending, length or score: {first_few(idle, _MOST_NAMED)}.")
    rows = [
        {"variant": effect.arm.number}
        | {key: effect.arm.tags[key] for key in ("path", "from", "to", "source")}
        | effect.row()
        | {"games_changed": effect.arm.pairing.disturbed}
        for effect in every
    ]
    findings = [finding for effects in ranked.values() for finding in _findings(effects, titles)]
    metrics = (f'"{baseline.title_of(metric)}"' for metric in ranked)
    return Document(
        title="which rules matter",
        overview=f"Of {counted(len(paths), 'value')}, each changed alone, {len(moving)} clearly "
        f"{'moves' if len(moving) == 1 else 'move'} {listed(metrics, 'or')}.",
        findings=sorted(findings, key=lambda finding: -finding.size),
        notes=notes + saving_note(changed),
        assumptions=[
            effect_method(tests),
            "Values whose intervals overlap could rank the other way round.",
        ],
        briefs=[headed(_brief(ranked, titles))],
        tables={"effects": rows},
        json={"method": "steps", "baseline": {"metrics": metrics_of(baseline)}, "effects": rows},
        sections=partial(_sections, ranked, titles),
    )


def _findings(effects: Sequence[Effect], titles: Titles) -> Iterator[Statement]:
    moved = by_path([effect for effect in effects if effect.verdict == "matters"])
    for largest, *_ in list(moved.values())[:_MOST_FINDINGS_A_METRIC]:
        tags = largest.arm.tags
        now = "" if tags["from"] is None else f"now {value_in_words(tags['from'])}"
        if tags["source"] == Source.ASSUMED:
            now += ", which is our guess"
        change = f"{titles.phrase(largest.arm.label)}{now and f' ({now})'}"
        text = f'With {change}, "{largest.title}" goes {told(largest)}.{stall_caution(largest)}'
        yield Statement(largest.metric, text, largest.size)


def _brief(ranked: dict[str, list[Effect]], titles: Titles) -> Iterator[list[str]]:
    yield ["Change", "What it moves", "Effect", "Corrected interval"]
    for effects in ranked.values():
        for effect in effects[:_MOST_ROWS_A_METRIC]:
            if effect.verdict == "matters":
                family = effect.family
                change = signed(effect.unadjusted.value, family) + (
                    " pts" if family.kind == "rate" else ""
                )
                yield [
                    titles.caption(effect.arm.label),
                    effect.title,
                    change,
                    signed_span(effect.adjusted, family),
                ]


def _sections(ranked: dict[str, list[Effect]], titles: Titles) -> list[Section]:
    each = enumerate(ranked.values(), start=1)
    return [
        Section(
            "What moves each number",
            [e for place, effects in each for e in _tornado(place, effects, titles)],
        )
    ]


def _tornado(place: int, effects: Sequence[Effect], titles: Titles) -> Iterator[Exhibit]:
    if not (effects := [effect for effect in effects if effect.unadjusted.is_defined]):
        return
    family, title = effects[0].family, f"{effects[0].title}: what moves it most"
    values = {
        capitalised(titles.of(path)): [
            (each.arm.tags["lower"], (value_in_words(each.arm.tags["to"]), each.adjusted))
            for each in sorted(settings[:_MOST_SETTINGS], key=lambda effect: effect.arm.number)
        ]
        for path, settings in list(by_path(effects).items())[:_MOST_VALUES]
    }
    rows = [
        (
            f"{titles.caption(e.arm.label)} {code(e.arm.tags['path'])}",
            signed(e.unadjusted.value, family),
            signed_span(e.adjusted, family),
            e.verdict,
        )
        for e in effects[:_MOST_ROWS]
    ]
    axis = f"{in_units('Change', family)}, with corrected 95% intervals"
    yield Exhibit(
        f"tornado-{place}",
        title,
        Table(("Change", "Effect", "Corrected interval", "Verdict"), rows),
        partial(tornado_chart, title, axis, family, values),
        "The setting tried is on the right. A bar whose line crosses zero may be only luck. "
        "Every value is in effects.csv.",
    )
