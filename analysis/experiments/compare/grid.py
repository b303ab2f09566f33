"""What a comparison opens with: a column for each variant, and one sentence on each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ....simcore.errors import listed
from ...formatting import amount, counted, figure, signed_span
from ...reports.document import Badge, Point, Scorecard
from ...reports.effects import bound
from ...statistics.effects import Effect, headline_metrics
from ...statistics.measured import SEAT_GAP
from ..shared.fairness import fairness_cell, fairness_title
from .adapted_report import adapted_cell
from .analyse import Compared, Comparison
from .changes import added_house_rules, changes_in_brief, is_untried

# For each headline: its question, its topic, and what a fall and a rise do.
_HEADLINES = {
    "win_rate": (
        "How often is the game won?",
        "how often the game is won",
        ("makes the game harder to win", "makes the game easier to win"),
    ),
    "rounds.mean": (
        "How many {round_word}s does it last?",
        "how long it lasts",
        ("shortens the game", "lengthens the game"),
    ),
    SEAT_GAP: (
        "How far apart are the best and worst seats?",
        "which seats win",
        ("makes the seats more even", "makes the seats less even"),
    ),
}


def anchor(variant: Compared) -> str:
    return f"variant-{variant.arm.number}"


def grid_metrics(variants: Sequence[Compared]) -> list[str]:
    """The grid's rows. What was changed comes first. An ending, seat or strategy must move."""
    wins, *others = headline_metrics(variants[0].arm.reference.outline)
    touched = [effect.metric for variant in variants for effect in variant.touched]
    endings = [effect.metric for variant in variants for effect in variant.endings]
    seats = [effect.metric for variant in variants for effect in variant.seats[:1]]
    strategies = [effect.metric for variant in variants for effect in _strategies_moved(variant)]
    return list(dict.fromkeys([*touched, wins, *endings, *others, *seats, *strategies]))


def _strategies_moved(variant: Compared) -> list[Effect]:
    """At a mixed table, who wins is usually the very question."""
    shares = (e for e in variant.effects.values() if e.family.name == "win_share_per_seat.strategy")
    return [each for each in shares if each.verdict == "matters"]


def grid(comparison: Comparison) -> Scorecard:
    variants = comparison.variants
    baseline = variants[0].arm.reference
    changes = (Point(changes_in_brief(each, comparison.titles), anchor(each)) for each in variants)
    rows: dict[str, Sequence[Point | None]] = {"What changes?": [None, *changes]}
    for metric in grid_metrics(variants):
        effect = next(each.effects[metric] for each in variants if metric in each.effects)
        question, before = _question(effect), figure(baseline.at(metric).value, effect.family)
        cells = (_cell(each, metric) for each in variants)
        rows[question] = [Point(before, anchor(variants[0])), *cells]
        if any(each.adapted and metric in each.adapted.main for each in variants):
            cells = (_adapted_cell(each, metric) for each in variants)
            rows[f"{question} The change after players adapt"] = [None, *cells]
    for tests in comparison.uneven.values():
        links = {baseline: anchor(variants[0])} | {each.arm: anchor(each) for each in variants}
        rows[fairness_title(next(iter(tests.values())))] = [
            replace(fairness_cell(tests[arm]), link=link) if arm in tests else None
            for arm, link in links.items()
        ]
    return Scorecard(["", "Current rules", *(each.name for each in variants)], rows)


def _question(effect: Effect) -> str:
    if effect.metric in _HEADLINES:
        return _HEADLINES[effect.metric][0].format(round_word=effect.arm.outline.round_word)
    return f"Ending: {effect.title}" if effect.family.name == "end" else effect.title


def _cell(variant: Compared, metric: str) -> Point | None:
    effect = variant.effects.get(metric)
    if effect is None:
        return None
    is_moot = variant.arm.identical or is_untried(variant.arm) or effect.verdict == "undefined"
    after = figure(variant.arm.at(metric).value, effect.family)
    return Point(after, anchor(variant), badges=[] if is_moot else [verdict_badge(effect)])


def verdict_badge(effect: Effect) -> Badge:
    interval = f"({signed_span(effect.adjusted, effect.family)})"
    if effect.verdict == "matters":
        way = "up" if effect.direction == "higher" else "down"
        return Badge(f"{way} {amount(effect.adjusted.value, effect.family)}", "poor", interval)
    if effect.verdict == "small":
        return Badge("no real change", detail=f"(at most {bound([effect])})")
    return Badge("too noisy" if effect.verdict == "unclear" else "no value", detail=interval)


def _adapted_cell(variant: Compared, metric: str) -> Point | None:
    adapted = variant.adapted
    return Point(adapted_cell(adapted, metric), f"{anchor(variant)}-adapted") if adapted else None


def sentence(comparison: Comparison, variant: Compared) -> str:
    arm, name, previous = variant.arm, variant.name, comparison.previous(variant)
    if arm.identical:
        other = previous.name if previous else "the current rules"
        return f"{name} is the same as {other}, so every difference is exactly zero."
    if is_untried(arm):
        return f"{name} was not put to the test, because its house rule never fired."
    subject = f"Against {previous.name}, {name}" if previous else name
    if not arm.pairing.disturbed and not variant.findings:
        return f"{subject} changed no ending, length or score in {counted(arm.games, 'game')}."
    verdicts = {
        metric: variant.effects[metric].verdict
        for metric in headline_metrics(arm.outline)
        if metric in variant.effects
    }
    if variant.seats:
        verdicts.pop(SEAT_GAP, None)
    small, unclear = (
        listed((_HEADLINES[metric][1] for metric in verdicts if verdicts[metric] == each), "or")
        for each in ("small", "unclear")
    )
    does = listed(_deeds(variant)) or (small and f"makes little difference to {small}")
    doubt = f"more games are needed to tell whether it changes {unclear}"
    if not does:
        return f"{subject} shows no clear effect yet: {doubt}."
    verdict = f"{subject} {does}; {doubt}." if unclear else f"{subject} {does}."
    if comparison.has_heuristics and any(added_house_rules(arm).values()):
        check = "see the figures after they adapt" if variant.adapted else "check with `--retrain`"
        verdict += f" That may be only because these players do not know the new rule: {check}."
    return verdict


def quoted(effect: Effect) -> str:
    """Its title as part of a sentence, as in '"Share of all wins" for seat 2'."""
    label = effect.arm.reference.label_of(effect.metric)
    title = effect.title.removesuffix(f": {label}")
    return f'"{title}"' if title == effect.title else f'"{title}" for {label}'


def _deeds(variant: Compared) -> Iterator[str]:
    for effect in [each for each in variant.touched if each.verdict == "matters"][:1]:
        yield f"{'raises' if effect.direction == 'higher' else 'lowers'} {quoted(effect)}"
    for effect in variant.headlines:
        if effect.metric in _HEADLINES and effect.verdict == "matters":
            yield _HEADLINES[effect.metric][2][effect.direction == "higher"]
        elif effect in variant.endings[:1]:
            yield "changes how the game ends"
        elif effect.metric == SEAT_GAP and variant.seats:
            yield "changes which seats win"
    if _strategies_moved(variant):
        yield "changes which strategies win"
