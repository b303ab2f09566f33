"""The charts of a card study, deck by deck."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...charts.bars import bar_chart
from ...charts.effects import effect_chart, in_units
from ...charts.worth import PricedCard, worth_chart
from ...formatting import A_SHARE, capitalised, change_with_span, shown
from ...reports.document import Exhibit, Section, Table, estimate_table
from ...statistics.effects import Effect
from ...statistics.significance import TOLERANCE
from .analyse import Valuation, Worth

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
    return [*found, Section("Taking one out of the game", list(_removals(valuation)))]


def _ends(pieces: Sequence[Worth]) -> Sequence[Worth]:
    half = _MOST_ROWS // 2
    return pieces if len(pieces) <= _MOST_ROWS else [*pieces[:half], *pieces[-half:]]


def _worth(name: str, deck: str, pieces: Sequence[Worth], words: str) -> Iterator[Exhibit]:
    if not (pieces := [piece for piece in pieces if piece.worth.is_defined]):
        return
    rows = [(p.name, shown(p.cost), change_with_span(p.worth), p.verdict) for p in pieces]
    table = Table(("", "Cost", "Worth in points (95% interval)", "Verdict"), rows)
    axis = f"What it adds to {words}, in percentage points, with 95% intervals"
    if (
        len(
            priced := [
                PricedCard(piece.name, piece.cost, piece.worth, piece.verdict)
                for piece in pieces
                if piece.cost is not None
            ]
        )
        > 1
    ):
        title = f"{capitalised(deck)}: worth against cost"
        note = "Worth is after paying the cost. A diamond is a must-have, a trap or a dead card."
        yield Exhibit(f"{name}-cost", title, table, partial(worth_chart, title, axis, priced), note)
    title, bars = f"{capitalised(deck)}: worth", [(p.name, p.worth) for p in _ends(pieces)]
    band = (-TOLERANCE, TOLERANCE), "too small to count as a finding"
    yield Exhibit(
        f"{name}-worth", title, table, partial(effect_chart, title, axis, A_SHARE, bars, *band)
    )


def _taken(name: str, deck: str, pieces: Sequence[Worth]) -> Iterator[Exhibit]:
    pieces = [piece for piece in pieces if piece.taken.is_defined and not piece.is_role]
    if pieces := sorted(pieces, key=lambda piece: -piece.taken.value):
        title = f"{capitalised(deck)}: how often each is taken"
        family = A_SHARE.model_copy(update={"title": title, "axis": "Share of games"})
        dead = [piece.name for piece in pieces if piece.verdict == "dead"]
        yield Exhibit(
            f"{name}-taken",
            title,
            estimate_table("", {piece.name: piece.taken for piece in pieces}, family),
            partial(bar_chart, family, {p.name: p.taken for p in _ends(pieces)}, None, dead),
            "This is what these strategies like, not what a card is worth.",
            [f"taken.{piece.name}" for piece in pieces],
        )


def _removals(valuation: Valuation) -> Iterator[Exhibit]:
    for place, metric in enumerate(valuation.metrics, start=1):
        effects = [piece.removal[metric] for piece in valuation.pieces if piece.removal]
        effects = sorted((e for e in effects if e.unadjusted.is_defined), key=lambda e: -e.size)
        if effects:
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


def name_of(removal: Effect) -> str:
    tags = removal.arm.tags
    return str(tags["role"] if "role" in tags else tags["removed"][1])
