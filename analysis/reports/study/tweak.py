"""The chapter on the suggested tweak."""

import shlex
from collections.abc import Iterator
from functools import partial

from ....simcore.errors import listed
from ...charts.lab.effects import effect_chart
from ...charts.study import Panel
from ...experiments.lab.stored import Design
from ...statistics.findings import TOLERANCE
from ...statistics.lab.cards import SHARE, with_span
from ...statistics.lab.differences import negated
from ...statistics.lab.effects import headline_metrics
from ...statistics.lab.run_findings import fair_share
from ...statistics.study.answer import TWEAK
from ...statistics.study.problems import Problem
from ...statistics.study.tweak import Tested
from ...statistics.wording import capitalised, counted, figure
from ..document import Exhibit, Section, Table
from .chapters import fair_panel, panel_exhibit, players, wins_axis

_SIDES = "Before", "After"
_MOST_BARS = 8
_HEADINGS = {"win_rate": "Games won", "rounds.mean": "Mean length", "seat_gap": "Seat gap"}


def tweak_section(
    design: Design, tweak: Tested, mended: Problem | None, name_mode: bool
) -> Section:
    stored, works = tweak.stored, tweak.result != "none"
    aim = (
        f'The largest finding that a rule could mend is "{mended.heading(name_mode)}". '
        if mended
        else ""
    )
    search = f"{aim}We tried {counted(stored.tried, 'small change')}"
    if not tweak.sides:
        return Section("No tweak was found", [], TWEAK, [aim + tweak.effect])
    if not works:
        intro = [
            f"{search}, and none was shown to help. The most promising was {stored.change}.",
            f"{tweak.effect} A larger change may be needed, or more games to see a small gain.",
        ]
        return Section("No tweak was found", [], TWEAK, intro)
    meanings: dict[str, list[str]] = {}
    for path, old, new in tweak.changes:
        meanings.setdefault(tweak.evidence.meaning(path), []).append(f"{path} from {old} to {new}")
    count = players(stored.probe.players)
    intro = [
        f"{search}. This one did most for it while disturbing least:",
        *(f"Change {listed(moves)}. ({meaning})" for meaning, moves in meanings.items()),
        tweak.effect,
        f"It was chosen for the {stored.probe.mode} mode with {count}, and the computer players "
        "were not retrained for it. What else it does:",
    ]
    exhibits = [*_before_and_after(tweak), _by_count(tweak)]
    return Section(
        "A tested tweak", exhibits, TWEAK, intro, tweak.side_effects, _command(design, tweak)
    )


def _before_and_after(tweak: Tested) -> Iterator[Exhibit]:
    probe, name = tweak.stored.probe, "tweak-effect"
    sides, before = dict(zip(_SIDES, tweak.sides, strict=True)), tweak.sides[0]
    title = f"Before and after the tweak, with {players(probe.players)}"
    if probe.is_gone_from(sides["After"]):
        return
    if probe.family:
        family = before.families[probe.family]
        panels = {side: _extremes(fair_panel(arm, family)) for side, arm in sides.items()}
        exhibit = panel_exhibit(name, title, wins_axis(before, family), panels)
        if len(family.metrics) > _MOST_BARS:
            exhibit.note = f"The {_MOST_BARS // 2} highest and the {_MOST_BARS // 2} lowest."
        yield exhibit
    elif probe.is_paired:
        bars = [(side, negated(arm.difference(probe.metric))) for side, arm in sides.items()]
        table = Table(("", "Worth in points (95% interval)"), [(s, with_span(e)) for s, e in bars])
        axis = f"{capitalised(tweak.measure)}, in points, with 95% intervals"
        band = (-TOLERANCE, TOLERANCE), "too small to count as a finding"
        yield Exhibit(name, title, table, partial(effect_chart, title, axis, SHARE, bars, *band))
    else:
        line = ("fair", fair_share(before)) if probe.level is None else ("the aim", probe.level)
        panel = Panel({side: arm.at(probe.metric) for side, arm in sides.items()}, line)
        yield panel_exhibit(name, title, capitalised(tweak.measure), {"Fresh games": panel})


def _extremes(panel: Panel) -> Panel:
    rows, half = list(panel.shares.items()), _MOST_BARS // 2
    return panel if len(rows) <= _MOST_BARS else Panel(dict(rows[:half] + rows[-half:]), panel.line)


def _by_count(tweak: Tested) -> Exhibit:
    metrics = headline_metrics(tweak.evidence.outline)
    rows = [
        (
            players(count),
            *(
                " → ".join(
                    figure(side[m].value, side.family_of(m)) for side in (arm.reference, arm)
                )
                for m in metrics
            ),
        )
        for count, arm in tweak.tables.items()
    ]
    note = f"Length is in {tweak.evidence.outline.round_word}s."
    note += " The seat gap is the best seat's share of wins less the worst's." * (len(metrics) > 2)
    note += " Other player counts play as before." * (len(rows) < len(tweak.evidence.tables))
    table = Table(("", *(_HEADINGS[metric] for metric in metrics)), rows, prose=True)
    return Exhibit("tweak-counts", "Each player count, before → after", table, note=note)


def _command(design: Design, tweak: Tested) -> str:
    stored, given = tweak.stored, shlex.split(design.command_line)
    probe, pairs = stored.probe, zip(given[3::2], given[4::2], strict=True)
    kept = [
        pair for pair in pairs if pair[0] in ("--role", "--set", *["-s"] * (not probe.strategies))
    ]
    kept += [("-s", strategy) for strategy in probe.strategies]
    words = ["tippingpoint", "compare", given[2], "--mode", probe.mode, "-p", str(probe.players)]
    words += [word for pair in kept for word in pair]
    words += ["--try", stored.change, "-n", str(tweak.sides[0].games), "--seed", str(stored.seed)]
    return shlex.join(words)
