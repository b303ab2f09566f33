"""The report on a comparison."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ....simcore.errors import listed
from ...formatting import counted, first_few, percent, shown, signed
from ...reports.document import Badge, Document, Point, Section, Statement, headed
from ...reports.effects import advice, bound, effect_cells, effect_method, saving_note, told
from ...reports.house_rules import house_rules_in
from ...statistics.effects import Effect, headline_metrics
from ...statistics.measured import Measured, typical_saving
from ...statistics.rows import Rows, metrics_of
from ..shared.robustness.analyse import same_way
from ..shared.robustness.present import (
    robust_method,
    robustness_notes,
    unlike_the_rules,
    with_learners,
    with_robustness,
)
from .adapted import Adapted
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
from .exhibits import variant_exhibits

_MOST_NAMED = 3
_IN_WORDS = {
    "win_rate": "how often the game is won",
    "end": "how it ends",
    "rounds.mean": "how long it lasts",
    "seat_gap": "which seats win",
    "win_share.seat": "which seats win",
}
_CLAUSES = (
    ("matters", "changes {}", "and"),
    ("unclear", "needs more games to tell whether it changes {}", "or"),
    ("small", "makes little difference to {}", "or"),
)


def present(comparison: Comparison) -> Document:
    variants = comparison.variants
    adapted = [variant.adapted for variant in variants if variant.adapted]
    findings, notes = list[Statement](), list[str]()
    methods = [effect_method(variants[0].effects["win_rate"].tests)]

    def add(arm: Measured, found: Iterable[Statement], noted: Iterable[str]) -> None:
        prefix = f"Variant {arm.number}: " if len(variants) > 1 else ""
        findings.extend(replace(each, text=prefix + each.text) for each in found)
        notes.extend(prefix + note for note in noted)

    if robustness := variants[0].robustness:
        notes += robustness_notes(robustness)
        notes += unlike_the_rules(robustness.card_sets, variants[0].arm.reference)
        methods.append(robust_method(comparison.check_games))
    for variant in variants:
        found = (_finding(variant, effect) for effect in variant.findings)
        add(variant.arm, found, _notes(variant, comparison.precision))
    for each in adapted:
        add(each.arm, adapted_findings(each), adapted_notes(each))
    if adapted:
        notes.append(adapted_caution(adapted[0]))
        methods.append(adapted_method(adapted[0]))
    elif not (robustness and robustness.learned) and not all(
        v.arm.identical or _is_untried(v.arm) for v in variants
    ):
        notes.append(
            "These players did not adapt to the change, so an effect may be only their habit. "
            f"To check with players who learn each rule set: {comparison.command} --retrain"
        )
    return Document(
        title="what the change does",
        overview=" ".join(_verdict(variant) for variant in variants),
        headlines={
            f"{variant.arm.label}: {effect.title}": _headline(effect)
            for variant in variants
            for effect in map(variant.effects.get, headline_metrics(variant.arm.outline))
            if effect
        },
        findings=findings,
        notes=notes + saving_note(variant.arm for variant in variants),
        briefs=[headed(_brief(variants, adapted))],
        sections=partial(_sections, variants, adapted),
        assumptions=methods,
        tables=_tables(variants),
        json={
            "baseline": {"metrics": metrics_of(variants[0].arm.reference)},
            "variants": [_as_json(variant) for variant in variants],
        },
    )


def _headline(effect: Effect) -> Point:
    before, after, *_ = effect_cells(effect)
    words = {"matters": effect.direction, "small": "no real change", "unclear": "too noisy"}
    tone: Any = "poor" if effect.verdict == "matters" else "plain"
    return Point(f"{before} → {after}", badges=[Badge(words.get(effect.verdict, "no value"), tone)])


def _sections(variants: Sequence[Compared], adapted: Sequence[Adapted]) -> list[Section]:
    return [
        Section(f"Variant {each.arm.number}: {each.arm.label}", list(variant_exhibits(each)))
        for each in variants
    ] + [
        Section(f"Variant {each.arm.number}, after players adapt", list(adapted_exhibits(each)))
        for each in adapted
    ]


def _finding(variant: Compared, largest: Effect) -> Statement:
    others = variant.related.get(largest)
    text = f"{largest.title}: {told(largest)}."
    if others:
        named = [
            f"{each.arm.reference.label_of(each.metric)} "
            f"({signed(each.unadjusted.value, each.family)})"
            for each in others
        ]
        text += f" Also {first_few(named, _MOST_NAMED)}."
    if variant.adapted and variant.adapted.is_learned:
        text += f" {with_learners(same_way(largest), variant.adapted.arms)}"
    statement = Statement(largest.metric, text, largest.size)
    if variant.robustness:
        return with_robustness(variant.robustness, statement, same_way(largest))
    return statement


def _verdict(variant: Compared) -> str:
    arm = variant.arm
    name = f"Variant {arm.number} ({arm.label})"
    if arm.identical:
        return f"{name} is the same as the current rules, so every difference is exactly zero."
    if _is_untried(arm):
        return f"{name} was not put to the test, because its house rule never fired."
    if not arm.pairing.disturbed and not variant.findings:
        return f"{name} changed no ending, length or score in {counted(arm.games, 'game')}."
    by_topic: dict[str, set[str]] = {}
    # At a table of another size every seat's share moves, however fair the game.
    is_same_contest = arm.outline.competitive and arm.players == arm.reference.players
    seats = arm.reference.families["win_share.seat"].metrics * is_same_contest
    for effect in *variant.headlines, *(variant.effects[metric] for metric in seats):
        by_topic.setdefault(_IN_WORDS[effect.family.name], set()).add(effect.verdict)
    clauses = []
    for verdict, clause, joint in _CLAUSES:
        if topics := [topic for topic, verdicts in by_topic.items() if verdict in verdicts]:
            clauses.append(clause.format(listed(topics, joint)))
            by_topic = {topic: by_topic[topic] for topic in by_topic if topic not in topics}
    return f"{name} {'. It '.join(clauses)}."


def _added_house_rules(arm: Measured) -> dict[str, bool]:
    before = house_rules_in(arm.reference)
    return {name: fired for name, fired in house_rules_in(arm).items() if name not in before}


def _is_untried(arm: Measured) -> bool:
    added = _added_house_rules(arm)
    return bool(added) and not any(added.values()) and not arm.pairing.disturbed


def _notes(variant: Compared, precision: float | None) -> Iterator[str]:
    arm = variant.arm
    if arm.identical or _is_untried(arm):
        return
    if differs := _what_differs(arm):
        yield differs
    if arm.outline.competitive and arm.players != arm.reference.players:
        before, after = (percent(1 / each.players) for each in (arm.reference, arm))
        yield f"A fair share of wins goes from {before} to {after}, so each player's moves with it."
    for families in ("win_rate", "end"), ("rounds.mean",), ("seat_gap",):
        alike = [effect for effect in variant.headlines if effect.family.name in families]
        if small := [effect for effect in alike if effect.verdict == "small"]:
            yield f"No effect larger than {bound(small)} on {listed(e.metric for e in small)}."
        if unclear := [effect for effect in alike if effect.verdict == "unclear"]:
            yield f"Too noisy to tell for {listed(e.metric for e in unclear)}{advice(unclear)}"
    if precision is not None:
        reached = least_precise(arm)
        yield (
            f"The changes in wins and endings are known to within {reached:.2g}"
            f"{', which falls short of' if reached > precision else ', inside'} "
            f"the {precision:g} asked for."
        )
    if variant.examples and arm.players == arm.reference.players:
        games = listed(example["game"] for example in variant.examples)
        yield (
            f"{percent(arm.pairing.flipped / arm.games)} of the games had another ending or other "
            f"winners, such as {games}. To see why, `replay` one with --variant 0 and with "
            f"--variant {arm.number}."
        )


def _seat_by_seat(differs: Mapping[str, Sequence[Any]]) -> dict[str, Sequence[Any]]:
    """Where one side has one value for all seats and the other one for each, compare each seat."""
    found = dict(differs)
    for path, sides in differs.items():
        if (shared := path.rpartition(".seat.")[0]) in differs:
            both = zip(sides, differs[shared], strict=True)
            found[path] = [common if own is None else own for own, common in both]
            found.pop(shared, None)
    return {path: sides for path, sides in found.items() if sides[0] != sides[1]}


def _what_differs(arm: Measured) -> str:
    differs = _seat_by_seat(arm.tags["differs"])
    # Every card has copies, so one that has none on a side is not on that side at all.
    whole_cards = {
        path.removesuffix(".copies"): "adds" if before is None else "drops"
        for path, (before, after) in differs.items()
        if path.endswith(".copies") and None in (before, after)
    }
    changes = [f"adds the house rule {name}" for name in _added_house_rules(arm)]
    changes += [f"{verb} {card}" for card, verb in whole_cards.items()] + [
        f"sets {path} to {shown(after)}"
        if before is None and "." not in path
        else f"changes {path} from {shown(before) or 'blank'} to {shown(after) or 'blank'}"
        for path, (before, after) in differs.items()
        if path.rpartition(".")[0] not in whole_cards
    ]
    more = [f"makes {len(changes) - _MOST_NAMED} more changes"] * (len(changes) > _MOST_NAMED)
    return f"It {listed(changes[:_MOST_NAMED] + more)}." if changes else ""


def _brief(variants: Sequence[Compared], adapted: Sequence[Adapted]) -> Iterator[list[str]]:
    numbered, more = len(variants) > 1, ["Adapted"] * bool(adapted)
    yield ["Metric", *["Variant"] * numbered, "Before", "After", "Change", "95% interval", *more]
    for effects in zip(*(variant.headlines for variant in variants), strict=True):
        never_seen = not any(each.row()["before"] or each.row()["after"] for each in effects)
        for effect in () if never_seen and effects[0].family.name == "end" else effects:
            more = [adapted_cell(each, effect.metric) for each in adapted if each.arm is effect.arm]
            yield [
                effect.metric,
                *[str(effect.arm.number)] * numbered,
                *effect_cells(effect),
                *more,
            ]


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


def _as_json(variant: Compared) -> dict[str, Any]:
    arm = variant.arm
    metrics = arm.reference.described | arm.described
    return {
        "variant": arm.number,
        "label": arm.label,
        "metrics": metrics_of(arm),
        "differences": {metric: arm.difference(metric)._asdict() for metric in metrics},
        "findings": [vars(_finding(variant, effect)) for effect in variant.findings],
        "changed_games": variant.examples,
        "saving": typical_saving([arm]),
    } | ({"adapted": adapted_json(variant.adapted)} if variant.adapted else {})
