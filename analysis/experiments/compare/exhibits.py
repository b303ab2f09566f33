"""The charts and tables of a comparison."""

from collections.abc import Iterator, Sequence
from functools import partial

import polars as pl

from ....simcore.rules.titles import Titles
from ...charts.effects import effect_chart, in_units
from ...charts.fan import fan_chart
from ...formatting import code
from ...reports.document import FEWEST_GAMES, Exhibit, Table, slug
from ...reports.effects import effect_table
from ...statistics.balance import fairness_family
from ...statistics.curves import spread_by_round
from ...statistics.effects import SHARE_TOLERANCE, Effect
from .analyse import Compared
from .changes import every_change

_SIDES = "Before", "After"
# A few stalled games would otherwise squeeze all the others into a corner.
_SMALLEST_SHARE = 0.01
_MOST_ROWS = 12
_MOST_CURVES = 2


def variant_exhibits(variant: Compared, titles: Titles) -> Iterator[Exhibit]:
    arm, effects = variant.arm, variant.effects
    baseline, name = arm.reference, f"variant-{arm.number}"
    if changes := every_change(variant, titles):
        listing = [(each.text, each.path and code(each.path)) for each in changes]
        table = Table(("Change", "Its path"), listing, prose=True)
        yield Exhibit(f"{name}-values", "Every change", table)
    outcomes = [effects[metric] for metric in ("win_rate", *baseline.families["end"].metrics)]
    yield from _shares(f"{name}-endings", "Change in how games end", outcomes)
    yield from _curves(variant)
    for grouping in baseline.outline.groupings:
        family = fairness_family(baseline, grouping)
        if family and len(family.metrics) <= _MOST_ROWS:
            title = f"Change in wins by {grouping.title}"
            shares = [effects[metric] for metric in family.metrics]
            yield from _shares(f"{name}-by-{slug(grouping.name)}", title, shares)
    singles = [e for e in effects.values() if e.family.labels is None and e.unadjusted.is_defined]
    yield Exhibit(f"{name}-numbers", "The game in numbers", effect_table(singles))
    if variant.examples:
        labels = {ending.name: ending.label for ending in arm.outline.endings}
        rows = [(str(e["game"]), labels[e["before"]], labels[e["after"]]) for e in variant.examples]
        replay = f"tippingpoint replay DIR {rows[0][0]} --variant {baseline.number}"
        yield Exhibit(
            f"{name}-games",
            "Games with another ending or other winners",
            Table(("Game", *_SIDES), rows, prose=True),
            note=f"To see one under both rule sets, type {code(replay)}, and then the same with "
            f"{code(f'--variant {arm.number}')}. DIR is this report's folder.",
        )


def _shares(name: str, title: str, effects: Sequence[Effect]) -> Iterator[Exhibit]:
    if effects := [effect for effect in effects if effect.unadjusted.is_defined]:
        family = effects[0].family
        rows = [
            (effect.arm.reference.label_of(effect.metric) or effect.title, effect.unadjusted)
            for effect in effects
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
