"""A mode's chapters on what happens at the table: endings, fairness and the course of a game."""

from collections.abc import Iterator, Sequence
from functools import partial

import polars as pl

from ....simcore.contract.outline import Curve, Family, Grouping
from ...charts.bars import bar_chart
from ...charts.panels import Panel, endings_chart, medians_chart, panel_chart
from ...formatting import capitalised, counted, figure, percent, span
from ...reports.document import Exhibit, Table, estimate_table, slug
from ...statistics.balance import fair_share, fairness_family
from ...statistics.curves import spread_by_round
from ...statistics.intervals import Estimate
from ...statistics.measured import Measured
from ..run.curve_exhibits import curves
from ..run.exhibits import declared, distributions
from .evidence import Evidence
from .problems import Problem
from .scorecard import quantile

_MOST_BARS_IN_PANELS = 21
_VISIBLE = 0.002
# A median is drawn while at least this share of the games are still going.
_STILL_GOING = 0.1


def players(count: int) -> str:
    return counted(count, "player")


def at_count(evidence: Evidence, count: int, exhibit: Exhibit) -> Exhibit:
    """Says under a chart of one player count which that is."""
    if len(evidence.tables) > 1:
        exhibit.note = f"With {players(count)}. {exhibit.note}".strip()
    return exhibit


def across_counts(evidence: Evidence, metric: str) -> Exhibit:
    """The chart of a metric that has no labels, with a bar for each player count."""
    found = {players(n): table.at(metric) for n, table in evidence.tables.items()}
    found = {label: each for label, each in found.items() if each.is_defined}
    first = next(table for table in evidence.tables.values() if metric in table.described)
    is_wins = metric == "win_rate"
    family = first.family_of(metric).model_copy(
        update={
            "title": "How often the game is won" if is_wins else first.title_of(metric),
            "axis": f"{first.outline.win_text}: share of games"
            if is_wins
            else first.title_of(metric),
        }
    )
    table, draw = estimate_table("", found, family), partial(bar_chart, family, found)
    return Exhibit(slug(metric), family.title, table, draw, metrics=[metric])


