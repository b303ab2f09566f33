"""What each card and role is worth to its holder, and to the game."""

import math
import statistics
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ....simcore.contract.outline import Outline
from ....simcore.totals.counting import X
from ...statistics.differences import combined_difference, negated
from ...statistics.effects import Effect, headline_metrics
from ...statistics.intervals import ALPHA, Estimate, mean, proportion, rate
from ...statistics.measured import Measured
from ...statistics.rows import columns
from ...statistics.significance import TOLERANCE, Finding
from ...storage.experiment import Record
from ..shared.singling import TESTED

# Of its offers that are taken; or of the offers that so many copies would usually get.
DEAD_BELOW = 0.05
# A must-have is worth this share more than its peers, who are at least this many.
OVER_PEERS, _FEWEST_PEERS = 0.5, 3
# A card is about as dear as another if it costs one less, or this share less.
_ABOUT_AS_DEAR = 0.2
SELDOM_TAKEN = "overlooked", "dead"
_NOTHING, _ONCE, _UNKNOWN = Estimate(0.0, 0.0, 0.0), Estimate(1.0, 1.0, 1.0), Estimate()


def worth_metric(outline: Outline) -> str:
    return f"win_share_per_seat.strategy.{TESTED}" if outline.competitive else "win_rate"


def role_metric(outline: Outline, role: str) -> str:
    return f"{'win_share_per_seat' if outline.competitive else 'win_rate'}.role.{role}"


@dataclass(frozen=True, kw_only=True)
class Worth:
    """A card, or a role. `taken` is the share of games in which someone takes or holds it.

    `worth` is what a player loses in all its games by being forbidden a card, or what a role's
    holder has over a fair share. That grows with the copies, so a card is judged `per_offer`, of
    which the player gets `offers` in a game and takes the share `uptake`. `peers` is the same for
    the cards near it in price, or None if it is far dearer than any. `if_taken` is what the player
    gains by taking a card once, in the games in which it can.

    The `sure_` estimates, `uptake` and `if_taken` are corrected for how many were looked at.
    """

    deck: str
    name: str
    cost: int | None = None
    offered: Estimate
    taken: Estimate
    worth: Estimate
    sure_worth: Estimate
    removal: dict[str, Effect]
    offers: Estimate = _ONCE
    uptake: Estimate = _UNKNOWN
    peers: Estimate | None = _NOTHING
    if_taken: Estimate = _UNKNOWN
    denial: Effect | None = None
    forcing: Effect | None = None
    is_role: bool = False
    is_staple: bool = False
    is_out_of_reach: bool = False

    @property
    def per_offer(self) -> Estimate:
        return _divided(self.worth, self.offers)

    @property
    def sure_per_offer(self) -> Estimate:
        return _divided(self.sure_worth, self.offers)

    @property
    def edge(self) -> Finding:
        """How far it is above its peers. That is undefined for a card that is not judged so."""
        peers = _UNKNOWN if self.peers is None or self.is_staple else self.peers
        tolerance = max(TOLERANCE, OVER_PEERS * peers.value)
        return Finding(
            f"worth.{self.name}", combined_difference(self.sure_per_offer, peers), tolerance
        )

    @property
    def is_overlooked(self) -> bool:
        return Finding(self.name, self.if_taken, TOLERANCE).shows("higher")

    @cached_property
    def verdict(self) -> str:
        if self.is_staple:
            return ""
        if self.edge.shows("higher"):
            return "strong" if self.is_role else "must-have"
        if Finding(self.name, self.sure_per_offer, TOLERANCE).shows("lower"):
            return "weak" if self.is_role else "trap"
        if self.is_overlooked:
            return "overlooked"
        return "dead" if self.is_out_of_reach or self.uptake.high < DEAD_BELOW else ""

    @property
    def size(self) -> float:
        """Of what its verdict rests on, as a share."""
        if self.verdict == "dead":
            return DEAD_BELOW - (0.0 if self.is_out_of_reach else self.uptake.value)
        return abs((self.if_taken if self.verdict == "overlooked" else self.per_offer).value)

    @property
    def metric(self) -> str:
        return f"{'taken' if self.verdict in SELDOM_TAKEN else 'worth'}.{self.name}"

    def row(self) -> dict[str, Any]:
        estimates = {"offered": self.offered, "taken": self.taken, "worth": self.worth}
        estimates |= {
            "worth_per_offer": self.per_offer,
            "uptake": self.uptake,
            "if_taken": self.if_taken,
        }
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
            "offers": self.offers.value,
            "peers_worth_per_offer": self.peers.value if self.peers else None,
            "staple": self.is_staple,
            "removed_games_changed": removal and removal.arm.pairing.disturbed,
            "removed_variant": removal and removal.arm.number,
            "forbidden_variant": self.denial and self.denial.arm.number,
            "forced_variant": self.forcing and self.forcing.arm.number,
        }


@dataclass(frozen=True)
class Valuation:
    """`pieces` are ranked by worth per offer. Offers were counted in the first `watched` games.

    If it `is_priced`, the pieces are one card at each cost in turn. An older experiment counted
    games and not offers, and forced no card on anyone: it `is_coarse`.
    """

    pieces: list[Worth]
    arms: Sequence[Measured]
    metrics: list[str]
    tests: int
    watched: int
    is_priced: bool
    is_coarse: bool
    all_play_at_random: bool
    has_learned_players: bool

    def with_verdict(self, verdict: str) -> list[Worth]:
        """The most extreme first."""
        some = [piece for piece in self.pieces if piece.verdict == verdict]
        return sorted(some, key=lambda piece: -piece.size)


