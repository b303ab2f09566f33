"""The report on one run."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ....simcore.contract.outline import Section as SectionName
from ....simcore.errors import listed
from ....simcore.rules.values import Source
from ....simcore.runs.manifest import Manifest
from ....simcore.totals.ratios import AIMS
from ...formatting import counted, figure, points, shown, span, strategy_name, with_span
from ...reports.context import CAVEATS, assumed_warning, at_table, changes_made
from ...reports.document import Document, Point, Section, Statement, Table
from ...reports.house_rules import house_warnings
from ...statistics.balance import BalanceTest, fairness_family
from ...statistics.curves import groups_of, spread_by_round
from ...statistics.estimates import Estimates
from ...statistics.rows import Rows, metrics_of
from ...statistics.significance import TOLERANCE
from ..shared.fairness import fairness_cell, fairness_title
from ..shared.reasons.present import why_section
from ..shared.robustness.present import (
    ranking_sentence,
    robust_method,
    robustness_notes,
    unlike_the_rules,
    with_robustness,
)
from .analyse import RunResult, claim_of, request_of
from .curve_exhibits import curves
from .exhibits import declared, distributions, fairness, neighbours, outcomes
from .sentences import fairness_notes, overview, statement_of

_SECTION_TITLES: dict[SectionName, str] = {
    "outcome": "How games end",
    "fairness": "Is it fair?",
    "strategies": "Strategies",
    "roles": "Roles",
    "length": "Length",
    "course": "How a game unfolds",
    "cards": "Cards",
    "play": "What players do",
}
_MOST_ROWS_OF_A_KIND = 8


def present(result: RunResult) -> Document:
    run, estimates, manifest = result.run, result.estimates, result.run.manifest
    findings = [_statement(result, test) for test in result.balance.failed]
    notes, warnings = list(fairness_notes(result.balance, estimates)), _warnings(manifest)
    warnings = house_warnings([estimates], manifest.lineup) + warnings
    if checks := result.checks:
        notes += robustness_notes(checks.robustness)
        notes += [
            *unlike_the_rules(checks.robustness.card_sets, estimates),
            robust_method(checks.arms[0].games),
        ]
    wider = "Ranges in findings are wider than the table's, to allow for all that was checked."
    return Document(
        title=f"{manifest.outline.title}: balance report",
        subtitle=_subtitle(manifest),
        warnings=warnings,
        overview=overview(estimates),
        headlines=dict(_headlines(result)),
        findings=findings,
        notes=notes,
        briefs=[_brief(estimates)],
        asides=[wider] if findings else [],
        sections=partial(_sections, result),
        assumptions=_assumptions(result.balance.comparisons),
        rules=manifest.rules,
        command=replace(request_of(manifest), robust=bool(checks)).command_line(manifest.rules),
        footer=[f"Played in {manifest.play_seconds:.1f} s. Run folder: {run.folder}"],
        more_sheets=partial(_sheets, result),
        json={
            "games": run.games,
            "games_asked": manifest.games_asked,
            "decisions": run.totals.decisions,
            "play_seconds": manifest.play_seconds,
            "out": str(run.folder),
            "warnings": warnings,
            "metrics": partial(metrics_of, estimates),
            "findings": [vars(finding) for finding in findings],
            "notes": notes,
        },
    )


def sum_up(document: Document, tables: Sequence[RunResult]) -> Document:
    """Name the strategies of several tables, unless they differ from table to table."""
    lineup, *others = {
        listed(dict.fromkeys(strategy_name(each.label) for each in table.run.manifest.lineup))
        for table in tables
    }
    subtitle = document.subtitle if others else f"{document.subtitle} Players: {lineup}."
    return replace(document, subtitle=subtitle)


def _statement(result: RunResult, test: BalanceTest) -> Statement:
    statement = statement_of(test, result.estimates)
    if result.checks is None:
        return statement
    robustness, worst = result.checks.robustness, test.worst
    statement = with_robustness(
        robustness, statement, claim_of(test), result.run.manifest.rules.titles
    )
    # To stay above fair is not to stay the strongest, which is how such a finding is read.
    if test.grouping and (
        ranking := ranking_sentence(robustness, worst.subject, worst.direction == "higher")
    ):
        return replace(statement, text=f"{statement.text} {ranking}")
    return statement


def _headlines(result: RunResult) -> Iterator[tuple[str, Point]]:
    estimates, outline = result.estimates, result.estimates.outline
    yield "Games won", Point(with_span(estimates["win_rate"]))
    yield "Typical length", Point(counted(estimates["rounds.median"].value, outline.round_word))
    for test in result.balance.fairness:
        if test.references:
            yield fairness_title(test), fairness_cell(test)


def _brief(estimates: Estimates) -> Table:
    names = ["win_rate", *estimates.families["end"].metrics, "rounds.median"]
    for grouping in estimates.outline.groupings:
        family = fairness_family(estimates, grouping)
        if family and len(family.metrics) <= _MOST_ROWS_OF_A_KIND:
            names += family.metrics
    for aim in AIMS.values():
        by_seat, by_strategy = (
            estimates.families.get(f"{aim}.{by}") for by in ("seat", "strategy")
        )
        names += by_seat.metrics if by_seat else []
        names += by_strategy.metrics if by_strategy and by_strategy.metrics[1:] else []
    described = ((name, estimates.family_of(name), estimates[name]) for name in names)
    rows = [
        (estimates.title_of(name), figure(each.value, family), span(each, family))
        for name, family, each in described
    ]
    return Table(("", "Value", "95% interval"), rows)


def _sections(result: RunResult) -> list[Section]:
    estimates = result.estimates
    placed = [
        *outcomes(estimates),
        *fairness(estimates),
        *neighbours(result.references),
        *curves(estimates),
        *distributions(estimates),
        *declared(estimates),
    ]
    sections = [
        Section(title, [exhibit for section, exhibit in placed if section == name])
        for name, title in _SECTION_TITLES.items()
    ]
    if result.explanation:
        sections.insert(1, why_section(result.explanation, estimates.outline))
    return sections


def _sheets(result: RunResult) -> dict[str, Rows]:
    estimates = result.estimates
    outline, histograms = estimates.outline, estimates.totals.histograms
    return {
        "metrics": [
            {"metric": metric, **estimate._asdict(), "meaning": family.title}
            for metric, (family, estimate) in estimates.described.items()
        ],
        "curves": [
            {"curve": curve.name, "games": name, **row}
            for curve in outline.curves
            for name, group in groups_of(curve, outline).items()
            for row in spread_by_round(histograms[f"curve.{curve.name}"], group).to_dicts()
        ],
        "distributions": [
            {"of": name, "value": value, "games": games}
            for name in histograms
            if not name.startswith("curve.")
            for value, games in sorted(estimates.counts(name).items())
        ],
        "other set-ups": [
            {"topic": each.topic, "set-up": each.label, "games": each.run.games, "metric": metric}
            | estimate
            for each in result.references
            for metric, estimate in metrics_of(Estimates.of(each.run)).items()
            if metric.startswith("win_rate")
        ],
    }


def _subtitle(manifest: Manifest) -> str:
    rules = manifest.rules
    seats = Counter(player.label for player in manifest.lineup)
    table = listed(f"{count} {strategy_name(label)}" for label, count in seats.items())
    roles = f", always with {listed(manifest.roles)}" if manifest.roles else ""
    changes = changes_made(rules)
    # Such as the difficulty: a setting that the report compares with its neighbours.
    levels = dict.fromkeys(path for other in manifest.outline.companions for path in other.changes)
    level = "".join(
        f", with {rules.titles.phrase(f'{path}={shown(rules.values[path].value)}')}"
        for path in levels
        if path in rules.values and not any(each.startswith(path) for each in rules.changes)
    )
    mode = "" if rules.plugin and rules.mode == "standard" else f" of the {rules.mode} mode"
    if rules.plugin:
        changes = f" Rules from {rules.origin}.{changes}"
    elif rules.origin != rules.game:
        yours = sum(stored.source == Source.USER for stored in rules.values.values())
        changes = (
            f" Rules from {rules.origin}, with {counted(yours, 'value')} of your own.{changes}"
        )
    return (
        f"{counted(manifest.games_done, 'simulated game')}{mode} with "
        f"{counted(rules.players, 'player')} ({table}){roles}{level}{at_table(rules)}.{changes}"
    )


def _warnings(manifest: Manifest) -> list[str]:
    found = []
    if manifest.games_done < manifest.games_asked:
        found.append(
            f"This run was stopped: it covers {manifest.games_done:,} of the "
            f"{manifest.games_asked:,} games asked for. `tippingpoint resume` finishes it."
        )
    if (logged := manifest.games_logged) < manifest.games_done:
        kept = f"rows for only the first {logged:,} games" if logged else "no rows"
        found.append(
            f"These results cover all {manifest.games_done:,} games played, but the logs keep "
            f"{kept}."
        )
    return found + assumed_warning(manifest.rules, manifest.outline.stand_ins)


def _assumptions(tests: int) -> list[str]:
    return [
        *CAVEATS,
        f"A finding about fairness is more than {points(TOLERANCE)} from even. Every finding holds "
        f"after allowing for the {tests} things that were checked, so its interval is wider than "
        "the one in its chart.",
    ]
