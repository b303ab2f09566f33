"""The report on what each card and role is worth."""

from collections.abc import Iterator, Sequence
from functools import partial

from ....simcore.errors import listed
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
from .analyse import DEAD_BELOW, Valuation, Worth
from .exhibits import card_sections, name_of, worth_words

_MOST_NAMED = 5
_MOST_ROWS_PRINTED = 50
_VERDICTS = {
    "must-have": "a must-have",
    "trap": "a trap for these strategies",
    "strong": "strong",
    "weak": "weak",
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
    findings = [*_worth_findings(valuation), *_removal_findings(removals)]
    notes = [note for effects in removals.values() for note in the_rest(effects, "removals")]
    notes += the_rest([p.denial for p in pieces if p.denial], "cards", "Worth to a player")
    rows = [piece.row() for piece in pieces]
    tally = [
        f"{count} {verdict}"
        for verdict in ("must-have", "dead", "trap", "strong", "weak")
        if (count := sum(piece.verdict == verdict for piece in pieces))
    ]
    numbers = {"card": sum(not p.is_role for p in pieces), "role": sum(p.is_role for p in pieces)}
    overview = listed(counted(number, word) for word, number in numbers.items() if number)
    meaning = (
        f"A card's worth is the fall in {worth_words(valuation)} when one player may never take it."
    )
    if valuation.is_priced:
        overview = " ".join([*_by_cost(pieces), meaning])
    elif any(piece.worth.is_defined for piece in pieces):
        overview += f" measured: {listed(tally) or 'none is shown to be a must-have or dead'}. "
        overview += meaning
    else:
        overview += " measured. Nobody chooses among them, so each was only taken out of the game."
    return Document(
        title="what each card and role is worth",
        overview=overview,
        headlines={
            f"Worth of {piece.name}, in points": Point(
                change_with_span(piece.sure_worth),
                badges=[Badge(piece.verdict, "poor")] if piece.verdict else [],
            )
            for piece in pieces[:_MOST_ROWS_PRINTED]
            if piece.worth.is_defined
        },
        findings=findings,
        notes=notes + saving_note(arms[1:]),
        assumptions=[
            effect_method(tests),
            f"A must-have card is worth more than {points(TOLERANCE)}, and a trap costs its taker "
            f"as much. A dead card is taken in under {percent(DEAD_BELOW, 0)} of games, counted "
            f"over the first {valuation.watched:,}.",
            "Worth covers all copies of a card, and is what these strategies make of it. A "
            "forbidden card can still be dealt to the player, or forced on them by the rules.",
        ],
        briefs=[headed(_brief(pieces))],
        tables={"cards": rows},
        json={"cards": rows},
        sections=partial(card_sections, valuation),
    )


def _worth_findings(valuation: Valuation) -> Iterator[Statement]:
    groups = {v: some for v in _VERDICTS if (some := valuation.with_verdict(v))}
    found = [
        Statement(
            f"{'taken' if verdict == 'dead' else 'worth'}.{top.name}",
            f"{top.name} is {_VERDICTS[verdict]}: {grounds(valuation, verdict)}",
            DEAD_BELOW - top.taken.value if verdict == "dead" else abs(top.worth.value),
        )
        for verdict, (top, *_) in groups.items()
    ]
    dead = [found.pop()] if "dead" in groups else []
    yield from sorted(found, key=lambda finding: -finding.size) + dead


def grounds(valuation: Valuation, verdict: str) -> str:
    """Why the most extreme piece has this verdict, and which others share it."""
    top, *others = valuation.with_verdict(verdict)
    if verdict == "dead":
        also = [f"{p.name} ({percent(p.taken.value)})" for p in others]
        return (
            f"it is taken in {percent(top.taken.value)} of games "
            f"({span(top.sure_taken, A_SHARE)}).{_also(also)}"
        )
    is_good, words = top.worth.value > 0, worth_words(valuation)
    sure = top.sure_worth if is_good else negated(top.sure_worth)
    size = f"{amount(top.worth.value, A_SHARE)} ({signed_span(sure, A_SHARE).replace('+', '')})"
    if not top.is_role:
        text = (
            f"forbidding it takes {size} off {words}"
            if is_good
            else f"forbidding it adds {size} to {words}"
        )
    elif valuation.arms[0].outline.competitive:
        text = f"its holder's share of wins is {size} {'above' if is_good else 'below'} fair"
    else:
        text = f"the team's win rate {'falls' if is_good else 'rises'} by {size} without it"
    return f"{text}.{_also([f'{p.name} ({amount(p.worth.value, A_SHARE)})' for p in others])}"


def _by_cost(pieces: Sequence[Worth]) -> Iterator[str]:
    """Where one card, tried at several costs, stands at each."""
    yield f"One card measured at {counted(len(pieces), 'cost')}."
    costs: dict[str, list[int]] = {}
    for piece in sorted(pieces, key=lambda piece: piece.cost or 0):
        if piece.verdict:
            standing = "dead" if piece.verdict == "dead" else f"a {piece.verdict}"
        elif piece.sure_worth.low >= -TOLERANCE and piece.sure_worth.high <= TOLERANCE:
            standing = f"worth within {points(TOLERANCE)} of nothing"
        else:
            standing = "on the edge, or too noisy to tell,"
        costs.setdefault(standing, []).append(piece.cost or 0)
    for standing, some in costs.items():
        yield f"It is {standing} at cost {listed(some)}."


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


def _brief(pieces: Sequence[Worth]) -> Iterator[list[str]]:
    yield ["Name", "Deck", "Cost", "Taken", "Worth, pts (95%)", "win_rate without it (95%)", ""]
    for piece in pieces[:_MOST_ROWS_PRINTED]:
        taken = percent(piece.taken.value, 0) if piece.taken.is_defined else UNDEFINED
        removed = piece.removal["win_rate"].unadjusted if piece.removal else Estimate()
        cells = [shown(piece.cost), taken, change_with_span(piece.worth), change_with_span(removed)]
        yield [piece.name, piece.deck, *cells, piece.verdict]
    if len(pieces) > _MOST_ROWS_PRINTED:
        yield [f"{len(pieces) - _MOST_ROWS_PRINTED} more in cards.csv"]