def analyse(record: Record) -> Valuation:
    arms, parameters = record.arms, record.parameters
    metrics, roles = headline_metrics(arms[0].outline), arms[0].families.get("win_rate.role")
    tests = (len(parameters["cards"]) + len(roles.metrics if roles else ())) * (len(metrics) + 2)
    tests *= record.design.among
    watched, is_priced = parameters["watched"], bool(parameters.get("priced"))
    cards = list(_cards(parameters["cards"], watched, arms, metrics, tests))

    def judged(card: Worth) -> Worth:
        # Each cost is a rule set of its own, under which the peers were measured again.
        stored = [
            p for p in parameters.get("peers", ()) if not is_priced or p["beside"] == card.name
        ]
        peers = list(_cards(stored, watched, arms, metrics, tests))
        others = [
            each
            for each in (peers if is_priced else [*cards, *peers])
            if each.deck == card.deck and each is not card and each.denial
        ]
        is_alone = not is_priced and _is_far_dearer(card, others)
        return replace(card, peers=None if is_alone else _peers(card, others))

    cards = [judged(card) for card in cards]
    pieces = [*cards, *_roles(arms, metrics, tests)]
    if not is_priced:
        pieces.sort(key=lambda p: -p.per_offer.value if p.worth.is_defined else math.inf)
    is_coarse = any("offered" in card and "offers" not in card for card in parameters["cards"])
    is_random, is_learned = (bool(parameters.get(each)) for each in ("random", "learned"))
    return Valuation(
        pieces, arms, metrics, tests, watched, is_priced, is_coarse, is_random, is_learned
    )


def _divided(worth: Estimate, times: Estimate) -> Estimate:
    """With the ends furthest apart that the two intervals allow."""
    if not (worth.is_defined and times.value > 0):
        return Estimate()
    fewest = times.low if times.low > 0 else math.ulp(1.0)
    ends = [end / each for end in worth[1:] for each in (fewest, times.high)]
    return Estimate(
        *(min(max(each, -1.0), 1.0) for each in (worth.value / times.value, min(ends), max(ends)))
    )


def _in_use(card: Worth) -> Estimate:
    """Its worth to a player who takes it. A dead card has none."""
    if card.is_overlooked:
        return card.if_taken
    return card.per_offer if card.uptake.value >= DEAD_BELOW else Estimate()


def _is_far_dearer(card: Worth, others: Sequence[Worth]) -> bool:
    cost = card.cost or 0
    dearest = max((each.cost or 0 for each in others), default=cost)
    return dearest < cost - max(1, _ABOUT_AS_DEAR * cost)


def peer_reach(distances: Iterable[int]) -> int:
    """How far from a card in price its peers lie, given how far each candidate does."""
    return max(sorted(distances)[:_FEWEST_PEERS], default=0)


def _peers(card: Worth, others: Sequence[Worth]) -> Estimate:
    """The median of those that are nearest in price."""
    cost = card.cost or 0
    apart = [
        (abs((each.cost or 0) - cost), worth)
        for each in others
        if not each.is_staple and (worth := _in_use(each)).is_defined
    ]
    reach = peer_reach(distance for distance, _ in apart)
    near = [worth for distance, worth in apart if distance <= reach] or [_NOTHING]
    return Estimate(*(max(statistics.median(each), 0.0) for each in zip(*near, strict=True)))


def _cards(
    stored: Sequence[Mapping[str, Any]],
    watched: int,
    arms: Sequence[Measured],
    metrics: Sequence[str],
    tests: int,
) -> Iterator[Worth]:
    worth = worth_metric(arms[0].outline)
    removed, forbidden, forced = (
        {tuple(arm.tags[how]): arm for arm in arms if how in arm.tags}
        for how in ("removed", "forbidden", "forced")
    )
    for card in stored:
        key, seen, used = (card["deck"], card["name"]), card.get("offered", 0), card.get("taken", 0)
        denial, forcing = (
            Effect(each[key], worth, tests) if key in each else None for each in (forbidden, forced)
        )
        games, expected = watched if "offered" in card else 0, card.get("expected", 0)
        offered = proportion(seen, games)
        yield Worth(
            deck=card["deck"],
            name=card["name"],
            cost=None if isinstance(card["cost"], str) else card["cost"],
            offered=offered,
            taken=proportion(used, games),
            worth=negated(denial.unadjusted) if denial else Estimate(),
            sure_worth=negated(denial.adjusted) if denial else Estimate(),
            removal={m: Effect(removed[key], m, tests) for m in metrics if key in removed},
            offers=mean(card["offers"]) if "offers" in card else offered,
            uptake=rate(card.get("takes", [used, seen, used, used, seen]), ALPHA / tests),
            if_taken=_divided(forcing.adjusted, rate(card["met"])) if forcing else Estimate(),
            denial=denial,
            forcing=forcing,
            is_staple=bool(card.get("staple")),
            is_out_of_reach=seen < DEAD_BELOW * expected and offered.high * watched < expected,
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
        taken = proportion(seated[X], baseline.games)
        yield Worth(
            deck=f"{grouping.title.lower()}s",
            name=role,
            offered=taken,
            taken=taken,
            worth=worth[0],
            sure_worth=worth[1],
            removal=removal,
            is_role=True,
        )
