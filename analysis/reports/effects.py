"""The words and tables for what a change does, which most commands share."""

import math
from collections.abc import Iterable, Iterator, Sequence

from ..formatting import amount, figure, percent, signed, signed_span
from ..statistics.effects import MEAN_TOLERANCE, SHARE_TOLERANCE, SMALLEST_MEAN, Effect
from ..statistics.measured import Measured, typical_saving
from .document import Table

_MANY_STALLS = 0.1


def the_rest(effects: Sequence[Effect], subject: str, title: str = "") -> Iterator[str]:
    """What can be said of those `effects`, all on one metric, that are not findings."""
    small = [effect for effect in effects if effect.verdict == "small"]
    unclear = [effect for effect in effects if effect.verdict == "unclear"]
    for some in filter(None, (small, unclear)):
        title, count = title or some[0].title, f"{len(some)} of the {len(effects)} {subject}"
        if some is small:
            yield f"{title}: no effect larger than {bound(some)} for {count}."
        else:
            yield f"{title}: too noisy to tell for {count}{advice(some)}"


def bound(effects: Sequence[Effect]) -> str:
    """Rounded up, since it is a promise."""
    family, reach = effects[0].family, max(effect.upper_bound for effect in effects)
    unit = 1000 if family.kind == "rate" else 100
    return amount(math.ceil(reach * unit) / unit, family)


def advice(unclear: Sequence[Effect]) -> str:
    games = max(effect.games_needed for effect in unclear)
    known = all(
        effect.upper_bound < (1 if effect.family.kind == "rate" else math.inf) for effect in unclear
    )
    limit = f" (at most {bound(unclear)})" if known else ""
    return f"{limit}. Play about {games:,} games."


def effect_method(tests: int) -> str:
    return (
        "A finding is a change that luck does not explain, and that is estimated at more than "
        f"{100 * SHARE_TOLERANCE:g} percentage point in a share, or {MEAN_TOLERANCE:.0%} (and "
        f"{SMALLEST_MEAN:g}) in an average. The true change may lie anywhere in its interval. That "
        f"is corrected for the {tests:,} things that were checked, so picking the largest does not "
        "make it wrong."
    )


def told(effect: Effect) -> str:
    """As in "down 3.2 points (-3.9 to -2.5), from 61.2% to 58.0%"."""
    before, after = (figure(each[effect.metric].value, effect.family) for each in effect.sides)
    text = (
        f"{'up' if effect.unadjusted.value > 0 else 'down'} "
        f"{amount(effect.unadjusted.value, effect.family)} "
        f"({signed_span(effect.adjusted, effect.family)}), from {before} to {after}"
    )
    if 0 < effect.lower_bound < effect.tolerance:
        least = amount(effect.lower_bound, effect.family)
        return f"{text}; it is at least {least}, which may be too little to matter"
    return text


def stall_caution(effect: Effect) -> str:
    """A sentence to follow an effect, if it comes with many more games that never end."""
    before, after = (each["end.stalled"].value for each in effect.sides)
    if after - before < _MANY_STALLS:
        return ""
    return (
        f" But {percent(after, 0)} of games then stall, which may be a habit of these players and "
        "not the rule's doing."
    )


def saving_note(arms: Iterable[Measured]) -> list[str]:
    saving = typical_saving(arms)
    if math.isnan(saving):
        return []
    return [
        f"Every rule set played the same deals. Separate runs would need {saving:,.1f} times as "
        "many games to measure the change in a seat's win rate as closely (the median)."
    ]


def effect_cells(effect: Effect) -> list[str]:
    row, family = effect.row(), effect.family
    unit = " pts" if family.kind == "rate" and effect.unadjusted.is_defined else ""
    return [
        figure(row["before"], family),
        figure(row["after"], family),
        signed(effect.unadjusted.value, family) + unit,
        signed_span(effect.unadjusted, family),
    ]


def effect_table(effects: Sequence[Effect], titles: Sequence[str] = ()) -> Table:
    titles = titles or [effect.title for effect in effects]
    rows = ((title, *effect_cells(effect)) for title, effect in zip(titles, effects, strict=True))
    return Table(
        ("", "Before → after", "Change (95% interval)"),
        [(title, f"{old} → {new}", f"{change} ({span})") for title, old, new, change, span in rows],
    )
