"""The report on a comparison."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ....simcore.errors import listed
from ...formatting import first_few, percent, signed
from ...reports.document import Document, Point, Section, Statement
from ...reports.effects import effect_cells, effect_method, saving_note, told
from ...statistics.effects import Effect, headline_metrics
from ...statistics.measured import typical_saving
from ...statistics.rows import Rows, metrics_of
from ..shared.fairness import fairness_cell, fairness_title
from ..shared.robustness.analyse import same_way
from ..shared.robustness.present import (
    robust_method,
    robustness_notes,
    unlike_the_rules,
    with_learners,
    with_robustness,
)
from .adapted_report import (
    adapted_caution,
    adapted_cell,
    adapted_exhibits,
    adapted_findings,
    adapted_json,
    adapted_method,
    adapted_notes,
    adapted_tables,
)
from .analyse import Compared, Comparison, least_precise
from .changes import MOST_IN_BRIEF, every_change, is_untried
from .exhibits import variant_exhibits
from .grid import anchor, grid, grid_metrics, quoted, sentence, verdict_badge

_MOST_NAMED = 3


def present(comparison: Comparison) -> Document:
    variants, scorecard = comparison.variants, grid(comparison)
    adapted = [variant.adapted for variant in variants if variant.adapted]
    tried = [each for each in variants if not each.arm.identical and not is_untried(each.arm)]
    findings, points, notes = list[Statement](), list[Point](), list[str]()
    methods = [effect_method(variants[0].effects["win_rate"].tests)]
    methods += saving_note(variant.arm for variant in variants)
    if any(map(comparison.previous, variants)):
        notes.append("Each column is measured against the one to its left.")
    notes += _more_games(tried, grid_metrics(variants))
    if robustness := variants[0].robustness:
        notes += robustness_notes(robustness)
        notes += unlike_the_rules(robustness.card_sets, variants[0].arm.reference)
        methods.append(robust_method(comparison.check_games))
    for variant in tried:
        name = variant.name if len(variants) > 1 else ""
        after = adapted_findings(variant.adapted) if variant.adapted else []
        found = _statements(comparison, variant, variant.findings) + after
        findings += [replace(each, text=_with(name, each.text)) for each in found]
        untold = _statements(comparison, variant, _untold(variant, variants)) + after
        points += [Point(_with(name, each.text), metric=each.metric) for each in untold]
        notes += [_with(name, note) for note in _notes(variant, comparison.precision)]
    if adapted:
        notes.append(adapted_caution(adapted[0]))
        methods.append(adapted_method(adapted[0]))
    elif tried and not (robustness and robustness.learned):
        notes.append(
            "These players did not adapt to the change, so an effect may be only their habit. "
            "To check with players who learn each rule set, compare again with `--retrain`."
        )
    return Document(
        title="what the change does" if len(variants) == 1 else "what the changes do",
        scorecard=scorecard,
        overview_leads=True,
        overview="\n".join(sentence(comparison, each) for each in variants),
        headlines=dict(_headlines(comparison)),
        findings=findings,
        points=points,
        restated=_restated(variants),
        notes=notes,
        briefs=[scorecard.as_table()],
        asides=list(_asides(comparison)),
        sections=partial(_sections, comparison),
        assumptions=methods,
        tables=_tables(variants),
        json={
            "baseline": {"metrics": metrics_of(variants[0].arm.reference)},
            "variants": [_as_json(comparison, variant) for variant in variants],
        },
    )


def _with(name: str, text: str) -> str:
    return f"With {name}, {text[0].lower()}{text[1:]}" if name else text


def _headlines(comparison: Comparison) -> Iterator[tuple[str, Point]]:
    for variant in comparison.variants:
        arm, name = variant.arm, variant.name
        if name == f"Variant {arm.number}":
            name += f" ({comparison.titles.phrase(arm.label)})"
        for effect in filter(None, map(variant.effects.get, headline_metrics(arm.outline))):
            before, after, *_ = effect_cells(effect)
            title = f"{name}: {effect.title}"
            yield title, Point(f"{before} → {after}", badges=[verdict_badge(effect)])
            if variant.adapted:
                change = adapted_cell(variant.adapted, effect.metric)
                yield f"{title}. The change after players adapt", Point(change)
        for tests in comparison.uneven.values():
            if arm in tests:
                yield f"{name}: {fairness_title(tests[arm])}", fairness_cell(tests[arm])


def _sections(comparison: Comparison) -> list[Section]:
    variants = comparison.variants
    return [
        Section(each.name, list(variant_exhibits(each, comparison.titles)), anchor(each))
        for each in variants
    ] + [
        Section(
            f"{each.name}, after players adapt", list(adapted_exhibits(each.adapted, each.name))
        )
        for each in variants
        if each.adapted
    ]


def _restated(variants: Sequence[Compared]) -> set[str]:
    endings = {e.metric for each in variants for e in each.moved if e.family.name == "end"}
    return endings - set(grid_metrics(variants))


def _untold(variant: Compared, variants: Sequence[Compared]) -> dict[Effect, list[Effect]]:
    """The findings that the grid lacks, and its own where they were tested again."""
    arm, in_grid = variant.arm, grid_metrics(variants)
    is_retested = variant.robustness or (variant.adapted and variant.adapted.is_learned)
    news = [
        *variant.touched,
        *variant.endings,
        *variant.seats[:1],
        *map(variant.effects.get, headline_metrics(arm.outline)),
    ]
    retested = [effect for effect in variant.findings if is_retested and effect in news]
    if arm.players != arm.reference.players:
        # A note says that every seat's share moves with the fair one.
        in_grid += arm.reference.families["win_share.seat"].metrics
    return {effect: [] for effect in retested} | variant.minor_findings(in_grid)


def _statements(
    comparison: Comparison, variant: Compared, findings: dict[Effect, list[Effect]]
) -> list[Statement]:
    statements = []
    for largest, others in findings.items():
        text = f"{quoted(largest)} goes {told(largest)}."
        if named := [
            f"{e.arm.reference.label_of(e.metric)} ({signed(e.unadjusted.value, e.family)})"
            for e in others
        ]:
            text += f" Also {first_few(named, _MOST_NAMED)}."
        if variant.adapted and variant.adapted.is_learned:
            text += f" {with_learners(same_way(largest), variant.adapted.arms)}"
        statement = Statement(largest.metric, text, largest.size)
        if variant.robustness:
            claim = same_way(largest)
            statement = with_robustness(variant.robustness, statement, claim, comparison.titles)
        statements.append(statement)
    return statements


def _more_games(variants: Sequence[Compared], metrics: Iterable[str]) -> list[str]:
    cells = (variant.effects.get(metric) for metric in metrics for variant in variants)
    needed = sorted({each.games_needed for each in cells if each and each.verdict == "unclear"})
    if not needed:
        return []
    some = f" Some of it should clear at about {needed[0]:,}." if 2 * needed[0] < needed[-1] else ""
    return [f"Play about {needed[-1]:,} games to settle all that is too noisy to tell.{some}"]


def _notes(variant: Compared, precision: float | None) -> Iterator[str]:
    arm = variant.arm
    if arm.outline.competitive and arm.players != arm.reference.players:
        before, after = (percent(1 / each.players) for each in (arm.reference, arm))
        yield f"A fair share of wins goes from {before} to {after}, so each player's moves with it."
    if precision is not None:
        reached = least_precise(arm)
        yield (
            f"The changes in wins and endings are known to within {reached:.2g}"
            f"{', which falls short of' if reached > precision else ', inside'} "
            f"the {precision:g} asked for."
        )
    if variant.adapted:
        yield from adapted_notes(variant.adapted)


def _asides(comparison: Comparison) -> Iterator[str]:
    """What a report has in each variant's own section."""
    for variant in comparison.variants:
        arm, changes = variant.arm, every_change(variant, comparison.titles)
        if len(changes) > MOST_IN_BRIEF:
            yield "\n  ".join([f"Every change in {variant.name}:", *(c.text for c in changes)])
        if variant.examples and arm.players == arm.reference.players:
            yield (
                f"With {variant.name}, {percent(arm.pairing.flipped / arm.games)} of the games had "
                "another ending or other winners. To see why, `replay` game "
                f"{listed((example['game'] for example in variant.examples), 'or')} with "
                f"`--variant {arm.reference.number}` and with `--variant {arm.number}`."
            )


