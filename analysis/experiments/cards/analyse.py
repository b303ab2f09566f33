"""What each card and role is worth to its holder, and to the game."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ....simcore.contract.outline import Outline
from ...statistics.differences import negated
from ...statistics.effects import Effect, headline_metrics
from ...statistics.intervals import ALPHA, Estimate, proportion
from ...statistics.measured import Measured
from ...statistics.rows import columns
from ...statistics.significance import TOLERANCE, Finding
from ...storage.experiment import Record
from ..shared.singling import TESTED

DEAD_BELOW = 0.05


def worth_metric(outline: Outline) -> str:
    return f"win_share_per_seat.strategy.{TESTED}" if outline.competitive else "win_rate"


def role_metric(outline: Outline, role: str) -> str:
    return f"{'win_share_per_seat' if outline.competitive else 'win_rate'}.role.{role}"


@dataclass(frozen=True)
class Worth:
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
        finding = Finding(f"worth.{self.name}", self.sure_worth, TOLERANCE)
        if finding.shows("higher"):
            return "strong" if self.is_role else "must-have"
        if finding.shows("lower"):
            return "weak" if self.is_role else "trap"
        return "dead" if not self.is_role and self.sure_taken.high < DEAD_BELOW else ""

    def row(self) -> dict[str, Any]:
        estimates = {"offered": self.offered, "taken": self.taken, "worth": self.worth}
        estimates |= {f"removed_{metric}": each.unadjusted for metric, each in self.removal.items()}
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


@dataclass(frozen=True)
class Valuation:
    """`pieces` are ranked by worth. A card's takers were counted in the first `watched` games.

    If it `is_priced`, the pieces are one card at several costs.
    """

    pieces: list[Worth]
    arms: Sequence[Measured]
    metrics: list[str]
    tests: int
    watched: int
    is_priced: bool

    def with_verdict(self, verdict: str) -> list[Worth]:
        """The most extreme first."""
        some = [piece for piece in self.pieces if piece.verdict == verdict]
        return sorted(
            some, key=lambda p: p.taken.value if verdict == "dead" else -abs(p.worth.value)
        )


def analyse(record: Record) -> Valuation:
    arms, parameters = record.arms, record.parameters
    metrics, roles = headline_metrics(arms[0].outline), arms[0].families.get("win_rate.role")
    tests = (len(parameters["cards"]) + len(roles.metrics if roles else ())) * (len(metrics) + 2)
    tests *= record.design.among
    pieces = [*_cards(parameters, arms, metrics, tests), *_roles(arms, metrics, tests)]
    pieces.sort(key=lambda piece: -piece.worth.value if piece.worth.is_defined else math.inf)
    return Valuation(
        pieces, arms, metrics, tests, parameters["watched"], bool(parameters.get("priced"))
    )


def _share(count: int | None, games: int, alpha: float = ALPHA) -> Estimate:
    return Estimate() if count is None else proportion(count, games, alpha)


def _cards(
    parameters: Mapping[str, Any], arms: Sequence[Measured], metrics: Sequence[str], tests: int
) -> Iterator[Worth]:
    watched, worth = parameters["watched"], worth_metric(arms[0].outline)
    removed, forbidden = (
        {tuple(arm.tags[how]): arm for arm in arms if how in arm.tags}
        for how in ("removed", "forbidden")
    )
    for card in parameters["cards"]:
        key = card["deck"], card["name"]
        denial = Effect(forbidden[key], worth, tests) if key in forbidden else None
        yield Worth(
            *key,
            cost=card["cost"],
            offered=_share(card.get("offered"), watched),
            taken=_share(card.get("taken"), watched),
            sure_taken=_share(card.get("taken"), watched, ALPHA / tests),
            worth=negated(denial.unadjusted) if denial else Estimate(),
            sure_worth=negated(denial.adjusted) if denial else Estimate(),
            removal={m: Effect(removed[key], m, tests) for m in metrics if key in removed},
            denial=denial,
        )


def _roles(arms: Sequence[Measured], metrics: Sequence[str], tests: int) -> Iterator[Worth]:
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
            worth = [negated(removal["win_rate"].unadjusted), negated(removal["win_rate"].adjusted)]
        else:
            worth = [Estimate(), Estimate()]
        taken = _share(seated[1], baseline.games)
        deck = f"{grouping.title.lower()}s"
        yield Worth(deck, role, None, taken, taken, taken, worth[0], worth[1], removal, None, True)
