"""A mode's chapters on changing one value at a time: the rules, and the open rulings."""

from collections.abc import Iterator, Sequence
from functools import partial

from ....simcore.errors import listed
from ....simcore.rules.titles import Titles
from ...charts.effects import effect_chart, in_units
from ...formatting import capitalised, change_with_span, code, counted
from ...reports.document import Exhibit, Table, slug
from ...statistics.effects import Effect, headline_metrics
from ..sensitivity.steps import by_path
from .evidence import Evidence
from .problem_sentences import IN_WORDS, before_and_after, moved_value

MOST_BARS = 10
TOO_SMALL = "too small to matter"
_MOST_EXPLAINED = 4


def effects_exhibit(
    name: str, title: str, unit: str, named: Sequence[tuple[str, Effect]], drawn: Sequence[Effect]
) -> Exhibit:
    family, tolerance = drawn[0].family, drawn[0].tolerance
    heading, labels = in_units(unit, family), {effect: label for label, effect in named}
    rows = [(label, change_with_span(effect.adjusted, family)) for label, effect in named]
    bars = [(labels[effect], effect.adjusted) for effect in drawn]
    axis, band = f"{heading}, with corrected 95% intervals", (-tolerance, tolerance)
    return Exhibit(
        name,
        title,
        Table(("", f"{heading} (corrected interval)"), rows),
        partial(effect_chart, title, axis, family, bars, band, TOO_SMALL),
    )


def _largest(effects: Sequence[Effect]) -> list[Effect]:
    """For each value, the setting that does most."""
    return [settings[0] for settings in by_path(effects).values()]


def _setting(effect: Effect, titles: Titles) -> str:
    title, old, new = moved_value(effect, titles)
    return f"{capitalised(title)}: {old} →\N{NO-BREAK SPACE}{new}"


def changes_intro(evidence: Evidence, of_rulings: bool) -> Iterator[str]:
    metrics = headline_metrics(evidence.outline)
    every = [e for metric in metrics for e in evidence.effects(metric, of_rulings=of_rulings)]
    moving = by_path([effect for effect in every if effect.verdict == "matters"])
    what = listed((IN_WORDS[metric] for metric in metrics), "or")
    result = f"{len(moving) or 'None'} clearly {'changes' if len(moving) < 2 else 'change'} {what}"
    if every and not of_rulings:
        yield (
            f"{capitalised(counted(len(by_path(every)), 'rule'))} moved one step each way, one at "
            f"a time; the numbers on the cards stayed as they are. {result}."
        )
    elif every:
        untried = [
            f"the {evidence.titles.of(path)}"
            for path, is_tried in evidence.stored.rulings.items()
            if not is_tried
        ]
        more = f" No other reading was tried for {listed(untried)}." if untried else ""
        yield (
            "Where the rulebook can be read in two ways, we chose one. For "
            f"{counted(len(by_path(every)), 'such ruling')}, the other readings were played too. "
            f"{result}.{more}"
        )


def changes_explained(evidence: Evidence, of_rulings: bool) -> list[str]:
    """The few largest, with what each value means."""
    found = {}
    for metric in "win_rate", "seat_gap", "rounds.mean":
        for effect in _largest(evidence.effects(metric, of_rulings=of_rulings)):
            tags = effect.arm.tags
            if effect.verdict == "matters" and tags["path"] not in found:
                title, old, new = moved_value(effect, evidence.titles)
                found[tags["path"]] = (
                    f"If the {title} is {new} instead of {old}, {before_and_after(effect)} "
                    f"({code(tags['path'])}: {evidence.meaning(tags['path'])})"
                )
    return list(found.values())[:_MOST_EXPLAINED]


def changes(evidence: Evidence, of_rulings: bool) -> Iterator[Exhibit]:
    kind = "rulings" if of_rulings else "rules"
    for metric in headline_metrics(evidence.outline):
        effects = evidence.effects(metric, of_rulings=of_rulings)
        if moved := _largest([effect for effect in effects if effect.verdict == "matters"]):
            title = f"The {kind} that most change {IN_WORDS[metric]}"
            is_length = moved[0].family.kind == "mean"
            unit = f"Change in {evidence.outline.round_word}s" if is_length else "Change"
            named = [(_setting(each, evidence.titles), each) for each in effects]
            exhibit = effects_exhibit(
                slug(f"{kind} {metric}"), title, unit, named, moved[:MOST_BARS]
            )
            exhibit.metrics = [metric]
            yield exhibit
