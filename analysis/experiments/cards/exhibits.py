"""The charts of a card study, deck by deck."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...charts.bars import bar_chart
from ...charts.effects import effect_chart, in_units
from ...charts.worth import PricedCard, worth_chart
from ...formatting import A_SHARE, capitalised, change_with_span, shown, with_span
from ...reports.document import Exhibit, Section, Table
from ...statistics.effects import Effect
from ...statistics.intervals import Estimate
from ...statistics.significance import TOLERANCE
from .analyse import SELDOM_TAKEN, Valuation, Worth

_MOST_ROWS = 50
_MOST_REMOVALS = 14


def card_sections(valuation: Valuation) -> list[Section]:
    decks = list(dict.fromkeys(piece.deck for piece in valuation.pieces))
    found = []
    for place, deck in enumerate(decks, start=1):
        pieces = [piece for piece in valuation.pieces if piece.deck == deck]
        words, name = deck.replace("_", " "), f"deck-{place}"
        exhibits = [
            *_worth(name, words, pieces, worth_words(valuation)),
            *_taken(name, words, pieces),
        ]
        found.append(Section(capitalised(words), exhibits))
    if removals := list(_removals(valuation)):
        found.append(Section("Taking one out of the game", removals))
    return found


def _ends(pieces: Sequence[Worth]) -> Sequence[Worth]:
    half = _MOST_ROWS // 2
    return pieces if len(pieces) <= _MOST_ROWS else [*pieces[:half], *pieces[-half:]]


def _worth(name: str, deck: str, pieces: Sequence[Worth], words: str) -> Iterator[Exhibit]:
    if not (pieces := [piece for piece in pieces if piece.per_offer.is_defined]):
        return
    rows = [(p.name, shown(p.cost), change_with_span(p.per_offer), p.verdict) for p in pieces]
    table = Table(("", "Cost", "Worth in percentage points (95% interval)", "Verdict"), rows)
    each_offer = "" if pieces[0].is_role else " each time it is offered"
    axis = f"Percentage points that it adds to {words}{each_offer}, with 95% intervals"
    if (
        len(
            priced := [
                PricedCard(piece.name, piece.cost, piece.per_offer, piece.verdict)
                for piece in pieces
                if piece.cost is not None
            ]
        )
        > 1
    ):
        title = f"{capitalised(deck)}: worth against cost"
        note = "Worth is after paying the cost. A diamond is a card with a verdict."
        yield Exhibit(f"{name}-cost", title, table, partial(worth_chart, title, axis, priced), note)
    title, bars = f"{capitalised(deck)}: worth", [(p.name, p.per_offer) for p in _ends(pieces)]
    band = (-TOLERANCE, TOLERANCE), "too small to count as a finding"
    yield Exhibit(
        f"{name}-worth", title, table, partial(effect_chart, title, axis, A_SHARE, bars, *band)
    )


def _taken(name: str, deck: str, pieces: Sequence[Worth]) -> Iterator[Exhibit]:
    pieces = [piece for piece in pieces if piece.taken.is_defined and not piece.is_role]
    uptakes = {p.name: p.uptake if p.uptake.is_defined else Estimate(0.0, 0.0, 1.0) for p in pieces}
    if pieces := sorted(pieces, key=lambda piece: -uptakes[piece.name].value):
        title = f"{capitalised(deck)}: how often each is taken"
        axis = "Share of the times that it is offered"
        family = A_SHARE.model_copy(update={"title": title, "axis": axis})
        seldom = [piece.name for piece in pieces if piece.verdict in SELDOM_TAKEN]
        rows = [
            (p.name, with_span(p.uptake), with_span(p.offered), with_span(p.taken)) for p in pieces
        ]
        yield Exhibit(
            f"{name}-taken",
            title,
            Table(("", "Offers taken", "Games in which it is offered", "And is taken"), rows),
            partial(
                bar_chart, family, {p.name: uptakes[p.name] for p in _ends(pieces)}, None, seldom
            ),
            "This is what these strategies like, not what a card is worth.",
            [f"taken.{piece.name}" for piece in pieces],
        )


def _removals(valuation: Valuation) -> Iterator[Exhibit]:
    for place, metric in enumerate(valuation.metrics, start=1):
        effects = [piece.removal[metric] for piece in valuation.pieces if piece.removal]
        effects = sorted((e for e in effects if e.unadjusted.is_defined), key=lambda e: -e.size)
        if any(each.unadjusted.value for each in effects):
            family, tolerance = effects[0].family, effects[0].tolerance
            title = f"{effects[0].title}: the removals that move it most"
            rows = [
                (name_of(each), change_with_span(each.adjusted, family), each.verdict)
                for each in effects
            ]
            bars = [(name_of(each), each.adjusted) for each in effects[:_MOST_REMOVALS]]
            axis = f"{in_units('Change', family)}, with corrected 95% intervals"
            band = (-tolerance, tolerance), "too small to count as a finding"
            yield Exhibit(
                f"removals-{place}",
                title,
                Table(("Without", "Change (corrected interval)", "Verdict"), rows),
                partial(effect_chart, title, axis, family, bars, *band),
            )


def worth_words(valuation: Valuation) -> str:
    """What a worth is a share of."""
    outline = valuation.arms[0].outline
    return (
        f"one player's share of {outline.of_credit('wins')}"
        if outline.competitive
        else "the team's win rate"
    )


def worth_meaning(valuation: Valuation) -> str:
    offer = "game in which it is offered" if valuation.is_coarse else "time that it is offered"
    return (
        f"A card's worth is what it adds to {worth_words(valuation)} for each {offer}, found by "
        "forbidding it to one player."
    )


def name_of(removal: Effect) -> str:
    tags = removal.arm.tags
    return str(tags["role"] if "role" in tags else tags["removed"][1])
