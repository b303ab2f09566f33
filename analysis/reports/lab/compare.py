"""The charts and tables of a comparison."""

from collections.abc import Iterator, Sequence
from functools import partial

import polars as pl

from ...charts.fan import fan_chart
from ...charts.lab.effects import effect_chart, in_units
from ...statistics.curves import spread_by_round
from ...statistics.findings import fairness_family
from ...statistics.lab.adapted import ADAPTED_CAUTION, Adapted, in_points
from ...statistics.lab.compare import Compared, Comparison, cells
from ...statistics.lab.effects import SHARE_TOLERANCE, Effect
from ...statistics.wording import shown
from ..document import Exhibit, Section, Table
from ..exhibits import FEWEST_GAMES, slug

_SIDES = "Before", "After"
# A few stalled games would otherwise squeeze all the others into a corner.
_SMALLEST_SHARE = 0.01
_MOST_ROWS = 12
_MOST_CURVES = 2


def sections(comparison: Comparison) -> list[Section]:
    return [
        Section(f"Variant {variant.arm.number}: {variant.arm.label}", list(_exhibits(variant)))
        for variant in comparison.variants
    ] + [
        Section(f"Variant {each.arm.number}, after players adapt", list(_adapted(each)))
        for each in comparison.adapted
    ]


def _adapted(adapted: Adapted) -> Iterator[Exhibit]:
    name, title = f"variant-{adapted.arm.number}-adapted", "Change with and without retraining"
    sides = "as they are", "first training", "second training"
    shown_metrics = [
        metric
        for metric in adapted.main
        if any(each.row()["before"] or each.row()["after"] for each in adapted.all_three(metric))
    ]
    named = [
        (f"{effect.title}: {side}", effect)
        for metric in shown_metrics
        for side, effect in zip(sides, adapted.all_three(metric), strict=True)
    ]
    # The chart is of the headline that moves most, either way.
    drawn = max(map(adapted.all_three, adapted.main), key=lambda three: max(e.size for e in three))
    draw = partial(
        effect_chart,
        f"{drawn[0].title}: {title.lower()}",
        f"{in_units('Change', drawn[0].family)}, with 95% intervals",
        drawn[0].family,
        [(side.capitalize(), effect.plain) for side, effect in zip(sides, drawn, strict=True)],
        (-drawn[0].tolerance, drawn[0].tolerance),
        "too small to count as a finding",
    )
    table = effect_table([effect for _, effect in named], [label for label, _ in named])
    yield Exhibit(name, title, table, draw, ADAPTED_CAUTION)
    rows = [
        (f"Training {row['training']} under {row['label']}: {row['strategy']}", in_points(row))
        for row in adapted.lessons
    ]
    columns = "What was learnt", "Gain (95% interval)"
    yield Exhibit(f"{name}-players", "The adapted players", Table(columns, rows))


def _exhibits(variant: Compared) -> Iterator[Exhibit]:
    arm, effects = variant.arm, variant.effects
    baseline, name = arm.reference, f"variant-{arm.number}"
    outcomes = [effects[metric] for metric in ("win_rate", *baseline.families["end"].metrics)]
    yield from _shares(f"{name}-endings", "Change in how games end", outcomes)
    yield from _curves(variant)
    for grouping in baseline.outline.groupings:
        family = fairness_family(baseline, grouping)
        if family and len(family.metrics) <= _MOST_ROWS:
            title = f"Change in wins by {grouping.title}"
            shares = [effects[metric] for metric in family.metrics]
            yield from _shares(f"{name}-by-{slug(grouping.name)}", title, shares)
    singles = [e for e in effects.values() if e.family.labels is None and e.plain.is_defined]
    yield Exhibit(f"{name}-numbers", "The game in numbers", effect_table(singles))
    if differs := arm.tags["differs"]:
        rows = [(path, shown(before), shown(after)) for path, (before, after) in differs.items()]
        yield Exhibit(f"{name}-values", "What was changed", Table(("Path", *_SIDES), rows))
    if variant.examples:
        rows = [(str(each["game"]), each["before"], each["after"]) for each in variant.examples]
        yield Exhibit(
            f"{name}-games",
            "Games with another ending or other winners",
            Table(("Game", *_SIDES), rows),
            note=f"To see one under both rule sets: tippingpoint replay DIR {rows[0][0]} "
            f"--variant 0, then --variant {arm.number}. DIR is this report's folder.",
        )


def effect_table(effects: Sequence[Effect], titles: Sequence[str] = ()) -> Table:
    titles = titles or [effect.title for effect in effects]
    rows = ((title, *cells(effect)) for title, effect in zip(titles, effects, strict=True))
    return Table(
        ("", "Before → after", "Change (95% interval)"),
        [(title, f"{old} → {new}", f"{change} ({span})") for title, old, new, change, span in rows],
    )


def _shares(name: str, title: str, effects: Sequence[Effect]) -> Iterator[Exhibit]:
    if effects := [effect for effect in effects if effect.plain.is_defined]:
        family = effects[0].family
        rows = [
            (effect.title.partition(": ")[2] or effect.title, effect.plain) for effect in effects
        ]
        axis = f"{in_units('Change', family)}, with 95% intervals"
        band = (-SHARE_TOLERANCE, SHARE_TOLERANCE), "too small to count as a finding"
        draw = partial(effect_chart, title, axis, family, rows, *band)
        yield Exhibit(name, title, effect_table(effects), draw)


def _curves(variant: Compared) -> Iterator[Exhibit]:
    arm, word = variant.arm, variant.arm.outline.round_word
    shared = [
        curve
        for curve in arm.outline.curves
        if not curve.per_seat and f"curve.{curve.name}" in arm.reference.totals.histograms
    ]
    fewest = min(max(FEWEST_GAMES, _SMALLEST_SHARE * arm.games), arm.games / 2)
    for curve in shared[:_MOST_CURVES]:
        fans = {
            name: spread_by_round(each.totals.histograms[f"curve.{curve.name}"]).filter(
                pl.col("count") >= fewest
            )
            for name, each in (("Before", arm.reference), ("After", arm))
        }
        counts = pl.concat(fans.values()).group_by("round").agg(pl.col("count").sum()).sort("round")
        going = {round_: count / (2 * arm.games) for round_, count in counts.iter_rows()}
        rows = [
            (
                f"{row['round']}: {name}",
                f"{row['count']:,}",
                f"{row['mean']:.1f}",
                str(row["median"]),
            )
            for name, fan in fans.items()
            for row in fan.iter_rows(named=True)
        ]
        title = f"{curve.title}, before and after"
        yield Exhibit(
            slug(f"variant {arm.number} curve {curve.name}"),
            title,
            Table((word.capitalize(), "Games", "Mean", "Median"), rows),
            partial(fan_chart, title, curve, word, fans, going),
            f"Bands show how games differ, not an error. Later {word}s describe only the longer "
            "games. The marked levels are the variant's.",
        )
