"""The chapter on the suggested tweak."""

from collections.abc import Iterator, Sequence
from functools import partial

from ....simcore.errors import listed
from ....strategies.heuristic import DEFAULT
from ...charts.effects import effect_chart
from ...charts.panels import Panel
from ...formatting import A_SHARE, capitalised, change_with_span, code, counted, figure
from ...reports.document import Exhibit, Section, Table
from ...statistics.balance import fair_share
from ...statistics.differences import negated
from ...statistics.effects import headline_metrics
from ...statistics.significance import TOLERANCE
from ...storage.experiment import Design
from ...storage.restoring import as_named
from ..compare.request import CompareRequest
from .chapters import TWEAK
from .problem_sentences import heading
from .problems import Problem
from .table_chapters import fair_panel, panel_exhibit, players, wins_axis
from .tweak import TestedTweak
from .tweak_sentences import (
    side_effects,
    tweak_changes,
    tweak_effect,
    tweak_in_words,
    tweak_measure,
)

_SIDES = "Before", "After"
_MOST_BARS = 8
_HEADINGS = {"win_rate": "Games won", "rounds.mean": "Mean length", "seat_gap": "Seat gap"}


def tweak_section(
    design: Design, tweaks: Sequence[TestedTweak], target: Problem | None, name_mode: bool
) -> Section:
    tweak, options = tweaks[0], [each for each in tweaks if each.is_suggested]
    stored, refused = tweak.stored, [each for each in tweaks if each.result == "harms"]
    aim = (
        f'The largest finding that a rule could mend is "{heading(target, name_mode)}". '
        if target
        else ""
    )
    search = f"{aim}We tried {counted(stored.tried, 'small change')}"
    harmful = [_options("tweak-harms", "Changes that do other harm", refused)] if refused else []
    if not tweak.sides:
        return Section("No tweak was found", [], TWEAK, [aim + tweak_effect(tweak)])
    if refused and not options:
        intro = [f"{search}. Those that were shown to ease it do other harm, so we suggest none."]
        return Section("No tweak was found", harmful, TWEAK, intro)
    if not options:
        intro = [
            f"{search}, and none was shown to help. The most promising was to change "
            f"{tweak_in_words(tweak)}.",
            f"{tweak_effect(tweak)} A larger change may be "
            "needed, or more games to see a small gain.",
        ]
        return Section("No tweak was found", [], TWEAK, intro)
    meanings: dict[str, list[str]] = {}
    for path, title, old, new in tweak_changes(tweak):
        meanings.setdefault(tweak.evidence.meaning(path), []).append(f"{title} from {old} to {new}")
    count = players(stored.probe.players)
    intro = [
        f"{search}. This one did most for it while disturbing least:",
        *(f"Change {listed(moves)}. ({meaning})" for meaning, moves in meanings.items()),
        tweak_effect(tweak),
        f"It was chosen for the {stored.probe.mode} mode with {count}, and the computer players "
        "were not retrained for it. What else it does:",
    ]
    exhibits = [*_before_and_after(tweak), _by_count(tweak)]
    if others := options[1:]:
        exhibits.append(_options("tweak-options", "Other options", others))
    return Section(
        "A tested tweak",
        exhibits + harmful,
        TWEAK,
        intro,
        side_effects(tweak),
        _command(design, tweak),
    )


def _options(name: str, title: str, tweaks: Sequence[TestedTweak]) -> Exhibit:
    rows = [
        (
            f"{capitalised(tweak_in_words(each))} ({code(each.stored.change)})",
            f"{capitalised(each.result)}. {tweak_effect(each)}"
            if each.is_suggested
            else tweak_effect(each),
            " ".join(side_effects(each)),
        )
        for each in tweaks
    ]
    return Exhibit(
        name, title, Table(("Change", "What it does", "What it costs"), rows, prose=True)
    )


def _before_and_after(tweak: TestedTweak) -> Iterator[Exhibit]:
    probe, name = tweak.stored.probe, "tweak-effect"
    sides, before = dict(zip(_SIDES, tweak.sides, strict=True)), tweak.sides[0]
    title = f"Before and after the tweak, with {players(probe.players)}"
    if probe.family:
        family = before.families[probe.family]
        panels = {side: _extremes(fair_panel(arm, family)) for side, arm in sides.items()}
        exhibit = panel_exhibit(name, title, wins_axis(before, family), panels)
        if len(family.metrics) > _MOST_BARS:
            exhibit.note = f"The {_MOST_BARS // 2} highest and the {_MOST_BARS // 2} lowest."
        yield exhibit
    elif probe.is_paired:
        bars = [(side, negated(arm.difference(probe.metric))) for side, arm in sides.items()]
        table = Table(
            ("", "Worth in percentage points (95% interval)"),
            [(s, change_with_span(e)) for s, e in bars],
        )
        axis = f"{capitalised(tweak_measure(tweak))}, in percentage points, with 95% intervals"
        band = (-TOLERANCE, TOLERANCE), "too small to count as a finding"
        yield Exhibit(name, title, table, partial(effect_chart, title, axis, A_SHARE, bars, *band))
    else:
        line = ("fair", fair_share(before)) if probe.level is None else ("the aim", probe.level)
        panel = Panel({side: arm.at(probe.metric) for side, arm in sides.items()}, line)
        yield panel_exhibit(name, title, capitalised(tweak_measure(tweak)), {"Fresh games": panel})


def _extremes(panel: Panel) -> Panel:
    rows, half = list(panel.shares.items()), _MOST_BARS // 2
    return panel if len(rows) <= _MOST_BARS else Panel(dict(rows[:half] + rows[-half:]), panel.line)


def _by_count(tweak: TestedTweak) -> Exhibit:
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
    if tweak.evidence.outline.competitive:
        note += " The seat gap is the best seat's share of wins less the worst's."
    if len(rows) < len(tweak.evidence.tables):
        note += " Other player counts play as before."
    table = Table(("", *(_HEADINGS[metric] for metric in metrics)), rows, prose=True)
    return Exhibit("tweak-counts", "Each player count, before → after", table, note=note)


def _command(design: Design, tweak: TestedTweak) -> str:
    stored, probe = tweak.stored, tweak.stored.probe
    seated = [player.typed for player in as_named(design.lineups[0])]
    request = CompareRequest(
        design.rules.origin,
        stored.change,
        strategies=probe.strategies or ([] if seated == [DEFAULT] else seated),
        roles=design.roles,
        games=tweak.sides[0].games,
        seed=stored.seed,
    )
    return request.command_line(
        design.rules.model_copy(update={"mode": probe.mode, "players": probe.players})
    )
