"""What each card and role is worth to its holder, and to the game."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ....simcore.contract.outline import Family, Outline
from ....simcore.errors import listed
from ...experiments.lab.stored import Design
from ..findings import TOLERANCE, Finding
from ..intervals import ALPHA, Estimate, proportion
from ..wording import UNDEFINED, counted, first_few, percent, points, shown, span
from .answer import Answer, columns, saving_note
from .differences import negated
from .effects import Effect, amount, headline_metrics, method, signed, signed_span, the_rest
from .measured import Measured

TESTED = "the tested player"
DEAD_BELOW = 0.05
SHARE = Family(name="share", title="Share")
_MOST_NAMED = 5
_MOST_ROWS_PRINTED = 50


def worth_metric(outline: Outline) -> str:
    return f"win_share_per_seat.strategy.{TESTED}" if outline.competitive else "win_rate"


def role_metric(outline: Outline, role: str) -> str:
    return f"{'win_share_per_seat' if outline.competitive else 'win_rate'}.role.{role}"


@dataclass(frozen=True)
class Piece:
    """A card, or a role. `taken` is the share of games in which someone takes or holds it.

    `worth` is what a player loses by being forbidden a card, or what a role's holder has over
    the average. The `sure_` estimates are corrected for how many were looked at.
    """

    deck: str
    name: str
    cost: int | None
    offered: Estimate
    taken: Estimate
    sure_taken: Estimate
    worth: Estimate
    sure_worth: Estimate
    removal: dict[str, Effect]
    denial: Effect | None = None
    is_role: bool = False

    @property
    def verdict(self) -> str:
        if self.worth.value > TOLERANCE and self.sure_worth.low > 0:
            return "strong" if self.is_role else "must-have"
        if self.worth.value < -TOLERANCE and self.sure_worth.high < 0:
            return "weak" if self.is_role else "trap"
        return "dead" if not self.is_role and self.sure_taken.high < DEAD_BELOW else ""

    def row(self) -> dict[str, Any]:
        estimates = {"offered": self.offered, "taken": self.taken, "worth": self.worth}
        estimates |= {f"removed_{metric}": each.plain for metric, each in self.removal.items()}
        row: dict[str, Any] = {
            "deck": self.deck,
            "name": self.name,
            "cost": self.cost,
            "verdict": self.verdict,
        }
        for name, estimate in estimates.items():
            row |= columns(name, estimate)
        removal = next(iter(self.removal.values()), None)
        return {
            **row,
            "removed_variant": removal and removal.arm.number,
            "forbidden_variant": self.denial and self.denial.arm.number,
        }


@dataclass(kw_only=True)
class Valuation(Answer):
    """`pieces` are ranked by worth. `worth_words` say what that is a share of."""

    pieces: list[Piece]
    metrics: list[str]
    worth_words: str


def answer(design: Design, arms: Sequence[Measured]) -> Valuation:
    baseline = arms[0]
    metrics, facts = headline_metrics(baseline.outline), design.asked["cards"]
    roles = baseline.families.get("win_rate.role")
    tests = (len(facts) + len(roles.metrics if roles else ())) * (len(metrics) + 2)
    pieces = [*_cards(design, arms, metrics, tests), *_roles(arms, metrics, tests)]
    pieces.sort(key=lambda piece: -piece.worth.value if piece.worth.is_defined else math.inf)
    words = (
        f"one player's share of {baseline.outline.of_credit('wins')}"
        if baseline.outline.competitive
        else "the team's win rate"
    )
    removals = {m: [p.removal[m] for p in pieces if p.removal] for m in metrics}
    findings = [*_worth_findings(pieces, baseline, words), *_removal_findings(removals)]
    notes = [note for effects in removals.values() for note in the_rest(effects, "removals")]
    notes += the_rest([p.denial for p in pieces if p.denial], "cards", "Worth to a player")
    rows = [piece.row() for piece in pieces]
    tally = [
        f"{count} {verdict}"
        for verdict in ("must-have", "dead", "trap", "strong", "weak")
        if (count := sum(piece.verdict == verdict for piece in pieces))
    ]
    numbers = {"card": len(facts), "role": len(pieces) - len(facts)}
    overview = listed(counted(number, word) for word, number in numbers.items() if number)
    meaning = f"A card's worth is the fall in {words} when one player may never take it."
    if design.asked.get("priced"):
        overview = " ".join([*_by_cost(pieces), meaning])
    elif any(piece.worth.is_defined for piece in pieces):
        overview += f" measured: {listed(tally) or 'none is shown to be a must-have or dead'}. "
        overview += meaning
    else:
        overview += " measured. Nobody chooses among them, so each was only taken out of the game."
    return Valuation(
        title="what each card and role is worth",
        overview=overview,
        findings=findings,
        notes=notes + saving_note(arms[1:]),
        method=[
            method(tests),
            f"A must-have card is worth more than {points(TOLERANCE)}, and a trap costs its taker "
            f"as much. A dead card is taken in under {percent(DEAD_BELOW, 0)} of games, counted "
            f"over the first {design.asked['watched']:,}.",
            "Worth covers all copies of a card, and is what these strategies make of it. A "
            "forbidden card can still be dealt to the player, or forced on them by the rules.",
        ],
        brief=list(_brief(pieces)),
        tables={"cards": rows},
        json={"cards": rows},
        pieces=pieces,
        metrics=metrics,
        worth_words=words,
    )


def _by_cost(pieces: Sequence[Piece]) -> Iterator[str]:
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


def _share(count: int | None, games: int, alpha: float = ALPHA) -> Estimate:
    return Estimate() if count is None else proportion(count, games, alpha)


def _cards(
    design: Design, arms: Sequence[Measured], metrics: Sequence[str], tests: int
) -> Iterator[Piece]:
    watched, worth = design.asked["watched"], worth_metric(arms[0].outline)
    removed, forbidden = (
        {tuple(arm.tags[how]): arm for arm in arms if how in arm.tags}
        for how in ("removed", "forbidden")
    )
    for card in design.asked["cards"]:
        key = card["deck"], card["name"]
        denial = Effect(forbidden[key], worth, tests) if key in forbidden else None
        yield Piece(
            *key,
            cost=card["cost"],
            offered=_share(card.get("offered"), watched),
            taken=_share(card.get("taken"), watched),
            sure_taken=_share(card.get("taken"), watched, ALPHA / tests),
            worth=negated(denial.plain) if denial else Estimate(),
            sure_worth=negated(denial.widened) if denial else Estimate(),
            removal={m: Effect(removed[key], m, tests) for m in metrics if key in removed},
            denial=denial,
        )


def _roles(arms: Sequence[Measured], metrics: Sequence[str], tests: int) -> Iterator[Piece]:
    baseline, without = arms[0], {arm.tags["role"]: arm for arm in arms if "role" in arm.tags}
    outline, even = baseline.outline, 1 / baseline.players
    grouping = next((each for each in outline.groupings if each.name == "role"), None)
    if grouping is None or "win_rate.role" not in baseline.families:
        return
    family = baseline.families[
        "win_share_per_seat.role" if outline.competitive else "win_rate.role"
    ]
    for role, seated in zip(
        family.labels or (), baseline.totals.moments["win_rate.role"], strict=True
    ):
        removal = {m: Effect(without[role], m, tests) for m in metrics if role in without}
        if outline.competitive:
            shares = (baseline.at(role_metric(outline, role), a) for a in (ALPHA, ALPHA / tests))
            worth = [Estimate(*(end - even for end in share)) for share in shares]
        elif removal:
            worth = [negated(removal["win_rate"].plain), negated(removal["win_rate"].widened)]
        else:
            worth = [Estimate(), Estimate()]
        taken = _share(seated[1], baseline.games)
        deck = f"{grouping.title.lower()}s"
        yield Piece(deck, role, None, taken, taken, taken, worth[0], worth[1], removal, None, True)


def _worth_findings(pieces: Sequence[Piece], baseline: Measured, words: str) -> Iterator[Finding]:
    above = "its holder's share of wins is {} above fair"
    role = above if baseline.outline.competitive else "the team's win rate falls by {} without it"
    sentences = {
        "must-have": f"is a must-have: forbidding it takes {{}} off {words}",
        "trap": f"is a trap for these strategies: forbidding it adds {{}} to {words}",
        "strong": f"is strong: {role}",
        "weak": f"is weak: {role.replace('above', 'below').replace('falls', 'rises')}",
    }
    findings = []
    for verdict, sentence in sentences.items():
        some = [piece for piece in pieces if piece.verdict == verdict]
        if some := sorted(some, key=lambda piece: -abs(piece.worth.value)):
            top, *others = some
            sure = top.sure_worth if top.worth.value > 0 else negated(top.sure_worth)
            size = f"{amount(top.worth.value, SHARE)} ({signed_span(sure, SHARE).replace('+', '')})"
            also = [f"{p.name} ({amount(p.worth.value, SHARE)})" for p in others]
            text = f"{top.name} {sentence.format(size)}.{_also(also)}"
            findings.append(Finding(f"worth.{top.name}", text, abs(top.worth.value)))
    yield from sorted(findings, key=lambda finding: -finding.size)
    if dead := sorted((p for p in pieces if p.verdict == "dead"), key=lambda p: p.taken.value):
        top, also = dead[0], [f"{p.name} ({percent(p.taken.value)})" for p in dead[1:]]
        text = (
            f"{top.name} is dead: it is taken in {percent(top.taken.value)} of games "
            f"({span(top.sure_taken, SHARE)}).{_also(also)}"
        )
        yield Finding(f"taken.{top.name}", text, DEAD_BELOW - top.taken.value)


def _also(named: list[str]) -> str:
    return f" Also {first_few(named, _MOST_NAMED)}." if named else ""


def name_of(removal: Effect) -> str:
    tags = removal.arm.tags
    return str(tags["role"] if "role" in tags else tags["removed"][1])


def _removal_findings(removals: dict[str, list[Effect]]) -> Iterator[Finding]:
    for metric, effects in removals.items():
        moved = [effect for effect in effects if effect.verdict == "matters"]
        if moved := sorted(moved, key=lambda effect: -effect.size):
            top, *others = moved
            also = [f"{name_of(each)} ({signed(each.plain.value, each.family)})" for each in others]
            text = f"Without {name_of(top)}. {top.title}: {top.told}.{_also(also)}"
            yield Finding(metric, text, abs(top.plain.value))


def with_span(change: Estimate, family: Family = SHARE) -> str:
    if not change.is_defined:
        return UNDEFINED
    return f"{signed(change.value, family)} ({signed_span(change, family)})"


def _brief(pieces: Sequence[Piece]) -> Iterator[list[str]]:
    yield ["Name", "Deck", "Cost", "Taken", "Worth, pts (95%)", "win_rate without it (95%)", ""]
    for piece in pieces[:_MOST_ROWS_PRINTED]:
        taken = percent(piece.taken.value, 0) if piece.taken.is_defined else UNDEFINED
        removed = piece.removal["win_rate"].plain if piece.removal else Estimate()
        cells = [shown(piece.cost), taken, with_span(piece.worth), with_span(removed)]
        yield [piece.name, piece.deck, *cells, piece.verdict]
    if len(pieces) > _MOST_ROWS_PRINTED:
        yield [f"{len(pieces) - _MOST_ROWS_PRINTED} more in cards.csv"]
