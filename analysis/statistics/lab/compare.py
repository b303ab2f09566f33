"""What each variant does to every metric."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from ....simcore.errors import listed
from ...experiments.lab.stored import Design
from ..findings import Finding, fairness_family
from ..wording import counted, figure, first_few, percent, shown
from .adapted import ADAPTED_CAUTION, ADAPTED_METHOD, RETRAINED, Adapted
from .answer import Answer, Rows, metrics_of, saving_note, typical_saving
from .effects import Effect, advice, bound, headline_metrics, method, signed, signed_span
from .measured import MEDIAN_LENGTH, Measured
from .robust import ROBUST, Robustness, robust_method, same_way

_MOST_NAMED = 3
_MOST_MINOR_FINDINGS = 3
_MOST_EXAMPLES = 5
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


@dataclass(frozen=True)
class Compared:
    arm: Measured
    effects: dict[str, Effect]
    findings: list[Finding]

    @property
    def headlines(self) -> list[Effect]:
        return [self.effects[metric] for metric in main_metrics(self.arm.reference)]

    @property
    def examples(self) -> Rows:
        endings, pairing = self.arm.outline.endings, self.arm.pairing
        return [
            {"game": game, "before": endings[before].name, "after": endings[after].name}
            for game, before, after in pairing.other_endings + pairing.other_winners
        ][:_MOST_EXAMPLES]


@dataclass(kw_only=True)
class Comparison(Answer):
    variants: list[Compared]
    adapted: list[Adapted]


def main_metrics(baseline: Measured) -> list[str]:
    wins, *others = headline_metrics(baseline.outline)
    return [wins, *baseline.families["end"].metrics, *others]


def watched_metrics(baseline: Measured) -> list[str]:
    """All but those that say the same thing again, as win rates by seat do of win shares."""
    repeats = {
        f"{name}.{grouping.name}"
        for grouping in baseline.outline.groupings
        for name in ("win_rate", "win_share", "win_share_per_seat")
    }
    for grouping in baseline.outline.groupings:
        if family := fairness_family(baseline, grouping):
            repeats.discard(family.name)
        if len(baseline.families[f"win_rate.{grouping.name}"].metrics) == 1:
            repeats.add(f"blame_rate.{grouping.name}")
    return [
        metric
        for metric, (family, _) in baseline.described.items()
        if family.name not in repeats and metric != MEDIAN_LENGTH
    ]


def least_precise(arm: Measured) -> float:
    """Half the widest 95% interval among the changes in wins and endings."""
    families = (arm.reference.families[name] for name in ("win_rate", "end", "win_rate.seat"))
    changes = (arm.difference(metric) for family in families for metric in family.metrics)
    return max((each.high - each.low) / 2 for each in changes if each.is_defined)


def judge_variants(arms: Sequence[Measured]) -> list[Compared]:
    baseline = arms[0].reference
    watched, main = watched_metrics(baseline), main_metrics(baseline)
    tests, compared = len(watched) * len(arms), []
    for arm in arms:
        effects = {metric: Effect(arm, metric, tests) for metric in baseline.described}
        found = [effects[metric] for metric in watched if effects[metric].verdict == "matters"]
        major = [_finding([effect]) for effect in found if effect.metric in main]
        others = (effect for effect in found if effect.metric not in main)
        minor = [_finding(list(kin)) for _, kin in groupby(others, lambda each: each.family.name)]
        ranked = [sorted(some, key=lambda finding: -finding.size) for some in (major, minor)]
        compared.append(Compared(arm, effects, ranked[0] + ranked[1][:_MOST_MINOR_FINDINGS]))
    return compared


def _finding(kin: list[Effect]) -> Finding:
    largest, *others = sorted(kin, key=lambda effect: -effect.size)
    text = f"{largest.title}: {largest.told}."
    if others:
        named = [
            f"{each.title.partition(': ')[2]} ({signed(each.plain.value, each.family)})"
            for each in others
        ]
        text += f" Also {first_few(named, _MOST_NAMED)}."
    return Finding(largest.metric, text, largest.size)


def answer(design: Design, arms: Sequence[Measured]) -> Comparison:
    baseline = arms[0]
    variants = judge_variants([arm for arm in arms if "differs" in arm.tags])
    played = [variant.arm for variant in variants]
    prefixes = [f"Variant {arm.number}: " * (len(played) > 1) for arm in played]
    findings, notes, tables = [], list[str](), _tables(variants)
    methods = [method(variants[0].effects["win_rate"].tests)]
    if design.asked.get(ROBUST):
        retrials = [Robustness(design, arms, arm.number) for arm in played]
        tables["robustness"] = [
            row for both in zip(variants, retrials, strict=True) for row in _mark(*both)
        ]
        notes += retrials[0].notes
        methods.append(robust_method(arms[-1].games))
    for prefix, variant in zip(prefixes, variants, strict=True):
        findings += [Finding(f.metric, prefix + f.text, f.size) for f in variant.findings]
        notes += [prefix + note for note in _notes(variant, design.asked["precision"])]
    retrained = [arm for arm in arms if RETRAINED in arm.tags]
    adapted = [_adapted(variant, retrained) for variant in variants if retrained]
    documents = [_as_json(variant) for variant in variants]
    for prefix, document, each in zip(prefixes, documents, adapted, strict=False):
        findings += [Finding(f.metric, prefix + f.text, f.size) for f in each.findings]
        notes += [prefix + note for note in each.notes]
        document["adapted"] = each.as_json()
        for name, rows in each.tables.items():
            tables[name] = tables.get(name, []) + rows
    if adapted:
        notes.append(ADAPTED_CAUTION)
        methods.append(ADAPTED_METHOD)
    return Comparison(
        title="what the change does",
        overview=" ".join(_verdict(variant) for variant in variants),
        findings=findings,
        notes=notes + saving_note(played),
        method=methods,
        brief=list(_brief(variants, adapted)),
        tables=tables,
        json={
            "baseline": {"metrics": metrics_of(baseline)},
            "variants": documents,
        },
        variants=variants,
        adapted=adapted,
    )


def _adapted(variant: Compared, retrained: Sequence[Measured]) -> Adapted:
    baseline, number = variant.arm.reference, variant.arm.number
    own = [arm for arm in retrained if arm.tags["rules"] == number]
    return Adapted(variant.effects, own, main_metrics(baseline), watched_metrics(baseline))


def _mark(variant: Compared, robustness: Robustness) -> Iterator[dict[str, Any]]:
    """Adds to each finding how far it carries, and yields the rows behind that."""
    for place, finding in enumerate(variant.findings):
        claim = same_way(variant.effects[finding.metric])
        variant.findings[place] = robustness.marked(finding, claim)
        yield from robustness.rows(finding, claim)


def _verdict(variant: Compared) -> str:
    arm = variant.arm
    name = f"Variant {arm.number} ({arm.label})"
    if arm.identical:
        return f"{name} is the same as the current rules, so every difference is exactly zero."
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


def _notes(variant: Compared, precision: float | None) -> Iterator[str]:
    arm = variant.arm
    if arm.identical:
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
    changes = [f"{verb} {card}" for card, verb in whole_cards.items()] + [
        f"changes {path} from {shown(before) or 'blank'} to {shown(after) or 'blank'}"
        for path, (before, after) in differs.items()
        if path.rpartition(".")[0] not in whole_cards
    ]
    more = [f"makes {len(changes) - _MOST_NAMED} more changes"] * (len(changes) > _MOST_NAMED)
    return f"It {listed(changes[:_MOST_NAMED] + more)}." if changes else ""


def cells(effect: Effect) -> list[str]:
    row, family = effect.row(), effect.family
    unit = " pts" * (family.kind == "rate" and not math.isnan(effect.plain.value))
    return [
        figure(row["before"], family),
        figure(row["after"], family),
        signed(effect.plain.value, family) + unit,
        signed_span(effect.plain, family),
    ]


def _brief(variants: Sequence[Compared], adapted: Sequence[Adapted]) -> Iterator[list[str]]:
    numbered, more = len(variants) > 1, ["Adapted"] * bool(adapted)
    yield ["Metric", *["Variant"] * numbered, "Before", "After", "Change", "95% interval", *more]
    for effects in zip(*(variant.headlines for variant in variants), strict=True):
        never_seen = not any(each.row()["before"] or each.row()["after"] for each in effects)
        for effect in () if never_seen and effects[0].family.name == "end" else effects:
            more = [each.both(effect.metric) for each in adapted if each.arm is effect.arm]
            yield [effect.metric, *[str(effect.arm.number)] * numbered, *cells(effect), *more]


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
    return tables


def _as_json(variant: Compared) -> dict[str, Any]:
    arm = variant.arm
    metrics = arm.reference.described | arm.described
    return {
        "variant": arm.number,
        "label": arm.label,
        "metrics": metrics_of(arm),
        "differences": {metric: arm.difference(metric)._asdict() for metric in metrics},
        "findings": [vars(finding) for finding in variant.findings],
        "changed_games": variant.examples,
        "saving": typical_saving([arm]),
    }
