"""The charts of a card study, deck by deck."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...charts.bars import bar_chart
from ...charts.lab.effects import effect_chart, in_units
from ...charts.lab.worth import worth_chart
from ...statistics.findings import TOLERANCE
from ...statistics.lab.cards import SHARE, Piece, Valuation, name_of, with_span
from ...statistics.wording import capitalised, shown
from ..document import Exhibit, Section, Table, estimate_table

_MOST_ROWS = 50
_MOST_REMOVALS = 14


def sections(valuation: Valuation) -> list[Section]:
    decks = list(dict.fromkeys(piece.deck for piece in valuation.pieces))
    found = []
    for place, deck in enumerate(decks, start=1):
        pieces = [piece for piece in valuation.pieces if piece.deck == deck]
        words, name = deck.replace("_", " "), f"deck-{place}"
        exhibits = [
            *_worth(name, words, pieces, valuation.worth_words),
            *_taken(name, words, pieces),
        ]
        found.append(Section(capitalised(words), exhibits))
    return [*found, Section("Taking one out of the game", list(_removals(valuation)))]


def _ends(pieces: Sequence[Piece]) -> Sequence[Piece]:
    half = _MOST_ROWS // 2
    return pieces if len(pieces) <= _MOST_ROWS else [*pieces[:half], *pieces[-half:]]


def _worth(name: str, deck: str, pieces: Sequence[Piece], words: str) -> Iterator[Exhibit]:
    if not (pieces := [piece for piece in pieces if piece.worth.is_defined]):
        return
    rows = [(p.name, shown(p.cost), with_span(p.worth), p.verdict) for p in pieces]
    table = Table(("", "Cost", "Worth in points (95% interval)", "Verdict"), rows)
    axis = f"What it adds to {words}, in percentage points, with 95% intervals"
    if len(priced := [piece for piece in pieces if piece.cost is not None]) > 1:
        title = f"{capitalised(deck)}: worth against cost"
        note = "Worth is after paying the cost. A diamond is a must-have, a trap or a dead card."
        yield Exhibit(f"{name}-cost", title, table, partial(worth_chart, title, axis, priced), note)
    title, bars = f"{capitalised(deck)}: worth", [(p.name, p.worth) for p in _ends(pieces)]
    band = (-TOLERANCE, TOLERANCE), "too small to count as a finding"
    yield Exhibit(
        f"{name}-worth", title, table, partial(effect_chart, title, axis, SHARE, bars, *band)
    )


def _taken(name: str, deck: str, pieces: Sequence[Piece]) -> Iterator[Exhibit]:
    pieces = [piece for piece in pieces if piece.taken.is_defined and not piece.is_role]
    if pieces := sorted(pieces, key=lambda piece: -piece.taken.value):
        title = f"{capitalised(deck)}: how often each is taken"
        family = SHARE.model_copy(update={"title": title, "axis": "Share of games"})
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
        effects = sorted((e for e in effects if e.plain.is_defined), key=lambda e: -e.size)
        if effects:
            family, tolerance = effects[0].family, effects[0].tolerance
            title = f"{effects[0].title}: the removals that move it most"
            rows = [
                (name_of(each), with_span(each.widened, family), each.verdict) for each in effects
            ]
            bars = [(name_of(each), each.widened) for each in effects[:_MOST_REMOVALS]]
            axis = f"{in_units('Change', family)}, with corrected 95% intervals"
            band = (-tolerance, tolerance), "too small to count as a finding"
            yield Exhibit(
                f"removals-{place}",
                title,
                Table(("Without", "Change (corrected interval)", "Verdict"), rows),
                partial(effect_chart, title, axis, family, bars, *band),
            )