def endings_intro(redrawn: Sequence[Measured]) -> Iterator[str]:
    """`redrawn` is one table under other stand-in values, by rising win rate."""
    if redrawn:
        lowest, middle, highest = (
            percent(redrawn[place]["win_rate"].value, 0) for place in (0, len(redrawn) // 2, -1)
        )
        yield (
            f"With {len(redrawn)} other plausible sets of stand-in values and "
            f"{players(redrawn[0].players)}, the game is won anywhere from {lowest} to {highest} "
            f"of the time, and {middle} with a middling set."
        )


def endings(evidence: Evidence) -> Iterator[Exhibit]:
    tables = evidence.tables
    stalled, *own = evidence.outline.endings
    seen = [
        ending
        for ending in (*own, stalled)
        if any(table.at(f"end.{ending.name}").value > 0 for table in tables.values())
    ]
    drawn = [
        ending
        for ending in seen
        if any(table[f"end.{ending.name}"].value >= _VISIBLE for table in tables.values())
    ]
    if len(drawn) > 1:
        shares = {
            players(count): {ending: table[f"end.{ending.name}"].value for ending in drawn}
            for count, table in tables.items()
        }
        rows = [
            (f"{players(count)}: {ending.label}", *_cells(table, f"end.{ending.name}"))
            for count, table in tables.items()
            for ending in seen
        ]
        title, metrics = "How games end", [f"end.{ending.name}" for ending in seen]
        table = Table(("", "Share of games", "95% interval"), rows)
        yield Exhibit("endings", title, table, partial(endings_chart, title, shares), "", metrics)
    if len({length for table in tables.values() for length in table.counts("rounds")}) > 1:
        yield from _lengths(evidence)


def _lengths(evidence: Evidence) -> Iterator[Exhibit]:
    tables = evidence.tables
    lengths = (each for section, each in distributions(evidence.usual) if section == "length")
    yield at_count(evidence, evidence.usual.players, next(lengths))
    if len(tables) > 1:
        word = evidence.outline.round_word
        rows = [
            (
                players(count),
                str(quantile(rounds, 0.5)),
                f"{quantile(rounds, 0.05)} to {quantile(rounds, 0.95)}",
            )
            for count, table in tables.items()
            if (rounds := table.counts("rounds"))
        ]
        table = Table(("", "Typical game", "9 games in 10"), rows)
        yield Exhibit("lengths", f"Length in {word}s, by player count", table)


def _cells(table: Measured, metric: str) -> tuple[str, str]:
    family, estimate = table.described[metric]
    return figure(estimate.value, family), span(estimate, family)


def fair_panel(table: Measured, family: Family) -> Panel:
    """Seats keep their order, and anything else is ranked."""
    shares = {k: each for k, each in table.by_label(family.name).items() if each.is_defined}
    if family.name.endswith(".seat"):
        shares = {f"Seat {label}": each for label, each in shares.items()}
    else:
        shares = dict(sorted(shares.items(), key=lambda row: -row[1].value))
    return Panel(shares, ("fair" if table.outline.competitive else "average", fair_share(table)))


def panel_exhibit(name: str, title: str, axis: str, panels: dict[str, Panel]) -> Exhibit:
    rows: dict[str, Estimate] = {
        f"{heading}: {label}": each
        for heading, panel in panels.items()
        for label, each in panel.shares.items()
    }
    table = estimate_table("", rows, Family(name=name, title=title))
    return Exhibit(name, title, table, partial(panel_chart, title, axis, panels))


def wins_axis(table: Measured, family: Family) -> str:
    if not table.outline.competitive:
        return "Share of games won"
    wins = table.outline.of_credit("wins")
    is_seat = family.name.endswith(".seat")
    return (
        f"Share of {wins}" if is_seat else f"One such player's share of the {wins} in their games"
    )


def fairness_exhibits(evidence: Evidence, problems: Sequence[Problem]) -> Iterator[Exhibit]:
    groupings = {g.name: g for table in evidence.tables.values() for g in table.outline.groupings}
    for grouping in groupings.values():
        worst = [each.players for each in problems if each.topic == grouping.name]
        yield from _by(evidence, grouping, [*worst, evidence.usual.players])


def _by(evidence: Evidence, grouping: Grouping, chosen: Sequence[int]) -> Iterator[Exhibit]:
    """Where every player count would make too many bars, only those `chosen` are drawn."""
    tables = evidence.tables
    families = {n: f for n, table in tables.items() if (f := fairness_family(table, grouping))}
    panels = {players(n): fair_panel(tables[n], family) for n, family in families.items()}
    if not (panels := {heading: panel for heading, panel in panels.items() if panel.shares}):
        return
    count, family = next(iter(families.items()))
    wins = tables[count].outline.of_credit("wins") if tables[count].outline.competitive else "wins"
    words = (
        slug(grouping.name),
        f"{capitalised(wins)} by {grouping.title}",
        wins_axis(tables[count], family),
    )
    exhibit = panel_exhibit(*words, panels)
    if sum(len(panel.shares) for panel in panels.values()) > _MOST_BARS_IN_PANELS:
        few = {name: panels[name] for name in map(players, chosen) if name in panels}
        if not 0 < sum(len(panel.shares) for panel in few.values()) <= _MOST_BARS_IN_PANELS:
            few = dict([next(iter((few or panels).items()))])
        exhibit.draw = panel_exhibit(*words, few).draw
        if len(few) < len(panels):
            exhibit.note = "The other player counts are under The numbers. "
    if grouping.name == "role":
        exhibit.note += "This also reflects how well the computer plays each one."
    exhibit.metrics = [metric for family in families.values() for metric in family.metrics]
    yield exhibit


def course(evidence: Evidence) -> Iterator[Exhibit]:
    """The first curve, across the player counts too; and one more, of the players if possible."""
    fans = {exhibit.name: exhibit for _, exhibit in curves(evidence.usual)}
    first, rest = evidence.outline.curves[:1], evidence.outline.curves[1:]
    second = sorted(rest, key=lambda curve: not curve.per_seat)[:1]
    for place, curve in enumerate([*first, *second]):
        if fan := fans.get(slug(f"curve {curve.name}")):
            yield at_count(evidence, evidence.usual.players, fan)
        if not place and len(evidence.tables) > 1:
            yield _medians(evidence, curve)


def _medians(evidence: Evidence, curve: Curve) -> Exhibit:
    word, spreads, lines = evidence.outline.round_word, {}, set(curve.lines)
    for count, table in evidence.tables.items():
        for same in (each for each in table.outline.curves if each.name == curve.name):
            spread = spread_by_round(table.totals.histograms[f"curve.{curve.name}"])
            is_common = pl.col("count") >= _STILL_GOING * pl.col("count").max()
            spreads[players(count)] = spread.filter(is_common)
            lines.intersection_update(same.lines)
    rows = [
        (f"{label}: {word} {number}", str(median))
        for label, spread in spreads.items()
        for number, median in spread.select("round", "median").iter_rows()
    ]
    title = f"{curve.title} in a typical game, by player count"
    shared = curve.model_copy(
        update={"lines": tuple(each for each in curve.lines if each in lines)}
    )
    return Exhibit(
        slug(f"medians {curve.name}"),
        title,
        Table(("", "Median"), rows),
        partial(medians_chart, title, shared, word, spreads),
        f"Of the games still going. A line stops when under {percent(_STILL_GOING, 0)} are.",
    )


def for_alarm(evidence: Evidence, problem: Problem) -> Exhibit:
    """The chart of a measure that the game declares, which is drawn only for a finding."""
    table = evidence.tables[problem.players]
    if table.family_of(problem.metric).labels is not None:
        for _, exhibit in declared(table):
            if problem.metric in exhibit.metrics:
                return at_count(evidence, problem.players, exhibit)
    return across_counts(evidence, problem.metric)