def _tables(variants: Sequence[Compared]) -> dict[str, Rows]:
    tables: dict[str, Rows] = {"differences": [], "changed_games": [], "changed_values": []}
    for variant in variants:
        arm = variant.arm
        which = {"variant": arm.number, "label": arm.label}
        tables["differences"] += [
            which | effect.row() | {"saving": arm.saving(metric)}
            for metric, effect in variant.effects.items()
        ]
        tables["changed_games"] += [which | example for example in variant.examples]
        tables["changed_values"] += [
            which | {"path": path, "before": before, "after": after}
            for path, (before, after) in arm.tags["differs"].items()
        ]
        if robustness := variant.robustness:
            rows = (row for effect in variant.findings for row in robustness.rows(same_way(effect)))
            tables.setdefault("robustness", []).extend(rows)
        for name, more in (adapted_tables(variant.adapted) if variant.adapted else {}).items():
            tables.setdefault(name, []).extend(more)
    return tables


def _as_json(comparison: Comparison, variant: Compared) -> dict[str, Any]:
    arm = variant.arm
    metrics = arm.reference.described | arm.described
    return {
        "variant": arm.number,
        "label": arm.label,
        "name": variant.name,
        "against": arm.reference.number,
        "metrics": metrics_of(arm),
        "differences": {metric: arm.difference(metric)._asdict() for metric in metrics},
        "findings": list(map(vars, _statements(comparison, variant, variant.findings))),
        "changed_games": variant.examples,
        "saving": typical_saving([arm]),
    } | ({"adapted": adapted_json(variant.adapted)} if variant.adapted else {})
