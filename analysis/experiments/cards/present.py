"""The report on what each card and role is worth."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from ....simcore.errors import listed
from ....simcore.rules.values import in_words
from ...formatting import (
    A_SHARE,
    UNDEFINED,
    amount,
    change_with_span,
    counted,
    first_few,
    percent,
    points,
    shown,
    signed,
    signed_span,
    span,
)
from ...reports.document import Badge, Document, Point, Statement, headed
from ...reports.effects import effect_method, saving_note, the_rest, told
from ...statistics.differences import negated
from ...statistics.effects import Effect
from ...statistics.intervals import Estimate
from ...statistics.significance import TOLERANCE
from .analyse import DEAD_BELOW, OVER_PEERS, SELDOM_TAKEN, Valuation, Worth
from .exhibits import card_sections, name_of, worth_meaning, worth_words

_MOST_NAMED = 5
_MOST_ROWS_PRINTED = 50
_VERDICTS = {
    "must-have": "a must-have",
    "trap": "a trap for these strategies",
    "strong": "strong",
    "weak": "weak",
    "overlooked": "overlooked by these strategies",
    "dead": "dead",
}


def present(valuation: Valuation) -> Document:
    pieces, arms, metrics, tests = (
        valuation.pieces,
        valuation.arms,
        valuation.metrics,
        valuation.tests,
    )
    removals = {m: [p.removal[m] for p in pieces if p.removal] for m in metrics}
    # Where players compete, somebody may win every game whatever is taken out.
    if arms[0].outline.competitive and not any(e.unadjusted.value for e in removals["win_rate"]):
        del removals["win_rate"]
    findings = [*_worth_findings(valuation), *_removal_findings(removals)]
    notes = [note for effects in removals.values() for note in the_rest(effects, "removals")]
    notes += the_rest([p.denial for p in pieces if p.denial], "cards", "Worth over all games")
    notes = [*_cautions(valuation), *notes]
    rows = [piece.row() for piece in pieces]
    tally = [
        f"{count} {verdict}"
        for verdict in _VERDICTS
        if (count := sum(piece.verdict == verdict for piece in pieces))
    ]
    numbers = {"card": sum(not p.is_role for p in pieces), "role": sum(p.is_role for p in pieces)}
    overview = listed(counted(number, word) for word, number in numbers.items() if number)
    meaning = worth_meaning(valuation)
    if valuation.is_priced:
        overview = " ".join([*_by_cost(pieces), meaning])
    elif any(piece.worth.is_defined for piece in pieces):
        overview += f" measured: {listed(tally) or 'none is shown to be a must-have or dead'}. "
        top = pieces[0]
        if top.sure_per_offer.low > 0 and len(pieces) > 1:
            overview += f"{top.name} measures strongest, at {points(top.per_offer.value)}. "
        overview += meaning
    else:
        overview += " measured. Nobody chooses among them, so each was only taken out of the game."
    return Document(
        title=f"what each card{' and role' if numbers['role'] else ''} is worth",
        overview=overview,
        headlines={
            f"Worth of {piece.name}, in percentage points": Point(
                change_with_span(piece.sure_per_offer),
                badges=[Badge(piece.verdict, "poor")] if piece.verdict else [],
            )
            for piece in pieces[:_MOST_ROWS_PRINTED]
            if piece.worth.is_defined
        },
        findings=findings,
        notes=notes + saving_note(arms[1:]),
        assumptions=[
            effect_method(tests),
            f"A must-have is estimated to be worth over {points(TOLERANCE)} and "
            f"{percent(OVER_PEERS, 0)} more than the usual card of its deck near its price. A trap "
            f"costs its taker over {points(TOLERANCE)}. A card that is taken under "
            f"{percent(DEAD_BELOW, 0)} of the times that it is offered is overlooked if a player "
            "gains by being made to take it, and otherwise dead.",
            f"Offers were counted in the first {valuation.watched:,} games. One offer lasts until "
            "the card is taken, or a round passes in which it cannot be.",
            "Worth is what these strategies make of a card. A forbidden card can still be dealt to "
            "the player, or forced on them by the rules.",
        ],
        briefs=[headed(_brief(pieces, "win_rate" in removals))],
        tables={"cards": rows},
        json={"cards": rows},
        sections=partial(card_sections, valuation),
    )


def _cautions(valuation: Valuation) -> Iterator[str]:
    def named(pieces: Iterable[Worth]) -> str:
        return first_few([piece.name for piece in pieces], _MOST_NAMED)

    pieces = valuation.pieces
    if valuation.all_play_at_random:
        yield (
            "These players choose at random, so a card that needs a plan may look poor. Before you "
            "change a card, measure again with `-s learned`."
        )
    if valuation.is_priced and valuation.has_learned_players:
        yield (
            "The learned players did not learn each cost anew, so they may misplay the card at "
            "another. To have them learn the cost that you choose, give it with `--set` instead."
        )
    if valuation.is_priced and not any(piece.peers and piece.peers.high for piece in pieces):
        yield (
            "No other card of any worth was measured beside it, so it is called a must-have "
            "wherever it is useful, even at a fair cost."
        )
    if valuation.is_coarse:
        yield (
            "An earlier version played this experiment. It counted only the games in which a card "
            "was offered to anyone, so a card with many copies looks stronger than it is. Nor did "
            "it test whether a dead card is merely overlooked. Play it again to settle both."
        )
    if valuation.with_verdict("overlooked"):
        yield "Players who overlook a good card may misjudge the others too. Try stronger players."
    if staples := named(piece for piece in pieces if piece.is_staple):
        yield f"Not judged, since it is marked as a staple or makes up most of its deck: {staples}."
    if dearest := named(p for p in pieces if p.peers is None and p.denial and not p.is_staple):
        yield f"No card costs about as much as {dearest}, so none shows whether it is too strong."
    idle = (p for p in pieces if p.removal and not p.removal["win_rate"].arm.pairing.disturbed)
    if names := named(idle):
        yield f"Taking it out changed no game's ending, length or score: {names}."


def _worth_findings(valuation: Valuation) -> list[Statement]:
    return sorted(
        (
            Statement(top.metric, f"{top.name} is {words}: {grounds(valuation, verdict)}", top.size)
            for verdict, words in _VERDICTS.items()
            for top in valuation.with_verdict(verdict)[:1]
        ),
        key=lambda finding: -finding.size,
    )


def grounds(valuation: Valuation, verdict: str) -> str:
    """Why the most extreme piece has this verdict, and which others share it."""
    top, *others = valuation.with_verdict(verdict)
    words = worth_words(valuation)
    if verdict == "dead":
        return _why_seldom(top, words) + _also([piece.name for piece in others])
    also = _also([f"{piece.name} ({amount(piece.size, A_SHARE)})" for piece in others])
    if verdict in SELDOM_TAKEN:
        return _why_seldom(top, words) + also
    is_good = top.worth.value > 0
    size = _with_span(top.sure_per_offer if is_good else negated(top.sure_per_offer))
    if not top.is_role:
        does = f"adds {size} to" if is_good else f"takes {size} off"
        text = f"each chance to take it {does} {words}"
        if is_good and top.peers and top.peers.value:
            text += f", against {points(top.peers.value)} for the usual card near its price"
    elif valuation.arms[0].outline.competitive:
        text = f"its holder's share of wins is {size} {'above' if is_good else 'below'} fair"
    else:
        text = f"the team's win rate {'falls' if is_good else 'rises'} by {size} without it"
    return f"{text}.{also}"


def _why_seldom(card: Worth, words: str) -> str:
    if card.is_out_of_reach and card.verdict == "dead":
        return f"a player can take it in only {percent(card.offered.value)} of games."
    text = f"it is taken {percent(card.uptake.value)} of the times that it is offered"
    if card.forcing and card.is_overlooked:
        result = percent(card.forcing.arm[card.forcing.metric].value)
        return (
            f"{text}, yet taking it once, at the first chance, adds {_with_span(card.if_taken)} to "
            f"{words}. Over all games, that brings it to {result}."
        )
    text += f" ({span(card.uptake, A_SHARE)})."
    if card.if_taken.is_defined:
        change = change_with_span(card.if_taken)
        text += (
            f" Taking it once, at the first chance, changes {words} by {change} percentage points."
        )
    return text


def _with_span(size: Estimate) -> str:
    return f"{points(size.value)} ({signed_span(size, A_SHARE).replace('+', '')})"


def _by_cost(pieces: Sequence[Worth]) -> Iterator[str]:
    """Where one card, tried at several costs, stands at each."""
    yield f"One card measured at {counted(len(pieces), 'cost')}."
    costs: dict[str, list[int]] = {}
    for piece in sorted(pieces, key=lambda piece: piece.cost or 0):
        if piece.verdict:
            standing = piece.verdict if piece.verdict in SELDOM_TAKEN else f"a {piece.verdict}"
        elif piece.edge.shows("lower"):
            standing = "weaker than the cards near its price"
        elif piece.edge.upper_bound <= piece.edge.tolerance:
            standing = (
                "about as good as the cards near its price"
                if piece.peers and piece.peers.high
                else f"worth within {points(TOLERANCE)} of nothing"
            )
        else:
            standing = "on the edge, or too noisy to tell,"
        costs.setdefault(standing, []).append(piece.cost or 0)
    for standing, some in costs.items():
        yield f"It is {standing} at cost {listed(some)}."
    gaps = {
        p.cost: p.edge.adjusted.value
        for p in pieces
        if p.peers and p.peers.high and p.edge.adjusted.is_defined
    }
    if gaps and min(gaps.values()) < 0 < max(gaps.values()):
        fairest = min(gaps, key=lambda cost: abs(gaps[cost]))
        yield f"It measures closest to the cards near its price at cost {fairest}."


def _also(named: list[str]) -> str:
    return f" Also {first_few(named, _MOST_NAMED)}." if named else ""


def _removal_findings(removals: dict[str, list[Effect]]) -> Iterator[Statement]:
    for metric, effects in removals.items():
        moved = [effect for effect in effects if effect.verdict == "matters"]
        if moved := sorted(moved, key=lambda effect: -effect.size):
            top, *others = moved
            also = [
                f"{name_of(each)} ({signed(each.unadjusted.value, each.family)})" for each in others
            ]
            text = f"Without {name_of(top)}. {top.title}: {told(top)}.{_also(also)}"
            yield Statement(metric, text, abs(top.unadjusted.value))


def _brief(pieces: Sequence[Worth], shows_wins: bool) -> Iterator[list[str]]:
    yield [
        "Name",
        "Deck",
        "Cost",
        "Offers taken",
        "Worth, pts (95%)",
        "Near its price",
        *(["Games won without it, pts (95%)"] if shows_wins else []),
        "",
    ]
    for piece in pieces[:_MOST_ROWS_PRINTED]:
        taken = percent(piece.uptake.value, 0) if piece.uptake.is_defined else UNDEFINED
        removed = piece.removal["win_rate"].unadjusted if piece.removal else Estimate()
        cells = [
            shown(piece.cost),
            taken,
            change_with_span(piece.per_offer),
            signed(piece.peers.value, A_SHARE) if piece.peers and piece.denial else UNDEFINED,
            *([change_with_span(removed)] if shows_wins else []),
        ]
        yield [piece.name, in_words(piece.deck), *cells, piece.verdict]
    if len(pieces) > _MOST_ROWS_PRINTED:
        yield [f"{len(pieces) - _MOST_ROWS_PRINTED} more in cards.csv"]
